"""The errors that a call raises."""

from collections.abc import Mapping

import grpc
from google.protobuf.message import DecodeError
from google.rpc import error_details_pb2, status_pb2

from wellposed.v1.generator_pb2 import Job
from wellposed.v1.paper_pb2 import Shortfall

_NO_ROOM = ("OVERLOADED", "STORE_FULL")


class WellposedError(Exception):
    """A call failed. `reason` is stable, and the contracts' comments list each call's reasons."""

    def __init__(
        self,
        code: grpc.StatusCode,
        reason: str,
        message: str,
        metadata: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.reason = reason
        self.metadata = dict(metadata or {})


class Unreachable(WellposedError):
    """A service did not answer in time, or had no room for the call.

    `service` names it, and may be a peer of the one called.
    """

    def __init__(self, service: str, message: str, reason: str = "UNREACHABLE") -> None:
        code = grpc.StatusCode.RESOURCE_EXHAUSTED if reason in _NO_ROOM else None
        super().__init__(code or grpc.StatusCode.UNAVAILABLE, reason, message, {"service": service})
        self.service = service


class NoSuchPaper(WellposedError):
    """No paper meets the request. `shortfall` says what is missing, and what took it."""

    def __init__(self, message: str, shortfall: Shortfall) -> None:
        super().__init__(grpc.StatusCode.FAILED_PRECONDITION, "NO_SUCH_PAPER", message)
        self.shortfall = shortfall


class JobFailed(WellposedError):
    """A job ended without a sealed pool: it failed, or was cancelled."""

    def __init__(self, job: Job) -> None:
        super().__init__(
            grpc.StatusCode.ABORTED,
            job.error.reason or "JOB_CANCELLED",
            job.error.message or f"{job.name} was cancelled",
        )
        self.job = job


def translate(error: grpc.RpcError, service: str, address: str) -> WellposedError:
    """Our error for gRPC's."""
    code, message = error.code(), error.details() or ""
    info, shortfall = error_details_pb2.ErrorInfo(), Shortfall()
    for detail in _status(error).details:
        detail.Unpack(info)
        detail.Unpack(shortfall)
    if info.reason == "NO_SUCH_PAPER":
        # The status's own message may have been cut short.
        return NoSuchPaper("\n".join(gap.message for gap in shortfall.gaps), shortfall)
    if info.reason in _NO_ROOM or (code is grpc.StatusCode.UNAVAILABLE and info.reason):
        return Unreachable(info.metadata.get("service", service), message, info.reason)
    if code is grpc.StatusCode.DEADLINE_EXCEEDED:
        return Unreachable(service, f"the {service} at {address} did not answer in time", code.name)
    # A server that stops cancels the calls that it still has.
    if code in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED):
        return Unreachable(service, f"cannot reach the {service} at {address}: {message}")
    if code is grpc.StatusCode.UNIMPLEMENTED:
        return Unreachable(service, f"the server at {address} is no {service}", code.name)
    return WellposedError(code, info.reason or code.name, message, info.metadata)


def _status(error: grpc.RpcError) -> status_pb2.Status:
    """The error's details. `grpc_status.from_call` cannot read those of an asyncio call."""
    for key, value in error.trailing_metadata() or ():  # type: ignore[misc]
        if key == "grpc-status-details-bin":  # type: ignore[has-type]
            try:
                return status_pb2.Status.FromString(value)  # type: ignore[has-type]
            except DecodeError:
                break
    return status_pb2.Status()
