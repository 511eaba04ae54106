"""Finds every real root of a polynomial.

Above degree 2, Sturm's theorem counts the real roots and locates them. Their positions only
suggest factors, and one is accepted when it divides exactly. So an approximation can never make a
result wrong. That finds each root that is rational or a quadratic surd. Any other is written with
roots if closed_forms.py can, and otherwise is known only as the root in some interval.
"""

import math
from itertools import combinations

from .closed_forms import closed_forms
from .limits import Budget, check_digits
from .polynomial import (
    Polynomial,
    bits,
    derivative,
    divide,
    gcd,
    negate,
    primitive,
    remainder,
    spell,
)
from .real import Bounds, Number, Real, compare, in_order, is_written
from .surd import rational, split_square, surd


def discriminant(p: Polynomial) -> int:
    """Return b^2 - 4ac of a quadratic."""
    c, b, a = p
    return b * b - 4 * a * c


def real_roots(p: Polynomial, budget: Budget) -> list[Number]:
    """Return the distinct real roots of a primitive polynomial, in increasing order.

    >>> [str(root) for root in real_roots([2, -4, -1, 2], Budget())]
    ['-sqrt(2)', '1/2', 'sqrt(2)']
    >>> print(*real_roots([-2, 0, 0, 1], Budget()), *real_roots([1, 1, 0, 1], Budget()))
    root(3, 2) (real root 1 of t^3 + t + 1)
    """
    if len(p) == 3:
        return _quadratic_roots(p, budget)
    if len(p) == 2:
        return [rational(-p[0], p[1])]
    if len(p) < 2:
        return []
    p = primitive(divide(p, gcd(p, derivative(p), budget)))
    return real_roots(p, budget) if len(p) <= 3 else _roots_of_factors(p, budget)


def _quadratic_roots(p: Polynomial, budget: Budget) -> list[Number]:
    _, b, a = p
    square = discriminant(p)
    if square <= 0:
        return [] if square else [rational(-b, 2 * a)]
    check_digits([square])
    root = math.isqrt(square)
    if root * root == square:
        return [rational(-b - root, 2 * a), rational(-b + root, 2 * a)]
    outside, inside = split_square(square, budget)
    return [surd(-b, -outside, inside, 2 * a), surd(-b, outside, inside, 2 * a)]


def _roots_of_factors(p: Polynomial, budget: Budget) -> list[Number]:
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

    roots: list[Number] = []
    for guess in guesses:
        budget.spend(3 * len(p), bits(p + guess))
        factor = primitive(guess)
        if quotient := divide(p, factor):
            p = quotient
            roots += real_roots(factor, budget)
    if len(roots) != len(positions):
        roots += _other_roots(p, budget)
    return in_order(roots, budget)


def _other_roots(p: Polynomial, budget: Budget) -> list[Number]:
    """Solve a primitive polynomial that has no repeated root, and no rational one."""
    bound, precision = _root_bound(p), 8
    positions = _locate(p, bound, 1 << precision, budget)
    while len(set(positions)) < len(positions):
        precision *= 2
        positions = _locate(p, bound, 1 << precision, budget)
    positions.sort()
    roots: list[Number] = [
        _isolated(p, place, position, precision) for place, position in enumerate(positions, 1)
    ]
    ends = [rational(position, 1 << precision) for position in positions]
    for form in closed_forms(p, real_roots, budget):
        place = sum(compare(end, form, budget) < 0 for end in ends)
        if not is_written(roots[place]):
            roots[place] = form
        if all(map(is_written, roots)):
            break
    return roots


def _isolated(p: Polynomial, place: int, position: int, known: int) -> Real:
    """Return the only root of p that, times 2^known, rounds up to `position`."""

    def bounds(precision: int, budget: Budget) -> Bounds:
        extra = precision - known
        if extra <= 0:
            return position - 1 >> -extra, (position >> -extra) + 1
        budget.spend(len(p) * extra // 2, (bits(p) + len(p) * precision) // 2)
        stretched = [c << precision * (len(p) - 1 - i) for i, c in enumerate(p)]
        high = _bisect(stretched, position - 1 << extra, position << extra)
        return high - 1, high

    # The root times p's leading coefficient is an algebraic integer.
    text = f"(real root {place} of {spell(p, 't')})"
    top = (p[-1] * _root_bound(p)).bit_length()
    return Real(text, bounds, top, p[-1].bit_length(), {text: len(p) - 1}, written=False)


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
