"""What a database's error means to a caller."""

import sqlite3

import sqlalchemy as sa

from wellposed_runtime.errors import Overloaded, ServiceError, Unavailable

# SQLite finds no room for its shared-memory file before it comes to write a page.
_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE, "53100")
_DAMAGED = (
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    "25006",
    "XX001",
    "XX002",
)


def translate(error: sa.exc.DBAPIError, service: str) -> ServiceError:
    code = _code(error)
    if code in _FULL:
        message = f"the disk that holds the {service}'s store is full"
        return Overloaded("STORE_FULL", message, service="disk")
    # PostgreSQL's class 54, "limit exceeded", counts as operational but would fail the same again.
    passing = isinstance(error, sa.exc.OperationalError) and not str(code).startswith("54")
    if not isinstance(error.orig, sqlite3.Error) and (passing or error.connection_invalidated):
        message = f"cannot reach the {service}'s database: {cause(error)}"
        return Unavailable("DATABASE_UNAVAILABLE", message, service="database")
    return ServiceError("STORE_FAILED", f"the {service}'s store failed: {cause(error)}")


def is_of_the_disk(error: sa.exc.DBAPIError) -> bool:
    """Whether the store is full, read-only or damaged, so that other statements will fail too."""
    code = _code(error)
    # The low byte of SQLite's code is the kind of fault.
    return code in _FULL or (code & 0xFF if isinstance(code, int) else code) in _DAMAGED


def cause(error: sa.exc.DBAPIError) -> str:
    # PostgreSQL's further lines can quote the rows.
    return str(error.orig).partition("\n")[0]


def _code(error: sa.exc.DBAPIError) -> int | str | None:
    return getattr(error.orig, "sqlite_errorcode", None) or getattr(error.orig, "sqlstate", None)
