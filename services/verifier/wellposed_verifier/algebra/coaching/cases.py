"""Cuts up the moves that split a line into cases, test values, or draw a conclusion."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Final

from wellposed_verifier.algebra.coaching.lines import is_within, solved_set
from wellposed_verifier.algebra.coaching.tasks import Cut, Form, Task, piece, single, truth
from wellposed_verifier.algebra.explaining.clause import Clause, read_clause
from wellposed_verifier.algebra.explaining.moves import Kind, Rewrite
from wellposed_verifier.algebra.explaining.signs import critical_points
from wellposed_verifier.algebra.explaining.spelling import spell
from wellposed_verifier.kernel.answers import Answer, Interval


def _split(clause: Clause, rewrite: Rewrite) -> Cut:
    first, second = rewrite.text.split(" or ")
    same, opposite = (first, second) if clause.is_equation else (second, first)
    other = "case-opposite" if clause.is_equation else "case-turned"
    pieces = (
        piece("case-same", same, form=Form.RELATION),
        piece(other, opposite, form=Form.RELATION),
    )
    return Cut(Task("split-cases"), pieces, compound=True)


def _remove_bars(clause: Clause, rewrite: Rewrite) -> Cut:
    low = piece("opposite", spell(read_clause(rewrite.text).sides[0]))
    return Cut(Task("remove-bars"), (low, Task("write-between")), compound=True)


def _split_ranges(clause: Clause, rewrite: Rewrite) -> Cut:
    zeros = solved_set(" or ".join(f"{inside} = 0" for inside in rewrite.operands))
    first = piece("bars-zero", *map(str, zeros), form=Form.NUMBERS)
    return Cut(Task("split-ranges"), (first, Task("write-cases")), compound=True)


def _sign_chart(clause: Clause, rewrite: Rewrite) -> Cut:
    points, holding = critical_points(clause), solved_set(clause.text)
    if not points:
        return Cut(Task("sign-chart"), (truth("test-any", bool(holding)), Task("conclude")), True)
    tests = (
        truth("test-range", is_within([Interval(low, high)], holding), place)
        for place, (low, high) in enumerate(pairwise([None, *points, None]), 1)
    )
    first = piece("critical-points", *map(clause.number, points), form=Form.NUMBERS)
    return Cut(Task("sign-chart"), (first, *tests, Task("write-ranges")), compound=True)


def _settle(clause: Clause, rewrite: Rewrite) -> Cut:
    """Never true and always true get the same tasks, or the task would be the answer."""
    if clause.letters:
        return single("compare-signs")
    return conclusion(rewrite.kind == Kind.ALWAYS_TRUE)


def conclusion(holds: bool) -> Cut:
    return Cut(Task("conclude"), (truth("true-or-false", holds), Task("conclude")))


def check(candidates: Sequence[Answer], answers: Sequence[Answer]) -> Cut:
    kind = "try-candidate" if len(candidates) > 1 else "try-value"
    tries = (truth(kind, is_within([x], answers), n) for n, x in enumerate(candidates, 1))
    return Cut(Task("check"), (*tries, Task("keep-candidates")), compound=True)


CUTS: Final[Mapping[Kind, Callable[[Clause, Rewrite], Cut]]] = {
    Kind.SPLIT_CASES: _split,
    Kind.REMOVE_BARS: _remove_bars,
    Kind.SPLIT_RANGES: _split_ranges,
    Kind.SIGN_CHART: _sign_chart,
    Kind.NO_SOLUTION: _settle,
    Kind.ALWAYS_TRUE: _settle,
}
