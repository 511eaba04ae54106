from typing import Any

import grpc

from wellposed.v1.explaining_pb2 import ExplainRequest, ExplainResponse


async def explain(
    request: ExplainRequest, context: grpc.aio.ServicerContext[Any, Any]
) -> ExplainResponse:
    raise NotImplementedError
