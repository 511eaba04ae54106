"""The bus of a single process."""

import asyncio
from collections import deque
from dataclasses import dataclass, field

from wellposed_runtime import tracing
from wellposed_runtime.bus import Consumer, Queue, check_size, event_subject, queue_subject
from wellposed_runtime.bus.delivery import deliver
from wellposed_runtime.bus.workers import Workers, any_of


@dataclass(frozen=True)
class _Message:
    subject: str
    payload: bytes
    traceparent: str


@dataclass
class _Line:
    waiting: deque[_Message] = field(default_factory=deque)
    unfinished: set[str] = field(default_factory=set)
    grew: asyncio.Event = field(default_factory=asyncio.Event)


class MemoryBus:
    def __init__(self) -> None:
        self._lines = {queue: _Line() for queue in Queue}
        self._workers = Workers()

    async def send(self, queue: Queue, key: str, payload: bytes) -> None:
        check_size(payload)
        line, subject = self._lines[queue], queue_subject(queue, key)
        if subject not in line.unfinished:
            line.unfinished.add(subject)
            line.waiting.append(_Message(subject, payload, tracing.traceparent()))
            line.grew.set()

    async def consume(self, queue: Queue, consumer: Consumer) -> None:
        await self._workers.repeat(lambda: self._turn(self._lines[queue], consumer))

    async def announce(self, tenant: str, kind: str, event_id: str, payload: bytes) -> None:
        """Nobody outside can subscribe, so this only refuses what JetStream would."""
        check_size(payload)
        event_subject(tenant, kind)

    async def backlog(self, queue: Queue) -> int:
        return len(self._lines[queue].unfinished)

    def is_ready(self) -> bool:
        return True

    async def drain(self) -> None:
        await self._workers.drain()

    async def _turn(self, line: _Line, consumer: Consumer) -> None:
        if not line.waiting:
            line.grew.clear()
            await any_of(line.grew, self._workers.draining)
            return
        message = line.waiting.popleft()
        try:
            with tracing.continued(message.traceparent):
                await deliver(consumer, message.payload)
        except BaseException:
            line.waiting.appendleft(message)
            line.grew.set()
            raise
        line.unfinished.remove(message.subject)
