"""Follow a stored value as it changes."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

# Another replica's writes can only be seen by looking.
POLL_SECONDS = 0.2
HEARTBEAT_SECONDS = 1.0
_SHORT_SECONDS = 0.25


class Changes:
    """Wakes this process's watchers as soon as this process writes."""

    def __init__(self) -> None:
        self._events: WeakValueDictionary[Hashable, asyncio.Event] = WeakValueDictionary()

    def notify(self, key: Hashable) -> None:
        if event := self._events.pop(key, None):
            event.set()

    async def follow(self, key: Hashable, read: Callable[[], Awaitable[T]]) -> AsyncIterator[T]:
        """The value now, at each change, and as a heartbeat between changes."""
        last: T | None = None
        began = sent = time.monotonic()
        while True:
            changed = self._events.setdefault(key, asyncio.Event())
            value = await read()
            if value != last or time.monotonic() - sent >= HEARTBEAT_SECONDS:
                last, sent = value, time.monotonic()
                yield value
            # Short work is reported at once, and long work no more often than anyone can use.
            pause = min(max(0, time.monotonic() - began - _SHORT_SECONDS) / 10, POLL_SECONDS)
            await asyncio.sleep(pause)
            await wait(changed, POLL_SECONDS - pause)


async def wait(event: asyncio.Event, seconds: float) -> None:
    """Until the event is set, or the time is up."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
