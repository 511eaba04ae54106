"""The selection of class sets, against brute force on small random pools."""

import itertools
import random
from collections import Counter, defaultdict
from dataclasses import dataclass, replace

import pytest

from wellposed_assembler.selection import (
    Cap,
    Group,
    NoSuchPaper,
    SelectionTimeout,
    Source,
    Taken,
    deck,
    greedy,
)
from wellposed_assembler.selection.sets import (
    NoCommonOutline,
    NoSheetFor,
    outline,
    select_set,
    sharing_of,
)

REFUSALS = (NoSuchPaper, NoSheetFor, NoCommonOutline)


@dataclass(frozen=True)
class Case:
    groups: list[Group]
    met: dict[tuple[Group, int], Taken | frozenset[int]]
    pupils: int
    quotas: int | dict[int, int]
    caps: tuple[Cap, ...] = ()
    seed: int = 0

    @property
    def sources(self):
        return [Source(f"s{n}", "linear") for n in range(1 + max(g.source for g in self.groups))]

    def lookup(self, group, positions):
        return [self.met.get((group, at), frozenset()) for at in positions]

    def select(self, lookup=None, robust_first=False):
        chosen = select_set(
            self.sources,
            self.groups,
            lookup or self.lookup,
            pupils=self.pupils,
            quotas=self.quotas,
            caps=self.caps,
            seed=self.seed,
            robust_first=robust_first,
        )
        assert all(sheet.excess == self.excess(sheet.picks, soft=True) for sheet in chosen)
        return [sheet.picks for sheet in chosen]

    def outcome(self):
        try:
            return self.select()
        except REFUSALS:
            return None

    def excess(self, sheet, *, soft):
        over = {
            cap.tag: sum(cap.tag in group.tags for group, _ in sheet) - cap.limit
            for cap in self.caps
            if cap.soft == soft
        }
        return {tag: count for tag, count in over.items() if count > 0}

    def sheets_for(self, pupil):
        """Every sheet that the pupil may have, by its levels and sources."""
        items = [(group, at) for group in self.groups for at in range(group.size)]
        items = [
            item
            for item in items
            if not isinstance(met := self.met.get(item, ()), Taken) and pupil not in met
        ]
        by_levels = isinstance(self.quotas, dict)
        found = defaultdict(list)
        for sheet in itertools.combinations(
            items, sum(self.quotas.values()) if by_levels else self.quotas
        ):
            shares = [sum(g.source == n for g, _ in sheet) for n in range(len(self.sources))]
            if (
                max(shares) - min(shares) <= 1
                and not (by_levels and Counter(g.level for g, _ in sheet) != Counter(self.quotas))
                and not self.excess(sheet, soft=False)
            ):
                found[tuple(sorted(slots(sheet)))].append(frozenset(sheet))
        return found

    def least_excess(self, sheets):
        totals = [sum(self.excess(sheet, soft=True).values()) for sheet in sheets]
        return [sheet for sheet, total in zip(sheets, totals, strict=True) if total == min(totals)]


def slots(sheet):
    return tuple((group.level, group.source) for group, _ in sheet)


def crowding(sheets):
    """The least of this has the most different items too, and the fewest sheets on one item."""
    return sum(load**2 for load in Counter(itertools.chain(*sheets)).values())


def least_crowding(choices):
    index = {item: n for n, item in enumerate({i for c in choices for sheet in c for i in sheet})}
    loads = {0}  # each item's number of sheets is a digit in base 8
    for sheets in choices:
        codes = [sum(8 ** index[item] for item in sheet) for sheet in sheets]
        loads = {load + code for load in loads for code in codes}
    return min(sum(int(digit) ** 2 for digit in f"{load:o}") for load in loads)


def random_case(seed, *, caps):
    dice = random.Random(seed)
    sources, pupils = dice.choice([1, 1, 2]), dice.randint(2, 4)
    groups = [
        Group(
            source=number % sources,
            number=number,
            level=dice.randint(1, 2),
            tags=tuple(tag for tag in "ab" if dice.random() < 0.4),
            robust=dice.random() < 0.5,
            size=dice.randint(1, 2),
        )
        for number in range(dice.randint(4, 7))
    ]
    rate = dice.choice([0, 0.2, 0.4])
    met = {
        (group, at): Taken.LEDGER
        if dice.random() < 0.05
        else frozenset(pupil for pupil in range(pupils) if dice.random() < rate)
        for group in groups
        for at in range(group.size)
    }
    quotas = dice.choice([dice.randint(2, 3), {1: dice.randint(1, 2), 2: 1}])
    limits = tuple(Cap(tag, 1, dice.random() < 0.3) for tag in "ab" if caps)
    return Case(groups, met, pupils, quotas, limits, seed)


def judge(case):
    """Checks what is promised of every set, and tells how its sharing compares with the best."""
    choices = [case.sheets_for(pupil) for pupil in range(case.pupils)]
    common = set.intersection(*map(set, choices))
    sheets = case.outcome()
    assert (sheets is not None) == bool(common), case
    if sheets is None:
        return None
    [shape] = {slots(sheet) for sheet in sheets}
    assert list(shape) == sorted(shape)
    best = {key: [case.least_excess(each[key]) for each in choices] for key in common}
    assert all(frozenset(sheet) in best[shape][pupil] for pupil, sheet in enumerate(sheets)), case

    def excess(some):
        return [sum(case.excess(sheet, soft=True).values()) for sheet in some]

    # Soft caps come before sharing.
    rivals = [key for key in common if excess(each[0] for each in best[key]) == excess(sheets)]
    least = {key: least_crowding(best[key]) for key in rivals}
    unshared = case.pupils * len(shape)
    return {
        "best for its outline": crowding(sheets) == least[shape],
        "best of all": crowding(sheets) == min(least.values()),
        "could be unshared": min(least.values()) == unshared,
        "unshared": crowding(sheets) == unshared,
    }


def test_without_caps_no_deal_of_the_same_outline_shares_less():
    judged = list(filter(None, (judge(random_case(seed, caps=False)) for seed in range(200))))
    assert len(judged) > 120
    assert all(each["best for its outline"] for each in judged)


def test_with_caps_a_set_is_found_if_one_exists_and_nearly_always_shares_least():
    judged = list(filter(None, (judge(random_case(seed, caps=True)) for seed in range(200))))
    assert 120 < len(judged) < 200
    assert sum(each["best for its outline"] for each in judged) >= 0.98 * len(judged)
    assert sum(each["could be unshared"] for each in judged) > 20
    assert all(each["unshared"] for each in judged if each["could be unshared"])


def test_neither_the_solver_nor_the_size_of_a_chunk_changes_a_set(monkeypatch):
    cases = [random_case(seed, caps=True) for seed in range(12)]
    usual = [case.outcome() for case in cases]
    monkeypatch.setattr(greedy, "complete", lambda *_: None)
    monkeypatch.setattr(deck, "MIN_CHUNK", 1)
    assert [case.outcome() for case in cases] == usual


def plain(size, level=1, source=0, tags=(), robust=True):
    return Group(source, 0, level, tags, robust, size)


@pytest.mark.parametrize("seed", range(5))
def test_a_cap_is_saved_for_the_level_that_cannot_do_without(seed):
    groups = [plain(10), plain(500, tags=("t",)), plain(10, 2, tags=("t",)), plain(1, 2)]
    sheets = Case(groups, {}, 10, {1: 1, 2: 1}, (Cap("t", 1, False),), seed).select()
    assert sharing_of(sheets).shared_items == 0


@pytest.mark.parametrize("seed", range(5))
def test_a_schema_takes_the_level_at_which_it_has_items_for_all(seed):
    groups = [plain(500), plain(20, 2), plain(20, 1, source=1), plain(19, 2, source=1)]
    sheets = Case(groups, {}, 20, {1: 1, 2: 1}, seed=seed).select()
    assert slots(sheets[0]) == ((1, 1), (2, 0))
    assert sharing_of(sheets).shared_items == 0


def test_what_must_be_shared_is_spread_over_items_and_over_pairs_of_pupils():
    sheets = Case([plain(60), plain(40, robust=False)], {}, 30, 10).select()
    assert set(Counter(itertools.chain(*sheets)).values()) == {3}
    assert sharing_of(sheets).most_in_common <= 2


def test_no_two_sheets_are_the_same_while_there_are_plenty_of_others():
    assert sharing_of(Case([plain(6)], {}, 14, 3).select()).most_in_common == 2


def test_fragile_items_can_be_kept_for_last():
    case = Case([plain(12), plain(900, robust=False), plain(900, 2, robust=False)], {}, 4, 3)
    assert all(group.robust for sheet in case.select(robust_first=True) for group, _ in sheet)


def test_a_huge_pool_is_read_only_at_the_top_and_no_item_twice():
    case = Case([plain(10**9, level) for level in (1, 2, 3)], {}, 40, 10)
    asked = Counter()

    def lookup(group, positions):
        asked.update((group, at) for at in positions)
        return [frozenset({at % 40}) for at in positions]

    sheets = case.select(lookup)
    assert all(at % 40 != pupil for pupil, sheet in enumerate(sheets) for _, at in sheet)
    assert set(asked.values()) == {1} and len(asked) < 4000


def test_pupils_who_have_no_level_left_in_common_are_named(monkeypatch):
    easy, hard = plain(1), plain(1, 2)
    case = Case([easy, hard], {(easy, 0): frozenset({1}), (hard, 0): frozenset({3})}, 5, 1)
    with pytest.raises(NoCommonOutline) as caught:
        case.select()
    assert caught.value.pupils == (1, 3)
    with pytest.raises(NoSheetFor) as caught:
        replace(case, quotas=2).select()
    assert caught.value.pupils == (1, 3)
    monkeypatch.setattr(outline, "MAX_STEPS", 2)
    with pytest.raises(SelectionTimeout):
        case.select()
