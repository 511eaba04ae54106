"""What the three `Save` calls share: a batch's limits, errors that name the row, and its locks.

Batches that overlap must neither lose each other's fields nor deadlock. So each takes its rows,
new or old, in the order of their keys, and only then reads them.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from sqlalchemy import Connection, Row, Table, bindparam, update

from wellposed_runtime import caller
from wellposed_runtime.errors import ServiceError, invalid
from wellposed_runtime.sql import chunks, insert
from wellposed_tutor.people.store import held, rows_of
from wellposed_tutor.people.tables import learners

MAX_ROWS = 1000

R = TypeVar("R")
K = TypeVar("K", bound=Hashable)


@contextmanager
def blaming(field: str, index: int) -> Iterator[None]:
    try:
        yield
    except ServiceError as error:
        raise type(error)(error.reason, f"{field}[{index}]: {error}", row=str(index)) from None


def keys_of(field: str, rows: Sequence[R], key_of: Callable[[R], K]) -> list[K]:
    """Each row's key, of which no two may be equal."""
    if not 0 < len(rows) <= MAX_ROWS:
        raise invalid(f"{field} must hold 1 to {MAX_ROWS:,} rows, and holds {len(rows):,}")
    first: dict[K, int] = {}
    for index, row in enumerate(rows):
        with blaming(field, index):
            if (earlier := first.setdefault(key_of(row), index)) != index:
                raise invalid(f"it names the same as {field}[{earlier}]")
    return list(first)


def take(
    connection: Connection, table: Table, unique: Sequence[str], keys: Sequence[Sequence[Any]]
) -> Sequence[Row[*tuple[Any, ...]]]:
    """The rows with these values in the `unique` columns, locked, in the order of `keys`.

    A row that was missing has an empty record. It is one statement, so that nobody can delete a
    row in between.
    """
    blank = {"tenant": caller.tenant(), "record": b""}
    new = insert(connection, table).values(
        [blank | dict(zip(unique, key, strict=True)) for key in sorted(map(tuple, keys))]
    )
    # Setting a key's column, even to itself, would wait for everyone who has found the row.
    taken = new.on_conflict_do_update(index_elements=unique, set_={"record": table.c.record})
    rows = {
        tuple(row._mapping[column] for column in unique): row
        for row in connection.execute(taken.returning(table))
    }
    return [rows[tuple(key)] for key in keys]


def put(
    connection: Connection,
    table: Table,
    rows: Sequence[Row[*tuple[Any, ...]]],
    records: Iterable[bytes],
) -> None:
    """Give the rows that were taken their new records."""
    changed = [
        {"row_id": row.id, "record": record}
        for row, record in zip(rows, records, strict=True)
        if record != row.record
    ]
    if changed:
        connection.execute(update(table).where(table.c.id == bindparam("row_id")), changed)


def learner_ids(connection: Connection, names: Iterable[str]) -> Mapping[str, int]:
    """Those of the learners who exist, and now cannot be deleted until the transaction ends."""
    query = held(connection, rows_of(learners), learners)
    query = query.with_only_columns(learners.c.name, learners.c.id)
    return {
        row.name: row.id
        for chunk in chunks(list(set(names)))
        for row in connection.execute(query.where(learners.c.name.in_(chunk)))
    }
