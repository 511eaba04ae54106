"""Faulty ways to rewrite one part of an expression."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from math import isqrt

from wellposed_verifier.algebra.trees import bare, letters_of
from wellposed_verifier.algebra.working.terms import (
    Term,
    replaced,
    scaled,
    side,
    term,
    terms,
    without,
)
from wellposed_verifier.kernel.tree import (
    Negative,
    Node,
    Power,
    Product,
    Quotient,
    Root,
    Sum,
)


def minus_not_distributed(node: Node) -> Iterator[Node]:
    """-2(x - 4) becomes -2x - 8."""
    for outside, inside in _brackets(node):
        if outside.coefficient < 0:
            row = [outside.times(each) for each in inside]
            yield side([row[0], *scaled(row[1:], -1)])
            for place in range(1, len(row)) if len(row) > 2 else ():
                yield side(replaced(row, place, row[place].scaled(-1)))


def partial_distribution(node: Node) -> Iterator[Node]:
    """4(x + 3) becomes 4x + 3, and (x + 2)(x + 3) becomes x^2 + 6."""
    for outside, inside in _brackets(node):
        if abs(outside.coefficient) == 1 and not outside.factors:
            continue
        row = [outside.times(each) for each in inside]
        for sign in (1, -1) if outside.coefficient < 0 else (1,):
            yield side([row[0], *scaled(inside[1:], sign)])
            for place, each in enumerate(inside):
                yield side(replaced(row, place, each.scaled(sign)))
    if isinstance(node, Product) and len(node.factors) == 2:
        first, second = map(terms, node.factors)
        if len(first) == len(second) == 2:
            yield side([first[0].times(second[0]), first[1].times(second[1])])


def unlike_terms_combined(node: Node) -> Iterator[Node]:
    """2x + 3 becomes 5x, and 2a + 3b becomes 5ab."""
    row = terms(node) if isinstance(node, Sum) else []
    for (i, first), (j, second) in combinations(enumerate(row), 2):
        if first.kind != second.kind:
            total = first.coefficient + second.coefficient
            kept = [first.times(second).factors]
            if len(letters_of(*first.factors, *second.factors)) < 2:
                kept += [first.factors, second.factors]
            for factors in kept:
                if factors:
                    yield side(without(replaced(row, i, Term(total, factors)), j))


def square_of_sum(node: Node) -> Iterator[Node]:
    """(x + 3)^2 becomes x^2 + 9, and sqrt(x^2 + 9) becomes x + 3."""
    if isinstance(node, Power) and node.exponent == 2 and len(row := terms(node.base)) > 1:
        squares = [each.times(each) for each in row]
        yield side(squares)
        yield side(
            square.scaled(-1 if each.coefficient < 0 else 1)
            for square, each in zip(squares, row, strict=True)
        )
    if isinstance(node, Root) and node.index == 2 and len(row := terms(node.inner)) == 2:
        roots = [root for each in row if (root := square_root(each))]
        if len(roots) == 2:
            yield side(roots)


def sign_dropped(node: Node) -> Iterator[Node]:
    """-x becomes x."""
    if isinstance(node, Negative):
        yield node.operand


def square_root(square: Term) -> Term | None:
    """The root of a term such as 9x^2, with the term's own sign."""
    above, below = abs(square.coefficient).as_integer_ratio()
    root = Fraction(isqrt(above), isqrt(below))
    bases = [f.base for f in square.factors if isinstance(f, Power) and f.exponent == 2]
    if root * root != abs(square.coefficient) or len(bases) < len(square.factors):
        return None
    return Term(root if square.coefficient > 0 else -root, tuple(map(bare, bases)))


def _brackets(node: Node) -> Iterator[tuple[Term, list[Term]]]:
    """Each way to see a term as something times a sum."""
    if not isinstance(node, (Negative, Product, Quotient)):
        return
    whole = term(node)
    for place, factor in enumerate(whole.factors):
        if isinstance(factor, Sum) and len(inside := terms(factor)) > 1:
            others = (*whole.factors[:place], *whole.factors[place + 1 :])
            yield Term(whole.coefficient, others), inside
