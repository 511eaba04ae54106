"""Send rows of working to the verifier, in batches, and write out what it finds."""

import json
from collections.abc import Sequence
from typing import Any

from wellposed.client import Client
from wellposed.v1.working_pb2 import CheckWorkingRequest, Working, WorkingResult

# Even rows of the greatest size then fit in one message, at four bytes a character.
_BATCH_CHARACTERS = 500_000
# Few enough that hard rows end within a call's deadline.
_BATCH = 25
# Past the verifier's limits, so that it still refuses.
_MOST_CHARACTERS = 2_001
_MOST_LINES = 101


def check(client: Client, rows: Sequence[dict[str, Any] | str]) -> list[dict[str, Any]]:
    """A reply for each row, in order. A row with no id has its number, from 1."""
    replies: list[dict[str, Any]] = []
    batches: list[list[tuple[dict[str, Any], Working]]] = []
    size = 0
    for number, row in enumerate(rows, 1):
        reply = {"id": number if isinstance(row, str) else row.get("id", number)}
        replies.append(reply)
        working = row if isinstance(row, str) else _working(row.get("lines"))
        if isinstance(working, str):
            reply["error"] = working
            continue
        if not batches or len(batches[-1]) == _BATCH or size > _BATCH_CHARACTERS:
            batches.append([])
            size = 0
        batches[-1].append((reply, working))
        size += sum(map(len, working.lines))
    for batch in batches:
        request = CheckWorkingRequest(workings=[working for _, working in batch])
        results = client.algebra.CheckWorking(request).results
        for (reply, _), result in zip(batch, results, strict=True):
            reply.update(_fields(result))
    return replies


def as_json(reply: dict[str, Any]) -> str:
    # An id such as 1.5 was read as a Decimal.
    return json.dumps(reply, default=float)


def as_text(lines: Sequence[str], reply: dict[str, Any]) -> str:
    wrong = reply["first_error"]
    shown = lines if wrong is None else lines[: wrong + 1]
    rows = [f"{'WRONG' if n == wrong else 'ok':5} {n}: {line}" for n, line in enumerate(shown)]
    if wrong is None:
        return "\n".join([*rows, "", "No line is wrong."])
    named = [f"Mistake: {reply['mistake']}"] if reply["mistake"] else []
    return "\n".join([*rows, "", f"Line {wrong} is wrong: {reply['reason']}.", *named])


def _working(lines: object) -> Working | str:
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        return "'lines' must be a list of strings"
    try:
        return Working(lines=[line[:_MOST_CHARACTERS] for line in lines[:_MOST_LINES]])
    except UnicodeError:
        return "'lines' holds something that is not Unicode text"


def _fields(result: WorkingResult) -> dict[str, Any]:
    if result.error:
        return {"error": result.error}
    if not result.HasField("first_error"):
        return {"first_error": None, "mistake": None}
    mistake = result.mistake or None
    return {"first_error": result.first_error, "mistake": mistake, "reason": result.reason}
