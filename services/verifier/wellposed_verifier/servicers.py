"""VerifierService, and the plain function behind it."""

import asyncio
import logging
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any, Final

import grpc

from wellposed.v1.item_pb2 import FAMILY_UNSPECIFIED, VERDICT_UNDECIDABLE, Family, Item, Verdict
from wellposed.v1.verifier_pb2 import (
    DescribeRequest,
    DescribeResponse,
    Judgement,
    VerifyRequest,
    VerifyResponse,
)
from wellposed.v1.verifier_pb2_grpc import VerifierServiceServicer
from wellposed_verifier.batches import refuse_too_many
from wellposed_verifier.kernel.real import is_written
from wellposed_verifier.kernel.verdicts import judge

_log: Final = logging.getLogger(__name__)

NAME: Final = f"wellposed/{version('wellposed')}"
SPEC_VERSION: Final = 1


def _kernel_name(name: str) -> str:
    """Turn VERDICT_NO_SOLUTION into no-solution."""
    return name.partition("_")[2].lower().replace("_", "-")


_FAMILY_NAMES: Final = {number: _kernel_name(name) for name, number in Family.items()}
_VERDICT_NAMES: Final = {number: _kernel_name(name) for name, number in Verdict.items()}
_VERDICTS: Final = {name: number for number, name in _VERDICT_NAMES.items()}


class Verifier(VerifierServiceServicer):
    """`VerifierService`, for a grpc.aio server."""

    async def Verify(
        self, request: VerifyRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> VerifyResponse:
        await refuse_too_many(len(request.items), context)
        return await asyncio.to_thread(verify, request.items)

    async def Describe(
        self, request: DescribeRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> DescribeResponse:
        families = [family for family in Family.values() if family != FAMILY_UNSPECIFIED]
        return DescribeResponse(verifier=NAME, spec_version=SPEC_VERSION, families=families)


def verify(items: Sequence[Item]) -> VerifyResponse:
    """Judge each item by itself. It blocks: call it off the event loop."""
    response = VerifyResponse(verifier=NAME)
    judgements = response.judgements
    for item in items:
        judgement = judgements.add()
        try:
            _fill(judgement, item)
        except Exception:
            # A fault of ours must neither certify this item nor fail the rest of its batch.
            _log.exception("the kernel failed on %r", item.statement)
            judgement.Clear()
            judgement.verdict = VERDICT_UNDECIDABLE
            judgement.detail = "the verifier failed on this item"
            judgement.robust = True
    return response


def _fill(message: Judgement, item: Item) -> None:
    # Slicing is the cheapest way from a repeated field to a list.
    allow = item.allow[:]
    judgement = judge(
        item.statement,
        item.unknowns[:],
        item.answers[:],
        _FAMILY_NAMES.get(item.family, "unspecified"),
        [_VERDICT_NAMES.get(verdict, "") for verdict in allow] if allow else (),
    )
    analysis = judgement.analysis
    message.verdict = _VERDICTS[judgement.verdict]
    message.fingerprint = analysis.fingerprint
    message.robust = analysis.robust
    if judgement.detail:
        message.detail = judgement.detail
    if solution := analysis.solution:
        message.answers.extend(judgement.answers)
        certificate = message.certificate
        # Assigning, even an empty text, marks the certificate as present.
        certificate.normal_form = solution.normal_form
        if solution.discriminant is not None:
            certificate.discriminant = str(solution.discriminant)
        if solution.determinant is not None:
            certificate.determinant = str(solution.determinant)
        if solution.excluded:
            certificate.excluded_values.extend(map(str, filter(is_written, solution.excluded)))
        if solution.discarded:
            certificate.discarded_candidates.extend(
                map(str, filter(is_written, solution.discarded))
            )
