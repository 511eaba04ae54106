"""Have the solve chain work a story out from its text alone, with no means of running code."""

from typing import TYPE_CHECKING, Any

from wellposed_runtime.models.failures import Failure, ModelFailed

if TYPE_CHECKING:
    from wellposed_generator.chain.solver import Solver

NO_CALL_WAS_MADE = (Failure.BUSY, Failure.RESTING)
# These say nothing about the story: a generator died, or a peer was away.
_WORTH_ANOTHER_RUN = ("INTERRUPTED", "PEER_UNAVAILABLE")
_RUNS = 3


async def solve(solver: "Solver", task_id: str, story: str) -> tuple[dict[str, Any], int]:
    """The answer or the failure, and the tokens spent. Raises ModelFailed if the model rests."""
    for _ in range(_RUNS):
        task = await solver.solve(task_id, story, with_code=False)
        if task.error_reason not in _WORTH_ANOTHER_RUN:
            break
    if task.HasField("answer"):
        answer = task.answer
        return {"answer_type": answer.answer_type, "final_answer": answer.final_answer}, task.tokens
    if task.error_reason == "MODEL_FAILED" and task.error_message.endswith(NO_CALL_WAS_MADE):
        raise ModelFailed(Failure.RESTING)
    return {"failure": task.error_message}, task.tokens
