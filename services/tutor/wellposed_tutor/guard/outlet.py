"""Serves a learner's service. Its generated `add_to_server` would send any message at all."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import aclosing, contextmanager
from typing import Any

import grpc
from google.protobuf.descriptor import FileDescriptor, MethodDescriptor
from google.protobuf.message_factory import GetMessageClass

from wellposed.client import Unreachable
from wellposed_runtime.errors import Overloaded, ServiceError, Unavailable
from wellposed_tutor.guard.passes import Sealed, Unscreened

_TRY_LATER = "the tutor cannot do this just now: try again"
_NO_ROOM = {
    "OVERLOADED": "the tutor is overloaded",
    "STORE_FULL": "the disk that holds the tutor's store is full",
}


def serve(contract: FileDescriptor, name: str, servicer: object, server: grpc.aio.Server) -> None:
    """Each of the servicer's methods must return, or yield, a `Sealed` response."""
    service = contract.services_by_name[name]
    handlers = {each.name: _handler(each, getattr(servicer, each.name)) for each in service.methods}
    generic = grpc.method_handlers_generic_handler(service.full_name, handlers)
    server.add_generic_rpc_handlers([generic])


@contextmanager
def in_our_own_words() -> Iterator[None]:
    """What a peer or the database said may quote a key, so a learner gets its reason alone."""
    try:
        yield
    except (Unreachable, Unavailable) as error:
        if words := _NO_ROOM.get(error.reason):
            raise Overloaded(error.reason, words, (), **error.metadata) from error
        if isinstance(error, Unreachable):
            raise Unavailable("PEER_UNAVAILABLE", _TRY_LATER, service=error.service) from error
        raise Unavailable(error.reason, _TRY_LATER, (), **error.metadata) from error
    except ServiceError as error:
        if error.reason != "STORE_FAILED":
            raise
        # The host logs what it does not know, and names only its type to the caller.
        raise RuntimeError("the store failed") from error


def _handler(
    method: MethodDescriptor, answer: Callable[[Any, Any], Any]
) -> "grpc.RpcMethodHandler[Any, Any]":
    async def unary(request: Any, context: Any) -> bytes:
        with in_our_own_words():
            return _content(await answer(request, context))

    async def stream(requests: Any, context: Any) -> AsyncIterator[bytes]:
        with in_our_own_words():
            async with aclosing(answer(requests, context)) as responses:
                async for response in responses:
                    yield _content(response)

    parse = GetMessageClass(method.input_type).FromString
    if method.client_streaming:
        return grpc.stream_stream_rpc_method_handler(stream, parse)
    return grpc.unary_unary_rpc_method_handler(unary, parse)


def _content(response: object) -> bytes:
    if type(response) is not Sealed:
        raise Unscreened(f"a {type(response).__name__} was not sealed")
    return response.content
