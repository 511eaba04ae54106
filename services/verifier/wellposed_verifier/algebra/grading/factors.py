"""Whether a product is fully factored over the integers."""

import math
from collections.abc import Iterator
from functools import reduce

from wellposed_verifier.algebra.grading.equality import Ask
from wellposed_verifier.algebra.grading.forms import is_monomial, terms_of, unsigned
from wellposed_verifier.algebra.grading.reasons import UnclearError
from wellposed_verifier.algebra.ratios import NotRationalError, Ring, cleared
from wellposed_verifier.kernel import multivariate, polynomial
from wellposed_verifier.kernel.limits import Budget
from wellposed_verifier.kernel.multivariate import Terms
from wellposed_verifier.kernel.roots import real_roots
from wellposed_verifier.kernel.surd import Surd
from wellposed_verifier.kernel.tree import Node, Power, Product, Quotient, Sum, holds_letter


def is_factored(node: Node, letters: frozenset[str], ask: Ask) -> bool:
    ring = Ring(letters)
    if not holds_letter(node):
        return all(isinstance(f, int) and _has_no_divisor(f, ring.budget) for f in _factors(node))
    try:
        whole = _coefficients(node, ring)
        sums = [(f, _coefficients(f, ring)) for f in _factors(node) if isinstance(f, Sum)]
    except NotRationalError:
        raise UnclearError("undecided", "factors are not defined for roots of letters") from None
    top, bottom, _ = ring.expand(node)
    above, below = cleared(top), cleared(bottom)
    if above and below and any(multivariate.gcd(above[0], below[0], ring.budget)):
        return False
    unsure: list[Node] = []
    for factor, found in sums:
        if not found:
            return False
        terms, denominator = found
        written = list(terms_of(factor.terms))
        if len(terms) < len(written) or not all(map(is_monomial, written)):
            return False
        if denominator == 1 and math.gcd(*terms.values()) > 1:
            return False
        # Fractions may stay in a factor only if the product cannot do without them.
        if denominator > 1 and whole and whole[1] == 1:
            return False
        splits = _splits(terms, len(letters), ring.budget)
        if splits:
            return False
        if splits is None:
            unsure.append(factor)
    return not unsure or ask("irreducible", unsure)


def _coefficients(node: Node, ring: Ring) -> tuple[Terms, int] | None:
    """As `cleared`, and None also if a letter is in a divisor."""
    top, bottom, _ = ring.expand(node)
    above, below = cleared(top), cleared(bottom)
    if not above or not below or any(bottom):
        return None
    scale = below[0][0] * above[1]
    terms = {monomial: value * below[1] for monomial, value in above[0].items()}
    shared = math.gcd(scale, *terms.values())
    return {monomial: value // shared for monomial, value in terms.items()}, abs(scale) // shared


def _factors(node: Node) -> Iterator[Node]:
    match node := unsigned(node):
        case Product(factors):
            for factor in factors:
                yield from _factors(factor)
        case Quotient(dividend, divisor):
            yield from _factors(dividend)
            yield from _factors(divisor)
        case Power(base):
            yield from _factors(base)
        case _:
            yield node


def _has_no_divisor(number: int, budget: Budget) -> bool:
    for trial in range(2, math.isqrt(number) + 1):
        budget.spend(1, number.bit_length())
        if number % trial == 0:
            return False
    return True


def _splits(p: Terms, count: int, budget: Budget) -> bool | None:
    """Whether p is a product of two polynomials that both have letters. None if unsure."""
    degrees = {place: d for place in range(count) if (d := multivariate.degree(p, place))}
    if not degrees:
        return False
    place = min(degrees, key=degrees.__getitem__)
    columns = multivariate.coefficients(p, place)
    if any(reduce(lambda f, g: multivariate.gcd(f, g, budget), columns)):
        return True
    if degrees[place] == 1:
        return False
    if not columns[0]:
        return True
    if degrees[place] > 12:
        return None
    # With numbers for the other letters, any factor of p would still be a factor.
    for start in (2, 3, 5) if len(degrees) > 1 else (0,):
        dense = [_at(column, count, start) for column in columns]
        if not dense[-1]:
            continue
        if len(dense) == 3:
            square = dense[1] ** 2 - 4 * dense[0] * dense[2]
            has_root = square >= 0 and math.isqrt(square) ** 2 == square
        else:
            roots = real_roots(polynomial.primitive(dense), budget)
            has_root = any(isinstance(root, Surd) and not root.b for root in roots)
        if has_root and len(degrees) == 1:
            return True
        if not has_root and degrees[place] <= 3:
            return False
    return None


def _at(p: Terms, count: int, start: int) -> int:
    """The value of p where its letters are `start`, `start` + 1, and so on."""
    for place in range(count):
        total: Terms = {}
        for exponent, column in enumerate(multivariate.coefficients(p, place)):
            if scale := (start + place) ** exponent:
                total = multivariate.add(total, column, scale)
        p = total
    return p.get(0, 0)
