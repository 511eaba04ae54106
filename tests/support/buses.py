"""Join a bus, consume from it, and wait for what follows."""

import asyncio
import inspect
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace

import pytest

from local_cluster.nats import Nats
from local_cluster.process import MissingProgram
from wellposed_runtime import tracing
from wellposed_runtime.bus import Consumer, Queue
from wellposed_runtime.bus.jetstream import connected
from wellposed_runtime.bus.settings import NatsSettings, Timings
from wellposed_runtime.errors import Unavailable

# A message that is not handed back stays away for longer than `until` waits.
QUICK = Timings(retry=0.02, pull=0.2, check=0.05, ack_wait=120)


class Inbox:
    """A consumer that raises each of `errors` in turn, and if `held` waits for `release`."""

    def __init__(self, errors=(), held=False):
        self.seen, self.traces, self.given_up = [], [], []
        self.consumer = Consumer(self.handle, self.give_up)
        self._errors = list(errors)
        self._released = asyncio.Event()
        if not held:
            self.release()

    def release(self):
        self._released.set()

    async def handle(self, payload):
        self.seen.append(payload)
        self.traces.append(tracing.trace_id())
        await self._released.wait()
        if self._errors:
            raise self._errors.pop(0)

    async def give_up(self, payload, cause):
        self.given_up.append((payload, cause))


@contextmanager
def nats_server(folder, config="", environment=None):
    try:
        server = Nats(folder, config, environment)
    except MissingProgram as error:
        pytest.skip(str(error))
    try:
        server.start()
        yield server
    finally:
        server.kill()


@asynccontextmanager
async def joined(where, services=("generator", "assembler"), ready=True, **timings):
    """The JetStream bus at a URL or with NatsSettings."""
    settings = NatsSettings(where) if isinstance(where, str) else where
    async with connected(settings, services, replace(QUICK, **timings)) as bus:
        if ready:
            await until(bus.is_ready)
        yield bus


@asynccontextmanager
async def consuming(bus, inbox, queue=Queue.PROPOSED):
    task = asyncio.create_task(bus.consume(queue, inbox.consumer))
    try:
        yield inbox
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


async def emptied(bus, queue=Queue.PROPOSED, inbox=None):
    """What a consumer has seen by the time that the queue is empty."""
    async with consuming(bus, inbox or Inbox(), queue) as inbox:
        await until(lambda: bus.backlog(queue), equals=0)
    return inbox.seen


async def until(probe, equals=...):
    """Wait for the probe, which may be async or Unavailable, to be true or equal to a value."""
    deadline, found = time.monotonic() + 30, None
    while time.monotonic() < deadline:
        with suppress(Unavailable):
            found = probe()
            found = await found if inspect.isawaitable(found) else found
            if found if equals is ... else found == equals:
                return
        await asyncio.sleep(0.005)
    raise AssertionError(f"gave up waiting, at {found!r}")
