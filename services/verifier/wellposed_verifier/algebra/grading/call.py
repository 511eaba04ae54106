from typing import Any

import grpc
from wellposed.v1.grading_pb2 import GradeRequest, GradeResponse


async def grade(
    request: GradeRequest, context: grpc.aio.ServicerContext[Any, Any]
) -> GradeResponse:
    raise NotImplementedError
