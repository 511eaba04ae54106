"""Send rows of typed answers to the verifier in batches, and word its replies."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from wellposed.client import Client
from wellposed.v1 import grading_pb2
from wellposed.v1.grading_pb2 import GradeRequest, GradeResult
from wellposed_cli.exits import BadInput
from wellposed_cli.formats.batch_file import id_of

_FORMS = {
    "": grading_pb2.ANSWER_FORM_UNSPECIFIED,
    "solved": grading_pb2.ANSWER_FORM_SOLVED,
    "lowest-terms": grading_pb2.ANSWER_FORM_LOWEST_TERMS,
    "factored": grading_pb2.ANSWER_FORM_FACTORED,
    "expanded": grading_pb2.ANSWER_FORM_EXPANDED,
}
# The most that a call takes. Even the longest rows then fit into one message.
_BATCH = 1_000
# Any row may use up SymPy's time on a busy machine, after which a new worker has to start.
_SECONDS_A_ROW = 30
# Past the verifier's limit, so that it still refuses.
_MOST_CHARACTERS = 2_001
_ENCODER = json.JSONEncoder(check_circular=False)


def replies(
    client: Client, rows: list[dict[str, Any] | str], defaults: dict[str, str]
) -> Iterator[list[dict[str, Any]]]:
    """One for each row, in order, a call's at a time. A row without an id has its number from 1."""
    for start in range(0, len(rows), _BATCH):
        request = GradeRequest()
        add = request.rows.add
        found: list[dict[str, Any]] = []
        sent: list[dict[str, Any]] = []
        for number, row in enumerate(rows[start : start + _BATCH], start + 1):
            if isinstance(row, str):
                found.append({"id": number, "error": row})
                continue
            found.append(reply := {"id": id_of(row, number)})
            if defaults:
                row = row | {name: flag for name, flag in defaults.items() if row.get(name) is None}
            try:
                add(**fields(row))
                sent.append(reply)
            except BadInput as error:
                reply["error"] = str(error)
        response = client.algebra.Grade(request, timeout=30 + _SECONDS_A_ROW * len(sent))
        for reply, result in zip(sent, response.results, strict=True):
            _fill(reply, result)
        yield found


def fields(row: dict[str, Any]) -> dict[str, Any]:
    """Those of the row's `GradeRow`."""
    for name in ("key", "response"):
        if name not in row:
            raise BadInput(f"the row has no field '{name}'")
    key, response = row["key"], row["response"]
    if isinstance(key, list):
        # A list is the members of the set, as in an item's `answers`.
        key = "{" + ", ".join(_text(member, "key") for member in key) + "}"
    found: dict[str, Any] = {"key": _text(key, "key"), "response": _text(response, "response")}
    if "form" in row:
        if (form := _text(row["form"], "form")) not in _FORMS:
            known = ", ".join(filter(None, _FORMS))
            raise BadInput(f"the form '{form[:30]}' is not one of {known}")
        found["form"] = _FORMS[form]
    if "unknowns" in row:
        if not isinstance(names := row["unknowns"], list):
            names = re.findall(r"[^\s,;]+", _text(names, "unknowns"))
        found["unknowns"] = [_text(name, "unknowns")[:30] for name in names[:100]]
    # The point of a JSON number is a decimal one in any country.
    if "locale" in row and not isinstance(response, Decimal):
        found["locale"] = _text(row["locale"], "locale")
    if "tolerance" in row:
        found["tolerance"] = _text(row["tolerance"], "tolerance")
    return found


def as_json(replies: list[dict[str, Any]]) -> str:
    """A line for each."""
    return "\n".join(map(_ENCODER.encode, replies))


def as_text(reply: dict[str, Any]) -> str:
    verdict = {True: "Right", False: "Wrong", None: "Unclear"}[reply["correct"]]
    lines = [f"{verdict} ({reply['reason']}): {reply['detail']}"]
    if reply["read"]:
        lines.append(f"Read as: {reply['read']}")
    return "\n".join([*lines, *(f"Note: {note}" for note in reply.get("notes", []))])


def _text(value: object, field: str) -> str:
    if isinstance(value, str) and value.isascii():
        return value[:_MOST_CHARACTERS]
    if value is None:
        return ""
    if type(value) not in (str, int, Decimal):
        raise BadInput(f"the field '{field}' is not text or a number")
    # JSON can hold half a surrogate pair, which cannot be sent.
    return str(value)[:_MOST_CHARACTERS].encode(errors="backslashreplace").decode()


def _fill(reply: dict[str, Any], result: GradeResult) -> None:
    if result.error:
        reply["error"] = result.error
        return
    reply["correct"] = result.correct or (False if result.HasField("correct") else None)
    reply["reason"], reply["detail"], reply["read"] = result.reason, result.detail, result.read
    if notes := result.notes:
        reply["notes"] = list(notes)
