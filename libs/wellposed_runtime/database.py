"""Transactions, run off the event loop. Each rolls back unless its function returns."""

import asyncio
import contextvars
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa

from wellposed_runtime.errors import ServiceError

P = ParamSpec("P")
T = TypeVar("T")

_READERS = 4


class Database:
    """One service's store."""

    def __init__(self, path: Path, *, durable: bool = True) -> None:
        """A store that is thrown away afterwards need not be durable, and is faster for it."""
        self.engine = _sqlite_engine(path, durable)
        self._readers = ThreadPoolExecutor(_READERS, "read")
        # SQLite has one writer at a time. A queue is fairer than its sleep-and-retry lock.
        self._writers = ThreadPoolExecutor(1, "write")

    async def read(
        self, work: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._run(False, lambda connection: work(connection, *args, **kwargs))

    async def write(
        self, work: Callable[Concatenate[sa.Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self._run(True, lambda connection: work(connection, *args, **kwargs))

    async def _run(self, writes: bool, work: Callable[[sa.Connection], T]) -> T:
        def transaction() -> T:
            try:
                with self.engine.connect() as connection:
                    connection.execution_options(writes=writes)
                    with connection.begin():
                        return work(connection)
            except sa.exc.DBAPIError as error:
                raise ServiceError("STORE_FAILED", f"the store failed: {error.orig}") from error

        threads = self._writers if writes else self._readers
        context = contextvars.copy_context()
        return await asyncio.get_running_loop().run_in_executor(threads, context.run, transaction)

    async def close(self) -> None:
        for threads in (self._readers, self._writers):
            await asyncio.to_thread(threads.shutdown, cancel_futures=True)
        self.engine.dispose()


def _sqlite_engine(path: Path, durable: bool) -> sa.Engine:
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        connect_args={"timeout": 60, "isolation_level": None},
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        connection.execute("PRAGMA journal_mode = WAL")
        # Fingerprints arrive in no order, so every batch touches pages all over their index.
        connection.execute("PRAGMA cache_size = -16000")
        connection.execute("PRAGMA wal_autocheckpoint = 10000")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute(f"PRAGMA synchronous = {'FULL' if durable else 'OFF'}")

    @sa.event.listens_for(engine, "begin")
    def begin(connection: sa.Connection) -> None:
        # A read that later becomes a write fails at once, whatever the busy timeout.
        writes = connection.get_execution_options().get("writes", True)
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine
