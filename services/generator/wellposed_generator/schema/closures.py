"""Compiles expressions to closures over a list of values, in which each variable has a slot.

Every value stays within the digit limit. Checking each result would double the cost of
arithmetic, so each closure carries a bound on the size of its result, and only one that could
pass the limit is checked.
"""

import math
import operator
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any

from wellposed_generator.schema import arithmetic
from wellposed_generator.schema.arithmetic import SAFE_BITS, bits_of, within_limit
from wellposed_generator.schema.errors import Position, SchemaError
from wellposed_generator.schema.expressions import (
    Expression,
    Name,
    Number,
    Value,
    names_in,
    simplest,
)

# A number or a truth value: the reader has already checked that each is where it belongs.
Run = Callable[[list[Value]], Any]


@dataclass(frozen=True, slots=True)
class Closure:
    run: Run
    # Neither the numerator nor the denominator of the result has more bits.
    bits: int
    # Whether the result is sure to be an int.
    whole: bool = False
    # Whether `run` can raise ZeroDivisionError or SchemaError.
    can_fail: bool = False
    # Known where the result is a constant, or a plain variable. Either saves a call.
    constant: Value | None = None
    slot: int | None = None


_UNARY: dict[str, Callable[[Any], Any]] = {
    "negate": operator.neg,
    "not": operator.not_,
    "abs": abs,
    "is_integer": arithmetic.is_integer,
    "is_square": arithmetic.is_square,
}
_BINARY: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": arithmetic.divide,
    "gcd": arithmetic.gcd,
    "min": min,
    "max": max,
}
_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


def constant(value: Value) -> Closure:
    return Closure(lambda _: value, bits_of(value), isinstance(value, int), constant=value)


def variable(slot: int, bits: int, whole: bool) -> Closure:
    return Closure(operator.itemgetter(slot), bits, whole, slot=slot)


def closure_of(expression: Expression, scope: Mapping[str, Closure]) -> Closure:
    """Compiles an expression, all of whose variables are in `scope`."""
    if isinstance(expression, Number):
        return constant(expression.value)
    if isinstance(expression, Name):
        return scope[expression.name]
    operands = [closure_of(operand, scope) for operand in expression.operands]
    if len(operands) == 1:
        closure = _unary(_UNARY[expression.operator], operands[0])
    else:
        closure = reduce(partial(_binary, expression.operator, expression.at), operands)
    if all(operand.constant is not None for operand in operands):
        # A fault is left for later: an `and` or a requirement may keep it from being reached.
        with suppress(ZeroDivisionError, SchemaError):
            return constant(closure.run([]))
    return closure


def fixed_value(expression: Expression) -> Value:
    """The value of an expression in a place that takes no variables."""
    for name in names_in(expression):
        raise SchemaError(
            *name.at,
            f"found the name '{name.name}'; expected a fixed number "
            "(to bound one variable by another, use 'require')",
        )
    try:
        value: Value = closure_of(expression, {}).run([])
    except ZeroDivisionError:
        raise SchemaError(*expression.at, "found a division by zero; expected a number") from None
    return simplest(value)


def _unary(function: Callable[[Any], Any], operand: Closure) -> Closure:
    run, slot = operand.run, operand.slot
    if slot is not None:
        return Closure(lambda values: function(values[slot]), operand.bits, operand.whole)
    return replace(operand, run=lambda values: function(run(values)), constant=None)


def _binary(symbol: str, at: Position, left: Closure, right: Closure) -> Closure:
    can_fail = left.can_fail or right.can_fail
    first, second = left.run, right.run
    if symbol == "and":
        if left.constant is not None:
            return right if left.constant else left
        return Closure(lambda values: first(values) and second(values), 1, can_fail=can_fail)
    if symbol == "or":
        return Closure(lambda values: first(values) or second(values), 1, can_fail=can_fail)
    if symbol in _COMPARISONS:
        return Closure(_apply(_COMPARISONS[symbol], left, right), 1, can_fail=can_fail)
    if symbol == "^":
        count = right.constant
        if isinstance(count, int) and count > 0 and left.bits * count <= SAFE_BITS:
            return Closure(_apply(pow, left, right), left.bits * count, left.whole, can_fail)
        run = _apply(partial(arithmetic.power, at=at), left, right)
        return Closure(run, SAFE_BITS + 1, can_fail=True)

    whole = left.whole and right.whole and symbol != "/"
    # A leading coefficient of 1 is common, and with these two most uses of it fold away.
    if left.constant == 1 and symbol == "*":
        return right
    if left.constant == 1 and symbol == "gcd" and whole and not can_fail:
        return left
    run = _apply(math.gcd if whole and symbol == "gcd" else _BINARY[symbol], left, right)
    bits = left.bits + right.bits + 1
    if bits <= SAFE_BITS:
        return Closure(run, bits, whole, can_fail or symbol == "/")
    return Closure(lambda values: within_limit(run(values), at), SAFE_BITS + 1, whole, True)


def _apply(function: Callable[[Any, Any], Any], left: Closure, right: Closure) -> Run:
    first, second = left.run, right.run
    i, j, before, after = left.slot, right.slot, left.constant, right.constant
    if i is not None and j is not None:
        return lambda values: function(values[i], values[j])
    if i is not None and after is not None:
        return lambda values: function(values[i], after)
    if before is not None and j is not None:
        return lambda values: function(before, values[j])
    if i is not None:
        return lambda values: function(values[i], second(values))
    if after is not None:
        return lambda values: function(first(values), after)
    return lambda values: function(first(values), second(values))
