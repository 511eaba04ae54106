"""Fill a pool, seal it, or delete it.

Batches come in any order, and any number of times. The sealed pool is the same regardless: a
batch counts once, and of equal fingerprints the lowest position always wins.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from sqlalchemy import Connection, func, select, update

from wellposed.v1.assembler_pb2 import OpenPoolRequest
from wellposed.v1.events_pb2 import Batch, CandidatesJudged, PoolCompleted
from wellposed.v1.item_pb2 import VERDICT_WELL_POSED, Item
from wellposed.v1.pool_pb2 import POOL_STATE_FAILED, POOL_STATE_SEALED, Pool, PoolReport
from wellposed.v1.verifier_pb2 import Judgement
from wellposed_assembler.pools import contents, records
from wellposed_assembler.pools.records import Record
from wellposed_assembler.tables import batches, groups, items, key_of, outbox, places, pools
from wellposed_runtime.errors import NotFound
from wellposed_runtime.sql import bulk_insert, insert

GroupKey = tuple[int, tuple[str, ...], bool]


def open_pool(connection: Connection, request: OpenPoolRequest) -> Pool:
    record = records.find_or_create(connection, request)
    _save(connection, record)
    return record.pool


def store_batch(connection: Connection, judged: CandidatesJudged, content: bytes) -> None:
    """`content` is the message as it came, which saves serialising it again."""
    record = _awaiting(connection, judged.batch)
    if record is None:
        return
    first = judged.batch.first_position
    connection.execute(
        batches.insert(), {"pool_id": record.id, "first_position": first, "content": content}
    )
    note_verifiers(record.pool, {judged.verifier})
    _take_in(connection, record, judged)
    record.stored |= 1 << judged.batch.number
    _save(connection, record)


def note_verifiers(pool: Pool, names: set[str]) -> None:
    pool.verifiers[:] = sorted(names.union(pool.verifiers))


def rejudge(connection: Connection, record: Record, changed: Mapping[int, Judgement]) -> None:
    """Replace a sealed pool's judgements at these positions, and seal it anew from its batches."""
    for table in (items, groups, places):
        connection.execute(table.delete().filter_by(pool_id=record.id))
    report = record.pool.report
    report.CopyFrom(PoolReport(candidates=report.candidates, sampled=report.sampled))
    while (first := report.judged) < report.candidates:
        judged = contents.batch_with(connection, record.id, first)
        if here := changed.keys() & range(first, first + len(judged.items)):
            for position in here:
                judged.judgements[position - first].CopyFrom(changed[position])
            batch = update(batches).filter_by(pool_id=record.id, first_position=first)
            connection.execute(batch.values(content=judged.SerializeToString()))
        _take_in(connection, record, judged)
    _seal(connection, record)


def _take_in(connection: Connection, record: Record, judged: CandidatesJudged) -> None:
    rows: dict[str, tuple[str, int, int]] = {}
    seen: dict[int, GroupKey] = {}
    pairs = zip(judged.items, judged.judgements, strict=True)
    for position, (item, judgement) in enumerate(pairs, judged.batch.first_position):
        if judgement.verdict != VERDICT_WELL_POSED:
            _count_rejection(record.pool.report, position, item, judgement)
        elif (key := key_of(judgement.fingerprint)) not in rows:
            group = (item.level, tuple(item.tags[:]), judgement.robust)
            group_id = _group_id(group)
            seen[group_id] = group
            rows[key] = (key, position, group_id)
    if rows:
        _index(connection, record.id, list(rows.values()), seen)
    record.pool.report.judged += len(judged.items)


def fail_batch(connection: Connection, batch: Batch, cause: str) -> None:
    if record := _awaiting(connection, batch):
        record.pool.state = POOL_STATE_FAILED
        record.pool.failure = f"batch {batch.number} failed: {cause}"
        records.save(connection, record)


def remove(connection: Connection, name: str) -> None:
    pool_id = records.find(connection, name, "update").id
    for table in (batches, items, groups, places):
        connection.execute(table.delete().filter_by(pool_id=pool_id))
    connection.execute(pools.delete().filter_by(id=pool_id))


def _awaiting(connection: Connection, batch: Batch) -> Record | None:
    """The batch's pool, locked, unless it is gone or has the batch already."""
    try:
        record = records.find(connection, batch.pool, "update")
    except NotFound:
        return None
    wanted = 0 <= batch.number < record.pool.batch_count and not record.stored >> batch.number & 1
    return record if wanted else None


@lru_cache(maxsize=4096)
def _group_id(group: GroupKey) -> int:
    """An id that follows from the group itself, and not from which batch came first."""
    return int.from_bytes(hashlib.sha256(json.dumps(group).encode()).digest()[:8]) >> 1


def _index(
    connection: Connection,
    pool_id: int,
    rows: list[tuple[str, int, int]],
    seen: dict[int, GroupKey],
) -> None:
    new = bulk_insert(connection, items, ["key", "position", "group_id"], rows, pool_id=pool_id)
    connection.execute(
        new.on_conflict_do_update(
            index_elements=["pool_id", "key"],
            set_={"position": new.excluded.position, "group_id": new.excluded.group_id},
            where=new.excluded.position < items.c.position,
        )
    )
    connection.execute(
        insert(connection, groups).values(pool_id=pool_id, size=0).on_conflict_do_nothing(),
        [
            {"id": group_id, "level": level, "tags": json.dumps(tags), "robust": robust}
            for group_id, (level, tags, robust) in seen.items()
        ],
    )


def _count_rejection(report: PoolReport, position: int, item: Item, judgement: Judgement) -> None:
    report.rejected += 1
    rejection = next((r for r in report.rejections if r.verdict == judgement.verdict), None)
    if rejection is None:
        rejection = report.rejections.add(verdict=judgement.verdict)
        report.rejections.sort(key=lambda r: r.verdict)
    if not rejection.count or position < rejection.position:
        rejection.example.CopyFrom(item)
        rejection.detail, rejection.position = judgement.detail, position
    rejection.count += 1


def _save(connection: Connection, record: Record) -> None:
    complete = record.stored.bit_count() == record.pool.batch_count
    if complete and record.pool.state != POOL_STATE_SEALED:
        _seal(connection, record)
    records.save(connection, record)


def _seal(connection: Connection, record: Record) -> None:
    place = func.row_number().over(partition_by=items.c.group_id, order_by=items.c.position) - 1
    numbered = select(items.c.pool_id, items.c.group_id, place, items.c.key, items.c.position)
    connection.execute(
        places.insert().from_select(list(places.c), numbered.where(items.c.pool_id == record.id))
    )
    last = select(func.max(places.c.place)).where(
        places.c.pool_id == groups.c.pool_id, places.c.group_id == groups.c.id
    )
    sizes = connection.execute(
        update(groups)
        .filter_by(pool_id=record.id)
        .values(size=func.coalesce(last.scalar_subquery() + 1, 0))
        .returning(groups.c.level, groups.c.size)
    )
    levels = Counter[int]()
    for level, size in sizes:
        levels[level] += size
    report = record.pool.report
    report.levels.update(+levels)
    report.unique = levels.total()
    report.duplicates = report.judged - report.rejected - report.unique
    record.pool.state, record.pool.failure = POOL_STATE_SEALED, ""
    completed = PoolCompleted(
        pool=record.pool.name,
        schema_name=record.pool.schema.name,
        candidates=report.candidates,
        unique=report.unique,
    )
    outbox.add(connection, completed)
