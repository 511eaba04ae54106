"""Rational functions in several letters, whose coefficients are the kernel's exact numbers."""

import math
from collections.abc import Iterable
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
        match node:
            case int():
                return Ratio({0: rational(node, 1)} if node else {})
            case str():
                return Ratio(dict.fromkeys(multivariate.variable(self.places[node]), _UNIT), ONE, 1)
            case Sum(terms):
                total = self.expand(terms[0])
                for term in terms[1:]:
                    total = self.plus(total, self.expand(term))
                return total
            case Product(factors):
                total = self.expand(factors[0])
                for factor in factors[1:]:
                    total = self.times(total, self.expand(factor))
                return total
            case Negative(operand):
                top, bottom, degree = self.expand(operand)
                return Ratio(self.negated(top), bottom, degree)
            case Brackets(inner):
                return self.expand(inner)
            case Quotient(dividend, divisor):
                top, bottom, degree = self.expand(divisor)
                if not top:
                    raise UndefinedError("it divides by zero")
                if any(top):
                    self.divisors.append(top)
                return self.times(self.expand(dividend), Ratio(bottom, top, degree))
            case Power(base, exponent) if holds_letter(base):
                total = factor_ = self.expand(base)
                for _ in range(exponent - 1):
                    total = self.times(total, factor_)
                return total
        if holds_letter(node):
            return self.irrational(node)
        value = evaluate(node, None, self.budget)
        return Ratio({0: value} if real.sign(value, self.budget) else {})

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
        products = (
            (m + n, a if b is _UNIT else real.multiply(a, b, self.budget))
            for m, a in p.items()
            for n, b in q.items()
        )
        return self._gathered({}, products)

    def _gathered(self, total: Polynomial, terms: Iterable[tuple[int, Number]]) -> Polynomial:
        for monomial, value in terms:
            if monomial in total:
                value = real.add(total.pop(monomial), value, self.budget)
                if not real.sign(value, self.budget):
                    continue
            total[monomial] = value
        return total

    def equal(self, p: Polynomial, q: Polynomial) -> bool:
        return p.keys() == q.keys() and not any(
            value != q[m] and real.compare(value, q[m], self.budget) for m, value in p.items()
        )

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
