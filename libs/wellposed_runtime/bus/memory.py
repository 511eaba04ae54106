"""The bus of a single process."""

import asyncio
from dataclasses import dataclass

from wellposed_runtime.bus import Consumer, Queue, check_size
from wellposed_runtime.bus.delivery import deliver


@dataclass
class _Message:
    key: str
    payload: bytes
    deliveries: int = 0


class MemoryBus:
    def __init__(self) -> None:
        self._queues = {queue: asyncio.Queue[_Message]() for queue in Queue}
        self._keys: dict[Queue, set[str]] = {queue: set() for queue in Queue}

    async def send(self, queue: Queue, key: str, payload: bytes) -> None:
        check_size(payload)
        if key not in self._keys[queue]:
            self._keys[queue].add(key)
            self._queues[queue].put_nowait(_Message(key, payload))

    async def consume(self, queue: Queue, consumer: Consumer) -> None:
        while True:
            message = await self._queues[queue].get()
            message.deliveries += 1
            finished = False
            try:
                finished = await deliver(consumer, message.payload, message.deliveries)
            finally:
                if finished:
                    self._keys[queue].remove(message.key)
                else:
                    self._queues[queue].put_nowait(message)
