"""The exact value of an expression, as it is written. This is what defines a solution."""

from typing import assert_never

from . import real
from .limits import Budget, MalformedError
from .real import Number
from .surd import Surd, rational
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
)


def evaluate(node: Node, x: Number | None, budget: Budget) -> Number:
    """Put x for every letter. Raises `UndefinedError` where the expression has no value.

    >>> print(evaluate(Quotient(1, Root("x")), rational(8, 1), Budget()))
    sqrt(2)/4
    """
    if isinstance(node, int):
        return Surd(node, 0, 1, 1)
    if isinstance(node, str):
        if x is None:
            raise MalformedError("an answer holds no unknown")
        return x
    if isinstance(node, Sum):
        value = evaluate(node.terms[0], x, budget)
        for term in node.terms[1:]:
            value = real.add(value, evaluate(term, x, budget), budget)
        return value
    if isinstance(node, Product):
        value = evaluate(node.factors[0], x, budget)
        for factor in node.factors[1:]:
            value = real.multiply(value, evaluate(factor, x, budget), budget)
        return value
    if isinstance(node, Negative):
        return real.negate(evaluate(node.operand, x, budget), budget)
    if isinstance(node, Brackets):
        budget.spend(1, 0)
        return evaluate(node.inner, x, budget)
    if isinstance(node, Quotient):
        dividend = evaluate(node.dividend, x, budget)
        return real.divide(dividend, evaluate(node.divisor, x, budget), budget)
    if isinstance(node, Power):
        return real.power(evaluate(node.base, x, budget), node.exponent, budget)
    if isinstance(node, Root):
        return real.root(node.index, evaluate(node.inner, x, budget), budget)
    if isinstance(node, Absolute):
        budget.spend(1, 0)
        value = evaluate(node.inner, x, budget)
        return real.negate(value, budget) if real.sign(value, budget) < 0 else value
    if isinstance(node, Decimal):
        return rational(int(node.whole + node.places), 10 ** len(node.places))
    assert_never(node)
