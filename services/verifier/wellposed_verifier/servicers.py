"""VerifierService, and the plain function behind it."""

import asyncio
import logging
import math
import time
from collections.abc import Iterable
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
from wellposed_verifier.kernel.pauses import PostponedError, hurried
from wellposed_verifier.kernel.real import is_written
from wellposed_verifier.kernel.verdicts import judge

_log: Final = logging.getLogger(__name__)

NAME: Final = f"wellposed/{version('wellposed')}"
SPEC_VERSION: Final = 1

# Going to a thread costs more than judging a school problem, so a small request is tried on the
# event loop. Its size bounds the work that the kernel does not count, and `hurried` the rest.
_FEW_ITEMS: Final = 4
_FEW_BYTES: Final = 512
_TURN_SECONDS: Final = 0.05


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
        items = request.items
        if len(items) <= _FEW_ITEMS and request.ByteSize() <= _FEW_BYTES:
            before = hurried.set(True)
            try:
                return verify(items)
            except PostponedError:
                pass
            finally:
                hurried.reset(before)
        await refuse_too_many(len(items), context)
        # In turns, so that a hard batch keeps no thread from other calls, and ends with its caller.
        response = VerifyResponse(verifier=NAME)
        pending = iter(items)
        while len(response.judgements) < len(items):
            await asyncio.to_thread(_take_turn, pending, response, _TURN_SECONDS)
        return response

    async def Describe(
        self, request: DescribeRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> DescribeResponse:
        families = [family for family in Family.values() if family != FAMILY_UNSPECIFIED]
        return DescribeResponse(verifier=NAME, spec_version=SPEC_VERSION, families=families)


def verify(items: Iterable[Item]) -> VerifyResponse:
    """Judge each item by itself. It blocks."""
    response = VerifyResponse(verifier=NAME)
    _take_turn(items, response, math.inf)
    return response


def _take_turn(items: Iterable[Item], response: VerifyResponse, seconds: float) -> None:
    """Judge one item, and more until the time is up."""
    add, end = response.judgements.add, time.monotonic() + seconds
    for item in items:
        judgement = add()
        try:
            _fill(judgement, item)
        except PostponedError:
            raise
        except Exception:
            # A fault of ours must neither certify this item nor fail the rest of its batch.
            _log.exception("the kernel failed on %r", item.statement)
            judgement.Clear()
            judgement.verdict = VERDICT_UNDECIDABLE
            judgement.detail = "the verifier failed on this item"
            judgement.robust = True
        if time.monotonic() > end:
            return


def _fill(message: Judgement, item: Item) -> None:
    allow = item.allow
    # Slicing is the cheapest way from a repeated field to a list.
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
