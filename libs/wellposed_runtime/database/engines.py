"""Connect to SQLite or PostgreSQL, set up as our transactions need."""

import sqlite3
from pathlib import Path
from typing import Any

import sqlalchemy as sa

CONNECTIONS = 9

_POSTGRESQL = {
    "connect_timeout": "3",
    # A server that vanishes without closing its connections is noticed within seconds.
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "tcp_user_timeout": "15000",
    "application_name": "wellposed",
}


def from_url(text: str) -> sa.Engine:
    """Raises ValueError, whose message never holds the URL's password."""
    try:
        url = sa.make_url(text.strip())
    except (sa.exc.ArgumentError, ValueError):
        raise ValueError("the database URL is not like postgresql://USER@HOST/NAME") from None
    match url.get_backend_name():
        case "postgresql" | "postgres":
            return _postgresql(url)
        case "sqlite" if url.database and url.database != ":memory:":
            return sqlite(Path(url.database), durable=True)
    raise ValueError("the database URL must name a PostgreSQL database or an SQLite file")


def sqlite(path: Path, *, durable: bool) -> sa.Engine:
    """A store that is thrown away afterwards need not be durable, and is faster for it."""
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        connect_args={"timeout": 60, "isolation_level": None},
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        # Fingerprints arrive in no order, so a ledger or a draw touches pages all over an index.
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


def _postgresql(url: sa.URL) -> sa.Engine:
    try:
        engine = sa.create_engine(
            url.set(drivername="postgresql+psycopg", query={**_POSTGRESQL, **url.query}),
            # Our locks rely on each statement seeing what the last holder committed.
            isolation_level="READ COMMITTED",
            pool_pre_ping=True,
            pool_size=CONNECTIONS,
            max_overflow=0,
            hide_parameters=True,
        )
    except ImportError:
        raise ValueError("PostgreSQL needs the extra `postgres`, or `all`") from None

    @sa.event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        # A frozen replica must not hold a ledger for ever.
        connection.execute("SET idle_in_transaction_session_timeout = '120s'")
        connection.commit()

    return engine
