"""The most that one call to the verifier process takes, and how a call is refused."""

from typing import Any, Final, NoReturn

import grpc
from google.protobuf import any_pb2
from google.rpc import code_pb2, error_details_pb2, status_pb2
from grpc_status import rpc_status

MAX_ITEMS: Final = 1_000


async def refuse_too_many(count: int, context: grpc.aio.ServicerContext[Any, Any]) -> None:
    if count > MAX_ITEMS:
        message = f"a call takes at most {MAX_ITEMS:,} items, and this one has {count:,}"
        await refuse("TOO_MANY_ITEMS", message, context)


async def refuse(
    reason: str, message: str, context: grpc.aio.ServicerContext[Any, Any]
) -> NoReturn:
    """End the call as one with an invalid argument."""
    detail = any_pb2.Any()
    detail.Pack(error_details_pb2.ErrorInfo(reason=reason, domain="wellposed"))
    status = rpc_status.to_status(
        status_pb2.Status(code=code_pb2.INVALID_ARGUMENT, message=message, details=[detail])
    )
    await context.abort(status.code, status.details, status.trailing_metadata)
