"""The statements that SQLite and PostgreSQL spell differently."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar, cast

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

T = TypeVar("T")

# A key that the database numbers: SQLite does that only for a column declared as INTEGER.
Serial = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def insert(connection: sa.Connection, table: sa.Table) -> sqlite.Insert:
    """An INSERT that takes ON CONFLICT. The two dialects' classes have the same methods."""
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql

    return cast(sqlite.Insert, postgresql.insert(table))


def bulk_insert(
    connection: sa.Connection,
    table: sa.Table,
    columns: Sequence[str],
    rows: Sequence[Sequence[str | int]],
    **shared: str | int,
) -> sqlite.Insert:
    """An INSERT of many rows, which travel as one JSON value.

    That is one step for the driver. `executemany` takes Python's lock again for each row, and
    so crawls beside any thread that is computing.
    """
    text = sa.literal(json.dumps(rows), sa.Text)
    if connection.dialect.name == "sqlite":
        each = sa.func.json_each(text)
    else:
        each = sa.func.jsonb_array_elements(sa.cast(text, _jsonb()))
    row = each.table_valued(sa.column("value", sa.JSON)).c.value
    values: list[sa.ColumnElement[Any]] = [
        *(sa.cast(row[n].as_string(), table.c[name].type) for n, name in enumerate(columns)),
        *(sa.literal(value, table.c[name].type) for name, value in shared.items()),
    ]
    # Without a WHERE, SQLite reads the ON of ON CONFLICT as part of a join.
    source = sa.select(*values).where(sa.true())
    return insert(connection, table).from_select([*columns, *shared], source)


def _jsonb() -> sa.JSON:
    from sqlalchemy.dialects.postgresql import JSONB

    return JSONB()


def chunks(values: Sequence[T], size: int = 5000) -> Iterator[Sequence[T]]:
    """Slices that are short enough for an IN list."""
    return (values[start : start + size] for start in range(0, len(values), size))
