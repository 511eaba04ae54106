"""The bus between services. Delivery is at least once, in any order, and may fail."""

import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from wellposed.v1.events_pb2 import Batch

# NATS takes 1 MiB by default, headers included, and hangs up on a client that sends more.
MAX_PAYLOAD = 1_000_000
MAX_DELIVERIES = 5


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
    the cause, and is dropped. `Unavailable` is not the message's fault, and does not count.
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
        """Handle the queue's messages, one at a time, until cancelled."""


def batch_key(batch: Batch) -> str:
    pool = hashlib.sha256(f"{batch.tenant}\n{batch.pool}".encode()).hexdigest()[:32]
    return f"{pool}-{batch.number}"


def check_size(payload: bytes) -> None:
    if len(payload) > MAX_PAYLOAD:
        raise TooLarge(f"a message of {len(payload):,} bytes is over the limit of {MAX_PAYLOAD:,}")
