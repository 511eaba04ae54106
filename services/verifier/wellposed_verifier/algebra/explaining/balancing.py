"""The moves that tidy each side, or do the same to every side."""

from collections.abc import Callable, Sequence

from wellposed_verifier.algebra.explaining.clause import Clause
from wellposed_verifier.algebra.explaining.moves import Kind, Rewrite
from wellposed_verifier.algebra.explaining.spelling import spell, spell_relation
from wellposed_verifier.algebra.explaining.terms import (
    Term,
    collected,
    descending,
    expanded,
    spell_term,
    summands,
)
from wellposed_verifier.kernel import tree
from wellposed_verifier.kernel.real import ONE
from wellposed_verifier.kernel.surd import Surd, rational


def tidy(clause: Clause) -> Rewrite | None:
    """Multiply out, or else work out arithmetic, or else collect like terms."""
    nodes = [node for side in clause.sides for node in summands(side)]
    if opened := [node for node in nodes if len(expanded(node)) > 1]:
        return _changed(clause, Kind.EXPAND, clause.terms, tuple(map(spell, opened)))
    sides = [
        terms if len(collected(terms)) == len(terms) else descending(terms)
        for terms in clause.terms
    ]
    if not all(map(_is_plain, nodes)):
        like = any(
            sum(bool(t.factors) for t in before) > sum(bool(t.factors) for t in after)
            for before, after in zip(clause.terms, sides, strict=True)
        )
        return _changed(clause, Kind.COLLECT if like else Kind.SIMPLIFY, sides)
    crowded = [
        side
        for side, terms in zip(clause.sides, sides, strict=True)
        if len(summands(side)) > max(len(terms), 1)
    ]
    if not crowded:
        return None
    kind = Kind.COLLECT if any(map(tree.holds_letter, crowded)) else Kind.SIMPLIFY
    return _changed(clause, kind, sides)


def _changed(
    clause: Clause, kind: Kind, sides: list[list[Term]], operands: tuple[str, ...] = ()
) -> Rewrite | None:
    text = clause.with_sides(sides)
    return None if text == clause.text else Rewrite(kind, text, operands)


def _is_plain(node: tree.Node) -> bool:
    """Say whether a term is in one of the usual spellings, with nothing left to work out."""
    terms = expanded(node)
    if len(terms) != 1:
        return False
    term, x = terms[0], terms[0].number
    usual = [spell_term(term, False), spell_term(term, True)]
    if term.factors and not x.b:
        usual.append(f"{spell_term(Term(rational(x.a, 1), term.factors), False)}/{x.c}")
        unit = spell_term(Term(ONE, term.factors), False)
        usual.append(f"{'-' * (x.a < 0)}({abs(x.a)}/{x.c}){unit}")
    return spell(node).replace("*", "") in [text.replace("*", "") for text in usual]


def swap(clause: Clause) -> Rewrite:
    sides = [spell(side) for side in reversed(clause.sides)]
    return Rewrite(Kind.SWAP_SIDES, spell_relation(sides, clause.turned[::-1]))


def subtract(
    clause: Clause, sides: Sequence[list[Term]], terms: list[Term], kind: Kind = Kind.ADD
) -> Rewrite:
    added = [-term for term in terms]
    results = _in_order([side + added for side in sides])
    return Rewrite(kind, clause.with_sides(results), (clause.side(added),))


def _in_order(sides: list[list[Term]]) -> list[list[Term]]:
    """Highest power first, except that on the right people write 3 - x, not -x + 3."""
    sides = [descending(side) for side in sides]
    if [(len(term.factors), term.number.sign()) for term in sides[-1]] == [(1, -1), (0, 1)]:
        sides[-1].reverse()
    return sides


def divide(clause: Clause, sides: Sequence[list[Term]], by: Surd) -> Rewrite:
    """Divide every side. To divide by a fraction is to multiply by its reciprocal."""
    turn = by.sign() < 0 and not clause.is_equation
    results = _in_order([[term.scaled(ONE / by) for term in side] for side in sides])
    text = clause.with_sides(results, turn)
    if "/" in clause.number(by) or (by.c > 1 and "." not in clause.text):
        kind = Kind.MULTIPLY_AND_TURN if turn else Kind.MULTIPLY
        return Rewrite(kind, text, (clause.number(ONE / by),))
    return Rewrite(Kind.DIVIDE_AND_TURN if turn else Kind.DIVIDE, text, (clause.number(by),))


def isolate(
    clause: Clause,
    sides: Sequence[list[Term]],
    wanted: Callable[[Term], bool],
    kind: Kind = Kind.ADD,
) -> Rewrite | None:
    """The next move towards having the wanted term alone: on the left, or amid a chain."""
    home = collected(sides[len(sides) - 2])
    if strays := [term for term in collected(sides[-1]) if wanted(term)]:
        return subtract(clause, sides, strays) if any(map(wanted, home)) else swap(clause)
    if others := [term for term in home if not wanted(term)]:
        return subtract(clause, sides, others, kind)
    if len(home) == 1 and home[0].number != ONE:
        return divide(clause, sides, home[0].number)
    return None
