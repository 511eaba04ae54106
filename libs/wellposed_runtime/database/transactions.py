"""Transactions, run off the event loop. Each rolls back unless its function returns."""

import asyncio
import contextlib
import contextvars
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa

from wellposed_runtime.database import versions
from wellposed_runtime.database.engines import CONNECTIONS
from wellposed_runtime.database.versions import Layout, Unreadable
from wellposed_runtime.errors import ServiceError, Unavailable

P = ParamSpec("P")
T = TypeVar("T")


class Database:
    def __init__(self, engine: sa.Engine, layout: Layout) -> None:
        self._engine = engine
        self._layout = layout
        self._is_sqlite = engine.dialect.name == "sqlite"
        self._usable = False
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
        before = await self._run(self._writers, lambda c: versions.migrate(c, self._layout))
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

    async def close(self) -> None:
        for threads in (self._checker, self._readers, self._writers):
            await asyncio.to_thread(threads.shutdown, cancel_futures=True)
        self._engine.dispose()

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
                raise self._translate(error) from error

        context = contextvars.copy_context()
        return await asyncio.get_running_loop().run_in_executor(threads, context.run, transaction)

    def _translate(self, error: sa.exc.DBAPIError) -> ServiceError:
        # PostgreSQL's further lines can quote the rows.
        cause = str(error.orig).partition("\n")[0]
        # Its class 54, "limit exceeded", counts as operational but would fail the same way again.
        passing = isinstance(error, sa.exc.OperationalError) and not str(
            getattr(error.orig, "sqlstate", "")
        ).startswith("54")
        if not self._is_sqlite and (passing or error.connection_invalidated):
            message = f"cannot reach the {self._layout.service}'s database: {cause}"
            return Unavailable("DATABASE_UNAVAILABLE", message, service="database")
        return ServiceError("STORE_FAILED", f"the {self._layout.service}'s store failed: {cause}")

    def _use_write_ahead_log(self) -> None:
        # Changing the mode does not wait for other processes. If one is busy, it or a later one
        # will do it, and the old mode is only slower.
        with (
            contextlib.closing(self._engine.raw_connection()) as connection,
            contextlib.suppress(sqlite3.OperationalError),
        ):
            connection.cursor().execute("PRAGMA journal_mode = WAL")
