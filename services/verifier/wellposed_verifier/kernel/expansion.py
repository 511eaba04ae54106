"""Puts an equation in one unknown over a common denominator, cancelling nothing.

Cancelling is how a solver loses a statement's domain: (x - 1)^2/(x - 1) = 0 has no solution,
while x - 1 = 0 has one. So a factor that a numerator shares with its denominator stays, and every
divisor is recorded as it is met, however deeply it is nested.
"""

from typing import TypeAlias, assert_never

from .limits import MAX_DEGREE, Budget, MalformedError, UndecidableError, check_digits
from .polynomial import Polynomial, add, divide, gcd, multiply, negate, power, trimmed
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
    split_coefficient,
)

_Fraction: TypeAlias = tuple[Polynomial, Polynomial]


def expand_difference(
    left: Node, right: Node, budget: Budget
) -> tuple[Polynomial, list[Polynomial]]:
    """Return the numerator of left minus right, and the divisors that must not be zero.

    Every letter is taken for the same unknown.

    >>> expand_difference(Quotient("x", "x"), 2, Budget())
    ([0, -1], [[0, 1]])
    """
    terms = left.terms if isinstance(left, Sum) else [left]
    divisors: list[Polynomial] = []
    return _sum([*terms, Negative(right)], divisors, budget)[0], divisors


def _sum(terms: list[Node], divisors: list[Polynomial], budget: Budget) -> _Fraction:
    # Most terms are like -5x^2. Adding those in place makes the usual statement several times
    # cheaper than building a fraction for each.
    coefficients: list[int] = []
    others: list[Node] = []
    for term in terms:
        coefficient, node = split_coefficient(term)
        degree = 0
        if isinstance(node, int):
            coefficient *= node
        elif isinstance(node, str):
            degree = 1
        elif isinstance(node, Power) and isinstance(node.base, str) and node.exponent <= MAX_DEGREE:
            degree = node.exponent
        else:
            others.append(term)
            continue
        if degree >= len(coefficients):
            coefficients += [0] * (degree + 1 - len(coefficients))
        coefficients[degree] += coefficient

    top, bottom = check_digits(trimmed(coefficients)), [1]
    for term in others:
        numerator, denominator = _expand(term, divisors, budget)
        if bottom == [1]:
            top, bottom = multiply(top, denominator), denominator
        elif denominator != bottom:
            shared = gcd(bottom, denominator, budget)
            missing = divide(denominator, shared)
            numerator = multiply(numerator, divide(bottom, shared))
            top, bottom = multiply(top, missing), multiply(bottom, missing)
        top = add(top, numerator)
    return top, bottom


def _expand(node: Node, divisors: list[Polynomial], budget: Budget) -> _Fraction:
    if isinstance(node, int):
        return [node] if node else [], [1]
    if isinstance(node, str):
        return [0, 1], [1]
    if isinstance(node, Brackets):
        return _expand(node.inner, divisors, budget)
    if isinstance(node, Sum):
        return _sum(node.terms, divisors, budget)
    if isinstance(node, Negative):
        top, bottom = _expand(node.operand, divisors, budget)
        return negate(top), bottom
    if isinstance(node, Product):
        top, bottom = [1], [1]
        for factor in node.factors:
            numerator, denominator = _expand(factor, divisors, budget)
            top, bottom = multiply(top, numerator), multiply(bottom, denominator)
        return top, bottom
    if isinstance(node, Quotient):
        top, bottom = _expand(node.dividend, divisors, budget)
        numerator, denominator = _expand(node.divisor, divisors, budget)
        if not numerator:
            raise MalformedError("the statement divides by zero")
        if len(numerator) > 1 and numerator not in divisors:
            divisors.append(numerator)
        return multiply(top, denominator), multiply(bottom, numerator)
    if isinstance(node, Power):
        top, bottom = _expand(node.base, divisors, budget)
        return power(top, node.exponent), power(bottom, node.exponent)
    if isinstance(node, Decimal):
        return trimmed([int(node.whole + node.places)]), [10 ** len(node.places)]
    if isinstance(node, (Root, Absolute)):
        raise UndecidableError("a root or bars need the expansion in tower.py")
    assert_never(node)
