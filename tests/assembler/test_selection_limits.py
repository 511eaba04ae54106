"""Each limit on the work of a selection, from both sides.

Those that are slow to reach are lowered to what a small case needs, and to one less.
"""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from wellposed_assembler.selection import Cap, Group, SelectionTimeout, Source, solver
from wellposed_assembler.selection.plan import Plan
from wellposed_assembler.selection.rules import Kind, Rule
from wellposed_assembler.selection.sets import (
    NoCommonOutline,
    dealing,
    outline,
    parting,
    select_set,
    sharing_of,
)

pytestmark = pytest.mark.capped


def group(size, level=1, tags=()):
    return Group(0, 0, level, tags, True, size)


def sheets(groups, pupils, count, *, caps=(), met=None):
    """`met` gives, for a group, the pupils who have had all of it."""
    chosen = select_set(
        [Source("only", "linear")],
        groups,
        lambda asked, positions: [frozenset((met or {}).get(asked, ()))] * len(positions),
        pupils=pupils,
        quotas=count,
        caps=caps,
        seed=0,
        robust_first=False,
    )
    return [sheet.picks for sheet in chosen]


@pytest.mark.parametrize(("count", "possible"), [(1, True), (2, False)])
def test_the_solvers_questions_share_thirty_seconds(monkeypatch, count, possible):
    # By this clock the first question takes 25 s, and the second the 5 s that are left.
    clock = iter([0, 25, 25, 30, 30, 30])
    monkeypatch.setattr(solver, "time", SimpleNamespace(monotonic=clock.__next__))
    caps = [Rule(Kind.HARD_CAP, pair, 0, 1) for pair in [(0, 1), (1, 2), (0, 2)]]
    plan, stock = Plan([Rule(Kind.COUNT, (0, 1, 2), count, count), *caps], 0), [5, 5, 5]
    asked = solver.Solver()
    for _ in range(2):
        assert (asked.complete(plan, stock) is not None) == possible
    with pytest.raises(SelectionTimeout, match="within 30 s"):
        asked.complete(plan, stock)


def test_steps_to_find_an_outline(monkeypatch):
    easy, hard = group(50), group(1, level=2)
    monkeypatch.setattr(outline, "MAX_STEPS", 6)
    assert sheets([easy, hard], 5, 1, met={easy: [1]}) == [((hard, 0),)] * 5
    monkeypatch.setattr(outline, "MAX_STEPS", 5)
    with pytest.raises(SelectionTimeout, match="in 5 steps"):
        sheets([easy, hard], 5, 1, met={easy: [1]})


def test_steps_to_rule_out_every_outline(monkeypatch):
    easy, hard = group(1), group(1, level=2)
    for steps, outcome in [(7, NoCommonOutline), (6, SelectionTimeout)]:
        monkeypatch.setattr(outline, "MAX_STEPS", steps)
        with pytest.raises(outcome):
            sheets([easy, hard], 5, 1, met={easy: [1], hard: [3]})


@pytest.mark.parametrize(("tries", "in_common"), [(10, 2), (9, 3)])
def test_parting_stops_when_its_tries_are_spent_and_the_set_stands(monkeypatch, tries, in_common):
    monkeypatch.setattr(parting, "MAX_TRIES", tries)
    made = sheets([group(6)], 14, 3)
    assert [len(set(sheet)) for sheet in made] == [3] * 14
    assert sharing_of(made).most_in_common == in_common


@pytest.mark.parametrize(("pupils", "deals"), [(3, 12), (25, 12), (26, 11)])
def test_an_uneven_set_is_dealt_twelve_times_within_600_items(monkeypatch, pupils, deals):
    monkeypatch.setattr(dealing, "_deal", deal := Mock(wraps=dealing._deal))
    # The cap puts the one untagged item on every sheet, so no deal is even.
    made = sheets([group(1), group(100, tags=("t",))], pupils, 2, caps=[Cap("t", 1, False)])
    assert (len(made), deal.call_count) == (pupils, deals)
