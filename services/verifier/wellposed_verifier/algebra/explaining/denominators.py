"""Gets rid of fractions: by cross-multiplying, or by the least common denominator."""

import math
from collections import Counter

from wellposed_verifier.algebra.explaining.clause import Clause
from wellposed_verifier.algebra.explaining.factoring import as_factors, split_fully
from wellposed_verifier.algebra.explaining.moves import Kind, NoMethodError, Rewrite
from wellposed_verifier.algebra.explaining.spelling import read, spell
from wellposed_verifier.algebra.explaining.terms import (
    MAX_TERMS,
    Term,
    descending,
    expanded,
    fraction,
    polynomial,
    summands,
)
from wellposed_verifier.kernel import tree
from wellposed_verifier.kernel.real import ONE
from wellposed_verifier.kernel.surd import rational


def divides_by_unknown(clause: Clause) -> bool:
    """Say whether a term has the unknown below its bar. What is inside a root does not count."""
    nodes = [node for side in clause.sides for node in summands(side) if tree.holds_letter(node)]
    return any(bottom.factors for node in nodes for _, bottom in _fractions(node))


def _fractions(node: tree.Node) -> list[tuple[Term, Term]]:
    """A term as numerators over denominators. A bracket that hides such fractions is opened."""
    top, bottom = fraction(node)
    pairs = [(Term(top.number), bottom)]
    for factor in top.factors:
        inside = [(Term(ONE, (factor,)), Term(ONE))]
        if isinstance(bracket := read(factor), tree.Brackets):
            opened = [pair for term in summands(bracket.inner) for pair in _fractions(term)]
            inside = opened if any(below.factors for _, below in opened) else inside
        if len(pairs) * len(inside) > MAX_TERMS:
            raise NoMethodError(f"multiplying out gives over {MAX_TERMS} terms")
        pairs = [(a * c, b * d) for a, b in pairs for c, d in inside]
    return pairs


def worth_clearing(clause: Clause) -> bool:
    """Say whether numbers below bars should go first. In `x/2 - 1 = 3` they go last."""
    nodes = [node for side in clause.sides for node in summands(side)]
    unknown = [node for node in nodes if tree.holds_letter(node)]
    if not any(map(_is_fraction, unknown)):
        return False
    bracketed = len(expanded(unknown[0])) > 1
    return bracketed or len(unknown) > 1 or sum(map(_is_fraction, nodes)) > 1


def _is_fraction(node: tree.Node) -> bool:
    barred = any(isinstance(part, tree.Quotient) for part in tree.parts(node))
    return barred and fraction(node)[0].number.c > 1


def clear(clause: Clause) -> Rewrite:
    return _cross_multiply(clause) or _multiply_through(clause)


def _cross_multiply(clause: Clause) -> Rewrite | None:
    halves = [half for half in map(_halves, clause.sides) if half]
    if not clause.is_equation or len(halves) < 2:
        return None
    (a, b), (c, d) = halves
    below = [fraction(b)[0], fraction(d)[0]]
    nested = any(under.factors for node in (a, b, c, d) for _, under in _fractions(node))
    if nested or below[0] == below[1]:
        return None
    if set(_factored(below[0]).factors) & set(_factored(below[1]).factors):
        return None
    text = clause.with_sides([[fraction(a)[0] * below[1]], [fraction(c)[0] * below[0]]])
    return Rewrite(Kind.CROSS_MULTIPLY, text, tuple(clause.side([term]) for term in below))


def _halves(node: tree.Node) -> tuple[tree.Node, tree.Node] | None:
    match node:
        case tree.Quotient(top, bottom) | tree.Brackets(tree.Quotient(top, bottom)):
            return top, bottom
        case tree.Negative(tree.Quotient(top, bottom)):
            return tree.Negative(top), bottom
        case _:
            return None


def cancel(clause: Clause) -> Rewrite | None:
    """Finish the job of someone who has multiplied every term by the denominators."""
    sides = [[fraction(node) for node in summands(side)] for side in clause.sides]
    pairs = [pair for side in sides for pair in side]
    shared = dict.fromkeys(factor for _, bottom in pairs for factor in bottom.factors)
    if not shared or any(Counter(bottom.factors) - Counter(top.factors) for top, bottom in pairs):
        return None
    results = [
        [
            Term(top.number, tuple((Counter(top.factors) - Counter(bottom.factors)).elements()))
            for top, bottom in side
        ]
        for side in sides
    ]
    factors = tuple(clause.side([Term(ONE, (factor,))]) for factor in shared)
    return Rewrite(Kind.CANCEL, clause.with_sides(results), factors)


def combine(clause: Clause) -> Rewrite:
    """Write the left side, which stands against 0, as one fraction."""
    (terms, _), denominator = _multiplied(clause)
    above = clause.side(descending(expanded(read(clause.side(terms)))))
    below = clause.side([denominator])
    top = f"({above})" if " " in above or "/" in above else above
    bottom = below if len(below) == 1 else f"({below})"
    return Rewrite(Kind.COMBINE_FRACTIONS, f"{top}/{bottom} {clause.signs[0]} 0", (below,))


def _multiply_through(clause: Clause) -> Rewrite:
    sides, multiplier = _multiplied(clause)
    return Rewrite(Kind.CLEAR_DENOMINATORS, clause.with_sides(sides), (clause.side([multiplier]),))


def _multiplied(clause: Clause) -> tuple[list[list[Term]], Term]:
    """The sides times the least common denominator, and that denominator."""
    sides = [
        [_over_factors(*pair) for node in summands(side) for pair in _fractions(node)]
        for side in clause.sides
    ]
    common: Counter[str] = Counter()
    whole = 1
    for top, below in (pair for side in sides for pair in side):
        common |= below
        if not clause.decimal or "/" in clause.number(top.number) or not common:
            whole = math.lcm(whole, top.number.c)
    scale = rational(whole, 1)
    results = [
        [top * Term(scale, tuple((common - below).elements())) for top, below in side]
        for side in sides
    ]
    return results, Term(scale) * Term(ONE, tuple(common.elements()))


def _over_factors(top: Term, bottom: Term) -> tuple[Term, Counter[str]]:
    bottom = _factored(bottom)
    return top.scaled(ONE / bottom.number), Counter(bottom.factors)


def _factored(term: Term) -> Term:
    """Factor a denominator, so that `x^2 - 4` and `2 - x` are seen to share a factor."""
    result = Term(term.number)
    for node in map(read, term.factors):
        inside = list(tree.parts(node))
        nested = any(isinstance(p, tree.Quotient) and tree.holds_letter(p.divisor) for p in inside)
        if nested or any(isinstance(part, (tree.Root, tree.Absolute)) for part in inside):
            result *= Term(ONE, (spell(node),))
            continue
        content, p = polynomial(expanded(node))
        letter = next(part for part in inside if isinstance(part, str))
        result *= Term(content, as_factors(split_fully(p), letter) if len(p) > 1 else ())
    return result
