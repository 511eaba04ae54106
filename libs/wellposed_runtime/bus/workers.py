"""The running `consume` calls of one bus, and how they are drained."""

import asyncio
from collections.abc import Awaitable, Callable


class Workers:
    def __init__(self) -> None:
        self.draining = asyncio.Event()
        self._running: set[asyncio.Event] = set()

    async def repeat(self, turn: Callable[[], Awaitable[None]]) -> None:
        """Take turns until drained. A turn that is waiting for a message must watch `draining`."""
        ended = asyncio.Event()
        self._running.add(ended)
        try:
            while not self.draining.is_set():
                await turn()
        finally:
            self._running.remove(ended)
            ended.set()

    async def drain(self) -> None:
        self.draining.set()
        for ended in list(self._running):
            await ended.wait()


async def any_of(*events: asyncio.Event, timeout: float | None = None) -> None:
    """Wait until one of the events is set, or the time is up."""
    waits = [asyncio.create_task(event.wait()) for event in events]
    try:
        await asyncio.wait(waits, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for wait in waits:
            wait.cancel()
