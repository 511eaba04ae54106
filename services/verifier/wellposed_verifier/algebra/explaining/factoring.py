"""Splits integer polynomials in the ways that school algebra does."""

from wellposed_verifier.kernel.limits import Budget
from wellposed_verifier.kernel.polynomial import Polynomial, divide, spell
from wellposed_verifier.kernel.roots import real_roots
from wellposed_verifier.kernel.surd import Surd


def split(p: Polynomial) -> list[Polynomial]:
    """Split a primitive polynomial once: by a power of x, as a quadratic in x^k, or by a root.

    >>> split([0, 3, -7, 2]), split([-45, 0, -4, 0, 1]), split([-2, 0, 1])
    ([[0, 1], [3, -7, 2]], [[5, 0, 1], [-9, 0, 1]], [[-2, 0, 1]])
    """
    if len(p) < 3:
        return [p]
    if zeros := next(degree for degree, c in enumerate(p) if c):
        return [[0, 1]] * zeros + ([p[zeros:]] if p[zeros:] != [1] else [])
    half, odd = divmod(len(p) - 1, 2)
    if half > 1 and not odd and not any(c for degree, c in enumerate(p) if degree % half):
        factors = split(p[::half])
        if len(factors) > 1:
            return [[low, *[0] * (half - 1), high] for low, high in factors]
    for root in real_roots(p, Budget()):
        if isinstance(root, Surd) and not root.b:
            factor = [-root.a, root.c]
            return [factor, divide(p, factor)]
    return [p]


def split_fully(p: Polynomial) -> list[Polynomial]:
    factors = split(p)
    return factors if factors == [p] else [q for factor in factors for q in split_fully(factor)]


def as_factors(polynomials: list[Polynomial], letter: str) -> tuple[str, ...]:
    return tuple(letter if p == [0, 1] else f"({spell(p, letter)})" for p in polynomials)
