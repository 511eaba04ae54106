"""Send a bank to the verifier, in batches."""

import re

from wellposed.client import Client
from wellposed.v1.algebra_pb2 import (
    DECIMAL_MARK_COMMA,
    DECIMAL_MARK_UNSPECIFIED,
    DECIMAL_MARK_UNSURE,
    AuditRequest,
    AuditResult,
    AuditRow,
    DecimalMark,
    Problem,
)
from wellposed_cli.formats.bank_file import Bank, Row

# Few enough that even rows which all reach the limit on work end within a call's deadline.
_BATCH = 100
# Past the verifier's limits, so that it still refuses, but small enough for one message.
_MOST_CHARACTERS = 2_001
_MOST_UNKNOWNS = 100
# Not 1.200, which may be twelve hundred.
_DECIMAL_POINT = re.compile(r"(?<![\d.])(?:0\.\d+|\d+\.(?:\d\d?|\d{4,}))(?![\d.])")


def run(client: Client, bank: Bank, decimal_comma: bool | None) -> list[tuple[Row, AuditResult]]:
    mark = _mark(bank, decimal_comma)
    results: list[AuditResult] = []
    for start in range(0, len(bank.rows), _BATCH):
        rows = [_message(row, mark) for row in bank.rows[start : start + _BATCH]]
        results += client.algebra.Audit(AuditRequest(rows=rows)).results
    return list(zip(bank.rows, results, strict=True))


def _mark(bank: Bank, decimal_comma: bool | None) -> DecimalMark.ValueType:
    if decimal_comma is not None:
        return DECIMAL_MARK_COMMA if decimal_comma else DECIMAL_MARK_UNSPECIFIED
    # Spreadsheets save with semicolons where the comma marks decimals, and with tabs anywhere.
    # They respell only cells that are numbers, so only a key can show that the mark is a point.
    if bank.delimiter in (";", "\t") and not any(_DECIMAL_POINT.search(r.key) for r in bank.rows):
        return DECIMAL_MARK_UNSURE
    return DECIMAL_MARK_UNSPECIFIED


def _message(row: Row, mark: DecimalMark.ValueType) -> AuditRow:
    statement, key = _clipped(row.statement), _clipped(row.key)
    if row.numeric and mark == DECIMAL_MARK_COMMA:
        key = key.replace(".", ",")
    unknowns = [name[:_MOST_CHARACTERS] for name in row.unknowns[:_MOST_UNKNOWNS]]
    problem = Problem(statement=statement, unknowns=unknowns, decimal_mark=mark)
    return AuditRow(problem=problem, key=key)


def _clipped(text: str) -> str:
    """It keeps its last character: ending in spaces, it would be within the limit once stripped."""
    text = text.strip()
    return text if len(text) <= _MOST_CHARACTERS else text[: _MOST_CHARACTERS - 1] + text[-1]
