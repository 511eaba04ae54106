"""Chooses the next move for one relation in one unknown, from its shape alone."""

from wellposed_verifier.algebra.explaining import balancing, denominators, enclosures, powers
from wellposed_verifier.algebra.explaining.clause import Clause
from wellposed_verifier.algebra.explaining.moves import ALWAYS, NEVER, Kind, NoMethodError, Rewrite
from wellposed_verifier.algebra.explaining.spelling import spell, spell_relation
from wellposed_verifier.algebra.explaining.terms import summands
from wellposed_verifier.kernel import tree
from wellposed_verifier.kernel.evaluation import evaluate
from wellposed_verifier.kernel.limits import Budget
from wellposed_verifier.kernel.surd import Surd


def next_move(clause: Clause) -> Rewrite | None:
    """The move that a teacher would make, or None if the relation is solved."""
    if not clause.letters:
        return None if clause.text in (NEVER, ALWAYS) else clause.settled()
    if len(clause.sides) > 2:
        return _chain(clause)
    left, right = clause.sides
    if isinstance(left, str) and not tree.holds_letter(right):
        return balancing.tidy(clause) if isinstance(evaluate(right, None, Budget()), Surd) else None
    if denominators.divides_by_unknown(clause):
        return _unknown_below(clause)
    if enclosures.encloses_unknown(clause):
        return enclosures.next_move(clause)
    if any(len(term.factors) > 1 for term in powers.difference(clause)):
        return powers.next_move(clause)
    return _linear(clause)


def _linear(clause: Clause) -> Rewrite | None:
    if denominators.worth_clearing(clause):
        return denominators.clear(clause)
    return balancing.tidy(clause) or balancing.isolate(
        clause, clause.terms, lambda term: bool(term.factors)
    )


def _unknown_below(clause: Clause) -> Rewrite:
    if clause.is_equation:
        return denominators.clear(clause)
    if clause.sides[1] == 0 and len(summands(clause.sides[0])) == 1:
        return powers.sign_chart(clause)
    raise NoMethodError("the method needs one fraction and 0 as the sides of this inequality")


def _chain(clause: Clause) -> Rewrite | None:
    """Work on all three sides at once if only the middle one has the unknown, and is linear."""
    if (
        [tree.holds_letter(side) for side in clause.sides] == [False, True, False]
        and not denominators.divides_by_unknown(clause)
        and not enclosures.encloses_unknown(clause)
        and all(len(term.factors) < 2 for term in clause.terms[1])
    ):
        return _linear(clause) or (balancing.swap(clause) if clause.signs[0][0] == ">" else None)
    sides = [spell(side) for side in clause.sides]
    links = [spell_relation(sides[i : i + 2], [sign]) for i, sign in enumerate(clause.signs)]
    return Rewrite(Kind.SPLIT_CHAIN, " and ".join(links))
