"""Polynomials in one unknown over the integers.

A polynomial is the list of its coefficients, constant first, with no zero at the end: x^2 - 5 is
`[-5, 0, 1]`, and zero is `[]`. No function here changes its arguments, so lists can be shared.
"""

import math
from typing import TypeAlias

from .limits import Budget, bounded_power, check_degree, check_digits

Polynomial: TypeAlias = list[int]


def trimmed(coefficients: list[int]) -> Polynomial:
    """Drop the zeros at the end."""
    while coefficients and not coefficients[-1]:
        coefficients = coefficients[:-1]
    return coefficients


def negate(p: Polynomial) -> Polynomial:
    """Return -p."""
    return [-coefficient for coefficient in p]


def add(p: Polynomial, q: Polynomial) -> Polynomial:
    """Return p + q, within the limits."""
    total = p + [0] * (len(q) - len(p))
    for degree, coefficient in enumerate(q):
        total[degree] += coefficient
    return check_digits(trimmed(total))


def multiply(p: Polynomial, q: Polynomial) -> Polynomial:
    """Return pq, within the limits.

    >>> multiply([-2, 1], [-3, 1])
    [6, -5, 1]
    """
    if p == [1] or not q:
        return q
    if q == [1] or not p:
        return p
    check_degree(len(p) + len(q) - 2)
    product = [0] * (len(p) + len(q) - 1)
    for i, a in enumerate(p):
        for j, b in enumerate(q):
            product[i + j] += a * b
    return check_digits(product)


def power(p: Polynomial, exponent: int) -> Polynomial:
    """Return p to a positive power, within the limits."""
    if len(p) < 2:
        return [bounded_power(constant, exponent) for constant in p]
    check_degree((len(p) - 1) * exponent)
    result = p
    for _ in range(exponent - 1):
        result = multiply(result, p)
    return result


def derivative(p: Polynomial) -> Polynomial:
    """Return p'."""
    return [degree * p[degree] for degree in range(1, len(p))]


def primitive(p: Polynomial) -> Polynomial:
    """Scale p so that its coefficients have no common factor and the leading one is positive.

    >>> primitive([-12, 10, -2])
    [6, -5, 1]
    """
    if not p or p[-1] == 1:
        return p
    content = math.gcd(*p) if p[-1] > 0 else -math.gcd(*p)
    return p if content == 1 else [coefficient // content for coefficient in p]


def divide(p: Polynomial, q: Polynomial) -> Polynomial:
    """Return p/q if that has whole coefficients and no remainder, and otherwise zero.

    >>> divide([6, -5, 1], [-2, 1]), divide([6, -5, 1], [-1, 1])
    ([-3, 1], [])
    """
    rest = list(p)
    quotient = [0] * (len(p) - len(q) + 1)
    for shift in reversed(range(len(quotient))):
        quotient[shift], left_over = divmod(rest[shift + len(q) - 1], q[-1])
        if left_over:
            return []
        for degree, coefficient in enumerate(q):
            rest[shift + degree] -= quotient[shift] * coefficient
    return [] if any(rest) else quotient


def remainder(p: Polynomial, q: Polynomial, budget: Budget) -> Polynomial:
    """Return the remainder of p/q, times a positive number that keeps it whole and small."""
    if q[-1] < 0:
        q = negate(q)
    while len(p) >= len(q):
        budget.spend(4 * len(p), bits(p + q))
        leading, shift = p[-1], len(p) - len(q)
        p = [coefficient * q[-1] for coefficient in p]
        for degree, coefficient in enumerate(q):
            p[shift + degree] -= leading * coefficient
        p = trimmed(p)
    content = math.gcd(*p)
    return [coefficient // content for coefficient in p]


def gcd(p: Polynomial, q: Polynomial, budget: Budget) -> Polynomial:
    """Return the greatest common divisor of two polynomials that are not zero.

    >>> gcd([-2, 0, 2], [4, 4], Budget())
    [2, 2]
    """
    content = math.gcd(*p, *q)
    while len(q) > 1:
        p, q = q, remainder(p, q, budget)
    return [content] if q else [content * coefficient for coefficient in primitive(p)]


def bits(p: Polynomial) -> int:
    """Return the size of the largest coefficient."""
    return max(max(p), -min(p)).bit_length()


def spell(p: Polynomial, letter: str) -> str:
    """Write p in the grammar of statements. Its leading coefficient must not be negative.

    >>> spell([6, -1, 0, 2], "y")
    '2y^3 - y + 6'
    """
    text = ""
    degree = len(p)
    for coefficient in reversed(p):
        degree -= 1
        if not coefficient:
            continue
        if text:
            text += " - " if coefficient < 0 else " + "
        size = abs(coefficient)
        if size != 1 or not degree:
            text += str(size)
        if degree:
            text += f"{letter}^{degree}" if degree > 1 else letter
    return text or "0"
