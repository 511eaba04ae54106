"""The MakeOptions call."""

import logging
from collections.abc import Callable, Iterable, Sequence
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
from wellposed_verifier.algebra.turns import in_turns
from wellposed_verifier.kernel.limits import MalformedError, UndecidableError

_log: Final = logging.getLogger(__name__)
_USUAL_COUNT: Final = 4
_MOST_SLIPS: Final = 12


async def make_options(
    request: MakeOptionsRequest, context: grpc.aio.ServicerContext[Any, Any]
) -> MakeOptionsResponse:
    order = _by_statement(request.rows)
    rows = [request.rows[place] for place in order]
    return _put_back(order, await in_turns(_maker(), rows, context))


def make_all(rows: Sequence[OptionsRow]) -> MakeOptionsResponse:
    """The same as the call, in this thread."""
    order = _by_statement(rows)
    return _put_back(order, _maker()(rows[place] for place in order))


def _by_statement(rows: Sequence[OptionsRow]) -> list[int]:
    """A class's quizzes repeat statements under other seeds, and nearly all the work is shared.

    Taking equal statements together means that only one dealer is held at a time.
    """
    return sorted(range(len(rows)), key=lambda place: rows[place].statement)


def _put_back(order: Sequence[int], made: MakeOptionsResponse) -> MakeOptionsResponse:
    results = dict(zip(order, made.results, strict=True))
    return MakeOptionsResponse(results=[results[place] for place in range(len(order))])


def _maker() -> Callable[[Iterable[OptionsRow]], MakeOptionsResponse]:
    dealer = lru_cache(1)(lambda statement: Dealer(study(statement)))

    def make(row: OptionsRow) -> OptionsResult:
        try:
            return _make(row, dealer(row.statement))
        except (NoOptionsError, MalformedError, UndecidableError) as error:
            return OptionsResult(error=str(error))
        except Exception:
            # A fault of ours must not fail the rest of the batch.
            _log.exception("making options failed")
            return OptionsResult(error="the verifier failed on this row")

    return lambda rows: MakeOptionsResponse(results=map(make, rows))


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
