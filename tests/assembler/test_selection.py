"""How selection draws: fairly, lazily, and the same for the same seed."""

import random
import subprocess
import sys
from collections import Counter

import pytest

from wellposed_assembler.selection import (
    Cap,
    Group,
    SelectionTimeout,
    Slot,
    Source,
    Taken,
    select,
    select_twins,
    solver,
)
from wellposed_assembler.selection.splitmix import SplitMix64

SOURCES = [Source("first", "quadratic"), Source("second", "rational"), Source("third", "linear")]


class Ledger:
    """A lookup that excludes what `excludes(group, position)` says, and counts its use."""

    def __init__(self, excludes=lambda group, position: False):
        self.excludes = excludes
        self.queries = 0
        self.asked = []

    def __call__(self, group, positions):
        self.queries += 1
        self.asked += [(group, at) for at in positions]
        return [Taken.LEDGER if self.excludes(group, at) else None for at in positions]


def group(number, size, *, source=0, level=1, tags="", robust=True):
    return Group(source, number, level, tuple(tags), robust, size)


def draw(groups, quotas, *, ledger=None, caps=(), seed=1, robust_first=False):
    sources = SOURCES[: 1 + max(group.source for group in groups)]
    return select(
        sources,
        groups,
        ledger or Ledger(),
        quotas=quotas,
        caps=caps,
        seed=seed,
        robust_first=robust_first,
    )


def numbers(selection):
    return [group.number for group, _ in selection.picks]


def test_splitmix64_gives_the_known_vectors():
    generator = SplitMix64(1234567)
    assert [generator.next() for _ in range(5)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
        4593380528125082431,
        16408922859458223821,
    ]


def test_bounded_draws_do_not_favour_small_numbers():
    # With this bound, a bare remainder would land in the lowest third half of the time.
    generator = SplitMix64(0)
    low = sum(generator.below(3 << 62) < 1 << 62 for _ in range(3000))
    assert low == pytest.approx(1000, abs=100)


def test_a_seed_keeps_its_paper():
    groups = [group(n, 10 + n, level=1 + n % 2, tags="t" * (n < 2), robust=n < 3) for n in range(5)]
    ledger = Ledger(lambda _, at: at % 3 == 0)
    selection = draw(groups, {1: 3, 2: 3}, ledger=ledger, caps=[Cap("t", 1, False)], seed=2026)
    picks = [(group.number, at) for group, at in selection.picks]
    assert picks == [(0, 4), (4, 2), (4, 5), (3, 7), (3, 2), (3, 10)]


def test_items_are_equally_likely_whatever_their_group_has_lost():
    groups = [group(0, 1), group(1, 3), group(2, 8)]
    ledger = Ledger(lambda group, at: group.number == 2 and at >= 2)
    tally = Counter(
        pick for seed in range(1500) for pick in draw(groups, 2, ledger=ledger, seed=seed).picks
    )
    assert list(tally.values()) == pytest.approx([500] * 6, abs=65)


def test_fragile_items_have_half_the_weight():
    groups = [group(0, 40), group(1, 40, robust=False)]
    fragile = sum(numbers(draw(groups, 1, seed=seed))[0] for seed in range(1500))
    assert fragile == pytest.approx(500, abs=65)


def test_robust_first_takes_fragile_items_only_where_robust_ones_run_out():
    groups = [
        group(0, 2),
        group(1, 900, robust=False),
        group(2, 2, level=2),
        group(3, 900, level=2, robust=False),
    ]
    for seed in range(10):
        assert numbers(draw(groups, {1: 3, 2: 2}, seed=seed, robust_first=True)) == [0, 0, 1, 2, 2]


def test_any_source_may_give_the_odd_item():
    groups = [group(n, 10, source=n) for n in range(3)]
    shares = {tuple(sorted(numbers(draw(groups, 4, seed=seed)))) for seed in range(30)}
    assert shares == {(0, 0, 1, 2), (0, 1, 1, 2), (0, 1, 2, 2)}


def test_a_cap_is_saved_for_the_level_that_cannot_do_without_it():
    groups = [group(0, 1000, tags="t"), group(1, 1), group(2, 1, level=2, tags="t")]
    assert numbers(draw(groups, {1: 1, 2: 1}, caps=[Cap("t", 1, False)])) == [1, 2]


def test_a_soft_cap_gives_way_only_as_far_as_it_must():
    groups = [group(0, 1000, tags="t"), group(1, 3)]
    caps = [Cap("t", 2, True), Cap("t", 4, False), Cap("unused", 0, True)]
    assert draw(groups, 5, caps=caps).excess == {}
    assert draw(groups, 7, caps=caps).excess == {"t": 2}


def test_twins_match_their_slots_in_order():
    groups = [
        group(0, 3, level=2, tags="ab"),
        group(1, 50, level=2, tags="a"),
        group(2, 50),
        group(3, 50, source=1),
    ]
    tagged = Slot("quadratic", 2, ("b", "a"))
    slots = [tagged, Slot("rational", 1, ()), Slot("quadratic", 1, ()), tagged]
    ledger = Ledger(lambda _, at: at == 0)
    twins = select_twins(SOURCES, groups, ledger, slots=slots, seed=5, robust_first=False)
    assert numbers(twins) == [0, 3, 2, 0]
    assert {twins.picks[0][1], twins.picks[3][1]} == {1, 2}


@pytest.mark.parametrize("size", [10_000, 1_000_000, 1_000_000_000])
def test_lookups_do_not_grow_with_the_pool(size):
    groups = [group(n, size // 20, level=1 + n % 5, robust=n < 10) for n in range(20)]
    ledger = Ledger(lambda _, at: at % 10 == 0)
    assert len(draw(groups, 40, ledger=ledger).picks) == 40
    assert ledger.queries <= 25
    assert len(ledger.asked) <= 300


def test_a_large_group_that_the_ledger_emptied_is_not_read_through():
    ledger = Ledger(lambda group, _: group.number == 0)
    assert numbers(draw([group(0, 100_000), group(1, 900_000)], 40, ledger=ledger)) == [1] * 40
    assert len(ledger.asked) <= 300


def test_the_last_items_of_a_pool_are_found_in_few_queries():
    ledger = Ledger(lambda _, at: at % 4000 != 0)
    selection = draw([group(0, 20_000), group(1, 20_000)], 10, ledger=ledger)
    assert sorted(at for _, at in selection.picks) == sorted([0, 4000, 8000, 12000, 16000] * 2)
    assert len(ledger.asked) == len(set(ledger.asked))
    assert ledger.queries <= 100


def test_the_largest_paper_fills_tight_caps_over_hundreds_of_groups():
    dice = random.Random(0)
    groups = [
        group(n, dice.randint(1, 30), source=n % 3, level=1 + n % 5, tags=dice.sample("abcdef", 1))
        for n in range(300)
    ]
    caps = [Cap(tag, 165, soft=tag in "ab") for tag in "abcdef"]
    selection = draw(groups, dict.fromkeys(range(1, 6), 200), caps=caps)
    assert len(set(selection.picks)) == 1000
    assert sum(selection.excess.values()) == 1000 - 6 * 165


def test_running_out_of_time_is_an_error_and_not_a_refusal(monkeypatch):
    monkeypatch.setattr(solver, "TIME_LIMIT_SECONDS", 0)
    groups = [group(n, 5, tags=tags) for n, tags in enumerate(["ab", "bc", "ac"])]
    with pytest.raises(SelectionTimeout):
        draw(groups, 2, caps=[Cap(tag, 1, False) for tag in "abc"])


def test_an_ordinary_paper_does_not_load_the_solver():
    program = """
import sys
from wellposed_assembler.selection import *
groups = [Group(0, n, 1 + n % 2, ("t",) * (n % 3 == 0), True, 9) for n in range(9)]
select([Source("s", "quadratic")], groups, lambda _, at: [None] * len(at),
       quotas={1: 5, 2: 5}, caps=[Cap("t", 1, False)], seed=1, robust_first=False)
print("highspy" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
