"""Draws a paper, one item at a time.

A draw is kept unless the item is out or the paper could no longer be completed. Both are facts
about the pools and the request, so the seed alone decides among the papers that exist. Any change
to the order in which this module or a deck uses random numbers changes every seed's paper.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from wellposed_assembler.selection import shortfall
from wellposed_assembler.selection.deck import Deck
from wellposed_assembler.selection.plan import Plan
from wellposed_assembler.selection.planner import Planner
from wellposed_assembler.selection.rules import Rule, ample_allowance, quota_rules, twin_rules
from wellposed_assembler.selection.splitmix import SplitMix64
from wellposed_assembler.selection.values import (
    Cap,
    Group,
    Lookup,
    NoSuchPaper,
    Selection,
    Slot,
    Source,
)


def select(
    sources: Sequence[Source],
    groups: Sequence[Group],
    lookup: Lookup,
    *,
    quotas: int | Mapping[int, int],
    caps: Sequence[Cap],
    seed: int,
    robust_first: bool,
) -> Selection:
    """Chooses `quotas` items, or so many of each level, and returns them easiest first.

    Each source gives an even share, to within one item. Raises `NoSuchPaper` only if no paper
    exists, and `SelectionTimeout` if that could not be settled.

    >>> easy, hard = Group(0, 0, 1, (), True, 50), Group(0, 1, 4, (), True, 50)
    >>> paper = select(
    ...     [Source("quadratics", "quadratic")], [easy, hard], lambda _, at: [None] * len(at),
    ...     quotas={1: 2, 4: 1}, caps=[], seed=7, robust_first=False,
    ... )
    >>> [group.level for group, _ in paper.picks]
    [1, 1, 4]
    """
    rules = quota_rules(sources, groups, quotas, caps)
    drawn, excess = _draw(groups, lookup, rules, seed, robust_first)
    picks = [(groups[index], position) for index, position in drawn]
    return Selection(tuple(sorted(picks, key=lambda pick: pick[0].level)), excess)


def select_twins(
    sources: Sequence[Source],
    groups: Sequence[Group],
    lookup: Lookup,
    *,
    slots: Sequence[Slot],
    seed: int,
    robust_first: bool,
) -> Selection:
    """Chooses an item of the same family, level and tags for each slot, in the slots' order.

    It is for `lookup` to rule out the original's items. Raises `NoSuchPaper` if a slot has no twin.
    """
    rules = twin_rules(sources, groups, slots)
    drawn, excess = _draw(groups, lookup, rules, seed, robust_first)
    numbers = [iter(rule.slots) for rule in rules]
    rule_of = {member: index for index, rule in enumerate(rules) for member in rule.members}
    picks = {next(numbers[rule_of[index]]): (groups[index], position) for index, position in drawn}
    return Selection(tuple(picks[number] for number in sorted(picks)), excess)


def _draw(
    groups: Sequence[Group], lookup: Lookup, rules: Sequence[Rule], seed: int, robust_first: bool
) -> tuple[list[tuple[int, int]], dict[str, int]]:
    random = SplitMix64(seed)
    planner = Planner([Deck(group, random.next(), lookup) for group in groups])
    drawn, kept = draw_from(planner, rules, random, robust_first)
    return drawn, kept.excess()


def draw_from(
    planner: Planner, rules: Sequence[Rule], random: SplitMix64, robust_first: bool
) -> tuple[list[tuple[int, int]], Plan]:
    """The kept (group index, position) pairs in the order of their drawing, and their plan."""
    groups = [deck.group for deck in planner.decks]
    witness = best_plan(planner, rules)
    kept = Plan(rules, witness.allowance)
    wanted = witness.counts.total()
    members = sorted({member for rule in rules for member in rule.members})
    rounds = [members]
    if robust_first:
        rounds = [[i for i in members if groups[i].robust is robust] for robust in (True, False)]

    drawn: list[tuple[int, int]] = []
    for indexes in rounds:
        urn = _Urn({index: groups[index] for index in indexes})
        while urn.tickets and len(drawn) < wanted:
            index = urn.draw(random)
            # Keeping items only narrows what is possible, so a group that fails once is done.
            if not kept.room(index, 1):
                urn.close(index)
            elif (position := planner.decks[index].deal()) is not None:
                kept.add(index, 1)
                foreseen = kept.counts[index] <= witness.counts[index]
                if proof := witness if foreseen else planner.complete(kept, near=witness):
                    witness = proof
                    drawn.append((index, position))
                else:
                    kept.add(index, -1)
                    urn.close(index)
    return drawn, kept


def best_plan(planner: Planner, rules: Sequence[Rule]) -> Plan:
    """A complete plan whose allowance for soft caps is the least that any paper needs."""
    if plan := planner.complete(Plan(rules)):
        return plan
    ample = ample_allowance(rules)
    least = bisect_left(range(ample), True, key=lambda n: bool(planner.complete(Plan(rules, n))))
    if plan := planner.complete(Plan(rules, least)):
        return plan
    raise NoSuchPaper(shortfall.explain(planner, rules))


class _Urn:
    """Draws groups in proportion to their undrawn items. A robust item has two tickets."""

    def __init__(self, groups: Mapping[int, Group]) -> None:
        self._each = {index: 2 if group.robust else 1 for index, group in groups.items()}
        self._left = {index: self._each[index] * group.size for index, group in groups.items()}
        self.tickets = sum(self._left.values())

    def draw(self, random: SplitMix64) -> int:
        ticket = random.below(self.tickets)
        for index, left in self._left.items():  # noqa: B007
            if (ticket := ticket - left) < 0:
                break
        self._left[index] -= self._each[index]
        self.tickets -= self._each[index]
        return index

    def close(self, index: int) -> None:
        self.tickets -= self._left.pop(index)
