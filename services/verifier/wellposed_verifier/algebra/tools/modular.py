"""`powmod`, `modinv` and `crt`. Every modulus is positive."""

from collections.abc import Iterable
from math import gcd

from wellposed_verifier.algebra.tools.outcomes import (
    PAST_THE_DIGITS,
    Found,
    ToolError,
    too_many_digits,
)


def modinv(a: int, m: int) -> Found:
    if (common := gcd(a, m)) > 1:
        raise ToolError("no_inverse", f"a has no inverse, since a and m share the factor {common}")
    return Found(pow(a, -1, m))


def powmod(a: int, b: int, m: int) -> Found:
    if b < 0:
        modinv(a, m)
    return Found(pow(a, b, m))


def crt(pairs: Iterable[tuple[int, int]]) -> Found:
    """The least solution that is not negative.

    >>> crt([(2, 6), (8, 9)])
    Found(value=8, detail='x = 8 (mod 18)')
    """
    least, period = 0, 1
    for index, (remainder, modulus) in enumerate(pairs):
        common = gcd(period, modulus)
        gap, rest = divmod(remainder - least, common)
        if rest:
            detail = f"pairs[{index}] contradicts the pairs before it, modulo {common}"
            raise ToolError("no_solution", detail)
        growth = modulus // common
        least += period * (gap * pow(period // common, -1, growth) % growth)
        period *= growth
        if period >= PAST_THE_DIGITS:
            raise too_many_digits("the least common multiple of the moduli")
    return Found(least, f"x = {least} (mod {period})")
