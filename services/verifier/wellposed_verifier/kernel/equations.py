"""Solves a polynomial or rational equation in one unknown, from its expansion."""

from dataclasses import dataclass

from .answers import Answer, Interval
from .limits import Budget
from .polynomial import Polynomial, primitive, spell
from .roots import discriminant, real_roots
from .surd import Surd


@dataclass(slots=True)
class Solution:
    """A statement's whole solution set, and the facts that make up its certificate."""

    answers: list[Answer]
    identity: bool
    normal_form: str
    discriminant: int | None
    excluded: list[Surd]
    discarded: list[Surd]


def solve_equation(
    p: Polynomial, divisors: list[Polynomial], letter: str, budget: Budget
) -> Solution:
    """Solve p = 0, where p is primitive, wherever none of the divisors is zero.

    >>> solution = solve_equation([-1, 0, 1], [[-1, 1]], "x", Budget())
    >>> print(solution.normal_form, *solution.answers, *solution.discarded, sep="; ")
    x^2 - 1 = 0; -1; 1
    """
    excluded: list[Surd] = []
    for divisor in divisors:
        excluded = sorted({*excluded, *real_roots(primitive(divisor), budget)})

    answers: list[Answer] = []
    discarded: list[Surd] = []
    if p:
        for root in real_roots(p, budget):
            if root in excluded:
                discarded.append(root)
            else:
                answers.append(root)
    else:
        for low, high in zip([None, *excluded], [*excluded, None], strict=True):
            answers.append(Interval(low, high))
    square = discriminant(*p) if len(p) == 3 else None
    return Solution(answers, not p, f"{spell(p, letter)} = 0", square, excluded, discarded)


def is_robust(p: Polynomial) -> bool:
    """Say whether a quadratic keeps its number of real roots when a coefficient is off by 1.

    >>> is_robust([6, -5, 1]), is_robust([-6, -1, 1])
    (False, True)
    """
    c, b, a = p
    square = discriminant(c, b, a)
    # These are the six changes to the discriminant. A leading 1 is not lowered to zero.
    changes = (4 * a, -4 * a, 1 + 2 * b, 1 - 2 * b, -4 * c, 4 * c if a > 1 else 0)
    return square + min(changes) > 0 or square + max(changes) < 0
