"""The exact value of an expression, as it is written. This is what defines a solution."""

from typing import assert_never

from . import real
from .limits import Budget, MalformedError
from .real import Number
from .surd import rational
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
    match node:
        case int():
            return rational(node, 1)
        case str():
            if x is None:
                raise MalformedError("an answer holds no unknown")
            return x
        case Sum(terms):
            value = evaluate(terms[0], x, budget)
            for term in terms[1:]:
                value = real.add(value, evaluate(term, x, budget), budget)
            return value
        case Product(factors):
            value = evaluate(factors[0], x, budget)
            for factor in factors[1:]:
                value = real.multiply(value, evaluate(factor, x, budget), budget)
            return value
        case Negative(operand):
            return real.negate(evaluate(operand, x, budget), budget)
        case Brackets(inner):
            budget.spend(1, 0)
            return evaluate(inner, x, budget)
        case Quotient(dividend, divisor):
            return real.divide(evaluate(dividend, x, budget), evaluate(divisor, x, budget), budget)
        case Power(base, exponent):
            return real.power(evaluate(base, x, budget), exponent, budget)
        case Root(inner, index):
            return real.root(index, evaluate(inner, x, budget), budget)
        case Absolute(inner):
            budget.spend(1, 0)
            value = evaluate(inner, x, budget)
            return real.negate(value, budget) if real.sign(value, budget) < 0 else value
        case Decimal(whole, places):
            return rational(int(whole + places), 10 ** len(places))
        case _:
            assert_never(node)
