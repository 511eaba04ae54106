"""Send rows of typed answers to the verifier in batches, and word its replies."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from wellposed.client import Client
from wellposed.v1 import grading_pb2
from wellposed.v1.grading_pb2 import GradeRequest, GradeResult, GradeRow
from wellposed_cli.exits import BadInput

_FORMS = {
    "": grading_pb2.ANSWER_FORM_UNSPECIFIED,
    "solved": grading_pb2.ANSWER_FORM_SOLVED,
    "lowest-terms": grading_pb2.ANSWER_FORM_LOWEST_TERMS,
    "factored": grading_pb2.ANSWER_FORM_FACTORED,
    "expanded": grading_pb2.ANSWER_FORM_EXPANDED,
}
# Few enough that the longest rows fit into one message.
_BATCH = 200
# Any row may use up SymPy's time, after which a new worker has to start.
_SECONDS_A_ROW = 5
# Past the verifier's limit, so that it still refuses.
_MOST_CHARACTERS = 2_001
_ENCODER = json.JSONEncoder(default=float)


def replies(
    client: Client, rows: list[dict[str, Any] | str], defaults: dict[str, str]
) -> Iterator[dict[str, Any]]:
    """One for each row, in order. A row without an id has its number from 1."""
    for start in range(0, len(rows), _BATCH):
        request = GradeRequest()
        heads: list[dict[str, Any]] = []
        for number, row in enumerate(rows[start : start + _BATCH], start + 1):
            if isinstance(row, str):
                heads.append({"id": number, "error": row})
                continue
            heads.append({"id": number if row.get("id") is None else row["id"]})
            try:
                unset = {name: value for name, value in defaults.items() if row.get(name) is None}
                request.rows.append(message(row | unset))
            except BadInput as error:
                heads[-1]["error"] = str(error)
        seconds = 30 + _SECONDS_A_ROW * len(request.rows)
        results = iter(client.algebra.Grade(request, timeout=seconds).results)
        for head in heads:
            yield head if "error" in head else head | _fields(next(results))


def message(row: dict[str, Any]) -> GradeRow:
    for name in ("key", "response"):
        if name not in row:
            raise BadInput(f"the row has no field '{name}'")
    if (form := _text(row.get("form"), "form")) not in _FORMS:
        raise BadInput(f"the form '{form[:30]}' is not one of {', '.join(filter(None, _FORMS))}")
    key, names = row["key"], row.get("unknowns")
    if isinstance(key, list):
        # A list is the members of the set, as in an item's `answers`.
        key = "{" + ", ".join(_text(member, "key") for member in key) + "}"
    if not isinstance(names, list):
        names = re.findall(r"[^\s,;]+", _text(names, "unknowns"))
    return GradeRow(
        key=_text(key, "key"),
        response=_text(row["response"], "response"),
        form=_FORMS[form],
        unknowns=[_text(name, "unknowns")[:30] for name in names[:100]],
        # The point of a JSON number is a decimal one in any country.
        locale="" if isinstance(row["response"], Decimal) else _text(row.get("locale"), "locale"),
        tolerance=_text(row.get("tolerance"), "tolerance"),
    )


def as_json(reply: dict[str, Any]) -> str:
    return _ENCODER.encode(reply)


def as_text(reply: dict[str, Any]) -> str:
    verdict = {True: "Right", False: "Wrong", None: "Unclear"}[reply["correct"]]
    lines = [f"{verdict} ({reply['reason']}): {reply['detail']}"]
    if reply["read"]:
        lines.append(f"Read as: {reply['read']}")
    return "\n".join([*lines, *(f"Note: {note}" for note in reply.get("notes", []))])


def _text(value: object, field: str) -> str:
    if value is None:
        return ""
    if type(value) not in (str, int, Decimal):
        raise BadInput(f"the field '{field}' is not text or a number")
    # JSON can hold half a surrogate pair, which cannot be sent.
    return str(value)[:_MOST_CHARACTERS].encode(errors="backslashreplace").decode()


def _fields(result: GradeResult) -> dict[str, Any]:
    if result.error:
        return {"error": result.error}
    fields = {
        "correct": result.correct if result.HasField("correct") else None,
        "reason": result.reason,
        "detail": result.detail,
        "read": result.read,
    }
    return fields | {"notes": list(result.notes)} if result.notes else fields
