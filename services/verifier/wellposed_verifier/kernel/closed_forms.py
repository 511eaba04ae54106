"""Writes, with roots, those real roots of a polynomial that school algebra can reach.

There are two methods: the substitution y = (x - s)^k, and splitting a quartic into quadratics
whose coefficients are surds. Each step keeps equality, so all that comes out is a root.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeAlias

from . import real
from .limits import MAX_INDEX, Budget
from .polynomial import Polynomial, bits, gcd, primitive, trimmed
from .real import ZERO, Number, Real
from .surd import Surd, rational, square_root

_Solver: TypeAlias = Callable[[Polynomial, Budget], list[Number]]


def closed_forms(p: Polynomial, solve: _Solver, budget: Budget) -> Iterator[Number]:
    """Yield some of p's real roots, perhaps more than once. `solve` is for lower degrees."""
    degree = len(p) - 1
    centre = rational(-p[-2], degree * p[-1])  # The mean of the roots, complex ones included.
    centred = _shifted(p, centre, budget)
    for shift, q in [(centre, centred)] + ([(ZERO, p)] if centre.a else []):
        for k in range(min(degree, MAX_INDEX), 1, -1):
            for y in solve(_factor_in_power(q, k, budget), budget):
                if real.is_written(y):
                    yield from _roots_about(shift, k, y, budget)
    if degree == 4 and centred[1]:
        yield from _quartic_roots(centred, centre, solve, budget)


def _shifted(p: Polynomial, shift: Surd, budget: Budget) -> Polynomial:
    """Return p(x + shift), made primitive."""
    budget.spend(len(p) ** 2, bits(p) + len(p) * (abs(shift.a) + shift.c).bit_length())
    q = [p[-1]]
    for step, coefficient in enumerate(reversed(p[:-1]), 1):
        q = [shift.a * a + shift.c * b for a, b in zip([*q, 0], [0, *q], strict=True)]
        q[0] += coefficient * shift.c**step
    return primitive(q)


def _factor_in_power(p: Polynomial, k: int, budget: Budget) -> Polynomial:
    """Return the largest q such that q(x^k) is a factor of p."""
    first, *others = [part for start in range(k) if (part := trimmed(p[start::k]))]
    for part in others:
        first = gcd(first, part, budget)
    return primitive(first)


def _quartic_roots(p: Polynomial, shift: Surd, solve: _Solver, budget: Budget) -> Iterator[Number]:
    """Ferrari's method, for ex^4 + cx^2 + bx + a where b is not zero.

    It is a product of x^2 + mx + ... and x^2 - mx + ..., where m^2 is a root of a cubic.
    """
    a, b, c, _, e = p
    for square in solve(primitive([-b * b, c * c - 4 * a * e, 2 * c * e, e * e]), budget):
        if isinstance(square, Surd) and not square.b and square.a > 0:
            size = square_root(square, budget)
            for m in (size, -size):
                middle = real.add(shift, m * rational(-1, 2), budget)
                y = square * rational(-1, 4) + rational(-c, 2 * e) + rational(b, 2 * e) / m
                yield from _roots_about(middle, 2, y, budget)


def _roots_about(shift: Number, k: int, y: Number, budget: Budget) -> Iterator[Number]:
    """Yield the real solutions of (x - shift)^k = y."""
    side = real.sign(y, budget)
    if side < 0 and k % 2 == 0:
        return
    terms = _root_terms(k, y if side >= 0 else real.negate(y, budget), budget)
    for direction in (side,) if k % 2 else (-1, 1):
        total = shift
        for term in terms:
            total = real.add(total, term if direction > 0 else _negated(term, budget), budget)
        yield total


def _root_terms(k: int, y: Number, budget: Budget) -> list[Number]:
    """Return terms whose sum is a root of y, such as sqrt(2) and sqrt(3) for 5 + 2*sqrt(6)."""
    if k == 2 and isinstance(y, Surd) and y.b:
        norm = y.a**2 - y.b**2 * y.d
        if norm > 0 and (n := math.isqrt(norm)) ** 2 == norm:
            small, large = (square_root(rational(y.a + m, 2 * y.c), budget) for m in (-n, n))
            return [small, large] if y.b > 0 else [large, -small]
    return [real.root(k, y, budget)]


def _negated(term: Number, budget: Budget) -> Number:
    """Negate a single root, which needs no brackets."""
    value = real.negate(term, budget)
    return replace(value, text=f"-{term}") if isinstance(value, Real) else value
