"""Exact arithmetic on any real number that roots and the four operations can make.

A result stays a `Surd` where it can. Otherwise it is a `Real`, which can be enclosed between two
fractions as closely as is asked. That finds the sign of anything but zero. Zero is found too,
because a number built in this way cannot be very small without being zero:

Each is U/L for algebraic integers whose conjugates are at most 2^top and 2^bottom in size, in a
field whose degree is at most D, the product of the indexes of its distinct roots. If U is not
zero, the product of its conjugates is at least 1 in size. So the number is at least
2^-(top*(D - 1) + bottom) in size.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cmp_to_key
from typing import Final, TypeAlias

from .limits import MAX_DIGITS, Budget, UndecidableError, UndefinedError, check_digits
from .surd import Surd, rational, square_root

Bounds: TypeAlias = tuple[int, int]
"""Whole numbers on either side of a value times 2^precision."""

ZERO: Final = rational(0, 1)
ONE: Final = rational(1, 1)
_MINUS_ONE: Final = rational(-1, 1)
_MAX_OPERATIONS_DEEP: Final = 150  # Enclosing a number recurses this far.
_EASY_TO_FACTOR: Final = 10**8


@dataclass(slots=True, eq=False)
class Real:
    """A number that is not known to be a `Surd`. Only `compare` tells whether two are equal."""

    text: str
    """Equal texts mean equal values. It is in the grammar of answers if `written` is true."""
    bounds: Callable[[int, Budget], Bounds | None]
    """Encloses the number at a precision, or gives None if that is too low."""
    top: int
    bottom: int
    roots: dict[str, int]
    """The degree of each distinct root in it, by its text."""
    depth: int = 0
    written: bool = True
    known: tuple[int, Bounds | None] = (-1, None)

    def __str__(self) -> str:
        return self.text


Number: TypeAlias = Surd | Real


def is_written(x: Number) -> bool:
    """Say whether `str` spells the number in the grammar of answers."""
    return isinstance(x, Surd) or x.written


def add(x: Number, y: Number, budget: Budget) -> Number:
    """Return x + y."""
    if isinstance(x, Surd) and isinstance(y, Surd) and (x.d == y.d or not x.b or not y.b):
        return _bounded(x + y, budget)
    if x == ZERO or y == ZERO:
        return y if x == ZERO else x
    p, q = _lifted(x), _lifted(y)
    text = p.text + ("" if q.text[0] == "-" else "+") + q.text
    top = max(p.top + q.bottom, q.top + p.bottom) + 1
    return _joined(p, q, text, top, p.bottom + q.bottom, _add_bounds, budget)


def multiply(x: Number, y: Number, budget: Budget) -> Number:
    """Return xy."""
    if isinstance(x, Surd) and isinstance(y, Surd) and x.has_surd_product(y):
        return _bounded(x * y, budget)
    if x == ONE or y == ZERO:
        return y
    p, q = _lifted(x), _lifted(y)
    text = f"({p})*({q})"
    return _joined(p, q, text, p.top + q.top, p.bottom + q.bottom, _multiply_bounds, budget)


def divide(x: Number, y: Number, budget: Budget) -> Number:
    """Return x/y, or raise `UndefinedError`."""
    if not sign(y, budget):
        raise UndefinedError("it divides by zero")
    if isinstance(x, Surd) and isinstance(y, Surd) and x.has_surd_product(y):
        return _bounded(x / y, budget)
    p, q = _lifted(x), _lifted(y)
    text = f"({p})/({q})"
    return _joined(p, q, text, p.top + q.bottom, p.bottom + q.top, _divide_bounds, budget)


def negate(x: Number, budget: Budget) -> Number:
    """Return -x."""
    return -x if isinstance(x, Surd) else multiply(_MINUS_ONE, x, budget)


def power(x: Number, exponent: int, budget: Budget) -> Number:
    """Square repeatedly, so that a power past the limit is refused long before it is reached."""
    value = x
    for bit in f"{exponent:b}"[1:]:
        value = multiply(value, value, budget)
        if bit == "1":
            value = multiply(value, x, budget)
    return value


def root(index: int, x: Number, budget: Budget) -> Number:
    """Return the real root, or raise `UndefinedError`.

    >>> print(*(root(3, rational(n, 27), Budget()) for n in (-8, 2)))
    -2/3 root(3, 2/27)
    """
    side = sign(x, budget)
    if not side:
        return ZERO
    if side < 0:
        if index % 2 == 0:
            name = "the square" if index == 2 else "an even"
            raise UndefinedError(f"it takes {name} root of a negative number")
        return negate(root(index, negate(x, budget), budget), budget)
    if isinstance(x, Surd) and not x.b:
        above, below = _floor_root(x.a, index, budget), _floor_root(x.c, index, budget)
        if (above**index, below**index) == (x.a, x.c):
            return rational(above, below)
        if index == 2 and x.a * x.c < _EASY_TO_FACTOR:
            return square_root(x, budget)
    p = _lifted(x)

    def bounds(precision: int, budget: Budget) -> Bounds | None:
        if not (inner := enclose(p, precision, budget)):
            return None
        low, high = (max(end, 0) << precision * (index - 1) for end in inner)
        return _floor_root(low, index, budget), _floor_root(high, index, budget) + 1

    text = f"sqrt({p})" if index == 2 else f"root({index}, {p})"
    top = (p.top + p.bottom * (index - 1)) // index + 1
    return Real(text, bounds, top, p.bottom, {**p.roots, text: index}, p.depth + 1, p.written)


def sign(x: Number, budget: Budget) -> int:
    """Return -1, 0 or 1."""
    if isinstance(x, Surd):
        return x.sign()
    smallest = x.top * (math.prod(x.roots.values()) - 1) + x.bottom
    precision = 32
    while True:
        if bounds := enclose(x, precision, budget):
            low, high = bounds
            if low > 0 or high < 0:
                return 1 if low > 0 else -1
            if (high - low).bit_length() + smallest < precision:
                return 0
        precision *= 2


def compare(x: Number, y: Number, budget: Budget) -> int:
    """Return the sign of x - y.

    >>> b = Budget()
    >>> two, three, six = (root(2, rational(n, 1), b) for n in (2, 3, 24))
    >>> compare(add(two, three, b), root(2, add(rational(5, 1), six, b), b), b)
    0
    """
    if isinstance(x, Surd) and isinstance(y, Surd):
        budget.spend(2, (abs(x.a) + abs(x.b) + x.c + abs(y.a) + abs(y.b) + y.c).bit_length())
        return 0 if x == y else -1 if x < y else 1
    return 0 if str(x) == str(y) else sign(add(x, negate(y, budget), budget), budget)


def in_order(numbers: Sequence[Number], budget: Budget) -> list[Number]:
    """Sort, and drop repeats. Of equal numbers, one that is written is kept."""
    if len(numbers) < 2:
        return list(numbers)

    def order(x: Number, y: Number) -> int:
        return compare(x, y, budget)

    distinct: list[Number] = []
    for x in sorted(dict.fromkeys(numbers), key=cmp_to_key(order)):
        if not distinct or order(distinct[-1], x):
            distinct.append(x)
        elif not is_written(distinct[-1]):
            distinct[-1] = x
    return distinct


def between(low: Number | None, high: Number | None, budget: Budget) -> Surd:
    """Return a rational strictly between two different numbers. None is no bound."""
    ends = [None if end is None else _lifted(end) for end in (low, high)]
    precision = 2
    while True:
        below, above = (end and enclose(end, precision, budget) for end in ends)
        if isinstance(below, tuple) and isinstance(above, tuple) and below[1] < above[0]:
            return rational(below[1] + above[0], 2 << precision)
        if isinstance(below, tuple) and high is None:
            return rational((below[1] >> precision) + 1, 1)
        if isinstance(above, tuple) and low is None:
            return rational((above[0] >> precision) - 1, 1)
        if low is None and high is None:
            return ZERO
        precision *= 2


def enclose(x: Real, precision: int, budget: Budget) -> Bounds | None:
    """Enclose x, remembering the result because a number can be used many times in another."""
    if x.known[0] != precision:
        budget.spend(4, precision + x.top)
        x.known = precision, x.bounds(precision, budget)
    return x.known[1]


def _bounded(x: Surd, budget: Budget) -> Surd:
    bits = (abs(x.a) | abs(x.b) | x.d | x.c).bit_length()
    if bits > MAX_DIGITS:  # With fewer bits than that, it cannot have too many digits.
        check_digits([x.a, x.b, x.d, x.c])
    budget.spend(5, bits)
    return x


def _lifted(x: Number) -> Real:
    if isinstance(x, Real):
        return x
    a, b, d, c = x.a, x.b, x.d, x.c

    def bounds(precision: int, budget: Budget) -> Bounds:
        size = math.isqrt(b * b * d << 2 * precision)
        middle = ((a << precision) + (size if b > 0 else -size)) // c
        return middle - 1, middle + 2

    top = (abs(a) + math.isqrt(b * b * d) + 1).bit_length()
    return Real(str(x), bounds, top, (c - 1).bit_length(), {f"sqrt({d})": 2} if b else {})


def _joined(
    x: Real,
    y: Real,
    text: str,
    top: int,
    bottom: int,
    operation: Callable[[Bounds, Bounds, int], Bounds | None],
    budget: Budget,
) -> Real:
    def bounds(precision: int, budget: Budget) -> Bounds | None:
        first, second = enclose(x, precision, budget), enclose(y, precision, budget)
        return operation(first, second, precision) if first and second else None

    budget.spend(10 + len(text) // 100, top + bottom)
    depth = max(x.depth, y.depth) + 1
    if depth > _MAX_OPERATIONS_DEEP:
        raise UndecidableError(f"a value is past the limit of {_MAX_OPERATIONS_DEEP} operations")
    return Real(text, bounds, top, bottom, x.roots | y.roots, depth, x.written and y.written)


def _add_bounds(x: Bounds, y: Bounds, precision: int) -> Bounds:
    return x[0] + y[0], x[1] + y[1]


def _multiply_bounds(x: Bounds, y: Bounds, precision: int) -> Bounds:
    corners = [a * b >> precision for a in x for b in y]
    return min(corners), max(corners) + 1


def _divide_bounds(x: Bounds, y: Bounds, precision: int) -> Bounds | None:
    if y[0] <= 0 <= y[1]:
        return None
    corners = [(a << precision) // b for a in x for b in y]
    return min(corners), max(corners) + 1


def _floor_root(n: int, index: int, budget: Budget) -> int:
    """Round a root down, by Newton's method from above."""
    if index == 2 or not n:
        budget.spend(1, n.bit_length())
        return math.isqrt(n)
    guess = 1 << n.bit_length() // index + 1
    while True:
        budget.spend(1, n.bit_length() // 2)
        better = ((index - 1) * guess + n // guess ** (index - 1)) // index
        if better >= guess:
            return guess
        guess = better
