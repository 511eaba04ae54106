"""How long calls wait before they reach our code.

gRPC queues each method's calls out of sight, and hands them over one at a time. When the event
loop is the bottleneck, that is where an overload gathers, while hardly a seat is taken. A call
bears no time of arrival. So now and then the server knocks: it calls the method itself. Any call
that comes through before the knock has waited at least as long as the knock has.
"""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Callable

import grpc

from wellposed_runtime.errors import overloaded

HEADER = "wellposed-knock"

# A quiet method is never knocked at, and a busy one seldom.
CALLS_PER_KNOCK = 16
_PAUSE_SECONDS = 0.25

Knock = Callable[[str, str], asyncio.Task[None]]
"""Calls a method of this server, with a password in HEADER."""


class Door:
    """One method's."""

    def __init__(self, service: str, method: str, seconds: float, knock: Knock) -> None:
        self._service, self._method, self._seconds, self._knock = service, method, seconds, knock
        self._password = ""
        self._knocking: asyncio.Task[None] | None = None
        self._knocked = 0.0
        self._calls = 0

    def hears(self, password: str) -> bool:
        """Whether this is the knock, which has then come through."""
        if heard := bool(self._knocking) and password == self._password:
            self._knocking = None
        return heard

    def let_in(self) -> None:
        """Raises Overloaded for a call that has waited too long. That soon empties the queue."""
        self._calls += 1
        # A knock that failed proves nothing.
        if self._knocking and not self._knocking.done():
            if time.monotonic() - self._knocked > self._seconds:
                cause = f"the call waited over {self._seconds:g} s for its turn"
                raise overloaded(self._service, "wait", cause)
        elif self._calls >= CALLS_PER_KNOCK and time.monotonic() - self._knocked > _PAUSE_SECONDS:
            self._calls, self._knocked = 0, time.monotonic()
            self._password = secrets.token_hex(8)
            self._knocking = self._knock(self._method, self._password)


def knocker(channel: grpc.aio.Channel) -> Knock:
    async def knock(method: str, password: str) -> None:
        with contextlib.suppress(grpc.RpcError, grpc.aio.UsageError):
            call: grpc.aio.UnaryUnaryMultiCallable[bytes, bytes] = channel.unary_unary(method)
            await call(b"", metadata=((HEADER, password),))

    return lambda method, password: asyncio.create_task(knock(method, password))
