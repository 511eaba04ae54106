"""Equations and inequalities of degree 2 and above."""

from collections import Counter

from wellposed_verifier.algebra.explaining import balancing, denominators
from wellposed_verifier.algebra.explaining.clause import Clause, solutions
from wellposed_verifier.algebra.explaining.factoring import as_factors, split, split_fully
from wellposed_verifier.algebra.explaining.moves import NEVER, Kind, NoMethodError, Rewrite
from wellposed_verifier.algebra.explaining.spelling import read, spell_set, spell_sum
from wellposed_verifier.algebra.explaining.terms import (
    Term,
    collected,
    descending,
    expanded,
    fraction,
    polynomial,
    summands,
    written,
)
from wellposed_verifier.kernel import real
from wellposed_verifier.kernel.answers import Interval, Point
from wellposed_verifier.kernel.limits import Budget
from wellposed_verifier.kernel.polynomial import Polynomial
from wellposed_verifier.kernel.real import ONE
from wellposed_verifier.kernel.surd import Surd, rational


def difference(clause: Clause) -> list[Term]:
    left, right = clause.terms
    return descending(left + [-term for term in right])


def next_move(clause: Clause) -> Rewrite | None:
    """Use a shape that is already there, and multiply out only if there is none."""
    left, right = map(written, clause.sides)
    if not left:
        return balancing.swap(clause)
    if not right and len(left) == 1 and _is_factored(left[0], clause):
        return _zero_product(clause, left[0]) if clause.is_equation else sign_chart(clause)
    if clause.is_equation and (move := _lone_power(clause, left, right)):
        return move
    if move := _shared_bracket(clause, left, right):
        return move
    if clause.prefer != Kind.COMPLETE_SQUARE and denominators.worth_clearing(clause):
        return denominators.clear(clause)
    return balancing.tidy(clause) or _from_plain_terms(clause)


def _is_factored(term: Term, clause: Clause) -> bool:
    return len(term.factors) > 1 and (len(set(term.factors)) > 1 or not clause.is_equation)


def _zero_product(clause: Clause, product: Term) -> Rewrite:
    factors = tuple(clause.side([Term(ONE, (f,))]) for f in dict.fromkeys(product.factors))
    return Rewrite(Kind.ZERO_PRODUCT, " or ".join(f"{f} = 0" for f in factors), factors)


def sign_chart(clause: Clause) -> Rewrite:
    """Read off where a product or a quotient on the left has the wanted sign."""
    factors = [clause.side(clause.terms[0])] if len(summands(clause.sides[0])) > 1 else []
    factors = factors or [f for term in fraction(clause.sides[0]) for f in term.factors]
    zeros = solutions(" or ".join(f"{factor} = 0" for factor in factors))
    points = tuple(clause.number(x) for x in zeros if not isinstance(x, (Interval, Point)))
    text = spell_set(solutions(clause.text), clause.letters, clause.decimal)
    return Rewrite(Kind.SIGN_CHART, text, points)


def _lone_power(clause: Clause, left: list[Term], right: list[Term]) -> Rewrite | None:
    """Solve `2(x - 1)^2 - 8 = 0` and `(x + 1)^2 = (2x)^2` by taking roots."""
    unknown = [term for term in left + right if term.factors]
    if any(len(set(term.factors)) > 1 or len(term.factors) < 2 for term in unknown):
        return None
    base, index = Term(ONE, unknown[0].factors[:1]), len(unknown[0].factors)
    if len(unknown) == 2 and len(left) == len(right) == 1:
        if any(term.number != ONE or len(term.factors) != 2 for term in unknown):
            return None
        other = expanded(read(right[0].factors[0]))
        roots = [clause.side(other), clause.side([-term for term in other])]
    elif len(unknown) > 1:
        return None
    elif move := balancing.isolate(clause, [left, right], lambda term: bool(term.factors)):
        return move
    else:
        number = sum((term.number for term in right), real.ZERO)
        if number.sign() < 0 and index % 2 == 0:
            return Rewrite(Kind.NO_SOLUTION, NEVER)
        root = real.root(index, number, Budget())
        both = [root] if index % 2 else [root, real.negate(root, Budget())]
        roots = [clause.number(x) for x in both]
    text = " or ".join(f"{clause.side([base])} = {root}" for root in roots)
    if index == 2:
        return Rewrite(Kind.TAKE_SQUARE_ROOTS, text)
    return Rewrite(Kind.TAKE_ROOTS, text, (str(index),))


def _shared_bracket(clause: Clause, left: list[Term], right: list[Term]) -> Rewrite | None:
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
    return _factored(clause, product, [])


def _factored(clause: Clause, product: Term, right: list[Term]) -> Rewrite:
    factors = [clause.side([Term(ONE, (factor,))]) for factor in product.factors]
    if product.number != ONE:
        factors.insert(0, clause.number(product.number))
    return Rewrite(Kind.FACTOR, clause.with_sides([[product], right]), tuple(factors))


def _from_plain_terms(clause: Clause) -> Rewrite:
    left, right = sides = [descending(terms) for terms in clause.terms]
    whole = difference(clause)
    content, p = polynomial(whole)
    letter = clause.letters[0]
    factors = split(p) if clause.is_equation else split_fully(p)
    prefer = clause.prefer if clause.is_equation and len(p) == 3 else None
    stubborn = clause.is_equation and len(p) == 3 and len(factors) == 1
    completing = prefer == Kind.COMPLETE_SQUARE or (stubborn and not prefer)
    if completing and (move := _complete_square(clause, left, right)):
        return move
    if right:
        on_right = len(right[0].factors) == len(p) - 1 and right[0].number.sign() > 0
        if on_right and content.sign() < 0:
            return balancing.swap(clause)
        return balancing.subtract(clause, sides, right)
    if content != ONE and (p[0] or content.sign() < 0 or content.c > 1):
        return balancing.divide(clause, sides, content)
    if len(factors) > 1 and prefer != Kind.QUADRATIC_FORMULA:
        return _factored(clause, Term(content, as_factors(factors, letter)), [])
    if not clause.is_equation:
        return sign_chart(clause)
    if len(p) > 3:
        raise NoMethodError(f"the method finds no factor of {clause.side(left)}")
    return _formula(p, letter)


def _complete_square(clause: Clause, left: list[Term], right: list[Term]) -> Rewrite | None:
    """Complete the square if that is asked for, or needs no fractions."""
    if any(term.factors for term in right) or [len(t.factors) for t in left[:2]] != [2, 1]:
        return None
    half: Surd = left[1].number / rational(2, 1)
    if not clause.prefer and (left[0].number != ONE or half.c > 1):
        return None
    if left[0].number != ONE:
        return balancing.divide(clause, [left, right], left[0].number)
    square = Term(half * half)
    if left[2:] == [square]:
        bracket = f"({clause.side([Term(ONE, left[1].factors), Term(half)])})"
        return _factored(clause, Term(ONE, (bracket, bracket)), right)
    if left[2:]:
        return balancing.subtract(clause, [left, right], left[2:])
    text = clause.with_sides([[*left, square], collected([*right, square])])
    return Rewrite(Kind.COMPLETE_SQUARE, text, (clause.side([square]),))


def _formula(p: Polynomial, letter: str) -> Rewrite:
    c, b, a = p
    discriminant = b * b - 4 * a * c
    tops = [spell_sum([str(-b), f"{sign}sqrt({discriminant})"]) for sign in ("", "-")]
    text = " or ".join(f"{letter} = ({top})/{2 * a}" for top in tops)
    operands = tuple(map(str, (a, b, c, discriminant)))
    return Rewrite(Kind.QUADRATIC_FORMULA, text if discriminant >= 0 else NEVER, operands)
