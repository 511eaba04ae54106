"""Equations and inequalities of degree 2 and above."""

from wellposed_verifier.algebra.explaining import balancing, denominators, factoring, quadratics
from wellposed_verifier.algebra.explaining.clause import Clause
from wellposed_verifier.algebra.explaining.moves import Kind, Rewrite
from wellposed_verifier.algebra.explaining.signs import sign_chart
from wellposed_verifier.algebra.explaining.spelling import read
from wellposed_verifier.algebra.explaining.terms import (
    Term,
    descending,
    expanded,
    polynomial,
    written,
)
from wellposed_verifier.kernel import real
from wellposed_verifier.kernel.limits import Budget
from wellposed_verifier.kernel.real import ONE
from wellposed_verifier.kernel.surd import Surd


def next_move(clause: Clause) -> Rewrite | None:
    """Use a shape that is already there, and multiply out only if there is none."""
    left, right = map(written, clause.sides)
    if not left:
        return balancing.swap(clause)
    return (
        from_product(clause)
        or _lone_power(clause, left, right)
        or _lone_bracket(clause, left, right)
        or factoring.shared_bracket(clause, left, right)
        or factoring.around_bracket(clause, left, right)
        or factoring.group(clause)
        or _completed_square(clause, left, right)
        or _without_fractions(clause)
        or balancing.tidy(clause)
        or _from_plain_terms(clause)
    )


def from_product(clause: Clause) -> Rewrite | None:
    """Solve a product that stands against 0."""
    left, right = map(written, clause.sides)
    if right or len(left) != 1 or len(left[0].factors) < 2:
        return None
    if not clause.is_equation:
        return sign_chart(clause)
    factors = tuple(clause.side([Term(ONE, (f,))]) for f in dict.fromkeys(left[0].factors))
    if len(factors) == 1:
        return None
    return Rewrite(Kind.ZERO_PRODUCT, " or ".join(f"{f} = 0" for f in factors), factors)


def _lone_power(clause: Clause, left: list[Term], right: list[Term]) -> Rewrite | None:
    """Solve `2(x - 1)^2 - 8 < 0` and `(x + 1)^2 = (2x)^2` by taking roots."""
    unknown = [term for term in left + right if term.factors]
    if any(len(set(term.factors)) > 1 or len(term.factors) < 2 for term in unknown):
        return None
    base, index = clause.side([Term(ONE, unknown[0].factors[:1])]), len(unknown[0].factors)
    if len(unknown) == 2 and len(left) == len(right) == 1 and clause.is_equation:
        if any(term.number != ONE or len(term.factors) != 2 for term in unknown):
            return None
        other = expanded(read(right[0].factors[0]))
        roots = [clause.side(other), clause.side([-term for term in other])]
    elif len(unknown) > 1 or not (clause.is_equation or right or len(base) > 1):
        return None
    elif move := balancing.work_out_numbers(clause) or balancing.isolate(
        clause, [left, right], lambda term: bool(term.factors)
    ):
        return move
    else:
        number = sum((term.number for term in right), real.ZERO)
        if number.sign() < 0 and index % 2 == 0:
            return clause.settled()
        roots = _real_roots(clause, number, index)
    freed = base if clause.is_equation or index % 2 else f"|{base}|"
    text = " or ".join(f"{freed} {clause.signs[0]} {root}" for root in roots)
    operands = (base, clause.side(right))
    if index == 2:
        return Rewrite(Kind.TAKE_SQUARE_ROOTS, text, operands)
    return Rewrite(Kind.TAKE_ROOTS, text, (str(index), *operands))


def _real_roots(clause: Clause, number: Surd, index: int) -> list[str]:
    """An odd root, or both even ones. An inequality takes only the one that is not negative."""
    size = real.root(index, -number if number.sign() < 0 else number, Budget())
    plus = clause.number(size)
    minus = clause.number(-size) if isinstance(size, Surd) else f"-{plus}"
    if number.sign() < 0:
        return [minus]
    return [plus, minus] if clause.is_equation and index % 2 == 0 else [plus]


def _lone_bracket(clause: Clause, left: list[Term], right: list[Term]) -> Rewrite | None:
    """Whoever took the 2 out of `2(x^2 + 3x) = 1` does not want it multiplied back in."""
    if len(left) > 1 or len(left[0].factors) != 1 or any(term.factors for term in right):
        return None
    if left[0].number == ONE:
        return None
    return balancing.work_out_numbers(clause) or balancing.divide(
        clause, [left, right], left[0].number
    )


def _completed_square(clause: Clause, left: list[Term], right: list[Term]) -> Rewrite | None:
    """Go on from `x^2 - 6x + 9 = 5`, and from `x^2 - 6x + 9 - 5 = 0`."""
    plain = all(factor[0] != "(" for term in left + right for factor in term.factors)
    if not plain or clause.prefer == Kind.QUADRATIC_FORMULA:
        return None
    if len(left) == 3 and right:
        move = quadratics.perfect_square(clause, descending(left), descending(right))
        return move and (balancing.tidy(clause) or move)
    if len(left) == 4 and not right and not left[3].factors:
        number = -left[3]
        if quadratics.perfect_square(clause, descending(left[:3]), [number]):
            text = clause.with_sides([left[:3], [number]])
            return Rewrite(Kind.ADD, text, (clause.side([number]),))
    return None


def _without_fractions(clause: Clause) -> Rewrite | None:
    if clause.prefer != Kind.COMPLETE_SQUARE and denominators.worth_clearing(clause):
        return denominators.clear(clause)
    return None


def _from_plain_terms(clause: Clause) -> Rewrite:
    left, right = sides = [descending(terms) for terms in clause.terms]
    whole = clause.difference
    if any(term.number.b for term in whole):
        if right:
            return balancing.subtract(clause, sides, right)
        return quadratics.formula(clause, left) if clause.is_equation else sign_chart(clause)
    content, p = polynomial(whole)
    factors = factoring.split(p) if clause.is_equation else factoring.split_fully(p)
    quadratic = clause.is_equation and (len(p) == 3 or quadratics.unit(whole) is not None)
    prefer = clause.prefer if quadratic else None
    stubborn = quadratic and len(factors) == 1
    completing = prefer == Kind.COMPLETE_SQUARE or (stubborn and not prefer)
    if completing and (move := quadratics.complete_square(clause, left, right)):
        return move
    if right:
        on_right = len(right[0].factors) == len(p) - 1 and right[0].number.sign() > 0
        if on_right and content.sign() < 0:
            return balancing.swap(clause)
        return balancing.subtract(clause, sides, right)
    if content != ONE and (p[0] or content.sign() < 0 or content.c > 1):
        return balancing.divide(clause, sides, content)
    if len(factors) > 1 and prefer != Kind.QUADRATIC_FORMULA:
        product = Term(content, factoring.as_factors(factors, whole[0].factors[0]))
        return factoring.factored(clause, product, [])
    return quadratics.formula(clause, left) if clause.is_equation else sign_chart(clause)
