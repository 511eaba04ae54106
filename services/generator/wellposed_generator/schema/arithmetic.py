"""The exact operations that Python's operators do not give as they are."""

import math
from fractions import Fraction

from wellposed_generator.schema.errors import Position, SchemaError
from wellposed_generator.schema.expressions import Value, simplest
from wellposed_generator.schema.limits import MAX_DIGITS, TOO_LARGE

# A number of at most this many bits is within the digit limit.
SAFE_BITS = TOO_LARGE.bit_length() - 1


def bits_of(value: Value) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def within_limit(value: Value, at: Position) -> Value:
    if abs(value.numerator) >= TOO_LARGE or value.denominator >= TOO_LARGE:
        raise _too_many_digits(at)
    return value


def divide(dividend: Value, divisor: Value) -> Value:
    """
    >>> divide(6, 3), divide(1, -2)
    (2, Fraction(-1, 2))
    """
    quotient, remainder = divmod(dividend, divisor)
    return Fraction(dividend, divisor) if remainder else quotient


def power(base: Value, exponent: Value, at: Position) -> Value:
    """Refuses a power that is far too large before computing it.

    >>> power(2, -3, Position(1, 1))
    Fraction(1, 8)
    """
    if exponent.denominator != 1:
        raise SchemaError(*at, "found a fraction as an exponent; expected a whole number")
    count = abs(exponent.numerator)
    if (bits_of(base) - 1) * count > SAFE_BITS:
        raise _too_many_digits(at)
    result = within_limit(simplest(base) ** count, at)
    return result if exponent >= 0 else divide(1, result)


def gcd(first: Value, second: Value) -> Value:
    """The largest number of which both are whole multiples, so that fractions have one too.

    >>> gcd(-12, 18), gcd(Fraction(1, 2), Fraction(3, 4)), gcd(0, 0)
    (6, Fraction(1, 4), 0)
    """
    return divide(
        math.gcd(first.numerator, second.numerator),
        math.lcm(first.denominator, second.denominator),
    )


def is_integer(value: Value) -> bool:
    return value.denominator == 1


def is_square(value: Value) -> bool:
    """Whether the value has a rational square root.

    >>> is_square(Fraction(9, 4)), is_square(8), is_square(-4)
    (True, False, False)
    """
    # In lowest terms, a fraction is a square exactly if this product is.
    product = value.numerator * value.denominator
    return product >= 0 and math.isqrt(product) ** 2 == product


def _too_many_digits(at: Position) -> SchemaError:
    return SchemaError(*at, f"this value is over the limit of {MAX_DIGITS:,} digits")
