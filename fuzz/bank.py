"""Fuzz the reader of banks, as CSV and as JSON.

Bytes are a bank or are refused. Each row can be sent and reported, and reads the same once it is
saved again in either form. As a line of JSON Lines, no text costs its neighbours their rows.
"""

import csv
import io
import json
import os
from pathlib import Path

import atheris
import harness

from wellposed.v1.algebra_pb2 import AuditResult, Problem
from wellposed.v1.item_pb2 import VERDICT_WELL_POSED

with atheris.instrument_imports(include=["wellposed_cli"]):
    from wellposed_cli.exits import BadInput
    from wellposed_cli.formats import bank_file, batch_file

from wellposed_cli.rows import audit_report

_FILE = Path(f"/proc/self/fd/{os.memfd_create('bank')}")
_FOUND = AuditResult(verdict=VERDICT_WELL_POSED)
_TABLE = 'Term 1\nid,statement,key,unknowns\nq1,解方程：x²=4,"2, -2",x\n\n2,"x+y=3; x=y",,"x, y"\n'
_OBJECTS = [
    {"id": 1.5, "Statement": ["x+y=3", "x-y=1"], "key": "(2, 1)", "unknowns": ["x", "y"]},
    {"id": [2], "题目": "\\sqrt{x}=2", "answer": [4, 1e-3], "level": None},
]
_SEEDS = [
    _TABLE.encode(),
    _TABLE.replace(",", "\t").encode("utf-16"),
    f"sep=;\r\n{_TABLE.replace(',', ';')}".encode("gb18030"),
    "\n".join(map(json.dumps, _OBJECTS)).encode(),
    json.dumps(_OBJECTS, indent=1, ensure_ascii=False).encode(),
]


def attempt(data: bytes) -> None:
    _check_neighbours(data.decode(errors="replace").replace("\n", " "))
    try:
        rows = _read(data)
    except BadInput:
        return
    assert [row.line for row in rows] == sorted(row.line for row in rows)
    for row in rows:
        Problem(statement=row.statement + row.key, unknowns=row.unknowns)
        json.dumps(json.loads(audit_report.as_json(row, _FOUND)), allow_nan=False)
    # The reader drops these marks wherever they are, so only an escape can have brought one.
    pairs = [(r.statement.strip(), r.key.strip()) for r in rows if r.statement.strip()]
    pairs = [pair for pair in pairs if not any(c in "".join(pair) for c in "\r\ufeff`")]
    if pairs:
        for saved in (_as_json(pairs), _as_csv(pairs)):
            assert [(row.statement, row.key) for row in _read(saved.encode())] == pairs


def _check_neighbours(line: str) -> None:
    rows = list(batch_file.rows_in(f'{{"a": 1}}\n{line}\n{{"b": 2}}'))
    assert rows[0] == (1, {"a": 1})
    assert rows[-1] == (3, {"b": 2})


def _read(data: bytes) -> list[bank_file.Row]:
    _FILE.write_bytes(data)
    return bank_file.read(_FILE).rows


def _as_json(pairs: list[tuple[str, str]]) -> str:
    return "\n".join(json.dumps({"statement": statement, "key": key}) for statement, key in pairs)


def _as_csv(pairs: list[tuple[str, str]]) -> str:
    saved = io.StringIO()
    numbered = [(number, *pair, "") for number, pair in enumerate(pairs)]
    csv.writer(saved).writerows([("id", "statement", "key", "unknowns"), *numbered])
    return saved.getvalue()


if __name__ == "__main__":
    harness.run("bank", attempt, _SEEDS)
