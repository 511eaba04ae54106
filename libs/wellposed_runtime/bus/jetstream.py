"""The bus of a cluster, on NATS JetStream."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from nats.aio.client import Client
from nats.js.errors import APIError

from wellposed_runtime import tracing
from wellposed_runtime.bus import (
    Bus,
    Consumer,
    Queue,
    TooLarge,
    check_size,
    event_subject,
    queue_subject,
)
from wellposed_runtime.bus.link import Link
from wellposed_runtime.bus.pulling import Worker
from wellposed_runtime.bus.settings import NatsSettings, Timings
from wellposed_runtime.bus.streams import QUEUES, Keeper
from wellposed_runtime.bus.workers import Workers

_HEADER_BYTES = 512
# Its error code is shared with every other failure to store, such as a full disk.
_ALREADY_QUEUED = "maximum messages per subject exceeded"


@asynccontextmanager
async def connected(
    settings: NatsSettings, services: Collection[str], timings: Timings | None = None
) -> AsyncIterator[Bus]:
    """The bus, at once. It connects in the background, and looks after these services' streams.

    Raises ValueError for settings that can never work.
    """
    timings = timings or Timings()
    link = Link(settings, timings)
    keeper = Keeper(link, services, settings.replicas, timings)
    background = [asyncio.create_task(link.run()), asyncio.create_task(keeper.run())]
    try:
        yield JetStreamBus(link, keeper, timings)
    finally:
        for task in background:
            task.cancel()
        await asyncio.wait(background)


class JetStreamBus:
    def __init__(self, link: Link, keeper: Keeper, timings: Timings) -> None:
        self._link = link
        self._keeper = keeper
        self._timings = timings
        self._workers = Workers()

    async def send(self, queue: Queue, key: str, payload: bytes) -> None:
        await self._store(queue_subject(queue, key), payload, {})

    async def consume(self, queue: Queue, consumer: Consumer) -> None:
        worker = Worker(self._link, QUEUES[queue], consumer, self._workers.draining, self._timings)
        await self._workers.repeat(worker.turn)

    async def announce(self, tenant: str, kind: str, event_id: str, payload: bytes) -> None:
        await self._store(event_subject(tenant, kind), payload, {"Nats-Msg-Id": event_id})

    async def backlog(self, queue: Queue) -> int:
        stream = await self._link.current().ask(
            lambda client: client.jetstream().stream_info(QUEUES[queue].name)
        )
        return stream.state.messages

    def is_ready(self) -> bool:
        return self._keeper.is_ready()

    async def drain(self) -> None:
        await self._workers.drain()

    async def _store(self, subject: str, payload: bytes, headers: dict[str, str]) -> None:
        check_size(payload)
        if trace := tracing.traceparent():
            headers = headers | {tracing.HEADER: trace}

        async def publish(client: Client) -> None:
            # nats-py leaves the headers out of its own check, and the server would hang up.
            if len(payload) + _HEADER_BYTES > client.max_payload:
                raise TooLarge(
                    f"a message of {len(payload):,} bytes, with its headers, is over "
                    f"the NATS server's max_payload of {client.max_payload:,}"
                )
            try:
                await client.jetstream().publish(subject, payload, headers=headers or None)
            except APIError as error:
                if error.description != _ALREADY_QUEUED:
                    raise

        await self._link.current().ask(publish)
