"""What stands around every call: who makes it, whether they may, its seat, errors and record."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from typing import TYPE_CHECKING, Any

import grpc
from google.protobuf.message import DecodeError
from google.rpc import error_details_pb2, status_pb2

from wellposed.client import Unreachable, WellposedError
from wellposed.v1.verifier_pb2 import VerifyResponse
from wellposed_cli.host import doors, offers
from wellposed_cli.host.capacity import Capacity, Seats, Waiter, waiter
from wellposed_runtime import caller, tracing
from wellposed_runtime.access import admission, policy
from wellposed_runtime.errors import Overloaded, ServiceError, Unavailable, invalid

if TYPE_CHECKING:
    from wellposed_cli.host.metrics import Metrics

    Context = grpc.aio.ServicerContext[Any, Any]
    Answer = Callable[[Any, Context], Awaitable[Any]]

log = logging.getLogger(__name__)

# Messages travel in the trailers, which clients cut off at 8 KiB unless told otherwise.
_LONGEST_MESSAGE_BYTES = 1000
_FIRST_MESSAGE_SECONDS = 1


class Calls(grpc.aio.ServerInterceptor):
    def __init__(
        self,
        read_token: admission.ReadToken | None,
        capacity: Capacity | None,
        metrics: Metrics | None,
    ) -> None:
        self.stopping = False
        self.knock: doors.Knock | None = None
        self._read_token = read_token
        self._capacity = capacity
        self._metrics = metrics
        self._seats: dict[tuple[str, str], Seats] = {}
        self._handlers: dict[str, grpc.RpcMethodHandler[Any, Any]] = {}

    async def intercept_service(
        self,
        continuation: Callable[[grpc.HandlerCallDetails], Awaitable[Any]],
        handler_call_details: grpc.HandlerCallDetails,
    ) -> Any:
        method = handler_call_details.method
        if method not in self._handlers:
            handler = await continuation(handler_call_details)
            if handler is None or method in policy.PUBLIC:
                return handler
            self._handlers[method] = self._wrap(method, handler)
        return self._handlers[method]

    def _wrap(self, method: str, handler: Any) -> grpc.RpcMethodHandler[Any, Any]:
        """The request arrives as bytes, and is parsed only once its caller is admitted."""

        def parse(data: bytes) -> Any:
            try:
                return handler.request_deserializer(data)
            except DecodeError:
                raise invalid("the request is not a message of this call's type") from None

        async def unary(data: bytes, context: Context) -> Any:
            response = await handler.unary_unary(parse(data), context)
            if self._metrics and isinstance(response, VerifyResponse):
                self._metrics.count_verdicts(response)
            return response

        def begin(data: Any, context: Context) -> Any:
            if handler.request_streaming:
                return handler.stream_stream((parse(each) async for each in data), context)
            return handler.unary_stream(parse(data), context)

        async def stream(data: Any, context: Context) -> None:
            async with aclosing(begin(data, context)) as responses:
                async for response in responses:
                    await context.write(response)
                    if self.stopping:
                        raise Unavailable("SERVER_STOPPING", "the server is stopping; call again")

        if not handler.response_streaming:
            call = self._guarded(method, "calls", unary)
            return grpc.unary_unary_rpc_method_handler(call, None, handler.response_serializer)
        call = self._guarded(method, "streams", stream)
        if handler.request_streaming:
            return grpc.stream_stream_rpc_method_handler(call, None, handler.response_serializer)
        return grpc.unary_stream_rpc_method_handler(call, None, handler.response_serializer)

    def _guarded(self, method: str, kind: str, answer: Answer) -> Answer:
        """Every call runs this, so whatever can be done once for a method is done outside it."""
        seats = self._seats_for(offers.service_of(method), kind)
        door = None
        if self._capacity and self.knock:
            door = doors.Door(seats.service, method, self._capacity.wait_seconds, self.knock)

        async def call(data: Any, context: Context) -> Any:
            start, code, reason = time.perf_counter(), "CANCELLED", None
            headers: dict[str, Any] = dict(context.invocation_metadata() or ())
            if door and doors.HEADER in headers and door.hears(headers[doors.HEADER]):
                await context.abort(grpc.StatusCode.ABORTED)
            tracing.begin(headers.get(tracing.HEADER))
            try:
                try:
                    if door:
                        door.let_in()
                    who = await admission.identify(headers, self._read_token)
                    caller.current.set(who)
                    admission.authorise(who, method)
                    waiter.set(Waiter(context, seats))
                    seats.take()
                except ServiceError:
                    await _hear_out(data)
                    raise
                try:
                    response = await answer(data, context)
                finally:
                    seats.taken -= 1
                code = "OK"
                return response
            except grpc.aio.AbortError:
                code = context.code().name
                raise
            except Exception as error:
                refusal = _as_refusal(error)
                code, reason = refusal.code.name, refusal.reason
                # A peer's overload has no `limit`, and is counted where it happened.
                if self._metrics and reason == "OVERLOADED" and "limit" in refusal.metadata:
                    self._metrics.count_overload(refusal.metadata["limit"])
                # gRPC keeps these errors in a cycle, which must not hold a large request too.
                data = error.__traceback__ = None
                await _abort(context, refusal)
            finally:
                seconds = time.perf_counter() - start
                if log.isEnabledFor(logging.INFO):
                    facts = {"code": code, "reason": reason, "ms": round(seconds * 1000, 1)}
                    log.info("call", extra={"method": method, **facts})
                if self._metrics:
                    self._metrics.count_call(method, code, seconds)

        return call

    def _seats_for(self, service: str, kind: str) -> Seats:
        if (service, kind) not in self._seats:
            most = getattr(self._capacity, kind) if self._capacity else float("inf")
            self._seats[service, kind] = seats = Seats(service, kind, most)
            if self._metrics:
                self._metrics.watch_seats(seats)
        return self._seats[service, kind]


async def _hear_out(data: Any) -> None:
    """Before a stream is refused at its start, give its first message a moment to arrive.

    gRPC's asyncio client reports INTERNAL in place of our status, if that crosses its write.
    """
    if not isinstance(data, bytes):
        with suppress(TimeoutError):
            async with asyncio.timeout(_FIRST_MESSAGE_SECONDS):
                await anext(data, None)


def _as_refusal(error: Exception) -> ServiceError:
    if isinstance(error, ServiceError):
        return error
    if isinstance(error, Unreachable):
        if error.code is Overloaded.code:
            return Overloaded(error.reason, str(error), service=error.service)
        return Unavailable("PEER_UNAVAILABLE", str(error), service=error.service)
    log.error("call failed", exc_info=error)
    if isinstance(error, WellposedError):
        return ServiceError("INTERNAL", f"another service refused this one with {error.reason}")
    return ServiceError("INTERNAL", f"the server failed with {type(error).__name__}")


async def _abort(context: Context, error: ServiceError) -> None:
    message = str(error).encode(errors="replace")[:_LONGEST_MESSAGE_BYTES].decode(errors="ignore")
    status = status_pb2.Status(code=error.code.value[0], message=message)
    info = error_details_pb2.ErrorInfo(
        reason=error.reason, domain="wellposed", metadata=error.metadata
    )
    for detail in (info, *error.details):
        status.details.add().Pack(detail)
    trailers = (("grpc-status-details-bin", status.SerializeToString()),)
    await context.abort(error.code, message, trailers)
