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
    # Known where the result is simply this function of these operands, all of them evaluated.
    function: Callable[..., Any] | None = None
    operands: tuple["Closure", ...] = ()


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
    closure = replace(operand, constant=None, slot=None, function=function, operands=(operand,))
    if slot is not None:
        return replace(closure, run=lambda values: function(values[slot]))
    return replace(closure, run=lambda values: function(run(values)))


def _binary(symbol: str, at: Position, left: Closure, right: Closure) -> Closure:
    can_fail = left.can_fail or right.can_fail

    def of(function: Callable[[Any, Any], Any], bits: int, whole: bool, fails: bool) -> Closure:
        run = _apply(function, left, right)
        return Closure(run, bits, whole, fails, function=function, operands=(left, right))

    if symbol in ("and", "or"):
        return _logical(symbol, left, right)
    if symbol in _COMPARISONS:
        return of(_COMPARISONS[symbol], 1, False, can_fail)
    if symbol == "^":
        count = right.constant
        if isinstance(count, int) and count > 0 and left.bits * count <= SAFE_BITS:
            return of(pow, left.bits * count, left.whole, can_fail)
        return of(partial(arithmetic.power, at=at), SAFE_BITS + 1, False, True)

    whole = left.whole and right.whole and symbol != "/"
    # A leading coefficient of 1 is common, and with these two most uses of it fold away.
    if left.constant == 1 and symbol == "*":
        return right
    if left.constant == 1 and symbol == "gcd" and whole and not can_fail:
        return left
    function = math.gcd if whole and symbol == "gcd" else _BINARY[symbol]
    bits = left.bits + right.bits + 1
    if bits <= SAFE_BITS:
        return of(function, bits, whole, can_fail or symbol == "/")
    return of(lambda a, b: within_limit(function(a, b), at), SAFE_BITS + 1, whole, True)


def _logical(symbol: str, left: Closure, right: Closure) -> Closure:
    if left.constant is not None:
        return right if left.constant == (symbol == "and") else left
    first, second = left.run, right.run
    run: Run
    if symbol == "and":
        function, run = operator.and_, lambda values: first(values) and second(values)
    else:
        function, run = operator.or_, lambda values: first(values) or second(values)
    if right.can_fail:
        return Closure(run, 1, can_fail=True)
    return Closure(run, 1, can_fail=left.can_fail, function=function, operands=(left, right))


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
