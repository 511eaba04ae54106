"""The call `Grade`."""

import asyncio
import logging
import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Final, TypeAlias

import grpc

from wellposed.v1 import grading_pb2
from wellposed.v1.grading_pb2 import GradeRequest, GradeResponse, GradeResult, GradeRow
from wellposed_verifier.algebra.grading import grader
from wellposed_verifier.algebra.grading.equality import Ask
from wellposed_verifier.algebra.grading.finish import Form
from wellposed_verifier.algebra.grading.reasons import MEANINGS, BadRowError, UnclearError
from wellposed_verifier.algebra.turns import turn
from wellposed_verifier.algebra.workers import OverrunError, WorkerError, Workers
from wellposed_verifier.batches import refuse_too_many
from wellposed_verifier.kernel.pauses import PostponedError, hurried
from wellposed_verifier.kernel.tree import Node

_log: Final = logging.getLogger(__name__)
_FORMS: Final[dict[int, Form]] = {
    grading_pb2.ANSWER_FORM_UNSPECIFIED: "",
    grading_pb2.ANSWER_FORM_SOLVED: "solved",
    grading_pb2.ANSWER_FORM_LOWEST_TERMS: "lowest-terms",
    grading_pb2.ANSWER_FORM_FACTORED: "factored",
    grading_pb2.ANSWER_FORM_EXPANDED: "expanded",
}
_MOST_UNKNOWNS: Final = 52

MOST_WORKERS: Final = 8
WORKERS: Final = Workers("wellposed_verifier.algebra.grading.symbolic")
# Waiting for SymPy must not use up the threads that every other call runs in. A call holds one
# of these at a time, and their number bounds the processes.
_WAITING: Final = ThreadPoolExecutor(MOST_WORKERS, "sympy")
# A row is handed over only when a thread is free, so none ever queues behind another call's.
_FREE: Final = threading.BoundedSemaphore(MOST_WORKERS)
# The share of a call's time that is kept for sending its reply.
_RESERVE: Final = 0.1

_Pending: TypeAlias = tuple[GradeRow, GradeResult]


class _NeedsSymPyError(Exception):
    pass


async def grade(
    request: GradeRequest, context: grpc.aio.ServicerContext[Any, Any]
) -> GradeResponse:
    """Easy rows go first, so that if the deadline comes it costs only hard ones their grades."""
    await refuse_too_many(len(request.rows), context)
    seconds = context.time_remaining()
    response = GradeResponse()
    pending = [(row, response.results.add()) for row in request.rows][::-1]
    hard: list[_Pending] = []
    while pending:
        hard += await asyncio.to_thread(_grade_easy, turn(pending))
    if hard:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds and context.time_remaining() - _RESERVE * seconds):
                await _grade_hard(hard)
    return response


def ask(question: str, nodes: list[Node]) -> bool:
    """Put a question to SymPy. It blocks."""
    try:
        return bool(WORKERS.reply(question, nodes))
    except WorkerError as error:
        raise UnclearError("timeout" if isinstance(error, OverrunError) else "undecided") from None


def _grade_easy(rows: Iterable[_Pending]) -> list[_Pending]:
    """Grade what needs neither SymPy nor long work. The rest is listed, and is busy for now."""
    hard, before = [], hurried.set(True)
    try:
        for row, result in rows:
            try:
                _fill(row, result, _put_off)
            except (_NeedsSymPyError, PostponedError):
                result.reason, result.detail = "busy", MEANINGS["busy"][1]
                hard.append((row, result))
    finally:
        hurried.reset(before)
    return hard


async def _grade_hard(rows: list[_Pending]) -> None:
    symbolic: list[_Pending] = []
    for row, result in rows:
        try:
            result.CopyFrom(await asyncio.to_thread(_graded, row, _put_off))
        except _NeedsSymPyError:
            symbolic.append((row, result))
    for row, result in symbolic:
        if _FREE.acquire(blocking=False):
            work = _WAITING.submit(_graded, row, ask)
            # If the call is cancelled, its thread is still taken until the row ends.
            work.add_done_callback(lambda _: _FREE.release())
            result.CopyFrom(await asyncio.wrap_future(work))


def _put_off(question: str, nodes: list[Node]) -> bool:
    raise _NeedsSymPyError


def _graded(row: GradeRow, ask: Ask) -> GradeResult:
    """A message of its own, since the reply may have left before the row ends."""
    _fill(row, result := GradeResult(), ask)
    return result


def _fill(row: GradeRow, result: GradeResult, ask: Ask) -> None:
    try:
        if (form := _FORMS.get(row.form)) is None:
            raise BadRowError(f"the form {row.form} is not one that this verifier knows")
        if len(unknowns := tuple(row.unknowns[:])) > _MOST_UNKNOWNS:
            raise BadRowError(f"the row is past the limit of {_MOST_UNKNOWNS} unknowns")
        found = grader.grade(row.key, row.response, ask, form, unknowns, row.locale, row.tolerance)
    except BadRowError as error:
        result.error = str(error)
        return
    except (_NeedsSymPyError, PostponedError):
        raise
    except Exception:
        # A fault of ours must neither mark this row nor fail the rest of its batch.
        _log.exception("grading failed against the key %r", row.key)
        found = grader.Grade("undecided", "the verifier failed on this row")
    correct, meaning = MEANINGS[found.reason]
    if correct is not None:
        result.correct = correct
    result.reason, result.detail, result.read = found.reason, found.detail or meaning, found.read
    if found.notes:
        result.notes.extend(found.notes)
