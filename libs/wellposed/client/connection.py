"""What the blocking and the asyncio client share: where to call, what to send, when to retry."""

import random
import time
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import grpc

from wellposed.client.errors import Unreachable, translate

Metadata = Sequence[tuple[str, str]]

MAX_MESSAGE_BYTES = 64 * 2**20

_OPTIONS: list[tuple[str, Any]] = [
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    # A long shortfall travels in the trailers, which are otherwise cut off at 8 KiB.
    ("grpc.max_metadata_size", 2**20),
    # Without this, a client stays with one pod of a headless Service.
    ("grpc.lb_policy_name", "round_robin"),
    ("grpc.dns_min_time_between_resolutions_ms", 2000),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    # Streams have no deadline, so pings must find a server that has died without a word.
    ("grpc.keepalive_time_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.http2.max_pings_without_data", 0),
]


@dataclass(frozen=True)
class Addresses:
    """Where each service listens, as HOST:PORT. A service that is never called needs none."""

    generator: str | None = None
    assembler: str | None = None
    verifier: str | None = None
    tutor: str | None = None

    @classmethod
    def of(cls, address: "str | Addresses") -> "Addresses":
        return address if isinstance(address, Addresses) else cls(*[address] * 4)


@dataclass(frozen=True)
class Route:
    """The way to one service, and the rules for calls to it."""

    service: str
    address: str | None
    timeout: float
    patience: float
    metadata: Callable[[], Metadata]

    @property
    def target(self) -> str:
        if self.address is None:
            raise ValueError(f"the client has no address for the {self.service}")
        return self.address

    @property
    def is_socket(self) -> bool:
        """A Unix socket never leaves the machine, and has no host name for TLS to check."""
        return self.target.startswith("unix:")

    @property
    def options(self) -> list[tuple[str, Any]]:
        # gRPC would send even loopback calls to the proxy in `http_proxy`.
        local = self.target.removeprefix("ipv4:").startswith(("localhost:", "127.", "[::1]:"))
        return [*_OPTIONS, ("grpc.enable_http_proxy", int(not local))]


class Attempts:
    """The tries at one call. Only a service that is away or overloaded is tried again."""

    def __init__(self, route: Route) -> None:
        self._route = route
        self.reset()

    def reset(self) -> None:
        """The service has answered, so the client's patience starts afresh."""
        self._heard = time.monotonic()
        self._pause = 0.05

    def pause_after(self, error: grpc.RpcError) -> float:
        """How long to wait before the next try. Raises our error if there is to be none."""
        ours = translate(error, self._route.service, self._route.target)
        hopeless = ours.reason in ("UNIMPLEMENTED", "DEADLINE_EXCEEDED", "STORE_FULL")
        left = self._heard + self._route.patience - time.monotonic()
        if not isinstance(ours, Unreachable) or hopeless or left <= 0:
            raise ours from None
        self._pause = min(self._pause * 2, 1.0)
        return min(random.uniform(self._pause / 2, self._pause), left)


def with_request_id(request: Any) -> Any:
    """The request, with an id if it takes one, so that a retry cannot create a thing twice."""
    if getattr(request, "request_id", None) != "":
        return request
    copy = type(request)()
    copy.CopyFrom(request)
    copy.request_id = str(uuid.uuid4())
    return copy
