"""AlgebraService, and the plain functions behind it."""

import asyncio
from collections.abc import Sequence
from typing import Any

import grpc

from wellposed.v1.algebra_pb2 import TypesetRequest, TypesetResponse
from wellposed.v1.algebra_pb2_grpc import AlgebraServiceServicer
from wellposed_verifier.algebra.typeset import typeset
from wellposed_verifier.batches import refuse_too_many
from wellposed_verifier.kernel.limits import MalformedError


class Algebra(AlgebraServiceServicer):
    """`AlgebraService`, for a grpc.aio server."""

    async def Typeset(
        self, request: TypesetRequest, context: grpc.aio.ServicerContext[Any, Any]
    ) -> TypesetResponse:
        await refuse_too_many(len(request.texts), context)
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
