"""Frees the unknown from the bars of an absolute value."""

from itertools import product
from typing import Final

from wellposed_verifier.algebra.explaining.cases import solutions
from wellposed_verifier.algebra.explaining.clause import Clause
from wellposed_verifier.algebra.explaining.moves import Kind, NoMethodError, Rewrite
from wellposed_verifier.algebra.explaining.spelling import read, spell, spell_set
from wellposed_verifier.algebra.explaining.terms import Term, collected, fraction
from wellposed_verifier.kernel import tree
from wellposed_verifier.kernel.answers import Interval
from wellposed_verifier.kernel.real import ONE

_MAX_PAIRS: Final = 5


def without_isolating(clause: Clause) -> Rewrite | None:
    """Take the ranges one by one, where one pair of bars alone on a side would not help."""
    terms = clause.difference
    pairs = _pairs(clause)
    if len(pairs) == len(terms) == 2 and all(len(term.factors) == 1 for term in terms):
        return None
    if len(pairs) > 1 or any(len(term.factors) > 1 for term in terms):
        return _split_ranges(clause, pairs)
    return None


def remove(clause: Clause, bars: tree.Absolute) -> Rewrite:
    """Undo the bars that are the whole left side."""
    right = collected(clause.terms[1])
    inside, sign = spell(bars.inner), clause.signs[0]
    if len(right) == 1 and not right[0].factors and right[0].number.sign() < 0:
        return clause.settled()
    pairs = _pairs(clause)
    if len(pairs) == 2:
        if right[0].number.sign() < 0:
            return _split_ranges(clause, pairs)
        right = [_opened(right[0], pairs, dict.fromkeys(pairs, True))]
    plus = clause.side(right)
    minus = clause.side([-term for term in right])
    if clause.is_equation:
        if any(isinstance(answer, Interval) for answer in solutions(clause.text)):
            return _split_ranges(clause, pairs)
        return Rewrite(Kind.SPLIT_CASES, f"{inside} = {plus} or {inside} = {minus}", (inside,))
    if len(pairs) == 2:
        left, other = (side if len(side) == 1 else f"({side})" for side in (inside, plus))
        return Rewrite(Kind.SQUARE, f"{left}^2 {sign} {other}^2", tuple(map(spell, clause.sides)))
    if sign[0] == "<":
        return Rewrite(Kind.REMOVE_BARS, f"{minus} {sign} {inside} {sign} {plus}", (inside,))
    text = f"{inside} {clause.turned[0]} {minus} or {inside} {sign} {plus}"
    return Rewrite(Kind.SPLIT_CASES, text, (inside,))


def _pairs(clause: Clause) -> dict[str, tree.Node]:
    """Each factor that is in bars, and what is between them."""
    factors = {f: read(f) for side in clause.terms for term in side for f in term.factors}
    return {f: node.inner for f, node in factors.items() if isinstance(node, tree.Absolute)}


def _opened(term: Term, pairs: dict[str, tree.Node], positive: dict[str, bool]) -> Term:
    result = Term(term.number)
    for factor in term.factors:
        inside = Term(ONE, (factor,))
        if factor in pairs:
            inside, below = fraction(pairs[factor])
            if below.factors:
                inside = Term(ONE, (f"({spell(pairs[factor])})",))
        result *= inside if positive.get(factor, True) else -inside
    return result


def _split_ranges(clause: Clause, pairs: dict[str, tree.Node]) -> Rewrite:
    if len(pairs) > _MAX_PAIRS:
        raise NoMethodError(f"the method takes at most {_MAX_PAIRS} pairs of bars at once")
    insides = tuple(map(spell, pairs.values()))
    cases = []
    for signs in sorted(product((False, True), repeat=len(pairs)), key=sum):
        positive = dict(zip(pairs, signs, strict=True))
        opened = clause.with_sides([[_opened(t, pairs, positive) for t in s] for s in clause.terms])
        tests = (f"{a} {'>=' if up else '<'} 0" for a, up in zip(insides, signs, strict=True))
        for span in solutions(" and ".join(tests)):
            cases.append(f"{spell_set([span], clause.letters, clause.decimal)} and {opened}")
    if not cases:
        return clause.settled()
    return Rewrite(Kind.SPLIT_RANGES, " or ".join(cases), insides)
