"""The pools as one request sees them: less what its ledgers and its earlier pools hold."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from wellposed.v1.item_pb2 import Item
from wellposed_assembler.ledgers.store import checked_fingerprint
from wellposed_assembler.ledgers.uses import OpenLedger, who_has_met
from wellposed_assembler.pools import contents
from wellposed_assembler.selection import Group, Taken
from wellposed_assembler.tables import key_of


def keys_of(fingerprints: Iterable[str]) -> frozenset[str]:
    return frozenset(key_of(checked_fingerprint(text)) for text in fingerprints)


@dataclass(frozen=True)
class Stock:
    connection: Connection
    pool_ids: Sequence[int]
    ledgers: Sequence[OpenLedger]
    excluded: frozenset[str]
    originals: frozenset[str] = frozenset()

    def groups(self) -> list[Group]:
        return [
            group
            for source, pool_id in enumerate(self.pool_ids)
            for group in contents.groups_of(self.connection, pool_id, source)
        ]

    def lookup(self, group: Group, places: Sequence[int]) -> list[Taken | None]:
        return list(self.inspect(group, places).values())

    def inspect(self, group: Group, places: Sequence[int]) -> dict[str, Taken | None]:
        """The key of the item at each place, in order, and why it is out."""
        keys = [key for key, _ in self._locate(group, places)]
        met = {
            *self.excluded.intersection(keys),
            *who_has_met(self.connection, [self.ledgers], keys),
        }
        repeats = set(self.originals.intersection(keys))
        for earlier in self.pool_ids[: group.source]:
            repeats.update(contents.positions_of(self.connection, earlier, keys))
        return {
            key: Taken.LEDGER if key in met else Taken.REPEAT if key in repeats else None
            for key in keys
        }

    def items(self, picks: Sequence[tuple[Group, int]]) -> list[Item]:
        by_group: defaultdict[Group, list[int]] = defaultdict(list)
        for group, place in picks:
            by_group[group].append(place)
        positions = {
            (group, place): position
            for group, places in by_group.items()
            for place, (_, position) in zip(places, self._locate(group, places), strict=True)
        }
        found = [
            contents.items_at(
                self.connection,
                pool_id,
                [position for (group, _), position in positions.items() if group.source == source],
            )
            for source, pool_id in enumerate(self.pool_ids)
        ]
        return [found[group.source][positions[group, place]] for group, place in picks]

    def _locate(self, group: Group, places: Sequence[int]) -> list[tuple[str, int]]:
        return contents.locate(self.connection, self.pool_ids[group.source], group, places)
