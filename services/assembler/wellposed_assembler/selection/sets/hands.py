"""Who holds which item, while a set is being dealt.

An item is only ever exchanged for another of its cell, in the same slot. So the outline holds
throughout, and only ledgers and caps can forbid an exchange.
"""

from collections.abc import Iterator, Sequence

from wellposed_assembler.selection.plan import Plan
from wellposed_assembler.selection.sets.shelf import Shelf
from wellposed_assembler.selection.sets.values import Card, Cell


class Hands:
    def __init__(self, shelves: Sequence[Shelf]) -> None:
        self.shelves = shelves
        self.sheets: list[list[Card]] = []
        self.plans: list[Plan] = []
        # For each group, the holders of each item in use. No order here may come from a set,
        # since that could differ between releases of Python.
        self.in_use: list[dict[Card, list[int]]] = [{} for _ in shelves]
        # For each group, how many items at the top of its shelf are all in use.
        self._used_up = [0] * len(shelves)

    def seat(self, plan: Plan) -> int:
        """Adds a pupil who is about to take the items of this plan, and returns their number."""
        self.sheets.append([])
        self.plans.append(plan)
        return len(self.sheets) - 1

    def take(self, pupil: int, card: Card) -> None:
        self.sheets[pupil].append(card)
        self.in_use[card[0]].setdefault(card, []).append(pupil)

    def exchange(self, pupil: int, old: Card, new: Card) -> None:
        sheet = self.sheets[pupil]
        sheet[sheet.index(old)] = new
        self.plans[pupil].add(old[0], -1)
        self.plans[pupil].add(new[0], 1)
        self.in_use[new[0]].setdefault(new, []).append(pupil)
        self.holders(old).remove(pupil)
        if not self.holders(old):
            del self.in_use[old[0]][old]
            self._used_up[old[0]] = 0

    def copy(self) -> "Hands":
        twin = Hands(self.shelves)
        for sheet, plan in zip(self.sheets, self.plans, strict=True):
            pupil = twin.seat(plan.copy())
            for card in sheet:
                twin.take(pupil, card)
        return twin

    def crowding(self) -> int:
        """Least where the fewest pairs of sheets are on one item."""
        return sum(len(holders) ** 2 for group in self.in_use for holders in group.values())

    def holders(self, card: Card) -> list[int]:
        return self.in_use[card[0]][card]

    def cards_in(self, cell: Cell) -> Iterator[tuple[Card, list[int]]]:
        """The cell's items that are in use, each with its holders."""
        return (entry for group in cell for entry in self.in_use[group].items())

    def may_take(self, pupil: int, card: Card) -> bool:
        """Whether this item in use is in neither the pupil's ledgers nor their sheet."""
        return self.shelves[card[0]].is_new_to(pupil, card[1]) and pupil not in self.holders(card)

    def unused(self, group: int, pupil: int | None = None) -> Card | None:
        """The group's first item that nobody holds and, if one is named, the pupil may have."""
        shelf, n = self.shelves[group], self._used_up[group]
        while (position := shelf.nth(n)) is not None:
            if (group, position) in self.in_use[group]:
                self._used_up[group] += n == self._used_up[group]
            elif pupil is None or shelf.is_new_to(pupil, position):
                return group, position
            n += 1
        return None

    def keeps_caps(self, pupil: int, old: Card, group: int) -> bool:
        """Whether the pupil's caps allow an item of this group in place of `old`."""
        plan = self.plans[pupil]
        plan.add(old[0], -1)
        room = plan.room(group, 1)
        plan.add(old[0], 1)
        return bool(room)
