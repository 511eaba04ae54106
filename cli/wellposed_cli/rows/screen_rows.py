"""Send rows of hints to the verifier, in batches, and collect what it finds."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from wellposed.client import Client
from wellposed.v1.screening_pb2 import ScreenHintRequest, ScreenResult, ScreenRow
from wellposed_cli.rows import batching

# Past the verifier's limits, so that it still refuses.
_MOST_CHARACTERS = 10_001


def screen(client: Client, rows: Sequence[dict[str, Any] | str]) -> Iterator[dict[str, Any]]:
    """A row that cannot be checked leaks, so that a caller who reads only that field is safe."""

    def ask(messages: list[ScreenRow]) -> list[dict[str, Any]]:
        results = client.algebra.ScreenHint(ScreenHintRequest(rows=messages)).results
        return [_fields(result) for result in results]

    for reply in batching.replies(rows, _message, ask):
        yield {"id": reply["id"], "leaks": True} | reply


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
