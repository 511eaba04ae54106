"""The errors that a service raises on purpose. Each kind is one status code."""

from collections.abc import Sequence
from typing import ClassVar

import grpc
from google.protobuf.message import Message


class ServiceError(Exception):
    """A refusal with a stable reason, a message for a person, and facts for a program."""

    code: ClassVar[grpc.StatusCode] = grpc.StatusCode.INTERNAL

    def __init__(
        self, reason: str, message: str, details: Sequence[Message] = (), **metadata: str
    ) -> None:
        super().__init__(message)
        self.reason = reason
        self.details = details
        self.metadata = metadata


class Invalid(ServiceError):
    """The caller's fault: the request is wrong, whatever the service holds."""

    code = grpc.StatusCode.INVALID_ARGUMENT


class Unauthenticated(ServiceError):
    """The call does not show who makes it."""

    code = grpc.StatusCode.UNAUTHENTICATED


class Denied(ServiceError):
    """The caller's role may not do this."""

    code = grpc.StatusCode.PERMISSION_DENIED


class Exhausted(ServiceError):
    """The tenant has reached one of its limits."""

    code = grpc.StatusCode.RESOURCE_EXHAUSTED


class NotFound(ServiceError):
    """The caller's tenant has no such resource."""

    code = grpc.StatusCode.NOT_FOUND


class Exists(ServiceError):
    """The name or id is taken."""

    code = grpc.StatusCode.ALREADY_EXISTS


class Refused(ServiceError):
    """The request is sound, but cannot be met as things stand."""

    code = grpc.StatusCode.FAILED_PRECONDITION


class GaveUp(ServiceError):
    """Nobody's fault: the work was stopped before it had an answer."""

    code = grpc.StatusCode.ABORTED


class Unavailable(ServiceError):
    """Something that the service stands on is away. The same request may work later."""

    code = grpc.StatusCode.UNAVAILABLE


class Overloaded(Unavailable):
    """There is no room for the request just now: in a queue, or on a disk."""

    code = grpc.StatusCode.RESOURCE_EXHAUSTED


def overloaded(service: str, limit: str, cause: str) -> Overloaded:
    message = f"the {service} is overloaded: {cause}"
    return Overloaded("OVERLOADED", message, service=service, limit=limit)


def invalid(message: str) -> Invalid:
    """A field is out of range or missing, and no caller needs to tell which by program."""
    return Invalid("INVALID_ARGUMENT", message)
