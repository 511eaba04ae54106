"""The MakeOptions call."""

import asyncio
import logging
from collections.abc import Sequence
from functools import lru_cache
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
from wellposed_verifier.algebra.options.choosing import COUNTS, Dealer
from wellposed_verifier.algebra.options.problems import NoOptionsError, Problem, study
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
    # A class's quizzes repeat statements under other seeds, and nearly all the work is shared.
    # Taking equal statements together means that only one dealer is held at a time.
    dealer = lru_cache(1)(lambda statement: Dealer(study(statement)))
    results = {}
    for place, row in sorted(enumerate(rows), key=lambda each: each[1].statement):
        try:
            results[place] = _make(row, dealer(row.statement))
        except (NoOptionsError, MalformedError, UndecidableError) as error:
            results[place] = OptionsResult(error=str(error))
        except Exception:
            # A fault of ours must not fail the rest of the batch.
            _log.exception("making options failed on %r", row.statement)
            results[place] = OptionsResult(error="the verifier failed on this row")
    return MakeOptionsResponse(results=[results[place] for place in range(len(rows))])


def _make(row: OptionsRow, dealer: Dealer) -> OptionsResult:
    problem = dealer.problem
    count = row.count or _USUAL_COUNT
    if count not in COUNTS:
        raise NoOptionsError(f"count is {count}, but must be from {COUNTS[0]} to {COUNTS[-1]}")
    if row.unknowns and list(row.unknowns) != problem.letters:
        raise NoOptionsError(f"the statement's unknowns are {', '.join(problem.letters)}")
    question = dealer.question(row.seed, count, row.allow)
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
