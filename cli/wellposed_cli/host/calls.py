"""What stands around every call: who it is for, and how its errors reach the caller."""

from __future__ import annotations

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, NoReturn

import grpc
from google.rpc import error_details_pb2, status_pb2

from wellposed.client import Unreachable
from wellposed_runtime import caller
from wellposed_runtime.errors import ServiceError, Unavailable

log = logging.getLogger(__name__)

# Messages travel in the trailers, which clients cut off at 8 KiB unless told otherwise.
_LONGEST_MESSAGE_BYTES = 1000


class Calls(grpc.aio.ServerInterceptor):
    def __init__(self) -> None:
        self._handlers: dict[str, grpc.RpcMethodHandler[Any, Any]] = {}

    async def intercept_service(
        self,
        continuation: Callable[[grpc.HandlerCallDetails], Awaitable[Any]],
        handler_call_details: grpc.HandlerCallDetails,
    ) -> Any:
        method = handler_call_details.method
        if method not in self._handlers:
            handler = await continuation(handler_call_details)
            if handler is None or not method.startswith("/wellposed."):
                return handler
            self._handlers[method] = self._wrap(handler)
        return self._handlers[method]

    def _wrap(self, handler: Any) -> grpc.RpcMethodHandler[Any, Any]:
        async def unary(request: Any, context: grpc.aio.ServicerContext[Any, Any]) -> Any:
            try:
                caller.current.set(caller.Caller(caller.DEFAULT_TENANT))
                return await handler.unary_unary(request, context)
            except Exception as error:
                await _abort(context, error)

        async def stream(
            request: Any, context: grpc.aio.ServicerContext[Any, Any]
        ) -> AsyncIterator[Any]:
            try:
                caller.current.set(caller.Caller(caller.DEFAULT_TENANT))
                async for response in handler.unary_stream(request, context):
                    yield response
            except Exception as error:
                await _abort(context, error)

        codecs = (handler.request_deserializer, handler.response_serializer)
        if handler.response_streaming:
            return grpc.unary_stream_rpc_method_handler(stream, *codecs)
        return grpc.unary_unary_rpc_method_handler(unary, *codecs)


async def _abort(context: grpc.aio.ServicerContext[Any, Any], error: Exception) -> NoReturn:
    if isinstance(error, grpc.aio.AbortError):
        raise error
    if isinstance(error, Unreachable):
        error = Unavailable("PEER_UNAVAILABLE", str(error), service=error.service)
    if not isinstance(error, ServiceError):
        log.error("call failed", exc_info=error)
        error = ServiceError("INTERNAL", f"the server failed with {type(error).__name__}")
    message = str(error).encode()[:_LONGEST_MESSAGE_BYTES].decode(errors="ignore")
    status = status_pb2.Status(code=error.code.value[0], message=message)
    info = error_details_pb2.ErrorInfo(
        reason=error.reason, domain="wellposed", metadata=error.metadata
    )
    for detail in (info, *error.details):
        status.details.add().Pack(detail)
    trailers = (("grpc-status-details-bin", status.SerializeToString()),)
    await context.abort(error.code, message, trailers)
