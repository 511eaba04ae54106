"""Read a sealed pool: its groups, a few items by number, or all of them in order."""

import json
from collections.abc import Iterable, Iterator, Sequence

from sqlalchemy import Connection, select

from wellposed.papers import take_findings
from wellposed.v1.assembler_pb2 import ListItemsRequest, ListItemsResponse
from wellposed.v1.events_pb2 import CandidatesJudged
from wellposed.v1.item_pb2 import Item
from wellposed_assembler.ledgers.store import checked_fingerprint
from wellposed_assembler.pools import records
from wellposed_assembler.selection import Group
from wellposed_assembler.tables import batches, groups, items, key_of, places
from wellposed_runtime import paging
from wellposed_runtime.errors import NotFound
from wellposed_runtime.sql import chunks


def groups_of(connection: Connection, pool_id: int, source: int) -> list[Group]:
    """Sorted here, since databases differ in how they order text."""
    rows = connection.execute(select(groups).filter_by(pool_id=pool_id).where(groups.c.size > 0))
    found = [
        Group(source, row.id, row.level, tuple(json.loads(row.tags)), row.robust, row.size)
        for row in rows
    ]
    return sorted(found, key=lambda group: (group.level, group.tags, group.robust))


def locate(
    connection: Connection, pool_id: int, group: Group, wanted: Sequence[int]
) -> list[tuple[str, int]]:
    """The key and the position in the pool of each of these places in a group."""
    query = select(places.c.place, places.c.key, places.c.position).filter_by(
        pool_id=pool_id, group_id=group.number
    )
    found = {
        place: (key, position)
        for chunk in chunks(wanted)
        for place, key, position in connection.execute(query.where(places.c.place.in_(chunk)))
    }
    return [found[place] for place in wanted]


def positions_of(connection: Connection, pool_id: int, keys: Sequence[str]) -> dict[str, int]:
    """For those of the keys that the pool holds, where it holds them."""
    query = select(items.c.key, items.c.position).filter_by(pool_id=pool_id)
    return {
        key: position
        for chunk in chunks(keys)
        for key, position in connection.execute(query.where(items.c.key.in_(chunk)))
    }


def items_at(connection: Connection, pool_id: int, positions: Iterable[int]) -> dict[int, Item]:
    found: dict[int, Item] = {}
    judged = CandidatesJudged()
    for position in sorted(positions):
        if position not in span_of(judged):
            judged = batch_with(connection, pool_id, position)
        found[position] = certified(judged, position)
    return found


def get_item(connection: Connection, pool: str, fingerprint: str) -> Item:
    pool_id = records.find_sealed(connection, pool).id
    for position in positions_of(
        connection, pool_id, [key_of(checked_fingerprint(fingerprint))]
    ).values():
        return certified(batch_with(connection, pool_id, position), position)
    raise NotFound("ITEM_NOT_FOUND", f"{pool} has no item with that fingerprint")


def list_items(connection: Connection, request: ListItemsRequest) -> ListItemsResponse:
    record = records.find_sealed(connection, request.pool)
    size, end = paging.page_size(request), record.pool.report.candidates
    position = max(0, *paging.read_token(request.page_token, [int])) if request.page_token else 0
    page = ListItemsResponse()
    while position < end:
        judged = batch_with(connection, record.id, position)
        first = judged.batch.first_position
        keys = [key_of(judgement.fingerprint) for judgement in judged.judgements]
        winners = positions_of(connection, record.id, keys)
        for key in keys[position - first :]:
            if winners.get(key) == position:
                if len(page.items) == size:
                    page.next_page_token = paging.write_token([position])
                    return page
                page.items.append(certified(judged, position))
            position += 1
    return page


def batch_with(connection: Connection, pool_id: int, position: int) -> CandidatesJudged:
    query = (
        select(batches.c.content)
        .where(batches.c.pool_id == pool_id, batches.c.first_position <= position)
        .order_by(batches.c.first_position.desc())
    )
    return CandidatesJudged.FromString(connection.execute(query.limit(1)).scalar_one())


def batches_within(connection: Connection, pool_id: int, span: range) -> Iterator[CandidatesJudged]:
    query = select(batches.c.content).where(
        batches.c.pool_id == pool_id, batches.c.first_position.between(span.start, span.stop - 1)
    )
    return map(CandidatesJudged.FromString, connection.scalars(query))


def span_of(judged: CandidatesJudged) -> range:
    """The positions of its items in the pool."""
    return range(judged.batch.first_position, judged.batch.first_position + len(judged.items))


def certified(judged: CandidatesJudged, position: int) -> Item:
    index, item = position - judged.batch.first_position, Item()
    item.CopyFrom(judged.items[index])
    take_findings(item, judged.judgements[index])
    return item
