from typing import Any

import grpc
from wellposed.v1.working_pb2 import CheckWorkingRequest, CheckWorkingResponse


async def check_working(
    request: CheckWorkingRequest, context: grpc.aio.ServicerContext[Any, Any]
) -> CheckWorkingResponse:
    raise NotImplementedError
