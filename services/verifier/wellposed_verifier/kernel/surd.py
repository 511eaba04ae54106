"""Exact numbers of the form (a + b*sqrt(d))/c: the rationals and the roots of quadratics.

A value has one representation only, so two numbers are equal just when their fields are.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

from .limits import Budget, UndecidableError, UndefinedError


@dataclass(slots=True, eq=False)
class Surd:
    """(a + b*sqrt(d))/c. Build one with `rational`, `surd` or `square_root`, and never change it.

    c is positive, and a, b and c have no common factor. d is 1 if b is 0, and otherwise is
    square-free and above 1.
    """

    a: int
    b: int
    d: int
    c: int

    def __eq__(self, other: object) -> bool:
        # Written out because mypyc drops a generated __eq__ from a class that has __lt__.
        if not isinstance(other, Surd):
            return False
        return self.a == other.a and self.b == other.b and self.d == other.d and self.c == other.c

    def __hash__(self) -> int:
        return hash((self.a, self.b, self.d, self.c))

    def __neg__(self) -> Surd:
        return Surd(-self.a, -self.b, self.d, self.c)

    def __add__(self, other: Surd) -> Surd:
        if not self.b and not other.b:
            return rational(self.a * other.c + other.a * self.c, self.c * other.c)
        return surd(
            self.a * other.c + other.a * self.c,
            self.b * other.c + other.b * self.c,
            _shared_radicand(self, other),
            self.c * other.c,
        )

    def __mul__(self, other: Surd) -> Surd:
        c = self.c * other.c
        if not self.b and not other.b:
            return rational(self.a * other.a, c)
        if not self.a and not other.a:
            shared = math.gcd(self.d, other.d)
            return surd(0, self.b * other.b * shared, self.d * other.d // shared**2, c)
        d = _shared_radicand(self, other)
        a = self.a * other.a + self.b * other.b * d
        return surd(a, self.a * other.b + self.b * other.a, d, c)

    def __truediv__(self, other: Surd) -> Surd:
        norm = other.a**2 - other.b**2 * other.d
        if not norm:
            raise UndefinedError("it divides by zero")
        return self * surd(other.a * other.c, -other.b * other.c, other.d, norm)

    def __lt__(self, other: Surd) -> bool:
        if not self.b and not other.b:
            return self.a * other.c < other.a * self.c
        # Cleared of denominators, the question is whether a + b*sqrt(d) < e*sqrt(other.d).
        # Sides of one sign are compared by their squares, which leaves a single root.
        a, b, e = self.a * other.c - other.a * self.c, self.b * other.c, other.b * self.c
        left, right = _sign(a, b, self.d), _sign(0, e, other.d)
        if left != right:
            return left < right
        return left * _sign(a * a + b * b * self.d - e * e * other.d, 2 * a * b, self.d) < 0

    def sign(self) -> int:
        """Return -1, 0 or 1."""
        return _sign(self.a, self.b, self.d)

    def has_surd_product(self, other: Surd) -> bool:
        """Say whether `*` and `/` can combine the two."""
        return self.d == other.d or not self.b or not other.b or not (self.a or other.a)

    def __str__(self) -> str:
        """Spell the number as verifier.proto does.

        >>> print(surd(3, -6, 5, 2), surd(0, 1, 2, 2), rational(10, -4))
        3/2-3*sqrt(5) sqrt(2)/2 -5/2
        """
        if not self.b:
            return str(self.a) if self.c == 1 else f"{self.a}/{self.c}"
        scale = rational(abs(self.b), self.c)
        return (
            (str(rational(self.a, self.c)) if self.a else "")
            + ("-" if self.b < 0 else "+" if self.a else "")
            + (f"{scale.a}*" if scale.a > 1 else "")
            + f"sqrt({self.d})"
            + (f"/{scale.c}" if scale.c > 1 else "")
        )


def rational(a: int, c: int) -> Surd:
    """Return a/c, where c is not zero."""
    shared = math.gcd(a, c) if c > 0 else -math.gcd(a, c)
    return Surd(a // shared, 0, 1, c // shared)


def surd(a: int, b: int, d: int, c: int) -> Surd:
    """Return (a + b*sqrt(d))/c, where d is positive and square-free, and c is not zero."""
    if d == 1 or not b:
        return rational(a + b, c)
    shared = math.gcd(a, b, c) if c > 0 else -math.gcd(a, b, c)
    return Surd(a // shared, b // shared, d, c // shared)


def square_root(number: Surd, budget: Budget) -> Surd:
    """Return the square root of a rational that is not negative.

    >>> print(square_root(rational(8, 3), Budget()))
    2*sqrt(6)/3
    """
    outside, inside = split_square(number.a * number.c, budget)
    return surd(0, outside, inside, number.c)


def split_square(n: int, budget: Budget) -> tuple[int, int]:
    """Return k and a square-free d such that n = k*k*d. n must not be negative.

    >>> split_square(72, Budget())
    (6, 2)
    """
    outside, inside, trial = 1, 1, 2
    while (root := math.isqrt(n)) ** 2 != n:
        while n % trial:
            # With no factor below its cube root, n is one prime or two, and it is not a square.
            if trial**3 > n:
                return outside, inside * n
            budget.spend(1, n.bit_length())
            trial += 1 if trial == 2 else 2
        budget.spend(4, n.bit_length())
        n //= trial
        if n % trial:
            inside *= trial
        else:
            n //= trial
            outside *= trial
    return outside * root, inside


def _shared_radicand(x: Surd, y: Surd) -> int:
    if x.b and y.b and x.d != y.d:
        raise UndecidableError("this verifier cannot combine unlike square roots")
    return max(x.d, y.d)


def _sign(a: int, b: int, d: int) -> int:
    """Return the sign of a + b*sqrt(d). Mapping t to t*|t| keeps order, and clears the root."""
    value = a * abs(a) + b * abs(b) * d
    return (value > 0) - (value < 0)
