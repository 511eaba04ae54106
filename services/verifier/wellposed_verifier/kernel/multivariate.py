"""Polynomials in several variables over the integers.

The variables are numbered from 0. A polynomial maps each monomial to its coefficient, which is not
zero. A monomial is one whole number with a field of bits for each exponent, so that multiplying
monomials is adding them. No function here changes its arguments.
"""

import math
from typing import Final, TypeAlias

from .limits import Budget, UndecidableError, bounded_power, check_digits

Terms: TypeAlias = dict[int, int]

ONE: Final[Terms] = {0: 1}
MAX_VARIABLES: Final = 64
_WIDTH: Final = 9
_FIELD: Final = (1 << _WIDTH) - 1
# The top bit of each field stays clear, so that no sum or difference spills over unnoticed.
_SPILL: Final = sum(1 << _WIDTH * n + _WIDTH - 1 for n in range(MAX_VARIABLES))


def constant(value: int) -> Terms:
    """Return a whole number as a polynomial."""
    return {0: value} if value else {}


def variable(number: int) -> Terms:
    """Return a variable as a polynomial."""
    if number >= MAX_VARIABLES:
        raise UndecidableError(f"the unknowns and roots are past the limit of {MAX_VARIABLES}")
    return {1 << _WIDTH * number: 1}


def degree(f: Terms, number: int) -> int:
    """Return the highest power of a variable, which is 0 in the zero polynomial."""
    shift, highest = _WIDTH * number, 0
    for monomial in f:
        if (exponent := monomial >> shift & _FIELD) > highest:
            highest = exponent
    return highest


def coefficients(f: Terms, number: int) -> list[Terms]:
    """Collect by powers of a variable, constant first. There is always at least one."""
    shift = _WIDTH * number
    collected: list[Terms] = [{} for _ in range(degree(f, number) + 1)]
    for monomial, coefficient in f.items():
        exponent = monomial >> shift & _FIELD
        collected[exponent][monomial - (exponent << shift)] = coefficient
    return collected


def add(f: Terms, g: Terms, times: int = 1) -> Terms:
    """Return f + times*g, where `times` is not zero."""
    total = dict(f)
    for monomial, coefficient in g.items():
        if value := total.pop(monomial, 0) + times * coefficient:
            total[monomial] = value
    return total


def multiply(f: Terms, g: Terms, budget: Budget) -> Terms:
    """Return fg, within the limits."""
    if f == ONE or not g:
        return g
    if g == ONE or not f:
        return f
    size = max(map(abs, [*f.values(), *g.values()])).bit_length()
    budget.spend(3 + len(f) * len(g), size)
    product: Terms = {}
    for m, a in f.items():
        for n, b in g.items():
            product[m + n] = product.get(m + n, 0) + a * b
    for monomial in product:
        if monomial & _SPILL:
            raise UndecidableError(f"a power is past the limit of degree {_FIELD // 2}")
    if 0 in check_digits(list(product.values())):
        return {monomial: value for monomial, value in product.items() if value}
    return product


def power(f: Terms, exponent: int, budget: Budget) -> Terms:
    """Return f to a power that is not negative, within the limits."""
    if not exponent or f == ONE:
        return ONE
    if not any(f):
        return constant(bounded_power(f.get(0, 0), exponent))
    result = ONE
    for _ in range(min(exponent, _FIELD)):  # A higher power is refused on the way.
        result = multiply(result, f, budget)
    return result


def divide(f: Terms, g: Terms, budget: Budget) -> Terms:
    """Return f/g, where g is known to be a factor of f."""
    if g == ONE:
        return f
    leading = max(g)
    quotient: Terms = {}
    while f:
        budget.spend(1 + len(f) // 8, 0)
        monomial = max(f)
        term = {monomial - leading: f[monomial] // g[leading]}
        quotient |= term
        f = add(f, multiply(term, g, budget), -1)
    return quotient


def gcd(f: Terms, g: Terms, budget: Budget) -> Terms:
    """Return a greatest common divisor, by Euclid's method in the last variable.

    >>> x, y = variable(0), variable(1)
    >>> gcd(multiply(add(x, y), x, Budget()), multiply(add(x, y), y, Budget()), Budget()) in (
    ...     add(x, y), add({}, add(x, y), -1))
    True
    """
    if not f or not g:
        return f or g
    if not any(f) or not any(g):
        return {0: math.gcd(*f.values(), *g.values())}
    last = (max(*f, *g).bit_length() - 1) // _WIDTH
    (f_content, f), (g_content, g) = _split(f, last, budget), _split(g, last, budget)
    while degree(g, last):
        f, g = g, _split(_remainder(f, g, last, budget), last, budget)[1]
    return multiply(gcd(f_content, g_content, budget), ONE if g else f, budget)


def _split(f: Terms, number: int, budget: Budget) -> tuple[Terms, Terms]:
    """Return the factor of f that is free of a variable, and the rest."""
    budget.spend(5 + len(f), 0)
    content: Terms = {}
    for coefficient in coefficients(f, number):
        content = gcd(content, coefficient, budget)
    return content, f and divide(f, content, budget)


def _remainder(f: Terms, g: Terms, number: int, budget: Budget) -> Terms:
    """Return the remainder of f/g in a variable, times something that is free of it."""
    leading = coefficients(g, number)[-1]
    while (gap := degree(f, number) - degree(g, number)) >= 0:
        term = multiply(coefficients(f, number)[-1], {gap << _WIDTH * number: 1}, budget)
        f = add(multiply(f, leading, budget), multiply(term, g, budget), -1)
    return f
