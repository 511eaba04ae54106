"""Exact arithmetic on polynomials in several letters, and on their quotients.

A root or a pair of bars counts as one more letter. So expressions that are equal here are equal,
but those that differ here are known to differ only if both are `plain`.
"""

from collections import Counter
from fractions import Fraction
from typing import Final, TypeAlias, assert_never

from wellposed_verifier.kernel.limits import (
    Budget,
    UndecidableError,
    UndefinedError,
    check_digits,
)
from wellposed_verifier.kernel.tree import (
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

Monomial: TypeAlias = tuple[tuple[str, int], ...]
"""Letters in order, each with its exponent."""
Polynomial: TypeAlias = dict[Monomial, Fraction]
"""No coefficient is zero."""
Ratio: TypeAlias = tuple[Polynomial, Polynomial]
"""A denominator that is a number is 1."""

ONE: Final[Polynomial] = {(): Fraction(1)}


def plain(*nodes: Node) -> bool:
    return not any(isinstance(part, (Root, Absolute)) for part in parts(*nodes))


def equal(first: Node, second: Node) -> bool:
    """Say whether two expressions multiply out alike.

    >>> equal(Quotient(Product(["a", "b"], False), "b"), "a")
    True
    """
    return not expand(Sum([first, Negative(second)]), Budget())[0]


def polynomial(node: Node) -> Polynomial | None:
    """Multiply out, or give None if a letter is in a divisor."""
    top, bottom = expand(node, Budget())
    return top if bottom == ONE else None


def expand(node: Node, budget: Budget) -> Ratio:
    """Raises `UndefinedError` if it divides by zero, and `UndecidableError` past a limit."""
    match node:
        case int():
            return _constant(Fraction(node)), ONE
        case Decimal(whole, places):
            return _constant(Fraction(int(whole + places), 10 ** len(places))), ONE
        case str():
            return {((node, 1),): Fraction(1)}, ONE
        case Brackets(inner):
            return expand(inner, budget)
        case Negative(operand):
            top, bottom = expand(operand, budget)
            return {monomial: -value for monomial, value in top.items()}, bottom
        case Sum(terms):
            total = expand(terms[0], budget)
            for term in terms[1:]:
                total = _sum(total, expand(term, budget), budget)
            return total
        case Product(factors):
            product = (ONE, ONE)
            for factor in factors:
                product = _product(product, expand(factor, budget), budget)
            return product
        case Quotient(dividend, divisor):
            top, bottom = expand(divisor, budget)
            if not top:
                raise UndefinedError("it divides by zero")
            return _product(expand(dividend, budget), (bottom, top), budget)
        case Power(base, exponent):
            return _power(expand(base, budget), exponent, budget)
        case Root(inner) | Absolute(inner):
            index = node.index if isinstance(node, Root) else 0
            inside = [sorted(part.items()) for part in expand(inner, budget)]
            return expand(f"{index}{inside}".replace("\\", "").replace("'", ""), budget)
        case _:
            assert_never(node)


def _constant(value: Fraction) -> Polynomial:
    return {(): value} if value else {}


def _sum(first: Ratio, second: Ratio, budget: Budget) -> Ratio:
    (top, bottom), (other, below) = first, second
    if bottom != below:
        top, other = _times(top, below, budget), _times(other, bottom, budget)
        bottom = _times(bottom, below, budget)
    budget.spend(len(top) // 4 + len(other), 0)
    total = dict(top)
    for monomial, value in other.items():
        total[monomial] = total.get(monomial, 0) + value
    return _checked(total), bottom


def _product(first: Ratio, second: Ratio, budget: Budget) -> Ratio:
    top, bottom = _times(first[0], second[0], budget), _times(first[1], second[1], budget)
    if bottom != ONE and list(bottom) == [()]:
        return _times(top, {(): 1 / bottom[()]}, budget), ONE
    return top, bottom


def _power(base: Ratio, exponent: int, budget: Budget) -> Ratio:
    if exponent.bit_length() > 16:
        raise UndecidableError("an exponent is past the limit of 65,535")
    value = base
    for bit in f"{exponent:b}"[1:]:
        value = _product(value, value, budget)
        if bit == "1":
            value = _product(value, base, budget)
    return value


def _times(f: Polynomial, g: Polynomial, budget: Budget) -> Polynomial:
    if f is ONE or g is ONE:
        return g if f is ONE else f
    bits = (abs(v.numerator).bit_length() + v.denominator.bit_length() for v in (f | g).values())
    budget.spend(10 * len(f) * len(g), max(bits, default=0))
    product: Polynomial = {}
    for m, a in f.items():
        for n, b in g.items():
            monomial = tuple(sorted((Counter(dict(m)) + Counter(dict(n))).items()))
            product[monomial] = product.get(monomial, 0) + a * b
    return _checked(product)


def _checked(f: Polynomial) -> Polynomial:
    check_digits([whole for value in f.values() for whole in value.as_integer_ratio()])
    return {monomial: value for monomial, value in f.items() if value}
