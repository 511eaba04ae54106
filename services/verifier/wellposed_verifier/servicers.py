"""The verifier's two gRPC services, and the plain functions behind them."""

import asyncio
from collections.abc import Sequence
from typing import Any, Final

import grpc
from google.protobuf import any_pb2
from google.rpc import code_pb2, error_details_pb2, status_pb2
from grpc_status import rpc_status

from wellposed.v1.algebra_pb2 import TypesetRequest, TypesetResponse
from wellposed.v1.algebra_pb2_grpc import AlgebraServiceServicer
from wellposed_verifier.algebra.typeset import typeset
from wellposed_verifier.kernel.limits import MalformedError

MAX_ITEMS: Final = 1_000


class Algebra(AlgebraServiceServicer):
    """`AlgebraService`, for a grpc.aio server."""

    async def Typeset(
        self, request: TypesetRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> TypesetResponse:
        await _refuse_too_many(len(request.texts), context)
        return await asyncio.to_thread(typeset_all, request.texts)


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
