"""The Explain call."""

import logging
from collections.abc import Iterable
from typing import Any, Final

import grpc

from wellposed.v1.explaining_pb2 import (
    ExplainRequest,
    ExplainResponse,
    ExplainRow,
    WorkedMove,
    WorkedSolution,
    WorkedStep,
)
from wellposed_verifier.algebra.explaining import method
from wellposed_verifier.algebra.explaining.moves import ALWAYS, REFUSALS, Kind, Step
from wellposed_verifier.algebra.spreadsheets import unprotected
from wellposed_verifier.algebra.statements import Translation, translate
from wellposed_verifier.algebra.tokens import DecimalMark
from wellposed_verifier.algebra.turns import in_turns

_log: Final = logging.getLogger(__name__)
METHODS: Final = {
    ExplainRow.METHOD_COMPLETE_SQUARE: Kind.COMPLETE_SQUARE,
    ExplainRow.METHOD_QUADRATIC_FORMULA: Kind.QUADRATIC_FORMULA,
}


async def explain(
    request: ExplainRequest, context: grpc.aio.ServicerContext[Any, Any]
) -> ExplainResponse:
    return await in_turns(explain_all, request.rows, context)


def explain_all(rows: Iterable[ExplainRow]) -> ExplainResponse:
    """Work each row by itself. It blocks: call it off the event loop."""
    response = ExplainResponse()
    for row in rows:
        try:
            response.solutions.append(_explain(row))
        except REFUSALS as error:
            response.solutions.add(obstacle=str(error))
        except Exception:
            # A fault of ours must not fail the rest of the batch, or the paper that asked.
            _log.exception("explaining failed on %r", row.statement)
            response.solutions.add(obstacle="the verifier failed on this row")
    return response


def _explain(row: ExplainRow) -> WorkedSolution:
    problem, reached = Translation(row.statement, {}, ()), row.reached
    if row.typed:
        # Every answer key comes this way, and has no use for the readers of typing.
        from wellposed_verifier.algebra.explaining.typed import read_reached

        mark = DecimalMark.COMMA if row.decimal_comma else DecimalMark.POINT
        problem = translate(unprotected(row.statement), (), mark)
        reached = read_reached(reached, problem, row.decimal_comma)
    explanation = method.explain(problem.strict, reached, METHODS.get(row.method))
    if explanation.obstacle:
        return WorkedSolution(obstacle=explanation.obstacle)
    steps = [worked_step(step, problem) for step in explanation.steps]
    return WorkedSolution(start=problem.restore(explanation.start), steps=steps)


def worked_step(step: Step, problem: Translation) -> WorkedStep:
    moves = [
        WorkedMove(operands=map(problem.restore, move.operands), part=move.part, source=move.source)
        for move in step.moves
    ]
    worked = WorkedStep(kind=step.kind, moves=moves, line=problem.restore(step.line))
    if step.says_no_solution:
        worked.conclusion = WorkedStep.CONCLUSION_NO_SOLUTION
    elif step.kind == Kind.FREE_UNKNOWNS:
        worked.conclusion = WorkedStep.CONCLUSION_INFINITELY_MANY
    elif step.line == ALWAYS:
        worked.conclusion = WorkedStep.CONCLUSION_EVERY_NUMBER
    return worked
