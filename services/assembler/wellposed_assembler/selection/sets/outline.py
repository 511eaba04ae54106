"""Settles how many items of each cell every sheet has.

A request for so many of each level of one schema leaves no choice. Otherwise an outline is drawn
that suits the size of the class, and then bent until every pupil can fill it. As in the draw of a
paper, planners are only ever asked yes or no, so the solver cannot steer the result.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from wellposed_assembler.selection.draw import best_plan
from wellposed_assembler.selection.plan import Plan
from wellposed_assembler.selection.planner import Planner
from wellposed_assembler.selection.rules import Kind, Rule, ample_allowance
from wellposed_assembler.selection.sets.values import Cell, NoCommonOutline
from wellposed_assembler.selection.splitmix import SplitMix64
from wellposed_assembler.selection.values import SelectionTimeout

# Steps and not seconds, so that a slow machine makes the same set.
MAX_STEPS = 3000

_Bounds = Sequence[tuple[int, int]]
"""For each cell, the least and the most items that a sheet has of it."""


@dataclass(frozen=True)
class Outlines:
    """The outlines that a request's rules allow."""

    rules: Sequence[Rule]
    cells: Sequence[Cell]

    def rules_within(self, bounds: _Bounds) -> list[Rule]:
        limits = zip(self.cells, bounds, strict=True)
        return [*(Rule(Kind.CELL, cell, *limit) for cell, limit in limits), *self.rules]

    def widest(self) -> list[tuple[int, int]]:
        demands = [rule for rule in self.rules if rule.kind not in (Kind.HARD_CAP, Kind.SOFT_CAP)]
        return [(0, min(r.most for r in demands if cell[0] in r.members)) for cell in self.cells]


@dataclass(frozen=True)
class Taker:
    """A pupil, or the class as a whole, which takes `copies` sheets with no item in common."""

    planner: Planner
    allowance: int
    copies: int = 1

    def can_fill(self, rules: Iterable[Rule]) -> bool:
        scaled = [replace(r, least=r.least * self.copies, most=r.most * self.copies) for r in rules]
        return self.planner.complete(Plan(scaled, self.allowance)) is not None


def choose(
    outlines: Outlines,
    pupils: Sequence[Taker],
    anyone: Planner,
    random: SplitMix64,
    robust_first: bool,
) -> list[int]:
    """An outline that all the pupils can fill, each of whom can fill one of their own.

    `anyone` plans with the items that at least one of them may have.
    """
    quotas = [rule.least for rule in outlines.rules if rule.kind in (Kind.COUNT, Kind.LEVEL)]
    if len(quotas) == len(outlines.cells):
        return quotas
    whole = Taker(anyone, sum(pupil.allowance for pupil in pupils), len(pupils))
    wish = _draw(outlines, whole, random, robust_first)
    ample = ample_allowance(outlines.rules)
    lenient = [replace(pupil, allowance=ample) for pupil in pupils]
    # Best is an outline with items enough for all, and next one that costs no soft cap anything.
    for takers in ([whole, *pupils], pupils) if ample else ([whole, *pupils],):
        try:
            return _nearest(outlines, wish, takers)
        except (NoCommonOutline, _OutOfSteps):
            continue
    try:
        return _nearest(outlines, wish, lenient)
    except _OutOfSteps:
        raise SelectionTimeout(
            f"no mix of levels and schemas that suits every pupil was found or ruled out in "
            f"{MAX_STEPS:,} steps: ask for so many of each level, from fewer schemas"
        ) from None


def _draw(outlines: Outlines, whole: Taker, random: SplitMix64, robust_first: bool) -> list[int]:
    """Gives each slot to a cell where it adds the least sharing, by lot among equals."""
    size, cells = whole.copies, outlines.cells
    plan = best_plan(whole.planner, outlines.rules)
    sheet = Taker(whole.planner, plan.allowance)
    widest = [most for _, most in outlines.widest()]
    supply = [_supply(outlines, cell, n, whole) for cell, n in zip(cells, widest, strict=True)]
    groups = [[whole.planner.decks[index].group for index in cell] for cell in cells]
    robust = [sum(group.size for group in cell if group.robust) for cell in groups]
    tickets = [sum(group.size * (1 + group.robust) for group in cell) for cell in groups]
    counts = [0] * len(cells)

    def possible(sheets_per_item: int) -> bool:
        most = (min(n, sheets_per_item * s // size) for n, s in zip(widest, supply, strict=True))
        bounds = list(zip(counts, most, strict=True))
        return all(low <= high for low, high in bounds) and sheet.can_fill(
            outlines.rules_within(bounds)
        )

    def cost(at: int) -> tuple[int, bool]:
        before, after = size * counts[at], size * (counts[at] + 1)
        added = _pairs(after, supply[at]) - _pairs(before, supply[at])
        return added, robust_first and robust[at] < after

    sheets_per_item = 1 + bisect_left(range(1, size), True, key=possible)
    open_cells = [at for at, items in enumerate(supply) if items]
    while sum(counts) < plan.counts.total():
        least = min(map(cost, open_cells))
        at = _by_lot([at for at in open_cells if cost(at) == least], tickets.__getitem__, random)
        counts[at] += 1
        if not possible(sheets_per_item):
            counts[at] -= 1
            open_cells.remove(at)
    return counts


def _supply(outlines: Outlines, cell: Cell, most: int, whole: Taker) -> int:
    """How many different items of a cell the class can use, with `most` on each sheet."""
    caps = [
        replace(rule, most=rule.most * whole.copies)
        for rule in outlines.rules
        if rule.kind in (Kind.HARD_CAP, Kind.SOFT_CAP)
    ]

    def too_many(count: int) -> bool:
        plan = Plan([Rule(Kind.CELL, cell, count, count), *caps], whole.allowance)
        return whole.planner.complete(plan) is None

    wanted = most * whole.copies
    return bisect_left(range(1, wanted), True, key=too_many) if too_many(wanted) else wanted


def _pairs(uses: int, items: int) -> int:
    """How many pairs of uses are of the same item, when they are spread evenly.

    >>> _pairs(4, 4), _pairs(5, 4), _pairs(4, 1)
    (0, 1, 6)
    """
    each, more = divmod(uses, items)
    return items * each * (each - 1) // 2 + more * each


def _by_lot(choices: Sequence[int], tickets: Callable[[int], int], random: SplitMix64) -> int:
    ticket = random.below(sum(map(tickets, choices)))
    return next(choice for choice in choices if (ticket := ticket - tickets(choice)) < 0)


class _OutOfSteps(Exception):
    pass


def _nearest(outlines: Outlines, wish: Sequence[int], takers: Sequence[Taker]) -> list[int]:
    """An outline that all can fill, found by fixing cell after cell as near to `wish` as may be.

    Most pupils can fill anything. So only those who have failed an outline are asked on the way.
    """
    awkward: list[int] = []
    stack: list[_Bounds] = [outlines.widest(), [(count, count) for count in wish]]
    for _ in range(MAX_STEPS):
        if not stack:
            raise NoCommonOutline(awkward)
        bounds = stack.pop()
        rules = outlines.rules_within(bounds)
        if not all(takers[number].can_fill(rules) for number in awkward):
            continue
        at = next((at for at, (low, high) in enumerate(bounds) if low < high), None)
        if at is None:
            failing = next((n for n, taker in enumerate(takers) if not taker.can_fill(rules)), None)
            if failing is None:
                return [count for count, _ in bounds]
            awkward.append(failing)
            continue
        low, high = bounds[at]
        count = min(max(wish[at], low), high)
        for part in ((low, count - 1), (count + 1, high), (count, count)):
            if part[0] <= part[1]:
                stack.append([*bounds[:at], part, *bounds[at + 1 :]])
    raise _OutOfSteps
