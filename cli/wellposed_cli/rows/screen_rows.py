"""Send rows of hints to the verifier, in batches, and collect what it finds."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from wellposed.client import Client
from wellposed.v1.screening_pb2 import ScreenHintRequest, ScreenResult, ScreenRow

# Even rows of the greatest size then fit in one message, at four bytes a character.
_BATCH = 25
# Past the verifier's limits, so that it still refuses.
_MOST_CHARACTERS = 10_001


def screen(client: Client, rows: Sequence[dict[str, Any] | str]) -> list[dict[str, Any]]:
    """A reply for each row, in order. A row with no id has its number, from 1.

    A row that cannot be checked leaks, so that a caller who reads only that field is safe.
    """
    replies: list[dict[str, Any]] = []
    asked: list[tuple[dict[str, Any], ScreenRow]] = []
    for number, row in enumerate(rows, 1):
        reply = {"id": number if isinstance(row, str) else row.get("id", number), "leaks": True}
        replies.append(reply)
        message = row if isinstance(row, str) else _message(row)
        if isinstance(message, str):
            reply["error"] = message
        else:
            asked.append((reply, message))
    for start in range(0, len(asked), _BATCH):
        batch = asked[start : start + _BATCH]
        request = ScreenHintRequest(rows=[message for _, message in batch])
        results = client.algebra.ScreenHint(request).results
        for (reply, _), result in zip(batch, results, strict=True):
            reply.update(_fields(result))
    return replies


def _message(row: dict[str, Any]) -> ScreenRow | str:
    answer = row.get("answer")
    if type(answer) in (int, Decimal):
        answer = str(answer)
    fields: dict[str, Any] = {
        "problem": row.get("problem"),
        "answer": "" if answer is None else answer,
        "message": row.get("message"),
    }
    for name, text in fields.items():
        if not isinstance(text, str):
            return f"'{name}' must be a string"
    try:
        return ScreenRow(**{name: text[:_MOST_CHARACTERS] for name, text in fields.items()})
    except UnicodeError:
        return "the row holds something that is not Unicode text"


def _fields(result: ScreenResult) -> dict[str, Any]:
    if result.safe:
        return {"leaks": False}
    return {"error": result.error} if result.error else {"reason": result.reason}
