"""Deals a class set: an outline for all, a sheet drawn for each pupil, and then less sharing."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from wellposed_assembler.selection.draw import best_plan, draw_from
from wellposed_assembler.selection.planner import Planner
from wellposed_assembler.selection.rules import Kind, Rule, quota_rules
from wellposed_assembler.selection.sets import levelling, outline, parting
from wellposed_assembler.selection.sets.hands import Hands
from wellposed_assembler.selection.sets.shelf import Shelf
from wellposed_assembler.selection.sets.values import Card, Cell, ClassLookup, NoSheetFor
from wellposed_assembler.selection.splitmix import SplitMix64
from wellposed_assembler.selection.values import Cap, Gap, Group, NoSuchPaper, Selection, Source

# Under caps, levelling can stop short of the best deal, and with few pupils it has little room to
# move. So a small set whose sharing is uneven is dealt several times, and the best deal is kept.
MAX_DEALS = 12
ITEMS_DEALT = 600


def select_set(
    sources: Sequence[Source],
    groups: Sequence[Group],
    lookup: ClassLookup,
    *,
    pupils: int,
    quotas: int | Mapping[int, int],
    caps: Sequence[Cap],
    seed: int,
    robust_first: bool,
) -> list[Selection]:
    """Chooses a sheet for each pupil, with the same level and source in each slot of all.

    Raises `NoSuchPaper` if the class is short of items, `NoSheetFor` or `NoCommonOutline` if some
    pupils are, and `SelectionTimeout` if that could not be settled.

    >>> sheets = select_set(
    ...     [Source("quadratics", "quadratic")], [Group(0, 0, 1, (), True, 6)],
    ...     lambda _, at: [frozenset()] * len(at),
    ...     pupils=3, quotas=2, caps=[], seed=7, robust_first=False,
    ... )
    >>> sorted(position for sheet in sheets for _, position in sheet.picks)
    [0, 1, 2, 3, 4, 5]
    """
    random = SplitMix64(seed)
    shelves = [Shelf(group, random.next(), lookup) for group in groups]
    rules = quota_rules(sources, groups, quotas, caps)
    cells = _cells(groups, rules)
    best = _deal(shelves, rules, pupils, random, robust_first)
    for _ in range(1, min(MAX_DEALS, ITEMS_DEALT // (pupils * len(best.sheets[0])))):
        if not caps or levelling.is_even(best, cells):
            break
        best = min(best, _deal(shelves, rules, pupils, random, robust_first), key=_fault)
    parting.part(best, cells)
    return [
        Selection(tuple((groups[group], position) for group, position in sheet), plan.excess())
        for sheet, plan in zip(best.sheets, best.plans, strict=True)
    ]


def _deal(
    shelves: Sequence[Shelf],
    rules: Sequence[Rule],
    pupils: int,
    random: SplitMix64,
    robust_first: bool,
) -> Hands:
    groups = [shelf.group for shelf in shelves]
    takers = _takers(shelves, rules, pupils)
    outlines = outline.Outlines(rules, _cells(groups, rules))
    anyone = _planner(shelves, range(pupils))
    counts = outline.choose(outlines, takers, anyone, random, robust_first)
    fixed = outlines.rules_within([(count, count) for count in counts])

    hands = Hands(shelves)
    for taker in takers:
        # The draw settles which groups a sheet has. The items are the class's to give out.
        drawn, plan = draw_from(taker.planner, fixed, random, robust_first)
        pupil = hands.seat(plan)
        for group, _ in sorted(drawn, key=lambda pick: _place(groups[pick[0]])):
            card = hands.unused(group, pupil) or _least_used(hands, group, pupil, random)
            hands.take(pupil, card)

    caps = [rule for rule in rules if rule.kind in (Kind.HARD_CAP, Kind.SOFT_CAP)]
    return levelling.level(hands, outlines.cells, caps)


def _fault(hands: Hands) -> tuple[int, int]:
    return sum(sum(plan.excess().values()) for plan in hands.plans), hands.crowding()


def _planner(shelves: Sequence[Shelf], pupils: Iterable[int]) -> Planner:
    everyone = frozenset(pupils)
    return Planner([shelf.deck_for(everyone) for shelf in shelves])


def _takers(shelves: Sequence[Shelf], rules: Sequence[Rule], pupils: int) -> list[outline.Taker]:
    """Each pupil, with the least excess over soft caps that any sheet of theirs has."""
    # What is short for the whole class is no pupil's fault.
    best_plan(_planner(shelves, ()), rules)
    takers = []
    short: dict[int, Sequence[Gap]] = {}
    for pupil in range(pupils):
        planner = _planner(shelves, [pupil])
        try:
            takers.append(outline.Taker(planner, best_plan(planner, rules).allowance))
        except NoSuchPaper as refusal:
            short[pupil] = refusal.gaps
    if short:
        raise NoSheetFor(list(short), short[min(short)])
    return takers


def _place(group: Group) -> tuple[int, int]:
    return group.level, group.source


def _cells(groups: Sequence[Group], rules: Sequence[Rule]) -> list[Cell]:
    """Exchanges try a cell's groups in order, so the robust ones come first."""
    wanted = sorted({member for rule in rules for member in rule.members})
    cells: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for index in sorted(wanted, key=lambda index: not groups[index].robust):
        cells[_place(groups[index])].append(index)
    return [tuple(cells[place]) for place in sorted(cells)]


def _least_used(hands: Hands, group: int, pupil: int, random: SplitMix64) -> Card:
    """By lot among equals: going round in order would give a later pupil an earlier one's sheet."""
    loads = {c: len(held) for c, held in hands.in_use[group].items() if hands.may_take(pupil, c)}
    least = min(loads.values())
    equals = [card for card, load in loads.items() if load == least]
    return equals[random.below(len(equals))]
