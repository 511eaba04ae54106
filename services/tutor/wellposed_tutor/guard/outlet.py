"""Serves a learner's service. Its generated `add_to_server` would send any message at all."""

from typing import Any

import grpc
from google.protobuf.descriptor import ServiceDescriptor
from google.protobuf.message_factory import GetMessageClass

from wellposed_tutor.guard.passes import Sealed, Unscreened


def serve(service: ServiceDescriptor, servicer: object, server: grpc.aio.Server) -> None:
    """Each of the servicer's methods must return, or yield, a `Sealed` response."""
    handlers = {}
    for method in service.methods:
        handler: Any = (
            grpc.stream_stream_rpc_method_handler
            if method.client_streaming
            else grpc.unary_unary_rpc_method_handler
        )
        parse = GetMessageClass(method.input_type).FromString
        handlers[method.name] = handler(getattr(servicer, method.name), parse, content_of)
    generic = grpc.method_handlers_generic_handler(service.full_name, handlers)
    server.add_generic_rpc_handlers([generic])


def content_of(response: object) -> bytes:
    if type(response) is not Sealed:
        raise Unscreened(f"a {type(response).__name__} was not sealed")
    return response.content
