"""Chooses the next move for one relation in one unknown, from its shape alone."""

from wellposed_verifier.algebra.explaining import balancing, denominators, enclosures, powers, signs
from wellposed_verifier.algebra.explaining.cases import solutions
from wellposed_verifier.algebra.explaining.clause import Clause
from wellposed_verifier.algebra.explaining.moves import ALWAYS, NEVER, Kind, NoMethodError, Rewrite
from wellposed_verifier.algebra.explaining.spelling import spell, spell_relation
from wellposed_verifier.algebra.explaining.terms import summands
from wellposed_verifier.kernel import tree
from wellposed_verifier.kernel.answers import same_set
from wellposed_verifier.kernel.limits import UndecidableError, UndefinedError


def next_move(clause: Clause) -> Rewrite | None:
    """The move that a teacher would make, or None if the relation is solved."""
    if not clause.letters:
        return None if clause.text in (NEVER, ALWAYS) else clause.settled()
    try:
        move = _by_shape(clause)
    except UndefinedError:
        # The formula with a negative discriminant leads here.
        return clause.settled()
    except (NoMethodError, UndecidableError):
        if balancing.is_linear_amid_numbers(clause):
            return balancing.isolate_as_written(clause)
        if clause.is_equation:
            raise
        return signs.sign_chart(clause)
    # An inequality has no candidates to check, so it must not lose a condition with a root.
    risky = clause.obstacles and not clause.is_equation
    if move and risky and not same_set(solutions(move.text), solutions(clause.text)):
        return signs.sign_chart(clause)
    return move


def _by_shape(clause: Clause) -> Rewrite | None:
    if len(clause.sides) > 2:
        return _chain(clause)
    left, right = clause.sides
    if isinstance(left, str) and not tree.holds_letter(right):
        return balancing.tidy(clause)
    if denominators.divides_by_unknown(clause):
        return _unknown_below(clause)
    if enclosures.encloses_unknown(clause):
        return enclosures.next_move(clause)
    if any(len(term.factors) > 1 for term in clause.difference):
        return powers.next_move(clause)
    return _linear(clause)


def _linear(clause: Clause) -> Rewrite | None:
    if denominators.worth_clearing(clause):
        return denominators.clear(clause)
    return balancing.tidy(clause) or balancing.isolate(
        clause, clause.terms, lambda term: bool(term.factors)
    )


def _unknown_below(clause: Clause) -> Rewrite:
    """An inequality is not multiplied by an unknown, whose sign could be either."""
    left, right = clause.sides
    if clause.is_equation:
        return denominators.cancel(clause) or denominators.clear(clause)
    if left == 0:
        return balancing.swap(clause)
    if right != 0:
        return balancing.subtract_right_side(clause)
    return denominators.combine(clause) if len(summands(left)) > 1 else signs.sign_chart(clause)


def _chain(clause: Clause) -> Rewrite | None:
    """Work on all three sides at once if only the middle one has the unknown, and is linear."""
    amid = len(clause.sides) == 3 and tree.holds_letter(clause.sides[1])
    if amid and balancing.is_linear_amid_numbers(clause):
        return _linear(clause) or (balancing.swap(clause) if clause.signs[0][0] == ">" else None)
    sides = [spell(side) for side in clause.sides]
    links = [spell_relation(sides[i : i + 2], [sign]) for i, sign in enumerate(clause.signs)]
    return Rewrite(Kind.SPLIT_CHAIN, " and ".join(links))
