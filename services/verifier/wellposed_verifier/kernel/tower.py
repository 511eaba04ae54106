"""Expands an expression that has several letters, roots or bars into one fraction.

It is expansion.py again, with one more variable for each distinct root, and it too cancels
nothing. A root's inside holds only earlier variables, so the roots form a tower that can be taken
down from the top. Bars become brackets, with the sign that the caller chooses.
"""

from collections.abc import Container
from dataclasses import dataclass
from typing import TypeAlias, assert_never

from . import real
from .evaluation import evaluate
from .limits import Budget, UndefinedError, check_degree, check_digits
from .multivariate import (
    ONE,
    Terms,
    add,
    coefficients,
    constant,
    degree,
    divide,
    gcd,
    multiply,
    power,
    variable,
)
from .real import Number
from .surd import Surd, rational, surd
from .tree import (
    Absolute,
    Brackets,
    Decimal,
    Negative,
    Node,
    Power,
    Product,
    Quotient,
    Root,
    Sum,
    parts,
)

Fraction: TypeAlias = tuple[Terms, Terms]


@dataclass(slots=True)
class Radical:
    """A variable that stands for a root. It has a `value` if it is constant."""

    number: int
    index: int
    inside: Fraction
    value: Number | None


class Tower:
    """The variables of some expressions: first their letters, then the roots as they are met."""

    def __init__(self, letters: list[str], budget: Budget, negated: Container[int] = ()) -> None:
        self.letters = letters
        self.budget = budget
        self.radicals: list[Radical] = []
        self.bars: list[Fraction] = []
        """The distinct insides that hold a letter. `negated` has the places of those below zero."""
        self.negated = negated
        self.guards: list[Terms] = []
        """Numerators whose signs decide where the expressions are defined, and what bars mean."""

    def difference(self, left: Node, right: Node) -> Fraction:
        """Expand left minus right. Raises `UndefinedError` if that is plainly defined nowhere."""
        return self.expand(Sum([left, Negative(right)]))

    def expand(self, node: Node) -> Fraction:
        """Expand an expression, or raise likewise."""
        budget = self.budget
        budget.spend(3, 0)
        if isinstance(node, int):
            return constant(node), ONE
        if isinstance(node, str):
            return variable(self.letters.index(node)), ONE
        if isinstance(node, Sum):
            total: Fraction = {}, ONE
            for term in node.terms:
                total = self._add(total, self.expand(term))
            return total
        if isinstance(node, Negative):
            top, bottom = self.expand(node.operand)
            return add({}, top, -1), bottom
        if isinstance(node, Product):
            product = self.expand(node.factors[0])
            for factor in node.factors[1:]:
                product = self._multiply(product, self.expand(factor))
            return product
        if isinstance(node, Root):
            return self._root(node)
        if isinstance(node, Absolute):
            return self._bars(node.inner)
        if isinstance(node, Brackets):
            return self.expand(node.inner)
        if isinstance(node, Quotient):
            above = self.expand(node.dividend)
            top, bottom = self.expand(node.divisor)
            if not top:
                raise UndefinedError("it divides by zero")
            self.guards.append(top)
            return self._multiply(above, (bottom, top))
        if isinstance(node, Power):
            top, bottom = self.expand(node.base)
            check_degree(max(degree(top, 0), degree(bottom, 0)) * node.exponent)
            return power(top, node.exponent, budget), power(bottom, node.exponent, budget)
        if isinstance(node, Decimal):
            return constant(int(node.whole + node.places)), constant(10 ** len(node.places))
        assert_never(node)

    def value(self, f: Terms, x: Number = real.ZERO) -> Number:
        """Evaluate a polynomial in the constant roots and the first letter, which is x."""
        known = [(r.number, r.value) for r in self.radicals if r.value is not None]
        return self._horner(f, [(0, x), *known])

    def _horner(self, f: Terms, values: list[tuple[int, Number]]) -> Number:
        if not any(f):
            return rational(f.get(0, 0), 1)
        (number, x), *others = values
        total: Number = real.ZERO
        for coefficient in reversed(coefficients(f, number)):
            total = real.multiply(x, total, self.budget)
            total = real.add(total, self._horner(coefficient, others), self.budget)
        return total

    def _add(self, first: Fraction, second: Fraction) -> Fraction:
        (top, bottom), (numerator, denominator), budget = first, second, self.budget
        if denominator != bottom:
            shared = gcd(bottom, denominator, budget)
            missing = divide(denominator, shared, budget)
            numerator = self._product(numerator, divide(bottom, shared, budget))
            top, bottom = self._multiply(first, (missing, missing))
        total = add(top, numerator)
        budget.spend(len(total) // 4, 0)
        check_digits(list(total.values()))
        return total, bottom

    def _multiply(self, first: Fraction, second: Fraction) -> Fraction:
        return self._product(first[0], second[0]), self._product(first[1], second[1])

    def _product(self, f: Terms, g: Terms) -> Terms:
        if g == ONE:
            return f
        product = multiply(f, g, self.budget)
        check_degree(degree(product, 0))
        return product

    def _varies(self, node: Node) -> bool:
        for part in parts(node):
            self.budget.spend(1, 0)
            if isinstance(part, str):
                return True
        return False

    def _root(self, node: Root) -> Fraction:
        value = None if self._varies(node) else evaluate(node, None, self.budget)
        if isinstance(value, Surd):
            # Thus sqrt(8) and sqrt(1/2) share one variable, which keeps degrees low.
            top = constant(value.a)
            if value.b:
                square_root = self._variable(2, (constant(value.d), ONE), surd(0, 1, value.d, 1))
                top = add(top, square_root, value.b)
            return top, constant(value.c)
        inside = self.expand(node.inner)
        if node.index % 2 == 0:
            self.guards.append(inside[0])
        return self._variable(node.index, inside, value), ONE

    def _variable(self, index: int, inside: Fraction, value: Number | None) -> Terms:
        for radical in self.radicals:
            # A letter can cancel from an inside, but that root is still no constant to us.
            same_kind = (radical.value is None) == (value is None)
            if same_kind and (radical.index, radical.inside) == (index, inside):
                return variable(radical.number)
        number = max(len(self.letters), 1) + len(self.radicals)
        self.radicals.append(Radical(number, index, inside, value))
        return variable(number)

    def _bars(self, inner: Node) -> Fraction:
        top, bottom = inside = self.expand(inner)
        if self._varies(inner):
            if inside not in self.bars:
                self.bars.append(inside)
                self.guards.append(top)
            negative = self.bars.index(inside) in self.negated
        else:
            negative = real.sign(evaluate(inner, None, self.budget), self.budget) < 0
        return (add({}, top, -1), bottom) if negative else inside
