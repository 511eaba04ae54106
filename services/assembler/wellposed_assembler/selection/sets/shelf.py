"""One group's items as a whole class sees them.

Every pupil looks at the group in the same shuffled order. So only its top is ever read, and each
item is looked up once for all of them.
"""

from collections.abc import Iterable, Sequence

from wellposed_assembler.selection.deck import Deck
from wellposed_assembler.selection.sets.values import ClassLookup
from wellposed_assembler.selection.values import Group, Taken


class Shelf:
    def __init__(self, group: Group, seed: int, lookup: ClassLookup) -> None:
        self.group = group
        self._seed = seed
        self._lookup = lookup
        self._known: dict[int, Taken | frozenset[int]] = {}
        self._deck = self.deck_for(())
        self._undealt = group.size
        self._order: list[int] = []

    def deck_for(self, pupils: Iterable[int]) -> Deck:
        """A deck of what any of these pupils may have. For nobody, what the class may have."""
        everyone = frozenset(pupils)

        def why_out(known: Taken | frozenset[int]) -> Taken | None:
            if isinstance(known, Taken):
                return known
            return Taken.LEDGER if everyone and everyone <= known else None

        def lookup(group: Group, positions: Sequence[int]) -> list[Taken | None]:
            if new := [position for position in positions if position not in self._known]:
                self._known.update(zip(new, self._lookup(group, new), strict=True))
            return [why_out(self._known[position]) for position in positions]

        return Deck(self.group, self._seed, lookup)

    def nth(self, n: int) -> int | None:
        """The position of the nth item that the class may have, or None if there are fewer."""
        while len(self._order) <= n and self._undealt:
            self._undealt -= 1
            if (position := self._deck.deal()) is not None:
                self._order.append(position)
        return self._order[n] if n < len(self._order) else None

    def is_new_to(self, pupil: int, position: int) -> bool:
        """Whether the pupil may have this item, which `nth` gave."""
        known = self._known[position]
        return not isinstance(known, Taken) and pupil not in known
