"""Completing the square, and the formula. Both work on a quadratic in a power, such as x^2, too."""

from wellposed_verifier.algebra.explaining import balancing
from wellposed_verifier.algebra.explaining.clause import Clause
from wellposed_verifier.algebra.explaining.factoring import as_factors, factored, split
from wellposed_verifier.algebra.explaining.moves import NEVER, Kind, NoMethodError, Rewrite
from wellposed_verifier.algebra.explaining.spelling import spell_sum
from wellposed_verifier.algebra.explaining.terms import Term, collected, descending, polynomial
from wellposed_verifier.kernel import tree
from wellposed_verifier.kernel.limits import UndecidableError
from wellposed_verifier.kernel.real import ONE, ZERO
from wellposed_verifier.kernel.surd import rational

_TWO, _FOUR = rational(2, 1), rational(4, 1)


def unit(terms: list[Term]) -> Term | None:
    """What terms in descending order are a quadratic in, if they have a middle term."""
    match [term.factors for term in terms if term.factors]:
        case [high, low] if high == low * 2:
            return Term(ONE, low)
        case _:
            return None


def is_being_completed(given: list[Clause], reached: list[Clause]) -> bool:
    """Whether a learner has left `ax^2 + bx + c = 0` as only completing the square does."""
    if any(len(c) > 1 or c[0].obstacles or not c[0].is_equation for c in (given, reached)):
        return False
    (before,), (now,) = given, reached
    if before.sides[1] != 0 or tree.holds_letter(now.sides[1]):
        return False
    try:
        old, new = descending(before.terms[0]), descending(now.terms[0])
        moved = bool(collected(now.terms[1]))
    except (NoMethodError, UndecidableError):
        return False
    if not unit(old) or not unit(new):
        return False
    made_monic = old[0].number != new[0].number == ONE
    return moved or (made_monic and any(term.number.c > 1 for term in new))


def perfect_square(clause: Clause, left: list[Term], right: list[Term]) -> Rewrite | None:
    """Write a trinomial as the square that it is, if the other side is a number."""
    base = unit(left)
    if not base or len(left) != 3 or any(term.factors for term in right):
        return None
    a, b, c = (term.number for term in left)
    if a.b or b * b != _FOUR * a * c:
        return None
    if all(not x.b and x.c == 1 for x in (a, b, c)) and len(base.factors) == 1:
        content, p = polynomial(left)
        return factored(clause, Term(content, as_factors(split(p), base.factors[0])), right)
    bracket = f"({clause.side([base, Term(b / (_TWO * a))])})"
    return factored(clause, Term(a, (bracket, bracket)), right)


def complete_square(clause: Clause, left: list[Term], right: list[Term]) -> Rewrite | None:
    """Complete the square if that is asked for, or needs no fractions."""
    if any(term.factors for term in right) or not unit(left):
        return None
    half = left[1].number / _TWO
    if not clause.prefer and (left[0].number != ONE or half.c > 1):
        return None
    if left[0].number != ONE:
        return balancing.divide(clause, [left, right], left[0].number)
    if move := perfect_square(clause, left, right):
        return move
    if left[2:]:
        return balancing.subtract(clause, [left, right], left[2:])
    square = Term(half * half)
    text = clause.with_sides([[*left, square], collected([*right, square])])
    return Rewrite(Kind.COMPLETE_SQUARE, text, (clause.side([square]),))


def formula(clause: Clause, left: list[Term]) -> Rewrite:
    """Solve a quadratic that stands against 0."""
    base = unit(left) or Term(ONE, left[0].factors[:1])
    numbers = {term.factors: term.number for term in left}
    a, b, c = (numbers.pop(base.factors * n, ZERO) for n in (2, 1, 0))
    if numbers:
        raise NoMethodError(f"the method finds no factor of {clause.side(left)}")
    discriminant = b * b + -(_FOUR * a * c)
    root, below = f"sqrt({clause.number(discriminant)})", clause.number(_TWO * a)
    below = below if below.isdigit() else f"({below})"
    tops = [spell_sum([clause.number(-b), sign + root]) for sign in ("", "-")]
    text = " or ".join(f"{clause.side([base])} = ({top})/{below}" for top in tops)
    operands = tuple(map(clause.number, (a, b, c, discriminant)))
    return Rewrite(Kind.QUADRATIC_FORMULA, text if discriminant.sign() >= 0 else NEVER, operands)
