"""The call `Grade`."""

import asyncio
import logging
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Final

import grpc

from wellposed.v1 import grading_pb2
from wellposed.v1.grading_pb2 import GradeRequest, GradeResponse, GradeResult, GradeRow
from wellposed_verifier.algebra.grading import grader
from wellposed_verifier.algebra.grading.equality import Ask
from wellposed_verifier.algebra.grading.finish import Form
from wellposed_verifier.algebra.grading.reasons import MEANINGS, BadRowError
from wellposed_verifier.algebra.grading.workers import Workers
from wellposed_verifier.batches import refuse_too_many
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
WORKERS: Final = Workers()
# Waiting for SymPy must not use up the threads that every other call runs in. A call holds one
# of these at a time, and their number bounds the processes.
_WAITING: Final = ThreadPoolExecutor(MOST_WORKERS, "sympy")
# A row is handed over only when a thread is free, so none ever queues behind another call's.
_FREE: Final = threading.BoundedSemaphore(MOST_WORKERS)


class _NeedsSymPyError(Exception):
    pass


async def grade(
    request: GradeRequest, context: grpc.aio.ServicerContext[Any, Any]
) -> GradeResponse:
    await refuse_too_many(len(request.rows), context)
    response, left = await asyncio.to_thread(_grade_exactly, request.rows)
    for row, result in left:
        if not _FREE.acquire(blocking=False):
            result.reason, result.detail = "busy", MEANINGS["busy"][1]
            continue
        work = _WAITING.submit(_fill, row, result, WORKERS.ask)
        # If the call is cancelled, its thread is still taken until the row ends.
        work.add_done_callback(lambda _: _FREE.release())
        await asyncio.wrap_future(work)
    return response


def _grade_exactly(
    rows: Sequence[GradeRow],
) -> tuple[GradeResponse, list[tuple[GradeRow, GradeResult]]]:
    """Grade what needs no SymPy, and list the rest."""
    response, left = GradeResponse(), []
    for row in rows:
        result = response.results.add()
        try:
            _fill(row, result, _put_off)
        except _NeedsSymPyError:
            left.append((row, result))
    return response, left


def _put_off(question: str, nodes: list[Node]) -> bool:
    raise _NeedsSymPyError


def _fill(row: GradeRow, result: GradeResult, ask: Ask) -> None:
    try:
        if row.form not in _FORMS:
            raise BadRowError(f"the form {row.form} is not one that this verifier knows")
        if len(row.unknowns) > _MOST_UNKNOWNS:
            raise BadRowError(f"the row is past the limit of {_MOST_UNKNOWNS} unknowns")
        form, unknowns = _FORMS[row.form], tuple(row.unknowns)
        found = grader.grade(row.key, row.response, ask, form, unknowns, row.locale, row.tolerance)
    except BadRowError as error:
        result.error = str(error)
        return
    except _NeedsSymPyError:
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
