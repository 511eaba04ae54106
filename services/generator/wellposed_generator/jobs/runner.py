"""Keep a feed going for each job whose lease this generator holds.

A lease only saves work. If two generators feed one pool for a while, the pool comes out the same.
"""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from wellposed.client import AsyncClient
from wellposed_generator.jobs import snapshot, store
from wellposed_generator.jobs.feed import Feed
from wellposed_generator.tenants.ceilings import Ceilings
from wellposed_runtime import caller, tracing
from wellposed_runtime.bus import Bus
from wellposed_runtime.changes import Changes, wait
from wellposed_runtime.database import Database
from wellposed_runtime.errors import ServiceError

if TYPE_CHECKING:
    from wellposed_generator.writing.writer import Writer

log = logging.getLogger(__name__)

_ROUND_SECONDS = 1.0
# Enough that a small job never waits for a thread behind large ones that are being planned.
_THREADS = 64


class Runner:
    def __init__(
        self,
        database: Database,
        bus: Bus,
        peers: AsyncClient,
        changes: Changes,
        writer: Callable[[], "Writer"],
        ceilings: Ceilings,
    ) -> None:
        self._writer = writer
        self.ceilings = ceilings
        self._database = database
        self._bus = bus
        self._peers = peers
        self._changes = changes
        self._owner = secrets.token_hex(8)
        self._threads = ThreadPoolExecutor(_THREADS, "expand")
        self._feeds: dict[store.JobKey, asyncio.Task[None]] = {}
        self._woken = asyncio.Event()

    def wake(self) -> None:
        """A job was created or stopped, so do not wait for the next round."""
        self._woken.set()

    async def run(self) -> None:
        """Work until cancelled, and then hand the jobs back."""
        try:
            while True:
                self._woken.clear()
                try:
                    await self._round()
                except ServiceError as error:
                    log.debug("cannot look for jobs", extra={"reason": error.reason})
                await wait(self._woken, _ROUND_SECONDS)
        finally:
            for feed in self._feeds.values():
                feed.cancel()
            await asyncio.gather(*self._feeds.values(), return_exceptions=True)
            self._threads.shutdown(wait=False, cancel_futures=True)
            if self._feeds:
                with contextlib.suppress(ServiceError):
                    await self._database.write(store.release, self._owner)

    async def _round(self) -> None:
        due = await self._database.read(store.due, self._owner)
        held = await self._database.write(store.lease, self._owner, due) if due else set()
        for key, feed in list(self._feeds.items()):
            if key not in held or feed.done():
                self._feeds.pop(key).cancel()
        for key in held - self._feeds.keys():
            self._feeds[key] = asyncio.create_task(self._feed(*key))

    async def _feed(self, tenant: str, name: str) -> None:
        with caller.acting_for(tenant):
            try:
                job = await self._database.read(store.get, name)
                if job.pool != snapshot.pool_name(job.input):
                    # Another release made the job, and our batches must not mix with its own.
                    job.pool = snapshot.pool_name(job.input)
                    await self._database.write(store.move, name, job.pool)
                tracing.begin(await self._database.read(store.traceparent, name))
                log.info("job taken", extra={"job": name, "pool": job.pool})
                means = (self._database, self._bus, self._peers, self._changes, self._threads)
                await Feed(job, *means, self._writer, self.ceilings).run()
            except ServiceError as error:
                # The job is still running in the store, so a later round starts it again.
                log.warning("job interrupted", extra={"job": name, "reason": error.reason})
            else:
                self.wake()
