"""Rational functions in several letters, whose coefficients are the kernel's exact numbers."""

import math
from collections.abc import Iterable
from functools import reduce
from typing import Final, NamedTuple, TypeAlias

from wellposed_verifier.kernel import multivariate, real
from wellposed_verifier.kernel.evaluation import evaluate
from wellposed_verifier.kernel.limits import Budget, UndecidableError, UndefinedError
from wellposed_verifier.kernel.multivariate import Terms
from wellposed_verifier.kernel.real import Number
from wellposed_verifier.kernel.surd import Surd, rational
from wellposed_verifier.kernel.tree import (
    Brackets,
    Negative,
    Node,
    Power,
    Product,
    Quotient,
    Sum,
    holds_letter,
)

# Higher than the kernel's, since exercises on the laws of exponents need it. Twice this still
# fits a monomial's field, so that two ratios can be cross-multiplied.
MAX_DEGREE: Final = 250

Polynomial: TypeAlias = dict[int, Number]
"""Monomials are packed as in `multivariate`. No coefficient is zero."""

_UNIT: Final = rational(1, 1)
ONE: Final[Polynomial] = {0: _UNIT}


class NotRationalError(Exception):
    """A letter stands under a root, or between bars."""


class Ratio(NamedTuple):
    """Nothing is cancelled."""

    top: Polynomial
    bottom: Polynomial = ONE
    degree: int = 0
    """A bound on both degrees, which keeps the packed exponents from spilling over."""


class Ring:
    """Arithmetic in some letters, within one budget."""

    def __init__(self, letters: Iterable[str]) -> None:
        self.places = {letter: place for place, letter in enumerate(sorted(letters))}
        self.budget = Budget()
        self.divisors: list[Polynomial] = []
        """What must not be zero, in all that was expanded so far."""

    def expand(self, node: Node) -> Ratio:
        """Raises `UndefinedError` for an expression that has no value anywhere."""
        # A chain of tests is several times as fast as `match`, on the path of every expression.
        if isinstance(node, int):
            return Ratio({0: Surd(node, 0, 1, 1)} if node else {})
        if isinstance(node, str):
            return self._power_of(node, 1)
        if isinstance(node, Sum):
            return reduce(self.plus, map(self.expand, node.terms))
        if isinstance(node, Product):
            return reduce(self.times, map(self.expand, node.factors))
        if isinstance(node, Brackets):
            return self.expand(node.inner)
        if isinstance(node, Negative):
            top, bottom, degree = self.expand(node.operand)
            return Ratio(self.negated(top), bottom, degree)
        if isinstance(node, Quotient):
            top, bottom, degree = self.expand(node.divisor)
            if not top:
                raise UndefinedError("it divides by zero")
            if any(top):
                self.divisors.append(top)
            return self.times(self.expand(node.dividend), Ratio(bottom, top, degree))
        if isinstance(node, Power) and isinstance(node.base, str):
            return self._power_of(node.base, _checked(node.exponent))
        if isinstance(node, Power) and holds_letter(node.base):
            # Any higher power is refused on the way.
            return reduce(self.times, [self.expand(node.base)] * min(node.exponent, MAX_DEGREE + 1))
        if holds_letter(node):
            return self.irrational(node)
        value = evaluate(node, None, self.budget)
        return Ratio({0: value} if real.sign(value, self.budget) else {})

    def _power_of(self, letter: str, exponent: int) -> Ratio:
        (monomial,) = multivariate.variable(self.places[letter])
        return Ratio({monomial * exponent: _UNIT}, ONE, exponent)

    def irrational(self, node: Node) -> Ratio:
        """What a root or a pair of bars expands to, if it holds a letter."""
        raise NotRationalError

    def same(self, f: Ratio, g: Ratio) -> bool:
        return self.equal(self.multiply(f.top, g.bottom), self.multiply(g.top, f.bottom))

    def plus(self, f: Ratio, g: Ratio) -> Ratio:
        if f.bottom is ONE and g.bottom is ONE:
            return Ratio(self.add(f.top, g.top), ONE, max(f.degree, g.degree))
        whole = not any(f.bottom) and not any(g.bottom)
        degree = max(f.degree, g.degree) if whole else _checked(f.degree + g.degree)
        top = self.add(self.multiply(f.top, g.bottom), self.multiply(g.top, f.bottom))
        return Ratio(top, self.multiply(f.bottom, g.bottom), degree)

    def times(self, f: Ratio, g: Ratio) -> Ratio:
        degree = _checked(f.degree + g.degree)
        return Ratio(self.multiply(f.top, g.top), self.multiply(f.bottom, g.bottom), degree)

    def negated(self, p: Polynomial) -> Polynomial:
        return {monomial: real.negate(value, self.budget) for monomial, value in p.items()}

    def add(self, p: Polynomial, q: Polynomial) -> Polynomial:
        return self._gathered(dict(p), q.items())

    def multiply(self, p: Polynomial, q: Polynomial) -> Polynomial:
        if p is ONE or q is ONE:
            return q if p is ONE else p
        self.budget.spend(len(p) * len(q), 0)
        products = [(m + n, self._product(a, b)) for m, a in p.items() for n, b in q.items()]
        return self._gathered({}, products)

    def _product(self, a: Number, b: Number) -> Number:
        if b is _UNIT or a is _UNIT:
            return a if b is _UNIT else b
        return real.multiply(a, b, self.budget)

    def _gathered(self, total: Polynomial, terms: Iterable[tuple[int, Number]]) -> Polynomial:
        for monomial, value in terms:
            if monomial in total:
                value = real.add(total.pop(monomial), value, self.budget)
                if not real.sign(value, self.budget):
                    continue
            total[monomial] = value
        return total

    def equal(self, p: Polynomial, q: Polynomial) -> bool:
        if p.keys() != q.keys():
            return False
        return not any(v != q[m] and real.compare(v, q[m], self.budget) for m, v in p.items())

    def scale(self, p: Polynomial, q: Polynomial) -> int:
        """The sign of the number c such that p = cq, or 0 if there is none."""
        if not p or p.keys() != q.keys():
            return int(not p and not q)
        a, b = p[max(p)], q[max(p)]
        if not self.equal(self.multiply(p, {0: b}), self.multiply(q, {0: a})):
            return 0
        return real.sign(a, self.budget) * real.sign(b, self.budget)


def cleared(p: Polynomial) -> tuple[Terms, int] | None:
    """p as whole coefficients over one denominator, or None if a coefficient is irrational."""
    values = {m: value for m, value in p.items() if isinstance(value, Surd) and not value.b}
    if len(values) < len(p):
        return None
    denominator = math.lcm(*(value.c for value in values.values()))
    return {m: value.a * denominator // value.c for m, value in values.items()}, denominator


def _checked(degree: int) -> int:
    if degree > MAX_DEGREE:
        raise UndecidableError(f"a polynomial is past the limit of degree {MAX_DEGREE}")
    return degree
