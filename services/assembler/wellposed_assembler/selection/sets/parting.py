"""Makes the two most alike sheets less alike, so that no two pupils can simply copy.

Levelling settles on how many sheets the items are, and this leaves those numbers as they are. It
only changes who shares with whom, for as long as that helps.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from wellposed_assembler.selection.sets.hands import Hands
from wellposed_assembler.selection.sets.values import Card, Cell

# Tries and not seconds, so that a slow machine makes the same set.
MAX_TRIES = 100_000


def part(hands: Hands, cells: Sequence[Cell]) -> None:
    _Parting(hands, cells).run()


class _Parting:
    def __init__(self, hands: Hands, cells: Sequence[Cell]) -> None:
        self._hands = hands
        self._cell_of = {group: cell for cell in cells for group in cell}
        self._held = [set(sheet) for sheet in hands.sheets]
        self._tries = MAX_TRIES

    def run(self) -> None:
        pairs = list(combinations(range(len(self._held)), 2))
        parted = True
        while parted and (most := max((self._common(*pair) for pair in pairs), default=0)) > 1:
            parted = False
            for one, other in pairs:
                if self._common(one, other) == most:
                    parted |= self._part(one, other, most) or self._part(other, one, most)

    def _common(self, one: int, other: int) -> int:
        return len(self._held[one] & self._held[other])

    def _part(self, pupil: int, twin: int, most: int) -> bool:
        """Takes one item out of what the two have in common, and brings no pair up to `most`."""
        hands = self._hands
        for old, new in self._options(pupil, twin):
            if not self._suits(pupil, old, new, most):
                continue
            if len(hands.holders(new)) < len(hands.holders(old)):
                self._exchange(pupil, old, new)
                return True
            for partner in hands.holders(new):
                if self._suits(partner, new, old, most, leaving=pupil):
                    self._exchange(pupil, old, new)
                    self._exchange(partner, new, old)
                    return True
        return False

    def _options(self, pupil: int, twin: int) -> Iterator[tuple[Card, Card]]:
        for old in self._hands.sheets[pupil]:
            if old in self._held[twin]:
                for new, _ in self._hands.cards_in(self._cell_of[old[0]]):
                    self._tries -= 1
                    if self._tries < 0:
                        return
                    if new not in self._held[twin]:
                        yield old, new

    def _suits(self, pupil: int, old: Card, new: Card, most: int, leaving: int = -1) -> bool:
        hands = self._hands
        return (
            hands.may_take(pupil, new)
            and all(
                other == leaving
                or old in self._held[other]
                or self._common(pupil, other) + 1 < most
                for other in hands.holders(new)
            )
            and hands.keeps_caps(pupil, old, new[0])
        )

    def _exchange(self, pupil: int, old: Card, new: Card) -> None:
        self._hands.exchange(pupil, old, new)
        self._held[pupil] ^= {old, new}
