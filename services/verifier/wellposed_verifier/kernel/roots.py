"""Finds every real root of a polynomial, provided that each is rational or a quadratic surd.

Above degree 2, Sturm's theorem counts the real roots and locates them. Their positions only
suggest factors: one is accepted when it divides exactly, and the result only when it accounts for
as many roots as were counted. So an approximation can never make a result wrong.
"""

import math
from itertools import combinations

from .limits import Budget, UndecidableError, check_digits
from .polynomial import Polynomial, bits, derivative, divide, gcd, negate, primitive, remainder
from .surd import Surd, rational, split_square, surd


def discriminant(c: int, b: int, a: int) -> int:
    """Return b^2 - 4ac. The coefficients come constant first, as in a polynomial."""
    return b * b - 4 * a * c


def real_roots(p: Polynomial, budget: Budget) -> list[Surd]:
    """Return the distinct real roots of a primitive polynomial, in increasing order.

    >>> [str(root) for root in real_roots([2, -4, -1, 2], Budget())]
    ['-sqrt(2)', '1/2', 'sqrt(2)']
    """
    if len(p) == 3:
        return _quadratic_roots(p, budget)
    if len(p) == 2:
        return [rational(-p[0], p[1])]
    if len(p) < 2:
        return []
    p = primitive(divide(p, gcd(p, derivative(p), budget)))
    return real_roots(p, budget) if len(p) <= 3 else _roots_of_factors(p, budget)


def _quadratic_roots(p: Polynomial, budget: Budget) -> list[Surd]:
    c, b, a = p
    square = discriminant(c, b, a)
    if square <= 0:
        return [] if square else [rational(-b, 2 * a)]
    check_digits([square])
    root = math.isqrt(square)
    if root * root == square:
        return [rational(-b - root, 2 * a), rational(-b + root, 2 * a)]
    outside, inside = split_square(square, budget)
    return [surd(-b, -outside, inside, 2 * a), surd(-b, outside, inside, 2 * a)]


def _roots_of_factors(p: Polynomial, budget: Budget) -> list[Surd]:
    """Solve a primitive polynomial that has no repeated root."""
    # A factor's leading coefficient divides p's (Gauss). So `leading` times a rational root is
    # whole, and so is `leading` times the sum or the product of two conjugate roots. The scale is
    # fine enough for rounding to find those whole numbers.
    leading = p[-1]
    bound = _root_bound(p)
    scale = 8 * leading * bound
    positions = _locate(p, bound, scale, budget)
    guesses = [[-_nearest(leading * r, scale), leading] for r in positions]
    for r, s in combinations(positions, 2):
        total, product = _nearest(leading * (r + s), scale), _nearest(leading * r * s, scale**2)
        guesses.append([product, -total, leading])

    roots: list[Surd] = []
    for guess in guesses:
        budget.spend(3 * len(p), bits(p + guess))
        factor = primitive(guess)
        if quotient := divide(p, factor):
            p = quotient
            roots += real_roots(factor, budget)
    if len(roots) != len(positions):
        raise UndecidableError("a real root is neither rational nor a quadratic surd")
    return sorted(roots)


def _root_bound(p: Polynomial) -> int:
    """Return a number larger than any root in size, by Fujiwara's bound."""
    degree = len(p) - 1
    return 4 << max((abs(p[i]) // p[-1]).bit_length() // (degree - i) for i in range(degree))


def _locate(p: Polynomial, bound: int, scale: int, budget: Budget) -> list[int]:
    """Return each real root times `scale`, rounded up."""
    chain = [p, derivative(p)]
    while len(chain[-1]) > 1:
        chain.append(negate(remainder(chain[-2], chain[-1], budget)))
    # Stretching each polynomial by `scale` lets the search stay in whole numbers.
    size = len(p) * (bound * scale).bit_length()
    budget.spend(len(p) ** 2, size)
    chain = [[c * scale ** (len(q) - 1 - i) for i, c in enumerate(q)] for q in chain]

    def changes(x: int) -> int:
        budget.spend(len(p) ** 2 // 2, size // 2)
        signs = [value > 0 for q in chain if (value := _value(q, x))]
        return sum(signs[i - 1] != signs[i] for i in range(1, len(signs)))

    positions: list[int] = []
    low, high = -bound * scale, bound * scale
    pending = [(low, changes(low), high, changes(high))]
    while pending:
        low, at_low, high, at_high = pending.pop()
        count = at_low - at_high  # The number of roots above `low`, up to and including `high`.
        if count == 1:
            budget.spend(len(p) * (high - low).bit_length(), size // 2)
            positions.append(_bisect(chain[0], low, high))
        elif high - low == 1:
            positions += [high] * count
        elif count:
            middle = (low + high) // 2
            at_middle = changes(middle)
            pending += [(low, at_low, middle, at_middle), (middle, at_middle, high, at_high)]
    return positions


def _bisect(p: Polynomial, low: int, high: int) -> int:
    """Round up the only root of p in (low, high], which is a simple one."""
    at_high = _value(p, high)
    while at_high and high - low > 1:
        middle = (low + high) // 2
        at_middle = _value(p, middle)
        if not at_middle or (at_middle > 0) == (at_high > 0):
            high, at_high = middle, at_middle
        else:
            low = middle
    return high


def _value(p: Polynomial, x: int) -> int:
    value = 0
    for coefficient in reversed(p):
        value = value * x + coefficient
    return value


def _nearest(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)
