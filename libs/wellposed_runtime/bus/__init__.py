"""The bus between services. Delivery is at least once, in any order, and may fail."""

import hashlib
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from wellposed.v1.events_pb2 import Batch

# NATS takes 1 MiB by default, headers included, and hangs up on a client that sends more.
MAX_PAYLOAD = 1_000_000
MAX_DELIVERIES = 5

_TOKEN = re.compile(r"[A-Za-z0-9_-]{1,64}")


class Queue(StrEnum):
    """A work queue: each message goes to one of its consumers."""

    PROPOSED = "proposed"
    JUDGED = "judged"


class TooLarge(ValueError):
    """The message can never be sent."""


@dataclass(frozen=True)
class Consumer:
    """What to do with a queue's messages.

    A message whose `handle` raises comes again. After MAX_DELIVERIES it goes to `give_up`, with
    the cause, and is dropped; so does one that keeps killing its worker. `Unavailable` is not the
    message's fault, and does not count. Both run in the trace of whoever sent the message.
    """

    handle: Callable[[bytes], Awaitable[None]]
    give_up: Callable[[bytes, str], Awaitable[None]]


class Bus(Protocol):
    async def send(self, queue: Queue, key: str, payload: bytes) -> None:
        """See that a message with this key is in the queue.

        While one is waiting or being handled, this does nothing, so resends never pile up.
        Raises Unavailable or TooLarge.
        """

    async def consume(self, queue: Queue, consumer: Consumer) -> None:
        """Handle the queue's messages, one at a time, until drained or cancelled.

        Cancelling gives back the message in hand.
        """

    async def announce(self, tenant: str, kind: str, event_id: str, payload: bytes) -> None:
        """Store a public event for other backends, once for each id.

        Raises Unavailable or TooLarge.
        """

    async def backlog(self, queue: Queue) -> int:
        """How many messages are waiting or being handled. Raises Unavailable."""

    def is_ready(self) -> bool:
        """Whether the bus is connected, with the streams that this process looks after."""

    async def drain(self) -> None:
        """Take no new message, and wait for those in hand. Sending still works afterwards.

        A consumer that is Unavailable keeps this waiting, so the caller sets the deadline.
        """


def batch_key(batch: Batch) -> str:
    pool = hashlib.sha256(f"{batch.tenant}\n{batch.pool}".encode()).hexdigest()[:32]
    return f"{pool}-{batch.number}-{batch.items_before}"


def check_size(payload: bytes) -> None:
    if len(payload) > MAX_PAYLOAD:
        raise TooLarge(f"a message of {len(payload):,} bytes is over the limit of {MAX_PAYLOAD:,}")


def queue_subject(queue: Queue, key: str) -> str:
    return _subject(queue, key)


def event_subject(tenant: str, kind: str) -> str:
    """
    >>> event_subject("north-school", "pool_completed")
    'wellposed.events.north-school.pool_completed'
    """
    return _subject("events", tenant, kind)


def _subject(*tokens: str) -> str:
    # A dot or a wildcard would address something else.
    for token in tokens:
        if not _TOKEN.fullmatch(token):
            raise ValueError(f"{token[:80]!r} is not 1 to 64 letters, digits, '_' or '-'")
    return ".".join(["wellposed", *tokens])
