"""Fill a pool, seal it, or delete it.

Batches come in any order, any number of times, and whole or in parts. The sealed pool is the same
regardless: a candidate counts once, and of equal fingerprints the lowest position always wins.
"""

from collections import defaultdict
from collections.abc import Mapping
from itertools import groupby

from sqlalchemy import Connection, update

from wellposed.v1.assembler_pb2 import OpenPoolRequest
from wellposed.v1.events_pb2 import Batch, CandidatesJudged, PoolCompleted
from wellposed.v1.item_pb2 import VERDICT_WELL_POSED, Item
from wellposed.v1.pool_pb2 import POOL_STATE_FAILED, POOL_STATE_SEALED, Pool, PoolReport
from wellposed.v1.verifier_pb2 import Judgement
from wellposed_assembler.pools import contents, indexing, records
from wellposed_assembler.pools.records import Record
from wellposed_assembler.tables import batches, key_of, outbox, pools, rechecks
from wellposed_runtime.bus import parts
from wellposed_runtime.errors import NotFound


def open_pool(connection: Connection, request: OpenPoolRequest) -> Pool:
    record = records.find_or_create(connection, request)
    _save(connection, record)
    return record.pool


def store_batch(connection: Connection, judged: CandidatesJudged, content: bytes) -> None:
    """`content` is the message as it came, which saves serialising it again."""
    record = _awaiting(connection, judged.batch)
    if record is None:
        return
    batch, span = judged.batch, contents.span_of(judged)
    whole = range(span.start - batch.items_before, span.stop + batch.items_after)
    # Earlier parts of the batch may have been cut elsewhere.
    held = set[int]().union(
        *map(contents.span_of, contents.batches_within(connection, record.id, whole))
    )
    for is_held, run in groupby(span, held.__contains__):
        if not is_held:
            part, new = judged, list(run)
            if len(new) < len(span):
                part = parts.cut(judged, new[0] - span.start, new[-1] + 1 - span.start)
                content = part.SerializeToString()
            row = {"pool_id": record.id, "first_position": new[0], "content": content}
            connection.execute(batches.insert(), row)
            _take_in(connection, record, part)
    note_verifiers(record.pool, {judged.verifier})
    if len(held.union(span)) == len(whole):
        record.stored |= 1 << batch.number
    _save(connection, record)


def note_verifiers(pool: Pool, names: set[str]) -> None:
    pool.verifiers[:] = sorted(names.union(pool.verifiers))


def rejudge(connection: Connection, record: Record, changed: Mapping[int, Judgement]) -> None:
    """Replace a sealed pool's judgements at these positions, and seal it anew from its batches."""
    indexing.clear(connection, record.id)
    report = record.pool.report
    report.CopyFrom(PoolReport(candidates=report.candidates, sampled=report.sampled))
    while (first := report.judged) < report.candidates:
        judged = contents.batch_with(connection, record.id, first)
        if here := changed.keys() & contents.span_of(judged):
            for position in here:
                judged.judgements[position - first].CopyFrom(changed[position])
            batch = update(batches).filter_by(pool_id=record.id, first_position=first)
            connection.execute(batch.values(content=judged.SerializeToString()))
        _take_in(connection, record, judged)
    _seal(connection, record)


def _take_in(connection: Connection, record: Record, judged: CandidatesJudged) -> None:
    found: defaultdict[indexing.GroupKey, dict[int, str]] = defaultdict(dict)
    pairs = zip(judged.items, judged.judgements, strict=True)
    for position, (item, judgement) in enumerate(pairs, judged.batch.first_position):
        if judgement.verdict != VERDICT_WELL_POSED:
            _count_rejection(record.pool.report, position, item, judgement)
        else:
            group = item.level, tuple(item.tags[:]), judgement.robust
            found[group][position] = key_of(judgement.fingerprint)
    if found:
        indexing.add(connection, record.id, found)
    record.pool.report.judged += len(judged.items)


def fail_batch(connection: Connection, batch: Batch, cause: str) -> None:
    if record := _awaiting(connection, batch):
        record.pool.state = POOL_STATE_FAILED
        record.pool.failure = f"batch {batch.number} failed: {cause}"
        records.save(connection, record)


def remove(connection: Connection, name: str) -> None:
    pool_id = records.find(connection, name, "update").id
    indexing.clear(connection, pool_id)
    for table in (batches, rechecks):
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
    levels = indexing.settle(connection, record.id)
    report = record.pool.report
    report.levels.update(levels)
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
