"""`ncr` and `catalan`. Both are a quotient of factorials, a!/(b! c!).

With a modulus, the quotient is found modulo each of its prime powers without ever being written
out, so n may be huge if the prime powers are small, or if r is.
"""

import math
from collections import Counter
from collections.abc import Mapping
from itertools import chain, pairwise
from typing import Final

from wellposed_verifier.algebra.tools.modular import crt
from wellposed_verifier.algebra.tools.outcomes import (
    MAX_RESULT_BITS,
    PAST_THE_DIGITS,
    Found,
    past_limit,
    too_many_digits,
)

MAX_STEPS: Final = 4_000_000
# No factorial that is divided by within the limit on steps has a larger prime factor.
_LARGEST_TRIAL: Final = MAX_STEPS // 2 + 1


def ncr(n: int, r: int, mod: int | None) -> Found:
    """As in SciPy and SymPy, there are no ways to choose fewer than none, or more than all.

    >>> ncr(2**100, 2**99, 16).value
    6
    """
    if not 0 <= r <= n:
        return Found(0)
    return _reduced(_binomial(n, r), (n, r, n - r), mod)


def catalan(n: int, mod: int | None) -> Found:
    central = _binomial(2 * n, n)
    return _reduced(central and central // (n + 1), (2 * n, n, n + 1), mod)


def _binomial(n: int, r: int) -> int | None:
    """None where its lower bound, (n/r)^r, is already far too long to be a result."""
    r = min(r, n - r)
    if r and r * ((n // r).bit_length() - 1) > MAX_RESULT_BITS:
        return None
    return math.comb(n, r)


def _reduced(exact: int | None, factorials: tuple[int, int, int], mod: int | None) -> Found:
    if mod is None:
        if exact is None or exact >= PAST_THE_DIGITS:
            raise too_many_digits("without mod, the result")
        return Found(exact)
    if exact is not None:
        return Found(exact % mod)
    quotient = _Quotient(*factorials)
    powers, rest = _factored(mod)
    residues = [(quotient.modulo_power(p, e), p**e) for p, e in powers.items()]
    if rest > 1:
        residues.append((quotient.product(quotient.factorials, rest), rest))
    return Found(crt(residues).value)


def _factored(number: int) -> tuple[Counter[int], int]:
    """The prime factors that trial division finds, and what is left."""
    powers: Counter[int] = Counter()
    for trial in chain([2], range(3, _LARGEST_TRIAL + 1, 2)):
        if trial * trial > number:
            return powers + Counter([number] if number > 1 else []), 1
        while number % trial == 0:
            powers[trial] += 1
            number //= trial
    return powers, number


def _words(number: int) -> int:
    """Arithmetic on a long number counts as several steps."""
    return 1 + number.bit_length() // 256


class _Quotient:
    def __init__(self, top: int, *bottom: int) -> None:
        self.factorials = Counter([top])
        """The exponent of each number's factorial."""
        self.factorials.subtract(bottom)
        self.steps = 0

    def modulo_power(self, prime: int, exponent: int) -> int:
        """k! is p^(k//p) (k//p)! times the numbers up to k that p does not divide."""
        levels = []
        valuation = 0
        for number, weight in self.factorials.items():
            while number:
                levels.append((number, weight))
                number //= prime
                valuation += weight * number
        self._spend(len(levels) * _words(max(self.factorials)))
        if valuation >= exponent:
            return 0
        modulus: int = prime ** (exponent - valuation)
        ends: Counter[int] = Counter()
        rounds = 0
        for number, weight in levels:
            ends[number % modulus] += weight
            rounds += weight * (number // modulus)
        # Gauss: a whole round of those numbers multiplies to -1, but to 1 modulo 8, 16, 32...
        sign = -1 if rounds % 2 and modulus % 8 else 1
        scale: int = prime**valuation
        return scale * (sign * self.product(ends, modulus, prime) % modulus)

    def product(self, ends: Mapping[int, int], modulus: int, without: int = 0) -> int:
        """Multiply powers of factorials, leaving out multiples of a prime.

        A stretch of factors that cancels costs nothing, and any other is multiplied only once.
        """
        stretches = []
        weight = 0
        for high, low in pairwise(sorted({0, *ends}, reverse=True)):
            if weight := weight + ends[high]:
                self._spend((high - low) * _words(max(high, modulus)) ** 2)
                stretches.append((range(low + 1, high + 1), weight))
        total = 1
        for factors, weight in stretches:
            part = 1
            for factor in factors:
                if not without or factor % without:
                    part = part * factor % modulus
            total = total * pow(part, weight, modulus) % modulus
        return total

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise past_limit("with so large a prime power in mod, the work", MAX_STEPS, "steps")
