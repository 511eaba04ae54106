"""The streams and consumers, and the keeper that sees that they exist."""

import asyncio
import logging
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from nats.aio.client import Client
from nats.js import JetStreamContext, api
from nats.js.errors import NotFoundError

from wellposed_runtime.bus import Queue
from wellposed_runtime.bus.link import Connection, Link
from wellposed_runtime.bus.settings import Timings
from wellposed_runtime.bus.workers import any_of
from wellposed_runtime.errors import Unavailable

log = logging.getLogger(__name__)

_DAY = 24 * 3600


@dataclass(frozen=True)
class Stream:
    name: str
    subjects: str
    # The durable consumer that all workers share. Only a work queue has one.
    consumer: str = ""


QUEUES = {
    Queue.PROPOSED: Stream("WELLPOSED_PROPOSED", "wellposed.proposed.*", "verifiers"),
    Queue.JUDGED: Stream("WELLPOSED_JUDGED", "wellposed.judged.*", "assemblers"),
}
EVENTS = Stream("WELLPOSED_EVENTS", "wellposed.events.*.*")

# Verifiers look after nothing: an autoscaler must see their consumer before it starts the first.
_KEPT_BY = {
    "generator": [QUEUES[Queue.PROPOSED]],
    "assembler": [QUEUES[Queue.JUDGED], EVENTS],
    "verifier": [],
    "tutor": [],
}


class Keeper:
    """Applies our settings once on each connection, and after that only mends.

    So two releases that run side by side do not keep undoing each other's settings.
    """

    def __init__(
        self, link: Link, services: Collection[str], replicas: int, timings: Timings
    ) -> None:
        if unknown := set(services) - set(_KEPT_BY):
            raise ValueError(f"no such service uses the bus: {', '.join(sorted(unknown))}")
        if not 1 <= replicas <= 5:
            raise ValueError("NATS keeps from 1 to 5 replicas of a stream")
        self._link = link
        self._streams = [stream for name in services for stream in _KEPT_BY[name]]
        self._replicas = replicas
        self._timings = timings
        self._in_order_on: Connection | None = None
        self._stranded: dict[Stream, int] = {}

    def is_ready(self) -> bool:
        return self._link.is_up() and (
            not self._streams or self._in_order_on is self._link.current()
        )

    async def run(self) -> None:
        reported = ""
        while True:
            try:
                connection = self._link.current()
                step = self._mend if self._in_order_on is connection else self._apply
                for stream in self._streams:
                    await connection.ask(partial(step, stream))
            except Unavailable as error:
                self._in_order_on = None
                if self._link.is_up() and str(error) != reported:
                    reported = str(error)
                    log.error("streams cannot be set up", extra={"cause": reported})
                await asyncio.sleep(self._timings.retry)
            else:
                self._in_order_on, reported = connection, ""
                await any_of(connection.lost, timeout=self._timings.check)

    async def _apply(self, stream: Stream, client: Client) -> None:
        jetstream, config = client.jetstream(), self._config(stream)
        try:
            await jetstream.update_stream(config)
        except NotFoundError:
            await jetstream.add_stream(config)
            log.info("stream created", extra={"stream": stream.name})
        if stream.consumer:
            # This also updates one that exists.
            await jetstream.add_consumer(
                stream.name,
                durable_name=stream.consumer,
                ack_policy=api.AckPolicy.EXPLICIT,
                ack_wait=self._timings.ack_wait,
                # At a limit of the server's, a message would stay unseen, and block its key.
                max_deliver=-1,
            )

    async def _mend(self, stream: Stream, client: Client) -> None:
        jetstream = client.jetstream()
        try:
            if not stream.consumer:
                await jetstream.stream_info(stream.name)
            elif await self._is_stuck(stream, jetstream):
                log.warning("consumer passed over messages", extra={"stream": stream.name})
                await jetstream.delete_consumer(stream.name, stream.consumer)
                await self._apply(stream, client)
        except NotFoundError:
            await self._apply(stream, client)

    async def _is_stuck(self, stream: Stream, jetstream: JetStreamContext) -> bool:
        """Whether the consumer is done with a message that is still there, twice in a row.

        A crash can leave the two at odds, as they are saved apart. That message would never be
        delivered, and every resend of its key would be refused.
        """
        state = (await jetstream.stream_info(stream.name)).state
        consumer = await jetstream.consumer_info(stream.name, stream.consumer)
        idle = not consumer.num_pending and not consumer.num_ack_pending
        passed = consumer.ack_floor is not None and consumer.ack_floor.stream_seq >= state.first_seq
        before = self._stranded.pop(stream, None)
        if not state.messages or not (idle or passed):
            return False
        if before != state.first_seq:
            self._stranded[stream] = state.first_seq
        return before == state.first_seq

    def _config(self, stream: Stream) -> api.StreamConfig:
        config = api.StreamConfig(
            name=stream.name,
            subjects=[stream.subjects],
            storage=api.StorageType.FILE,
            num_replicas=self._replicas,
        )
        if not stream.consumer:
            return config.evolve(
                retention=api.RetentionPolicy.LIMITS, max_age=7 * _DAY, duplicate_window=_DAY
            )
        # A message's key is in its subject. Nats-Msg-Id would not do: it goes on refusing a key
        # after its message was acknowledged, and stops refusing it while that still waits.
        return config.evolve(
            retention=api.RetentionPolicy.WORK_QUEUE,
            max_age=_DAY,
            max_msgs_per_subject=1,
            discard=api.DiscardPolicy.NEW,
            discard_new_per_subject=True,
        )
