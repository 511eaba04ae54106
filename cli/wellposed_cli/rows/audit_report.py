"""Print what the verifier found in a bank, for people or as JSON Lines."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from wellposed.names import VERDICT_NAMES
from wellposed.v1.algebra_pb2 import AuditResult
from wellposed.v1.item_pb2 import VERDICT_INFINITELY_MANY, VERDICT_WELL_POSED
from wellposed_cli.formats.bank_file import Row
from wellposed_cli.solution_text import is_decided, solutions

Audited = tuple[Row, AuditResult]


def is_wrong(result: AuditResult) -> bool:
    return result.HasField("key_ok") and not result.key_ok


def as_json(row: Row, result: AuditResult) -> str:
    solved = result.solved
    fields: dict[str, Any] = {"id": row.id}
    if error := _error(row, result):
        fields["error"] = f"line {row.line}: {error}"
    else:
        fields["verdict"] = VERDICT_NAMES[result.verdict]
        if solved.verdict != VERDICT_INFINITELY_MANY:
            fields["answers"] = list(solved.answers)
        fields["key_ok"] = result.key_ok if result.HasField("key_ok") else None
        fields["unknowns"] = list(solved.unknowns)
    optional = {
        "read": solved.read,
        "key_read": result.key_read,
        "reason": result.key_reason,
        "notes": [*solved.notes, *result.key_notes],
    }
    return json.dumps(fields | {name: v for name, v in optional.items() if v})


def as_text(path: Path, audited: Sequence[Audited]) -> str:
    """A line for each row, and then what needs attention, with the wrong keys last."""
    failed = [(row, result) for row, result in audited if _error(row, result)]
    keyed = [
        (row, result) for row, result in audited if row.key.strip() and not _error(row, result)
    ]
    unread = [(row, result) for row, result in keyed if not result.HasField("key_ok")]
    wrong = [(row, result) for row, result in keyed if is_wrong(result)]
    lines = [line for pair in audited for line in _listed(*pair)]
    for heading, group in (
        ("Not decided", failed),
        ("Keys not read", unread),
        ("Wrong keys", wrong),
    ):
        if group:
            lines += ["", f"{heading}:"]
            lines += [line for pair in group for line in _explained(path, *pair)]
    counts = {
        "not read": len(unread),
        "with no key": len(audited) - len(failed) - len(keyed),
        "not decided": len(failed),
    }
    summary = [
        _count(len(keyed) - len(unread) - len(wrong), "key") + " right",
        f"{len(wrong)} wrong",
        *(f"{count} {label}" for label, count in counts.items() if count),
    ]
    return "\n".join([*lines, "", f"{_count(len(audited), 'row')}: {', '.join(summary)}."])


def _error(row: Row, result: AuditResult) -> str:
    return row.error or ("" if is_decided(result.solved) else result.solved.detail)


def _listed(row: Row, result: AuditResult) -> Iterator[str]:
    solved = result.solved
    if _error(row, result):
        yield f"{'?':6}{_shown(row.id)}: {solved.read or _shown(row.statement)}"
        return
    mark = ("ok" if result.key_ok else "WRONG") if result.HasField("key_ok") else "?"
    oddity = "" if solved.verdict == VERDICT_WELL_POSED else f" ({VERDICT_NAMES[solved.verdict]})"
    outcome = f"{solved.read}  ->  {solutions(solved)}{oddity}"
    yield f"{mark if row.key.strip() else '-':6}{_shown(row.id)}: {outcome}"
    yield from (f"{'':8}note: {note}" for note in (*solved.notes, *result.key_notes))


def _explained(path: Path, row: Row, result: AuditResult) -> Iterator[str]:
    yield f"  {path}:{row.line}: {_shown(row.id)}: {_error(row, result) or result.key_reason}"
    if not _error(row, result):
        key = _shown(row.key)
        read = f"  (read as {result.key_read})" if result.key_read not in ("", key) else ""
        yield f"    statement  {result.solved.read}"
        yield f"    key        {key}{read}"
        yield f"    solutions  {solutions(result.solved)}"


def _shown(value: object) -> str:
    """On one line, and with nothing that a terminal would act on."""
    text = "".join(c if c.isprintable() else "?" for c in " ".join(str(value).split()))
    return text if len(text) <= 120 else f"{text[:117]}..."


def _count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
