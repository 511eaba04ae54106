"""The moves that tidy each side, or do the same to every side."""

from collections.abc import Callable, Sequence

from wellposed_verifier.algebra.explaining.clause import Clause
from wellposed_verifier.algebra.explaining.moves import Kind, NoMethodError, Rewrite
from wellposed_verifier.algebra.explaining.spelling import spell, spell_relation, spell_sum
from wellposed_verifier.algebra.explaining.terms import (
    Term,
    collected,
    descending,
    expanded,
    spell_term,
    summands,
    written,
)
from wellposed_verifier.kernel import tree
from wellposed_verifier.kernel.limits import UndecidableError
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
        if like:
            return _changed(clause, Kind.COLLECT, sides, _like_terms(clause))
        unworked = tuple(spell(node) for node in nodes if not _is_plain(node))
        return _changed(clause, Kind.SIMPLIFY, sides, unworked)
    crowded = [
        side
        for side, terms in zip(clause.sides, sides, strict=True)
        if len(summands(side)) > max(len(terms), 1)
    ]
    if not crowded:
        return None
    kind = Kind.COLLECT if any(map(tree.holds_letter, crowded)) else Kind.SIMPLIFY
    return _changed(clause, kind, sides, _like_terms(clause) or tuple(map(spell, crowded)))


def work_out_numbers(clause: Clause) -> Rewrite | None:
    """Do the arithmetic, and leave brackets as they are."""
    unworked = []
    for side in clause.sides:
        numbers = [node for node in summands(side) if not tree.holds_letter(node)]
        if len(numbers) > 1:
            unworked.append(spell(tree.Sum(numbers)))
        unworked += [
            spell(node)
            for node in summands(side)
            if (len(numbers) < 2 or node not in numbers)
            and len(expanded(node)) == 1
            and not _is_plain(node)
        ]
    sides = [collected(written(side)) for side in clause.sides]
    return _changed(clause, Kind.SIMPLIFY, sides, tuple(unworked)) if unworked else None


def _like_terms(clause: Clause) -> tuple[str, ...]:
    """Each group of like terms, as a sum."""
    sums = []
    for terms in clause.terms:
        for factors in dict.fromkeys(term.factors for term in terms):
            if len(like := [term for term in terms if term.factors == factors]) > 1:
                sums.append(clause.side(like))
    return tuple(sums)


def _changed(
    clause: Clause, kind: Kind, sides: list[list[Term]], operands: tuple[str, ...]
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
    results = in_order([side + added for side in sides])
    return Rewrite(kind, clause.with_sides(results), (clause.side(added),))


def subtract_right_side(clause: Clause) -> Rewrite:
    """Leave 0 on the right, and every term as it is written."""
    left, right = clause.sides
    added = spell_sum(
        [
            spell(t.operand if isinstance(t, tree.Negative) else tree.Negative(t))
            for t in summands(right)
        ]
    )
    return Rewrite(Kind.ADD, f"{spell_sum([spell(left), added])} {clause.signs[0]} 0", (added,))


def in_order(sides: list[list[Term]]) -> list[list[Term]]:
    """Highest power first, except that on the right people write 3 - x, not -x + 3."""
    sides = [descending(side) for side in sides]
    if [(len(term.factors), term.number.sign()) for term in sides[-1]] == [(1, -1), (0, 1)]:
        sides[-1].reverse()
    return sides


def divide(clause: Clause, sides: Sequence[list[Term]], by: Surd) -> Rewrite:
    """Divide every side. To divide by a fraction is to multiply by its reciprocal."""
    turn = by.sign() < 0 and not clause.is_equation
    results = in_order([[term.scaled(ONE / by) for term in side] for side in sides])
    text = clause.with_sides(results, turn)
    if "/" in clause.number(by) or (by.c > 1 and ("/" in clause.text or "." not in clause.text)):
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


def is_linear_amid_numbers(clause: Clause) -> bool:
    """Say whether one side is linear in the unknown, and the others are numbers."""
    unknown = [side for side in clause.sides if tree.holds_letter(side)]
    if len(unknown) > 1 or clause.obstacles:
        return False
    try:
        return {term.factors for term in expanded(unknown[0])} <= {(), (clause.letters[0],)}
    except (NoMethodError, UndecidableError):
        return False


def isolate_as_written(clause: Clause) -> Rewrite | None:
    """Isolate the unknown beside numbers, such as root(3, 2), that no term can be added to."""
    home = len(clause.sides) - 2
    if not tree.holds_letter(clause.sides[home]):
        return swap(clause)
    texts, signs = [spell(side) for side in clause.sides], clause.signs
    terms = descending(expanded(clause.sides[home]))
    if not terms or not terms[0].factors:
        return clause.settled()
    if terms[1:]:
        kind, operand = Kind.ADD, clause.side([-terms[1]])
        texts = [spell_sum([operand, text]) for text in texts]
        texts[home] = clause.side(terms[:1])
    elif (by := terms[0].number) != ONE:
        turn = by.sign() < 0 and not clause.is_equation
        kind, operand = Kind.DIVIDE_AND_TURN if turn else Kind.DIVIDE, clause.number(by)
        texts = [f"({text})/{operand if operand.isdigit() else f'({operand})'}" for text in texts]
        texts[home], signs = clause.letters[0], clause.turned if turn else signs
    else:
        return None
    return Rewrite(kind, spell_relation(texts, signs), (operand,))
