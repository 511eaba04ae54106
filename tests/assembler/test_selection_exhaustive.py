"""Selection against brute force, on small random pools."""

import itertools
import random
from collections import Counter
from dataclasses import dataclass, replace

import pytest

from wellposed_assembler.selection import (
    Cap,
    Group,
    NoSuchPaper,
    Source,
    Taken,
    deck,
    greedy,
    select,
)
from wellposed_assembler.selection.solver import Solver

TAGS = "abc"


@dataclass(frozen=True)
class Case:
    sources: list[Source]
    groups: list[Group]
    out: dict[tuple[Group, int], Taken]
    quotas: int | dict[int, int]
    caps: list[Cap]
    seed: int

    def select(self):
        return select(
            self.sources,
            self.groups,
            lambda group, positions: [self.out.get((group, at)) for at in positions],
            quotas=self.quotas,
            caps=self.caps,
            seed=self.seed,
            robust_first=self.seed % 4 == 0,
        )

    def outcome(self):
        try:
            return self.select()
        except NoSuchPaper as refusal:
            return refusal.gaps

    @property
    def count(self):
        return self.quotas if isinstance(self.quotas, int) else sum(self.quotas.values())

    def stock(self, group):
        return sum((group, at) not in self.out for at in range(group.size))

    def excess(self, paper, *, soft):
        over = {
            cap.tag: sum(cap.tag in group.tags for group in paper) - cap.limit
            for cap in self.caps
            if cap.soft == soft
        }
        return {tag: count for tag, count in over.items() if count > 0}

    def allows(self, paper):
        levels = Counter(group.level for group in paper)
        shares = [sum(group.source == n for group in paper) for n in range(len(self.sources))]
        return (
            len(paper) == self.count
            and (isinstance(self.quotas, int) or levels == Counter(self.quotas))
            and max(shares) - min(shares) <= 1
            and not self.excess(paper, soft=False)
        )

    def choices(self, groups, count):
        """Every way to take `count` items that are not out, as tuples of their groups."""
        items = [group for group in groups for _ in range(self.stock(group))]
        return set(itertools.combinations(items, count))

    def papers(self):
        return [paper for paper in self.choices(self.groups, self.count) if self.allows(paper)]


def random_case(seed):
    dice = random.Random(seed)
    sources = [Source(f"s{n}", "quadratic") for n in range(dice.choice([1, 1, 2, 2, 3]))]
    groups = [
        Group(
            source=number % len(sources),
            number=number,
            level=dice.randint(1, 2),
            tags=tuple(tag for tag in TAGS if dice.random() < 0.4),
            robust=dice.random() < 0.5,
            size=dice.randint(1, 2),
        )
        for number in range(dice.randint(5, 9))
    ]
    out = {
        (group, at): dice.choice(list(Taken))
        for group in groups
        for at in range(group.size)
        if dice.random() < 0.15
    }
    quotas = dice.choice([dice.randint(2, 5), {1: dice.randint(0, 3), 2: dice.randint(1, 2)}])
    caps = [
        Cap(tag, dice.randint(0 if soft else 1, 2), soft)
        for tag in TAGS
        for soft in (False, True)
        if dice.random() < 0.6
    ]
    return Case(sources, groups, out, quotas, caps, seed)


@pytest.fixture
def solver_answers(monkeypatch):
    answers = Counter()
    complete = Solver.complete

    def counted(*args):
        plan = complete(*args)
        answers[plan is not None] += 1
        return plan

    monkeypatch.setattr(Solver, "complete", counted)
    return answers


def test_a_paper_is_found_exactly_when_one_exists_with_the_least_excess(solver_answers):
    seen = Counter()
    for case in map(random_case, range(400)):
        papers = case.papers()
        if not papers:
            with pytest.raises(NoSuchPaper):
                case.select()
            seen["refused"] += 1
            continue
        selection = case.select()
        paper = [group for group, _ in selection.picks]
        assert case.allows(paper), case
        assert len(set(selection.picks)) == case.count, case
        assert all(0 <= at < group.size for group, at in selection.picks), case
        assert not case.out.keys() & set(selection.picks), case
        assert paper == sorted(paper, key=lambda group: group.level), case
        assert selection.excess == case.excess(paper, soft=True), case
        least = min(sum(case.excess(other, soft=True).values()) for other in papers)
        assert sum(selection.excess.values()) == least, case
        seen["exceeded" if least else "clean"] += 1
    assert min(seen["refused"], seen["exceeded"], seen["clean"]) > 40
    assert min(solver_answers[True], solver_answers[False]) > 20


def test_the_numbers_in_a_refusal_are_true():
    seen = Counter()
    for case in map(random_case, range(400, 1200)):
        for gap in () if case.papers() else case.outcome():
            fit = gap.in_pools - gap.taken_by_ledger - gap.taken_as_repeats - gap.taken_by_caps
            assert bool(gap.caps) == bool(gap.taken_by_caps), case
            competing = any(word in gap.message for word in ("between", "share of", "quota of"))
            seen[competing] += 1
            if competing:
                assert fit < gap.needed or not gap.caps, case
                continue
            groups = [
                group
                for group in case.groups
                if gap.level in (0, group.level)
                and gap.schema_name in ("", case.sources[group.source].schema_name)
                and (isinstance(case.quotas, int) or case.quotas[group.level])
            ]
            whys = Counter(why for (group, _), why in case.out.items() if group in groups)
            assert gap.in_pools == sum(group.size for group in groups), case
            assert gap.taken_by_ledger == whys[Taken.LEDGER], case
            assert gap.taken_as_repeats == whys[Taken.REPEAT], case
            assert fit < gap.needed, case
            named = replace(case, caps=[cap for cap in case.caps if cap.tag in gap.caps])
            assert not all(case.excess(some, soft=False) for some in case.choices(groups, fit))
            assert all(named.excess(some, soft=False) for some in case.choices(groups, fit + 1))
    assert min(seen[True], seen[False]) > 10


def test_the_greedy_pass_changes_no_paper_and_no_refusal(monkeypatch, solver_answers):
    cases = [random_case(seed) for seed in range(100)]
    with_greedy = [case.outcome() for case in cases]
    asked = solver_answers[True]
    monkeypatch.setattr(greedy, "complete", lambda *_: None)
    assert [case.outcome() for case in cases] == with_greedy
    assert solver_answers[True] > 5 * asked


@pytest.mark.parametrize(("smallest", "largest"), [(1, 1), (3, 7), (1000, 1000)])
def test_chunk_sizes_change_no_paper(monkeypatch, smallest, largest):
    def enlarged(case):
        dice = random.Random(case.seed)
        groups = [replace(group, size=20 * group.size) for group in case.groups]
        out = {(g, at): Taken.LEDGER for g in groups for at in range(g.size) if dice.random() < 0.9}
        return replace(case, groups=groups, out=out)

    cases = [enlarged(random_case(seed)) for seed in range(30)]
    usual = [case.outcome() for case in cases]
    monkeypatch.setattr(deck, "MIN_CHUNK", smallest)
    monkeypatch.setattr(deck, "MAX_CHUNK", largest)
    assert [case.outcome() for case in cases] == usual
