"""Ledgers in SQL. Whoever changes a ledger's entries, or draws against them, holds its row."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, exists, func, select
from sqlalchemy.dialects.sqlite import Insert

from wellposed import fingerprints
from wellposed.v1 import ledger_pb2 as pb
from wellposed_assembler.papers.rules import MAX_POOLS
from wellposed_assembler.pools import records
from wellposed_assembler.tables import entries, items, key_of, ledgers, request_ids
from wellposed_runtime import caller, clock, paging
from wellposed_runtime.errors import Exists, Invalid, NotFound, invalid
from wellposed_runtime.resources import checked_name
from wellposed_runtime.sql import bulk_insert, chunks, insert

_COUNT = select(func.count()).where(entries.c.ledger_id == ledgers.c.id).scalar_subquery()
_COUNTED = select(ledgers, _COUNT.label("entry_count")).select_from(ledgers)


def checked_fingerprint(text: str) -> str:
    if fingerprint := fingerprints.read(text):
        return fingerprint
    raise Invalid("FINGERPRINT_INVALID", f"{text[:80]!r} is not a fingerprint")


def find(connection: Connection, name: str, *, lock: bool = False) -> int:
    query = select(ledgers.c.id).filter_by(**_key(name))
    ledger_id: int | None = connection.scalar(query.with_for_update() if lock else query)
    if ledger_id is None:
        raise _not_found(name)
    return ledger_id


def find_or_create(connection: Connection, name: str) -> int:
    """The ledger, locked. One statement, so that nobody can delete it in between."""
    new = _insert(connection, name)
    held = new.on_conflict_do_update(
        index_elements=["tenant", "name"], set_={"name": new.excluded.name}
    )
    return int(connection.execute(held.returning(ledgers.c.id)).scalar_one())


def entries_among(
    connection: Connection, ledger_ids: Sequence[int], keys: Sequence[str]
) -> Iterator[tuple[int, str, int]]:
    """The ledger, key and time of each entry that these ledgers have for one of the keys."""
    query = select(entries.c.ledger_id, entries.c.key, entries.c.record_time)
    query = query.where(entries.c.ledger_id.in_(ledger_ids))
    for chunk in chunks(keys) if ledger_ids else ():
        yield from map(tuple, connection.execute(query.where(entries.c.key.in_(chunk))))


def record(connection: Connection, ledger_id: int, times: Mapping[str, int], paper: str) -> None:
    """Add fingerprints, each with its time. One that is there already keeps the later time."""
    rows = [(key_of(fingerprint), fingerprint, time) for fingerprint, time in times.items()]
    columns = ["key", "fingerprint", "record_time"]
    new = bulk_insert(connection, entries, columns, rows, ledger_id=ledger_id, paper=paper)
    connection.execute(
        new.on_conflict_do_update(
            index_elements=["ledger_id", "key"],
            set_={"record_time": new.excluded.record_time, "paper": new.excluded.paper},
            where=new.excluded.record_time > entries.c.record_time,
        )
    )


def create(connection: Connection, request: pb.CreateLedgerRequest) -> pb.Ledger:
    name = checked_name("ledgers", request.name)
    new = _insert(connection, name).on_conflict_do_nothing().returning(ledgers.c.id)
    if not request_ids.claim(connection, request, name) and connection.scalar(new) is None:
        raise Exists("LEDGER_EXISTS", f"{name} exists already")
    return get(connection, name)


def get(connection: Connection, name: str) -> pb.Ledger:
    row = connection.execute(_COUNTED.filter_by(**_key(name))).one_or_none()
    if row is None:
        raise _not_found(name)
    return _ledger(row)


def list_ledgers(connection: Connection, request: pb.ListLedgersRequest) -> pb.ListLedgersResponse:
    query = _COUNTED.filter_by(tenant=caller.tenant())
    rows, token = paging.page(connection, query, [ledgers.c.create_time, ledgers.c.name], request)
    return pb.ListLedgersResponse(ledgers=map(_ledger, rows), next_page_token=token)


def remove(connection: Connection, name: str) -> None:
    connection.execute(delete(ledgers).filter_by(id=find(connection, name, lock=True)))


def list_entries(connection: Connection, request: pb.ListEntriesRequest) -> pb.ListEntriesResponse:
    query = select(entries).filter_by(ledger_id=find(connection, request.ledger))
    if request.pools:
        query = query.where(_held_by(connection, request.pools))
    order = [entries.c.record_time, entries.c.key] if request.oldest_first else [entries.c.key]
    rows, token = paging.page(connection, query, order, request)
    page = pb.ListEntriesResponse(next_page_token=token)
    for row in rows:
        time = clock.timestamp(row.record_time)
        page.entries.add(fingerprint=row.fingerprint, record_time=time, paper=row.paper)
    return page


def add_entries(connection: Connection, name: str, new: Iterable[pb.Entry]) -> pb.Ledger:
    ledger_id, now = find(connection, name, lock=True), clock.now()
    times: dict[str, int] = {}
    for entry in new:
        fingerprint = checked_fingerprint(entry.fingerprint)
        time = clock.moment(entry.record_time) if entry.HasField("record_time") else now
        times[fingerprint] = max(time, times.get(fingerprint, time))
    record(connection, ledger_id, times, paper="")
    return get(connection, name)


def remove_entries(connection: Connection, request: pb.RemoveEntriesRequest) -> pb.Ledger:
    ledger_id = find(connection, request.ledger, lock=True)
    removal = delete(entries).filter_by(ledger_id=ledger_id)
    for keys in chunks([key_of(checked_fingerprint(text)) for text in request.fingerprints]):
        connection.execute(removal.where(entries.c.key.in_(keys)))
    if request.HasField("recorded_before"):
        before = clock.moment(request.recorded_before)
        connection.execute(removal.where(entries.c.record_time < before))
    return get(connection, request.ledger)


def _held_by(connection: Connection, pools: Sequence[str]) -> ColumnElement[bool]:
    if len(pools) > MAX_POOLS:
        raise invalid(f"name at most {MAX_POOLS} pools, not {len(pools)}")
    ids = [records.find_to_draw_from(connection, name).id for name in pools]
    return exists().where(items.c.pool_id.in_(ids), items.c.key == entries.c.key)


def _key(name: str) -> dict[str, str]:
    return {"tenant": caller.tenant(), "name": checked_name("ledgers", name)}


def _insert(connection: Connection, name: str) -> Insert:
    return insert(connection, ledgers).values(**_key(name), create_time=clock.now())


def _ledger(row: Row[*tuple[Any, ...]]) -> pb.Ledger:
    created = clock.timestamp(row.create_time)
    return pb.Ledger(name=row.name, entry_count=row.entry_count, create_time=created)


def _not_found(name: str) -> NotFound:
    return NotFound("LEDGER_NOT_FOUND", f"there is no ledger {name}")
