"""Solves any statement in one unknown by testing points on the number line.

The critical points include every value at which a link, or the statement's being defined, can
change. So each gap between them is all solutions or has none, and one point speaks for it. The
algebra only proposes points, and one too many does no harm: a solution is whatever makes the
statement true when it is evaluated as it is written.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from .answers import Answer, Interval
from .conjugates import critical_polynomials
from .equations import Solution
from .evaluation import evaluate
from .limits import Budget, UndefinedError
from .real import Number, between, compare, in_order, sign
from .roots import real_roots
from .tower import Tower
from .tree import Node, Relation, Statement, divisors, holds_letter

_ORDERS: Final = {"=": (0,), "<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}


def solve_by_testing(statement: Statement, budget: Budget) -> Solution:
    """Find the solutions and the excluded values.

    >>> from .parser import parse_statement
    >>> print(*solve_by_testing(parse_statement("x^2/(|x| - 1) >= 0"), Budget()).answers)
    (-inf, -1) 0 (1, inf)
    """
    polynomials = dict.fromkeys(_polynomials(statement, budget))
    points = in_order([x for p in polynomials for x in real_roots(list(p), budget)], budget)
    # Even places are gaps, and odd places are points.
    samples: list[Number] = []
    for low, high in pairwise([None, *points, None]):
        samples += [between(low, high, budget)] + ([] if high is None else [high])
    truths = [holds(statement, x, budget) for x in samples]

    below = [divisor for divisor in divisors(statement) if holds_letter(divisor)]
    zeros = [any(_is_zero(divisor, x, budget) for divisor in below) for x in samples]
    excluded = [] if any(zeros[::2]) else [x for i, x in enumerate(samples) if zeros[i]]
    identity = any(truths[::2]) and False not in truths
    return Solution(_runs(truths, points), identity, excluded=excluded)


def holds(statement: Statement, x: Number, budget: Budget) -> bool | None:
    """Say whether x is a solution, or give None if the statement is not defined there."""
    if not statement.joiner:
        return _relation_holds(statement.relations[0], x, budget)
    truths = [_relation_holds(relation, x, budget) for relation in statement.relations]
    if statement.joiner == "or":
        return None if set(truths) == {None} else any(truths)
    return None if None in truths else all(truths)


def _relation_holds(relation: Relation, x: Number, budget: Budget) -> bool | None:
    try:
        sides = [evaluate(side, x, budget) for side in relation.sides]
    except UndefinedError:
        return None
    for place, symbol in enumerate(relation.signs):
        if compare(sides[place], sides[place + 1], budget) not in _ORDERS[symbol]:
            return False
    return True


def _is_zero(node: Node, x: Number, budget: Budget) -> bool:
    try:
        return not sign(evaluate(node, x, budget), budget)
    except UndefinedError:
        return False


def _polynomials(statement: Statement, budget: Budget) -> Iterator[tuple[int, ...]]:
    """Yield polynomials that have every critical point among their roots."""
    for relation in statement.relations:
        for left, right in pairwise(relation.sides):
            # Each way to choose the signs inside bars is reached once, by negating later ones.
            choices: list[list[int]] = [[]]
            while choices:
                negated = choices.pop()
                tower = Tower(statement.letters, budget, negated)
                try:
                    difference = [tower.difference(left, right)[0]]
                except UndefinedError:
                    difference = []
                for f in tower.guards + difference:
                    budget.spend(5, 0)
                    yield from map(tuple, critical_polynomials(f, tower.radicals, budget))
                later = range(max(negated, default=-1) + 1, len(tower.bars))
                choices += [[*negated, place] for place in later]


def _runs(truths: list[bool | None], points: list[Number]) -> list[Answer]:
    """Join neighbouring gaps and points that are solutions."""
    ends = [None, *points, None]
    answers: list[Answer] = []
    first = 0
    for last, truth in enumerate(truths):
        if not truth:
            first = last + 1
        elif last + 1 == len(truths) or not truths[last + 1]:
            if first == last and last % 2:
                answers.append(points[last // 2])
            else:
                low, high = ends[(first + 1) // 2], ends[last // 2 + 1]
                answers.append(Interval(low, high, first % 2 == 1, last % 2 == 1))
    return answers
