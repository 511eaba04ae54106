"""The pools as one request sees them: less what its ledgers and its earlier pools hold."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from wellposed.v1.item_pb2 import Item
from wellposed_assembler.ledgers import store as ledgers
from wellposed_assembler.pools import contents
from wellposed_assembler.selection import Group, Taken


@dataclass(frozen=True)
class Stock:
    connection: Connection
    pool_ids: Sequence[int]
    ledgers: Sequence[tuple[int, int]]
    """Each ledger's id, and the time from which its entries count."""
    excluded: frozenset[str]
    originals: frozenset[str]

    def groups(self) -> list[Group]:
        return [
            group
            for source, pool_id in enumerate(self.pool_ids)
            for group in contents.groups_of(self.connection, pool_id, source)
        ]

    def lookup(self, group: Group, places: Sequence[int]) -> list[Taken | None]:
        located = contents.locate(self.connection, self.pool_ids[group.source], group, places)
        keys = [key for key, _ in located]
        met = set(self.excluded.intersection(keys))
        for ledger_id, since in self.ledgers:
            met |= ledgers.holding(self.connection, ledger_id, keys, since)
        repeats = set(self.originals.intersection(keys))
        for earlier in self.pool_ids[: group.source]:
            repeats.update(contents.positions_of(self.connection, earlier, keys))
        return [
            Taken.LEDGER if key in met else Taken.REPEAT if key in repeats else None for key in keys
        ]

    def items(self, picks: Sequence[tuple[Group, int]]) -> list[Item]:
        wanted: list[tuple[int, int]] = []
        for group, place in picks:
            pool_id = self.pool_ids[group.source]
            [(_, position)] = contents.locate(self.connection, pool_id, group, [place])
            wanted.append((pool_id, position))
        found = {
            pool_id: contents.items_at(
                self.connection, pool_id, [position for at, position in wanted if at == pool_id]
            )
            for pool_id in self.pool_ids
        }
        return [found[pool_id][position] for pool_id, position in wanted]
