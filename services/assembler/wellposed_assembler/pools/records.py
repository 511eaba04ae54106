"""A pool's own row: the only truth about how far it has come."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Connection, Row, select, update

from wellposed.v1.assembler_pb2 import ListPoolsRequest, ListPoolsResponse, OpenPoolRequest
from wellposed.v1.pool_pb2 import (
    POOL_STATE_FAILED,
    POOL_STATE_FILLING,
    POOL_STATE_SEALED,
    Pool,
    PoolReport,
)
from wellposed_assembler.tables import pools
from wellposed_runtime import caller, clock, paging
from wellposed_runtime.caller import Role
from wellposed_runtime.errors import NotFound, Refused
from wellposed_runtime.resources import checked_name
from wellposed_runtime.sql import insert

MISSING_SHOWN = 64

Lock = Literal["share", "update"]


@dataclass
class Record:
    id: int
    pool: Pool
    stored: int
    """A bit for each batch that is stored."""

    @classmethod
    def of(cls, row: Row[*tuple[Any, ...]]) -> "Record":
        return cls(row.id, Pool.FromString(row.record), int.from_bytes(row.stored, "little"))


def find(connection: Connection, name: str, lock: Lock | None = None) -> Record:
    query = select(pools).filter_by(tenant=caller.tenant(), name=checked_name("pools", name))
    if lock:
        query = query.with_for_update(read=lock == "share")
    row = connection.execute(query).one_or_none()
    if row is None:
        raise NotFound("POOL_NOT_FOUND", f"there is no pool {name}")
    return Record.of(row)


def find_sealed(connection: Connection, name: str, lock: Lock = "share") -> Record:
    """The pool, which nobody else can change until the transaction ends."""
    record = find(connection, name, lock)
    if record.pool.state != POOL_STATE_SEALED:
        raise Refused("POOL_NOT_SEALED", f"{name} is not complete; run its job to the end first")
    return record


def find_to_draw_from(connection: Connection, name: str) -> Record:
    """Our own services may draw from the shared tenant's pools too, for any tenant."""
    if caller.current.get().role is Role.SERVICE:
        with suppress(NotFound), caller.acting_for(caller.SHARED_TENANT):
            return find_published(connection, name)
    return find_published(connection, name)


def find_published(connection: Connection, name: str) -> Record:
    record = find_sealed(connection, name)
    if record.pool.draft:
        message = f"{name} holds model-written stories; read them, and publish the pool first"
        raise Refused("POOL_IS_DRAFT", message)
    return record


def save(connection: Connection, record: Record) -> None:
    missing = ~record.stored & ((1 << record.pool.batch_count) - 1)
    del record.pool.missing_batches[:]
    while missing and len(record.pool.missing_batches) < MISSING_SHOWN:
        record.pool.missing_batches.append((missing & -missing).bit_length() - 1)
        missing &= missing - 1
    connection.execute(
        update(pools).filter_by(id=record.id),
        {
            "record": record.pool.SerializeToString(),
            "stored": record.stored.to_bytes((record.pool.batch_count + 7) // 8, "little"),
        },
    )


def find_or_create(connection: Connection, request: OpenPoolRequest) -> Record:
    """The pool, locked, and filling again if it had failed."""
    name, now = checked_name("pools", request.name), clock.now()
    new = Pool(
        name=name,
        state=POOL_STATE_FILLING,
        schema=request.schema,
        report=PoolReport(candidates=request.candidates, sampled=request.sampled),
        batch_count=request.batch_count,
        create_time=clock.timestamp(now),
        draft=request.schema.stories,
    )
    row = {"create_time": now, "record": new.SerializeToString(), "stored": b""}
    connection.execute(
        insert(connection, pools).on_conflict_do_nothing(),
        {"tenant": caller.tenant(), "name": name, **row},
    )
    record = find(connection, name, "update")
    if record.pool.state == POOL_STATE_FAILED:
        record.pool.state, record.pool.failure = POOL_STATE_FILLING, ""
    return record


def list_pools(connection: Connection, request: ListPoolsRequest) -> ListPoolsResponse:
    query = select(pools).filter_by(tenant=caller.tenant())
    rows, token = paging.page(connection, query, [pools.c.create_time, pools.c.name], request)
    return ListPoolsResponse(pools=[Record.of(row).pool for row in rows], next_page_token=token)
