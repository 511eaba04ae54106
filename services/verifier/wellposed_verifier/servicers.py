"""The verifier's two gRPC services, and the plain functions behind them."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any, Final

import grpc
from google.protobuf import any_pb2
from google.rpc import code_pb2, error_details_pb2, status_pb2
from grpc_status import rpc_status

from wellposed.v1.algebra_pb2 import TypesetRequest, TypesetResponse
from wellposed.v1.algebra_pb2_grpc import AlgebraServiceServicer
from wellposed.v1.item_pb2 import VERDICT_UNDECIDABLE, Family, Item, Verdict
from wellposed.v1.verifier_pb2 import Judgement, VerifyRequest, VerifyResponse
from wellposed.v1.verifier_pb2_grpc import VerifierServiceServicer
from wellposed_verifier.algebra.typeset import typeset
from wellposed_verifier.kernel.limits import MalformedError
from wellposed_verifier.kernel.verdicts import judge

MAX_ITEMS: Final = 1_000

_log: Final = logging.getLogger(__name__)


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
        await _refuse_too_many(len(request.items), context)
        return await asyncio.to_thread(verify, request.items)


class Algebra(AlgebraServiceServicer):
    """`AlgebraService`, for a grpc.aio server."""

    async def Typeset(
        self, request: TypesetRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> TypesetResponse:
        await _refuse_too_many(len(request.texts), context)
        return await asyncio.to_thread(typeset_all, request.texts)


def verify(items: Sequence[Item]) -> VerifyResponse:
    """Judge each item by itself. It blocks: call it off the event loop."""
    response = VerifyResponse()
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
        certificate.normal_form = solution.normal_form
        if solution.discriminant is not None:
            certificate.discriminant = str(solution.discriminant)
        if solution.excluded:
            certificate.excluded_values.extend(map(str, solution.excluded))
        if solution.discarded:
            certificate.discarded_candidates.extend(map(str, solution.discarded))


def typeset_all(texts: Sequence[str]) -> TypesetResponse:
    """Render each text, or say why it cannot be read. It blocks: call it off the event loop."""
    response = TypesetResponse()
    for text in texts:
        try:
            rendering = typeset(text)
        except MalformedError as error:
            response.formulas.add(error=str(error))
        else:
            response.formulas.add(mathml=rendering.mathml, latex=rendering.latex)
    return response


async def _refuse_too_many(count: int, context: grpc.aio.ServicerContext[Any, Any]) -> None:
    if count <= MAX_ITEMS:
        return
    detail = any_pb2.Any()
    detail.Pack(error_details_pb2.ErrorInfo(reason="TOO_MANY_ITEMS", domain="wellposed"))
    message = f"a call takes at most {MAX_ITEMS:,} items, and this one has {count:,}"
    status = rpc_status.to_status(
        status_pb2.Status(code=code_pb2.INVALID_ARGUMENT, message=message, details=[detail])
    )
    await context.abort(status.code, status.details, status.trailing_metadata)
