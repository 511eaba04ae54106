"""Call the verifier under test, which may answer anything, or nothing."""

import time
from collections.abc import Sequence
from typing import Self

import grpc
from google.protobuf.message import DecodeError
from google.rpc import error_details_pb2, status_pb2

from wellposed.client.connection import Attempts, Route
from wellposed.v1.item_pb2 import Item
from wellposed.v1.verifier_pb2 import (
    DescribeRequest,
    DescribeResponse,
    VerifyRequest,
    VerifyResponse,
)
from wellposed.v1.verifier_pb2_grpc import VerifierServiceStub


class CallFailed(Exception):
    """Verify ended with an error, or without one judgement for each item."""

    def __init__(self, message: str, error: grpc.RpcError | None = None) -> None:
        super().__init__(message)
        self.code = error.code() if error else None
        self.info = _error_info(error) if error else error_details_pb2.ErrorInfo()


class Target:
    """Unlike our client, it never tries Verify again: that would hide a crash."""

    def __init__(
        self,
        address: str,
        timeout: float,
        token: str | None = None,
        credentials: grpc.ChannelCredentials | None = None,
    ) -> None:
        headers = (("authorization", f"Bearer {token}"),) if token else ()
        self._headers = headers
        self._route = route = Route("verifier", address, timeout, timeout, lambda: headers)
        # A stranger's server may hang up on a client that pings as often as ours does.
        options = [option for option in route.options if option[0] != "grpc.keepalive_time_ms"]
        self._channel = (
            grpc.secure_channel(address, credentials, options)
            if credentials and not route.is_socket
            else grpc.insecure_channel(address, options)
        )
        self._stub = VerifierServiceStub(self._channel)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._channel.close()

    def describe(self) -> DescribeResponse:
        """Waits for a server that is starting. Raises WellposedError."""
        attempts = Attempts(self._route)
        while True:
            try:
                return self._stub.Describe(
                    DescribeRequest(), timeout=self._route.timeout, metadata=self._headers
                )
            except grpc.RpcError as error:
                time.sleep(attempts.pause_after(error))

    def verify(self, items: Sequence[Item]) -> VerifyResponse:
        try:
            response = self._stub.Verify(
                VerifyRequest(items=items), timeout=self._route.timeout, metadata=self._headers
            )
        except grpc.RpcError as error:
            raise CallFailed(f"{error.code().name}: {error.details()}", error) from None
        if len(response.judgements) != len(items):
            raise CallFailed(f"{len(response.judgements)} judgement(s) for {len(items)} item(s)")
        return response


def _error_info(error: grpc.RpcError) -> error_details_pb2.ErrorInfo:
    info = error_details_pb2.ErrorInfo()
    trailers: dict[str, bytes] = dict(error.trailing_metadata() or ())  # type: ignore[arg-type]
    try:
        status = status_pb2.Status.FromString(trailers.get("grpc-status-details-bin", b""))
        for detail in status.details:
            detail.Unpack(info)
    except DecodeError:
        info.Clear()
    return info
