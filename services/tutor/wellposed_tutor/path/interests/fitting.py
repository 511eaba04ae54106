"""Tries stories on problems. The same test serves at submission, and before each showing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Protocol

from wellposed.client import AsyncClient
from wellposed.v1 import interest_link_pb2 as pb
from wellposed.v1.item_pb2 import FAMILY_LINEAR, FAMILY_SYSTEM, Item
from wellposed.v1.verifier_pb2 import VerifyRequest
from wellposed_tutor.path.interests import sense, shapes

OTHER_SHAPE: Final = "it has another shape"


class Problem(Protocol):
    """An item, or a lesson's example."""

    @property
    def statement(self) -> str: ...
    @property
    def fingerprint(self) -> str: ...


@dataclass(frozen=True)
class Fit:
    problem: Problem
    values: shapes.Values
    misfit: str = ""
    """Why the story cannot be told. It may say something of the answer, so it is for authors."""


def proposed(draft: pb.InterestLinkDraft, problem: Problem) -> Fit:
    """From the printed numbers alone."""
    fits = [
        Fit(problem, values, sense.of_holes(draft, values))
        for values in shapes.readings(draft.shape, problem.statement)
    ]
    return min(fits, key=lambda fit: bool(fit.misfit), default=Fit(problem, {}, OTHER_SHAPE))


async def confirmed(
    peers: AsyncClient, draft: pb.InterestLinkDraft, fits: Sequence[Fit]
) -> list[Fit]:
    """The verifier reads the story's own equation. It must be the problem, and solve sensibly."""
    unknowns = shapes.unknowns(draft.shape)
    family = FAMILY_SYSTEM if len(unknowns) > 1 else FAMILY_LINEAR
    filled = [
        Item(statement=shapes.filled(draft.shape, fit.values), unknowns=unknowns, family=family)
        for fit in fits
    ]
    # No answers are declared: a judgement has the verifier's own, whatever its verdict.
    judged = (await peers.verifier.Verify(VerifyRequest(items=filled))).judgements
    return [
        Fit(
            fit.problem,
            fit.values,
            sense.of_answers(draft, judgement.answers)
            if judgement.fingerprint == fit.problem.fingerprint
            else "the verifier finds that the filled shape is another problem",
        )
        for fit, judgement in zip(fits, judged, strict=True)
    ]
