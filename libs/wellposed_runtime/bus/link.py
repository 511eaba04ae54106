"""A connection to NATS that is made again for ever.

nats-py's own reconnection ends at an error from the server, and holds back what is published in
the meantime. So each connection here is a new client that never reconnects, and whatever is asked
while there is none fails at once.
"""

import asyncio
import itertools
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

import nats.errors
from nats.aio.client import Client

from wellposed_runtime.bus import dialing
from wellposed_runtime.bus.settings import NatsSettings, Timings
from wellposed_runtime.bus.workers import any_of
from wellposed_runtime.errors import Unavailable

log = logging.getLogger(__name__)

T = TypeVar("T")


@dataclass(frozen=True)
class Connection:
    timeout: float
    client: Client = field(default_factory=Client)
    lost: asyncio.Event = field(default_factory=asyncio.Event)

    async def ask(self, question: Callable[[Client], Coroutine[Any, Any, T]]) -> T:
        """The answer, or soon Unavailable."""
        # In a task of its own, since nats-py can swallow a cancellation, and lets a request
        # wait out its time on a connection that has closed.
        answer = asyncio.create_task(question(self.client))
        ended = asyncio.Event()
        answer.add_done_callback(lambda _: ended.set())
        # Whatever it raises once nobody is waiting is of no interest.
        answer.add_done_callback(lambda _: answer.cancelled() or answer.exception())
        try:
            await any_of(ended, self.lost, timeout=self.timeout)
            if not answer.done() or answer.cancelled():
                raise unavailable("NATS did not answer")
            return answer.result()
        except (nats.errors.Error, OSError) as error:
            raise unavailable(f"NATS failed: {_describe(error)}") from error
        finally:
            answer.cancel()


class Link:
    def __init__(self, settings: NatsSettings, timings: Timings) -> None:
        """Raises ValueError for settings that can never work."""
        self._servers = dialing.servers(settings)
        dialing.options(settings)
        self._settings = settings
        self._timings = timings
        self._connection: Connection | None = None
        self._trouble: dict[str, str] = {}

    def current(self) -> Connection:
        """Raises Unavailable."""
        if self._connection is None or not self._connection.client.is_connected:
            causes = "; ".join(f"{server}: {cause}" for server, cause in self._trouble.items())
            raise unavailable(f"NATS cannot be reached ({causes or 'connecting'})")
        return self._connection

    def is_up(self) -> bool:
        return self._connection is not None and self._connection.client.is_connected

    async def run(self) -> None:
        """Stay connected until cancelled."""
        for server in itertools.cycle(self._servers):
            connection = Connection(self._timings.request)
            try:
                await self._hold(server, connection)
            except Exception as error:
                self._report(server, error)
            finally:
                connection.lost.set()
                with suppress(Exception):
                    async with asyncio.timeout(self._timings.request):
                        await connection.client.close()
            if _is_cancelled():
                raise asyncio.CancelledError
            await asyncio.sleep(self._timings.retry / len(self._servers))

    async def _hold(self, server: str, connection: Connection) -> None:
        async def on_error(error: Exception) -> None:
            self._report(server, error)

        async def on_close() -> None:
            connection.lost.set()

        client = connection.client
        async with asyncio.timeout(3 * self._timings.request):
            await client.connect(
                server,
                name="wellposed",
                allow_reconnect=False,
                # These govern the first connection too, and 0 would mean for ever.
                max_reconnect_attempts=1,
                reconnect_time_wait=0,
                pending_size=0,
                ping_interval=self._timings.ping,  # type: ignore[arg-type]
                error_cb=on_error,
                closed_cb=on_close,
                **dialing.options(self._settings),
            )
        self._connection = connection
        self._trouble.clear()
        log.info("connected to NATS", extra={"server": server})
        # Closing waits for unsent bytes, so on a dead network `on_close` comes very late.
        while client.is_connected and not _is_cancelled():
            await any_of(connection.lost, timeout=self._timings.retry)
        self._report(server, client.last_error or ConnectionError("the connection was closed"))

    def _report(self, server: str, error: Exception) -> None:
        """Log each new trouble once, and not on every retry."""
        cause = _describe(error)
        if not isinstance(error, nats.errors.NoServersError) and self._trouble.get(server) != cause:
            self._trouble[server] = cause
            log.warning("trouble with NATS", extra={"server": server, "cause": cause})


def unavailable(message: str) -> Unavailable:
    return Unavailable("BUS_UNAVAILABLE", message, service="bus")


def _describe(error: Exception) -> str:
    return str(error).removeprefix("nats: ")[:300] or type(error).__name__


def _is_cancelled() -> bool:
    """True even if nats-py swallowed the cancellation."""
    task = asyncio.current_task()
    return task is not None and task.cancelling() > 0
