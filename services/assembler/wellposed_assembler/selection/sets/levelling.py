"""Lessens sharing, by chains of exchanges from a much used item to a less used one.

In a chain, Ada gives up the crowded item for one of Ben's, and Ben takes one that Ada may not
have. Only the two ends change their number of holders. These are the augmenting paths of a
matching: where no cap forbids an exchange, a deal without such a chain has the most different
items, the fewest sheets for its commonest item, and the fewest pairs of sheets on one item, all at
once. Caps tie the cells of a sheet together, and with them this is a good search but no proof.
"""

from collections import deque
from collections.abc import Collection, Iterator, Mapping, Sequence

from wellposed_assembler.selection.rules import Rule
from wellposed_assembler.selection.sets.hands import Hands
from wellposed_assembler.selection.sets.values import Card, Cell

_Exchange = tuple[int, Card, Card]
"""A pupil, the item that they give up, and the one that they take."""

_Cost = tuple[int, bool]
"""Of one use of an item: how many holders it makes, and whether the item is to be spared."""


def level(hands: Hands, cells: Sequence[Cell], caps: Sequence[Rule]) -> Hands:
    _settle(hands, cells, spared=())
    # A cap may be spent in a cell that could do without, while another cell has only tagged items
    # left. Freeing it thins out the tag, so that is kept only where it lessens sharing.
    untried = list(caps)
    while untried and not is_even(hands, cells):
        trial = hands.copy()
        _settle(trial, cells, spared=frozenset(untried.pop().members))
        if trial.crowding() < hands.crowding():
            hands, untried = trial, list(caps)
    return hands


def is_even(hands: Hands, cells: Sequence[Cell]) -> bool:
    """Whether mere counting shows that no deal of this outline shares less."""
    for cell in cells:
        loads = [len(holders) for _, holders in hands.cards_in(cell)]
        most = max(loads, default=0)
        if most > 1 and (most - min(loads) > 1 or any(map(hands.unused, cell))):
            return False
    return True


def _settle(hands: Hands, cells: Sequence[Cell], spared: Collection[int]) -> None:
    """Each chain lowers the total cost, so this ends."""
    moved = True
    while moved:
        moved = False
        for cell in cells:
            costs = {(len(holders), card[0] in spared) for card, holders in hands.cards_in(cell)}
            for cost in sorted(costs - {(1, False)}, reverse=True):
                while chain := _find_chain(hands, cell, cost, spared):
                    moved = True
                    for exchange in chain:
                        hands.exchange(*exchange)


def _find_chain(hands: Hands, cell: Cell, cost: _Cost, spared: Collection[int]) -> list[_Exchange]:
    """A shortest chain from a use of this cost to a cheaper one, or none."""
    queue = deque(c for c, held in hands.cards_in(cell) if (len(held), c[0] in spared) == cost)
    reached: dict[Card, _Exchange | None] = dict.fromkeys(queue)
    # What a pupil can take depends only on the group of what they give up.
    asked: set[tuple[int, int]] = set()
    while queue:
        old = queue.popleft()
        for pupil in hands.holders(old):
            if (pupil, old[0]) in asked:
                continue
            asked.add((pupil, old[0]))
            before = list(_chain_to(old, reached))
            groups = _groups_open_to(hands, pupil, old, cell, before)
            for group in groups:
                if (1, group in spared) < cost and (new := hands.unused(group, pupil)):
                    return [(pupil, old, new), *before]
            for new, holders in hands.cards_in(groups):
                if new not in reached and hands.may_take(pupil, new):
                    if (len(holders) + 1, new[0] in spared) < cost:
                        return [(pupil, old, new), *before]
                    reached[new] = pupil, old, new
                    queue.append(new)
    return []


def _chain_to(card: Card, reached: Mapping[Card, _Exchange | None]) -> Iterator[_Exchange]:
    while exchange := reached[card]:
        yield exchange
        card = exchange[1]


def _groups_open_to(
    hands: Hands, pupil: int, old: Card, cell: Cell, before: Sequence[_Exchange]
) -> Cell:
    """A pupil can be in a chain twice, and their caps must allow both exchanges together."""
    plan = hands.plans[pupil].copy()
    for who, given, taken in before:
        if who == pupil:
            plan.add(given[0], -1)
            plan.add(taken[0], 1)
    plan.add(old[0], -1)
    return tuple(group for group in cell if plan.room(group, 1))
