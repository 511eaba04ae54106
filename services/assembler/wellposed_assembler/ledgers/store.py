"""Ledgers in SQL. Whoever changes a ledger's entries, or draws against them, holds its row."""

from collections.abc import Iterable, Mapping, Sequence

from sqlalchemy import Connection, delete, func, select

from wellposed import fingerprints
from wellposed.v1 import ledger_pb2 as pb
from wellposed_assembler.tables import entries, key_of, ledgers, request_ids
from wellposed_runtime import caller, clock, paging
from wellposed_runtime.errors import Exists, Invalid, NotFound
from wellposed_runtime.resources import checked_name
from wellposed_runtime.sql import bulk_insert, chunks, insert


def checked_fingerprint(text: str) -> str:
    if fingerprint := fingerprints.read(text):
        return fingerprint
    raise Invalid("FINGERPRINT_INVALID", f"{text[:80]!r} is not a fingerprint")


def find(connection: Connection, name: str, *, lock: bool = False) -> int:
    query = select(ledgers.c.id).filter_by(**_key(name))
    ledger_id: int | None = connection.scalar(query.with_for_update() if lock else query)
    if ledger_id is None:
        raise NotFound("LEDGER_NOT_FOUND", f"there is no ledger {name}")
    return ledger_id


def ensure(connection: Connection, name: str) -> bool:
    """Make the ledger if it is missing, and say whether it was."""
    new = insert(connection, ledgers).values(**_key(name), create_time=clock.now())
    return connection.scalar(new.on_conflict_do_nothing().returning(ledgers.c.id)) is not None


def holding(connection: Connection, ledger_id: int, keys: Sequence[str], since: int) -> set[str]:
    """Those of the keys that the ledger has recorded since then."""
    query = select(entries.c.key).filter_by(ledger_id=ledger_id)
    query = query.where(entries.c.record_time >= since)
    return {
        key
        for chunk in chunks(keys)
        for key in connection.scalars(query.where(entries.c.key.in_(chunk)))
    }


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
    if not request_ids.claim(connection, request, name) and not ensure(connection, name):
        raise Exists("LEDGER_EXISTS", f"{name} exists already")
    return get(connection, name)


def get(connection: Connection, name: str) -> pb.Ledger:
    return _describe(connection, find(connection, name))


def list_ledgers(connection: Connection, request: pb.ListLedgersRequest) -> pb.ListLedgersResponse:
    query = select(ledgers).filter_by(tenant=caller.tenant())
    rows, token = paging.page(connection, query, [ledgers.c.create_time, ledgers.c.name], request)
    return pb.ListLedgersResponse(
        ledgers=[_describe(connection, row.id) for row in rows], next_page_token=token
    )


def remove(connection: Connection, name: str) -> None:
    connection.execute(delete(ledgers).filter_by(id=find(connection, name, lock=True)))


def list_entries(connection: Connection, request: pb.ListEntriesRequest) -> pb.ListEntriesResponse:
    query = select(entries).filter_by(ledger_id=find(connection, request.ledger))
    rows, token = paging.page(connection, query, [entries.c.key], request)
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
    return _describe(connection, ledger_id)


def remove_entries(connection: Connection, request: pb.RemoveEntriesRequest) -> pb.Ledger:
    ledger_id = find(connection, request.ledger, lock=True)
    removal = delete(entries).filter_by(ledger_id=ledger_id)
    for keys in chunks([key_of(checked_fingerprint(text)) for text in request.fingerprints]):
        connection.execute(removal.where(entries.c.key.in_(keys)))
    if request.HasField("recorded_before"):
        before = clock.moment(request.recorded_before)
        connection.execute(removal.where(entries.c.record_time < before))
    return _describe(connection, ledger_id)


def _key(name: str) -> dict[str, str]:
    return {"tenant": caller.tenant(), "name": checked_name("ledgers", name)}


def _describe(connection: Connection, ledger_id: int) -> pb.Ledger:
    count = select(func.count()).where(entries.c.ledger_id == ledger_id).scalar_subquery()
    query = select(ledgers.c.name, ledgers.c.create_time, count).where(ledgers.c.id == ledger_id)
    name, create_time, entry_count = connection.execute(query).one()
    return pb.Ledger(name=name, entry_count=entry_count, create_time=clock.timestamp(create_time))
