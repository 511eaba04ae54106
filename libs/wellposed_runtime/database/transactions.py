"""Transactions, run off the event loop. Each rolls back unless its function returns."""

import asyncio
import contextlib
import contextvars
import logging
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa

from wellposed_runtime.database import faults, versions
from wellposed_runtime.database.engines import CONNECTIONS
from wellposed_runtime.database.versions import Layout, Unreadable
from wellposed_runtime.errors import Unavailable

log = logging.getLogger(__name__)

# Longer than any pause before a failed write is tried again.
_FAULT_SECONDS = 2

P = ParamSpec("P")
T = TypeVar("T")


class Database:
    def __init__(self, engine: sa.Engine, layout: Layout, *, alone: bool = False) -> None:
        """`alone` says that the database is to hold this service's tables, and no others."""
        self._engine = engine
        self._alone = alone
        self._layout = layout
        self._is_sqlite = engine.dialect.name == "sqlite"
        self._usable = False
        self._fault: tuple[float, sa.exc.DBAPIError] | None = None
        # A thread for each connection, so that none waits for one. The last is for `check`.
        self._checker = ThreadPoolExecutor(1, "check")
        self._readers = ThreadPoolExecutor(CONNECTIONS // 2, "read")
        # SQLite has one writer at a time. A queue is fairer than its sleep-and-retry lock.
        self._writers = ThreadPoolExecutor(1 if self._is_sqlite else CONNECTIONS // 2, "write")

    async def open(self) -> None:
        """SQLite is migrated here. PostgreSQL is the operator's to migrate, and may be away."""
        if self._is_sqlite:
            await self.migrate()
        else:
            with contextlib.suppress(Unavailable):
                await self.check()

    async def migrate(self) -> int:
        """Bring the tables up to date, and return the revision that they had."""
        before = await self._run(self._writers, self._migrate)
        if self._is_sqlite:
            # The mode is written into the file, so it must wait until the file is known to be ours.
            await asyncio.to_thread(self._use_write_ahead_log)
        self._usable = True
        return before

    async def revision(self) -> int:
        return await self._run(self._checker, lambda c: versions.revision_of(c, self._layout))

    async def check(self) -> None:
        """Raises Unavailable if the store is away or not migrated, and Unreadable if never ours."""
        try:
            revision = await self.revision()
        except Unreadable:
            self._usable = False
            raise
        self._usable = revision >= self._layout.revision
        if not self._usable:
            message = f"the {self._layout.service}'s tables are not ready: run `wellposed migrate`"
            raise Unavailable("STORE_NOT_MIGRATED", message, service="database")

    async def read(
        self, work: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        await self._require_usable()
        return await self._run(self._readers, lambda connection: work(connection, *args, **kwargs))

    async def write(
        self, work: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        await self._require_usable()
        return await self._run(self._writers, lambda connection: work(connection, *args, **kwargs))

    def require_sound(self) -> None:
        """Raises the fault of a disk that has just refused someone, for as long as it lasts.

        Work in the background cannot store the news that it cannot store anything. So whoever
        watches that work must ask here, or would wait for ever.
        """
        if fault := self._fresh_fault():
            raise faults.translate(fault, self._layout.service)

    async def close(self) -> None:
        for threads in (self._checker, self._readers, self._writers):
            await asyncio.to_thread(threads.shutdown, cancel_futures=True)
        self._engine.dispose()

    def _migrate(self, connection: sa.Connection) -> int:
        if self._alone:
            versions.refuse_strangers(connection, self._layout)
        return versions.migrate(connection, self._layout)

    async def _require_usable(self) -> None:
        if not self._usable:
            try:
                await self.check()
            except Unreadable as error:
                raise Unavailable("STORE_UNREADABLE", str(error), service="database") from None

    async def _run(self, threads: ThreadPoolExecutor, work: Callable[[sa.Connection], T]) -> T:
        def transaction() -> T:
            try:
                with self._engine.connect() as connection:
                    connection.execution_options(writes=threads is self._writers)
                    with connection.begin():
                        return work(connection)
            except sa.exc.DBAPIError as error:
                self._note(error)
                raise faults.translate(error, self._layout.service) from error

        context = contextvars.copy_context()
        return await asyncio.get_running_loop().run_in_executor(threads, context.run, transaction)

    def _note(self, error: sa.exc.DBAPIError) -> None:
        if faults.is_of_the_disk(error):
            if not self._fresh_fault():
                log.error("store fails", extra={"cause": faults.cause(error)})
            self._fault = time.monotonic(), error

    def _fresh_fault(self) -> sa.exc.DBAPIError | None:
        if (fault := self._fault) and time.monotonic() - fault[0] < _FAULT_SECONDS:
            return fault[1]
        return None

    def _use_write_ahead_log(self) -> None:
        # Changing the mode does not wait for other processes. If one is busy, it or a later one
        # will do it, and the old mode is only slower.
        with (
            contextlib.closing(self._engine.raw_connection()) as connection,
            contextlib.suppress(sqlite3.OperationalError),
        ):
            connection.cursor().execute("PRAGMA journal_mode = WAL")
