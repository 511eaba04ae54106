"""One worker on a JetStream work queue.

It asks for one message, and for the next only when that is settled, so it never holds what
another could be working on. It keeps its message through an outage, and settles it afterwards.

JetStream counts a message's deliveries, but not why each ended. A message is taken for a killer
after MAX_DELIVERIES + _DEATHS of them. A worker that is merely stopping hands a message back only
within the first MAX_DELIVERIES, and later drops it, for its sender to send afresh. So however
many restarts there are, a message is not given up unless it was also lost _DEATHS times.
"""

import asyncio
import json
import logging
from contextlib import suppress
from functools import partial

from nats.aio.client import Client
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from nats.js.errors import NotFoundError

from wellposed_runtime import tracing
from wellposed_runtime.bus import MAX_DELIVERIES, Consumer
from wellposed_runtime.bus.delivery import deliver, give_up
from wellposed_runtime.bus.link import Connection, Link, unavailable
from wellposed_runtime.bus.settings import Timings
from wellposed_runtime.bus.streams import Stream
from wellposed_runtime.bus.workers import any_of
from wellposed_runtime.errors import Unavailable

log = logging.getLogger(__name__)

_DEATHS = 3
_EXPIRED = "408"


class _Pull:
    """A request for one message, with an inbox of its own, so that no late answer strays."""

    def __init__(self, stream: Stream, seconds: float) -> None:
        self._subject = f"$JS.API.CONSUMER.MSG.NEXT.{stream.name}.{stream.consumer}"
        self._request = json.dumps({"batch": 1, "expires": int(seconds * 1e9)}).encode()
        self._inbox: Subscription | None = None
        self.answered = asyncio.Event()
        self.message: Msg | None = None
        self.status = ""

    async def open(self, client: Client) -> None:
        self._inbox = await client.subscribe(client.new_inbox(), cb=self._receive)
        await client.publish(self._subject, self._request, reply=self._inbox.subject)

    async def close(self, client: Client) -> None:
        if self._inbox and self.answered.is_set():
            await self._inbox.unsubscribe()
        elif self._inbox:
            # Draining receives a message that was already on its way.
            await self._inbox.drain()  # type: ignore[no-untyped-call]

    async def _receive(self, answer: Msg) -> None:
        if answer.reply:
            self.message = answer
        else:
            self.status = (answer.headers or {}).get("Status", "")
        self.answered.set()


class Worker:
    def __init__(
        self,
        link: Link,
        stream: Stream,
        consumer: Consumer,
        draining: asyncio.Event,
        timings: Timings,
    ) -> None:
        self._link = link
        self._stream = stream
        self._consumer = consumer
        self._draining = draining
        self._timings = timings

    async def turn(self) -> None:
        """Handle the next message, if one comes soon."""
        pull = _Pull(self._stream, self._timings.pull)
        try:
            origin = self._link.current()
            try:
                await self._wait_for(pull, origin)
                if pull.message and not self._draining.is_set():
                    outcome = await self._work_on(pull.message)
                    message, pull.message = pull.message, None
                    await self._settle_patiently(message, origin, outcome)
            finally:
                if pull.message:
                    await self._hand_back(pull.message, origin)
        except Unavailable:
            await any_of(self._draining, timeout=self._timings.retry)

    async def _wait_for(self, pull: _Pull, connection: Connection) -> None:
        try:
            await connection.ask(pull.open)
            # The server ends a pull itself, but says nothing if the consumer does not exist.
            patience = 1.5 * self._timings.pull
            await any_of(pull.answered, connection.lost, self._draining, timeout=patience)
        finally:
            with suppress(Unavailable):
                await connection.ask(pull.close)
        if pull.status not in ("", _EXPIRED):
            raise unavailable(f"NATS refused a pull with status {pull.status}")

    async def _work_on(self, message: Msg) -> bytes:
        beating = asyncio.create_task(self._keep(message))
        try:
            with tracing.continued((message.headers or {}).get(tracing.HEADER)):
                if message.metadata.num_delivered > MAX_DELIVERIES + _DEATHS:
                    await give_up(self._consumer, message.data, "its worker died each time")
                elif await deliver(self._consumer, message.data):
                    return Msg.Ack.Ack
                return Msg.Ack.Term
        finally:
            beating.cancel()

    async def _keep(self, message: Msg) -> None:
        while True:
            await asyncio.sleep(self._timings.ack_wait / 5)
            with suppress(Unavailable):
                # Not `in_progress()`, which is bound to the connection that the message came on.
                await self._link.current().ask(
                    lambda client: client.publish(message.reply, Msg.Ack.Progress)
                )

    async def _hand_back(self, message: Msg, origin: Connection) -> None:
        worn = message.metadata.num_delivered > MAX_DELIVERIES
        if worn:
            log.warning("message dropped, to be sent afresh", extra={"subject": message.subject})
        with suppress(Unavailable):
            await self._settle(message, origin, Msg.Ack.Term if worn else Msg.Ack.Nak)

    async def _settle_patiently(self, message: Msg, origin: Connection, outcome: bytes) -> None:
        while True:
            try:
                return await self._settle(message, origin, outcome)
            except Unavailable:
                # On a sound connection, it is the consumer that is gone, and the message with it.
                if self._draining.is_set() or self._link.is_up():
                    log.warning("message may come again", extra={"subject": message.subject})
                    return None
            await any_of(self._draining, timeout=self._timings.retry)

    async def _settle(self, message: Msg, origin: Connection, outcome: bytes) -> None:
        connection = self._link.current()
        if connection is origin or await connection.ask(partial(self._is_stored, message)):
            await connection.ask(
                lambda client: client.request(message.reply, outcome, connection.timeout)
            )

    async def _is_stored(self, message: Msg, client: Client) -> bool:
        """An acknowledgement names only a number, which in a new store is another message's."""
        number = message.metadata.sequence.stream
        try:
            stored = await client.jetstream().get_msg(self._stream.name, number)
        except NotFoundError:
            return False
        return stored.subject == message.subject
