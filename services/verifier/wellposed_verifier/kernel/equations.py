"""Solves a polynomial or rational equation that has no root or bars, from its expansion."""

from dataclasses import dataclass, field

from .answers import Answer, Interval
from .limits import Budget
from .polynomial import Polynomial, primitive, spell
from .real import Number, compare, in_order
from .roots import discriminant, real_roots
from .surd import Surd


@dataclass(slots=True)
class Solution:
    """A statement's whole solution set, and the facts that make up its certificate."""

    answers: list[Answer]
    """In increasing order. Empty if there is no solution, and also if `dependent` is true."""
    identity: bool = False
    normal_form: str = ""
    discriminant: int | None = None
    excluded: list[Number] = field(default_factory=list)
    discarded: list[Number] = field(default_factory=list)
    """This and `excluded`, unlike `answers`, can hold a number that is not `is_written`."""
    determinant: Surd | None = None
    dependent: bool = False
    """Whether the statement is a system with infinitely many solutions."""


def solve_equation(
    p: Polynomial, divisors: list[Polynomial], letter: str, budget: Budget
) -> Solution:
    """Solve p = 0, where p is primitive, wherever none of the divisors is zero.

    >>> solution = solve_equation([-1, 0, 1], [[-1, 1]], "x", Budget())
    >>> print(solution.normal_form, *solution.answers, *solution.discarded, sep="; ")
    x^2 - 1 = 0; -1; 1
    """
    excluded: list[Number] = []
    for divisor in divisors:
        excluded = in_order(excluded + real_roots(primitive(divisor), budget), budget)

    answers: list[Answer] = []
    discarded: list[Number] = []
    if p:
        for root in real_roots(p, budget):
            if excluded and not all(compare(root, value, budget) for value in excluded):
                discarded.append(root)
            else:
                answers.append(root)
    else:
        for low, high in zip([None, *excluded], [*excluded, None], strict=True):
            answers.append(Interval(low, high))
    square = discriminant(p) if len(p) == 3 else None
    return Solution(answers, not p, f"{spell(p, letter)} = 0", square, excluded, discarded)


def is_robust(p: Polynomial) -> bool:
    """Say whether a quadratic keeps its number of real roots when a coefficient is off by 1.

    >>> is_robust([6, -5, 1]), is_robust([-6, -1, 1])
    (False, True)
    """
    c, b, a = p
    square = discriminant(p)
    # These are the six changes to the discriminant. A leading 1 is not lowered to zero.
    changes = (4 * a, -4 * a, 1 + 2 * b, 1 - 2 * b, -4 * c, 4 * c if a > 1 else 0)
    return square + min(changes) > 0 if square > 0 else square + max(changes) < 0
