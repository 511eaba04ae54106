"""The MakeOptions call."""

import asyncio
import logging
from collections.abc import Sequence
from functools import cache
from typing import Any, Final

import grpc

from wellposed.v1.explaining_pb2 import WorkedStep
from wellposed.v1.options_pb2 import (
    AnswerClaim,
    AnswerOption,
    MakeOptionsRequest,
    MakeOptionsResponse,
    OptionsResult,
    OptionsRow,
)
from wellposed_verifier.algebra.options.choosing import choose
from wellposed_verifier.algebra.options.problems import NoOptionsError, Problem, study
from wellposed_verifier.algebra.options.slates import COUNTS
from wellposed_verifier.algebra.options.solution_sets import EVERY_NUMBER, Option
from wellposed_verifier.batches import refuse_too_many
from wellposed_verifier.kernel.limits import MalformedError, UndecidableError

_log: Final = logging.getLogger(__name__)
_USUAL_COUNT: Final = 4
_MOST_SLIPS: Final = 12


async def make_options(
    request: MakeOptionsRequest, context: grpc.aio.ServicerContext[Any, Any]
) -> MakeOptionsResponse:
    await refuse_too_many(len(request.rows), context)
    return await asyncio.to_thread(make_all, request.rows)


def make_all(rows: Sequence[OptionsRow]) -> MakeOptionsResponse:
    """Make each row's options by themselves. It blocks: call it off the event loop."""
    response = MakeOptionsResponse()
    # A class's quizzes repeat statements under other seeds, and the slips are most of the work.
    studied = cache(study)
    for row in rows:
        try:
            response.results.append(_make(row, studied(row.statement)))
        except (NoOptionsError, MalformedError, UndecidableError) as error:
            response.results.add(error=str(error))
        except Exception:
            # A fault of ours must not fail the rest of the batch.
            _log.exception("making options failed on %r", row.statement)
            response.results.add(error="the verifier failed on this row")
    return response


def _make(row: OptionsRow, problem: Problem) -> OptionsResult:
    count = row.count or _USUAL_COUNT
    if count not in COUNTS:
        raise NoOptionsError(f"count is {count}, but must be from {COUNTS[0]} to {COUNTS[-1]}")
    if row.unknowns and list(row.unknowns) != problem.letters:
        raise NoOptionsError(f"the statement's unknowns are {', '.join(problem.letters)}")
    question = choose(problem, row.seed, count)
    return OptionsResult(
        options=[_shown(option, problem) for option in question.options],
        key=question.key,
        slips=[_shown(option, problem) for option in problem.slips[:_MOST_SLIPS]],
        claim=AnswerClaim(option=_shown(question.claim, problem), is_true=question.claim_is_true),
    )


def _shown(option: Option, problem: Problem) -> AnswerOption:
    shown = AnswerOption(answers=option.texts, line=problem.line(option), mistake=option.mistake)
    if not option.answers:
        shown.conclusion = WorkedStep.CONCLUSION_NO_SOLUTION
    elif option.answers == (EVERY_NUMBER,):
        shown.conclusion = WorkedStep.CONCLUSION_EVERY_NUMBER
    return shown
