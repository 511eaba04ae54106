"""Factors polynomials in the ways that school algebra does."""

from collections import Counter

from wellposed_verifier.algebra.explaining.clause import Clause
from wellposed_verifier.algebra.explaining.moves import Kind, Rewrite
from wellposed_verifier.algebra.explaining.spelling import read, spell_sum
from wellposed_verifier.algebra.explaining.terms import (
    Term,
    descending,
    expanded,
    fraction,
    polynomial,
    spell_term,
)
from wellposed_verifier.kernel.limits import Budget
from wellposed_verifier.kernel.polynomial import Polynomial, divide, primitive, spell
from wellposed_verifier.kernel.real import ONE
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
        if len(factors) == 1:
            return [p]
        return [[low, *[0] * (half - 1), high] for low, high in factors]
    roots = [root for root in real_roots(p, Budget()) if isinstance(root, Surd)]
    for x in sorted(roots, key=lambda root: bool(root.b)):
        # A root with a surd comes with its conjugate, and so gives a quadratic factor.
        factor = [x.a**2 - x.b**2 * x.d, -2 * x.a * x.c, x.c**2] if x.b else [-x.a, x.c]
        if len(factor) < len(p):
            return [primitive(factor), divide(p, primitive(factor))]
    return [p]


def split_fully(p: Polynomial) -> list[Polynomial]:
    factors = split(p)
    return factors if factors == [p] else [q for factor in factors for q in split_fully(factor)]


def as_factors(polynomials: list[Polynomial], letter: str) -> tuple[str, ...]:
    return tuple(letter if p == [0, 1] else f"({spell(p, letter)})" for p in polynomials)


def factored(clause: Clause, product: Term, right: list[Term]) -> Rewrite:
    factors = [clause.side([Term(ONE, (factor,))]) for factor in product.factors]
    if product.number != ONE:
        factors.insert(0, clause.number(product.number))
    return Rewrite(Kind.FACTOR, clause.with_sides([[product], right]), tuple(factors))


def shared_bracket(clause: Clause, left: list[Term], right: list[Term]) -> Rewrite | None:
    """Take out a bracket that every term has, once all are on the left."""
    terms = left + right
    shared = [f for f in terms[0].factors if f[0] == "(" and all(f in t.factors for t in terms)]
    if not shared or len(terms) < 2:
        return None
    if right:
        added = [-term for term in right]
        return Rewrite(Kind.ADD, clause.with_sides([left + added, []]), (clause.side(added),))
    rests = [
        Term(term.number, tuple((Counter(term.factors) - Counter(shared[:1])).elements()))
        for term in left
    ]
    rest = descending(expanded(read(clause.side(rests))))
    product = Term(ONE, (shared[0],)) * fraction(read(clause.side(rest)))[0]
    return factored(clause, product, [])


def group(clause: Clause) -> Rewrite | None:
    """Factor four terms in pairs, as after splitting the middle term, if a bracket is shared."""
    terms = clause.terms[0]
    if clause.sides[1] != 0 or len(terms) != 4 or any(term.number.b for term in terms):
        return None
    letter, products = clause.letters[0], []
    for pair in (terms[:2], terms[2:]):
        if len(descending(pair)) < 2 or any(len(f) > 1 for term in pair for f in term.factors):
            return None
        content, p = polynomial(pair)
        zeros = min(len(term.factors) for term in pair)
        products.append(Term(content, as_factors([*[[0, 1]] * zeros, p[zeros:]], letter)))
    first, second = products
    if first.factors[-1] != second.factors[-1] or first.factors == second.factors:
        return None
    # A side would drop the brackets of a product that has nothing else.
    text = spell_sum([spell_term(product, clause.decimal) for product in products])
    return Rewrite(Kind.GROUP, f"{text} {clause.signs[0]} 0", (first.factors[-1][1:-1],))


def around_bracket(clause: Clause, left: list[Term], right: list[Term]) -> Rewrite | None:
    """Factor a difference of two squared brackets, or a quadratic in one bracket."""
    brackets = list(dict.fromkeys(factor for term in left for factor in term.factors))
    if right or all(factor[0] != "(" for factor in brackets):
        return None
    squares = [Term(sign, (f, f)) for sign, f in zip((ONE, -ONE), brackets, strict=False)]
    if len(left) == 2 and left == squares:
        a, b = (expanded(read(bracket)) for bracket in brackets)
        halves = [clause.side(descending(a + terms)) for terms in (b, [-term for term in b])]
        first, second = (fraction(read(half))[0] for half in halves)
        return factored(clause, first * second, [])
    if len(brackets) > 1 or len(left) != 3 or any(term.number.b for term in left):
        return None
    content, p = polynomial(left)
    if len(factors := split(p)) == 1:
        return None
    return factored(clause, Term(content, as_factors(factors, brackets[0])), [])
