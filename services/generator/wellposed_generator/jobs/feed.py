"""Feed one pool until it is sealed.

The assembler's record of the pool is the only truth, and a feed remembers nothing that matters.
It keeps the first WINDOW missing batches in flight, and sends again any that is overdue. That
alone gives recovery (a lost batch stays missing), back-pressure and fairness (no job has more
than a window in the queue), and progress.
"""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import TYPE_CHECKING

from wellposed.client import AsyncClient, Unreachable, WellposedError
from wellposed.v1 import generator_pb2 as pb
from wellposed.v1.assembler_pb2 import GetPoolRequest, WatchPoolRequest
from wellposed.v1.pool_pb2 import POOL_STATE_FAILED, POOL_STATE_FILLING, POOL_STATE_SEALED, Pool
from wellposed_generator.jobs import snapshot, store
from wellposed_generator.jobs.batching import Batches
from wellposed_generator.jobs.searching import search
from wellposed_generator.schema import SchemaError
from wellposed_generator.tenants import store as tenants
from wellposed_generator.tenants.ceilings import Ceilings
from wellposed_generator.writing.outcomes import WritingFailed
from wellposed_runtime import caller
from wellposed_runtime.bus import Bus, Queue, TooLarge, parts
from wellposed_runtime.changes import Changes
from wellposed_runtime.database import Database
from wellposed_runtime.errors import Exhausted, Unavailable

if TYPE_CHECKING:
    from wellposed_generator.writing.writer import Writer, Written

log = logging.getLogger(__name__)

WINDOW = 32
OVERDUE_SECONDS = 10.0
STALLED_SECONDS = 5.0
_PAUSE_SECONDS = 0.5

_JOB_STATES = {
    POOL_STATE_FILLING: pb.JOB_STATE_RUNNING,
    POOL_STATE_SEALED: pb.JOB_STATE_SUCCEEDED,
    POOL_STATE_FAILED: pb.JOB_STATE_FAILED,
}


class Feed:
    def __init__(
        self,
        job: pb.Job,
        database: Database,
        bus: Bus,
        peers: AsyncClient,
        changes: Changes,
        threads: Executor,
        writer: Callable[[], Writer],
        ceilings: Ceilings,
    ) -> None:
        self._job = job
        self._database = database
        self._bus = bus
        self._peers = peers
        self._changes = changes
        self._threads = threads
        self._writer = writer
        self._ceilings = ceilings
        self._batches: Batches | Written | None = None
        self._overdue_at: dict[int, float] = {}

    async def run(self) -> None:
        """Bring the job to a final state, however long its peers are away."""
        while True:
            try:
                return await self._fill()
            except Unreachable as error:
                await self._tell(pb.Job(waiting_for=error.service))
            except Unavailable as error:
                await self._tell(pb.Job(waiting_for=error.metadata["service"]))
            except SchemaError as error:
                fault = snapshot.schema_invalid(error, self._job.input.file_name)
                return await self._fail(fault.reason, str(fault))
            except (Exhausted, WritingFailed) as error:
                return await self._fail(error.reason, str(error))
            except TooLarge as error:
                return await self._fail("BATCH_FAILED", f"the schema's items are too long: {error}")
            except Exception as error:
                # The pool was deleted, or the assembler restored to a time before it was opened.
                if not _is_pool_gone(error):
                    log.exception("job failed", extra={"job": self._job.name})
                    return await self._fail("INTERNAL", f"{type(error).__name__}: {error}"[:500])
            await asyncio.sleep(_PAUSE_SECONDS)

    async def _fill(self) -> None:
        if self._batches is None:
            batches: Batches | Written | None = None
            if self._job.input.HasField("writing"):
                batches = await self._writer().write(self._job, self._threads, self._tell)
            before = await self._pool_so_far()
            if before.state == POOL_STATE_SEALED:
                self._batches = batches
                return await self._tell(_news(before))
            if batches is None:
                planning = partial(Batches.of, caller.tenant(), self._job)
                batches = await search(self._threads, planning)
            to_judge = batches.opening().candidates - before.report.judged
            await self._database.write(tenants.charge, self._job.name, to_judge, self._ceilings)
            self._batches = batches
        await self._peers.pools.OpenPool(self._batches.opening())
        judged, moved_at = -1, 0.0
        async for update in self._peers.pools.WatchPool(WatchPoolRequest(name=self._job.pool)):
            news = _news(update.pool)
            if news.report.judged != judged:
                judged, moved_at = news.report.judged, time.monotonic()
            if news.state == pb.JOB_STATE_RUNNING:
                await self._send(self._batches, update.pool.missing_batches[:WINDOW])
                if time.monotonic() - moved_at > STALLED_SECONDS:
                    news.waiting_for = "verifier"
            await self._tell(news)
        return None

    async def _pool_so_far(self) -> Pool:
        try:
            return (await self._peers.pools.GetPool(GetPoolRequest(name=self._job.pool))).pool
        except WellposedError as error:
            if _is_pool_gone(error):
                return Pool()
            raise

    async def _send(self, batches: Batches | Written, window: list[int]) -> None:
        sent = self._overdue_at
        if sent and min(sent) not in window:
            # The head of the line was served, so those behind it are waiting their turn, not lost.
            sent = dict.fromkeys(sent, time.monotonic() + OVERDUE_SECONDS)
        self._overdue_at = {number: sent.get(number, 0.0) for number in window}
        for number in window:
            if time.monotonic() >= self._overdue_at[number]:
                proposed = await asyncio.get_running_loop().run_in_executor(
                    self._threads, batches.build, number
                )
                await parts.send(self._bus, Queue.PROPOSED, proposed)
                self._overdue_at[number] = time.monotonic() + OVERDUE_SECONDS

    async def _fail(self, reason: str, message: str) -> None:
        error = pb.JobError(reason=reason, message=message)
        await self._tell(pb.Job(state=pb.JOB_STATE_FAILED, error=error))

    async def _tell(self, news: pb.Job) -> None:
        if self._batches and not isinstance(self._batches, Batches):
            # An equal job may have joined since the model finished.
            news.MergeFrom(self._batches.news())
        for name in await self._database.write(store.advance, self._job.pool, news):
            self._changes.notify(name)
            if news.state not in (pb.JOB_STATE_UNSPECIFIED, pb.JOB_STATE_RUNNING):
                log.info("job ended", extra={"job": name, "reason": news.error.reason or None})


def _news(pool: Pool) -> pb.Job:
    error = pb.JobError(reason="BATCH_FAILED", message=pool.failure) if pool.failure else None
    return pb.Job(state=_JOB_STATES[pool.state], report=pool.report, error=error)


def _is_pool_gone(error: Exception) -> bool:
    return isinstance(error, WellposedError) and error.reason == "POOL_NOT_FOUND"
