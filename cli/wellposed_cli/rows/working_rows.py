"""Send rows of working to the verifier, in batches, and write out what it finds."""

from collections.abc import Iterator, Sequence
from typing import Any

from wellposed.client import Client
from wellposed.v1.working_pb2 import CheckWorkingRequest, Working, WorkingResult
from wellposed_cli.rows import batching

# Past the verifier's limits, so that it still refuses.
_MOST_CHARACTERS = 2_001
_MOST_LINES = 101


def check(client: Client, rows: Sequence[dict[str, Any] | str]) -> Iterator[dict[str, Any]]:
    def ask(workings: list[Working]) -> list[dict[str, Any]]:
        results = client.algebra.CheckWorking(CheckWorkingRequest(workings=workings)).results
        return [_fields(result) for result in results]

    return batching.replies(rows, _working, ask)


def as_text(lines: Sequence[str], reply: dict[str, Any]) -> str:
    wrong = reply["first_error"]
    shown = lines if wrong is None else lines[: wrong + 1]
    rows = [f"{'WRONG' if n == wrong else 'ok':5} {n}: {line}" for n, line in enumerate(shown)]
    if wrong is None:
        return "\n".join([*rows, "", "No line is wrong."])
    named = [f"Mistake: {reply['mistake']}"] if reply["mistake"] else []
    return "\n".join([*rows, "", f"Line {wrong} is wrong: {reply['reason']}.", *named])


def _working(row: dict[str, Any]) -> Working | str:
    lines = row.get("lines")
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
