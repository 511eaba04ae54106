"""Index a pool's well-posed candidates by fingerprint, and number them within their groups.

Fingerprints arrive in no order, so indexing each batch would rewrite pages all over the index, and
the more of them the larger the pool. Instead the candidates wait in `places`, each at its position,
which only ever appends. They are sorted once, when the pool is sealed.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache

import sqlalchemy as sa

from wellposed_assembler.tables import groups, items, places
from wellposed_runtime.sql import insert

GroupKey = tuple[int, tuple[str, ...], bool]
"""A level, tags, and whether the items are robust."""


def add(
    connection: sa.Connection, pool_id: int, found: Mapping[GroupKey, Mapping[int, str]]
) -> None:
    """Each group's candidates: the key at each position."""
    by_id = {_group_id(group): keys for group, keys in found.items()}
    connection.execute(
        _appending(connection.dialect.name), {"pool": pool_id, "found": json.dumps(by_id)}
    )
    connection.execute(
        insert(connection, groups).values(pool_id=pool_id, size=0).on_conflict_do_nothing(),
        [
            {"id": group_id, "level": level, "tags": json.dumps(tags), "robust": robust}
            for group_id, (level, tags, robust) in zip(by_id, found, strict=True)
        ],
    )


def settle(connection: sa.Connection, pool_id: int) -> Counter[int]:
    """Once all are added, keep the first with each key. Returns how many each level has."""
    waiting = sa.select(*(places.c[column.name] for column in items.c)).filter_by(pool_id=pool_id)
    in_order = waiting.order_by(places.c.key, places.c.position)
    connection.execute(
        insert(connection, items).from_select(list(items.c), in_order).on_conflict_do_nothing()
    )
    connection.execute(places.delete().filter_by(pool_id=pool_id))
    place = sa.func.row_number().over(partition_by=items.c.group_id, order_by=items.c.position) - 1
    numbered = sa.select(items.c.pool_id, items.c.group_id, place, items.c.key, items.c.position)
    connection.execute(
        places.insert().from_select(list(places.c), numbered.where(items.c.pool_id == pool_id))
    )
    last = sa.select(sa.func.max(places.c.place)).where(
        places.c.pool_id == groups.c.pool_id, places.c.group_id == groups.c.id
    )
    sizes = connection.execute(
        sa.update(groups)
        .filter_by(pool_id=pool_id)
        .values(size=sa.func.coalesce(last.scalar_subquery() + 1, 0))
        .returning(groups.c.level, groups.c.size)
    )
    levels = Counter[int]()
    for level, size in sizes:
        levels[level] += size
    return +levels


def clear(connection: sa.Connection, pool_id: int) -> None:
    for table in (items, groups, places):
        connection.execute(table.delete().filter_by(pool_id=pool_id))


@lru_cache(maxsize=4096)
def _group_id(group: GroupKey) -> int:
    """An id that follows from the group itself, and not from which batch came first."""
    return int.from_bytes(hashlib.sha256(json.dumps(group).encode()).digest()[:8]) >> 1


@cache
def _appending(dialect: str) -> sa.TextClause:
    """The rows travel as one JSON object of objects, which is cheaper to take apart than rows."""
    source = (
        "json_each(:found) AS g, json_each(g.value) AS i"
        if dialect == "sqlite"
        else "json_each(CAST(:found AS json)) AS g, json_each_text(g.value) AS i"
    )
    return sa.text(f"""
        INSERT INTO {places.name} (pool_id, group_id, place, key, position)
        SELECT :pool, CAST(g.key AS BIGINT), CAST(i.key AS BIGINT), i.value, CAST(i.key AS BIGINT)
        FROM {source}
    """)
