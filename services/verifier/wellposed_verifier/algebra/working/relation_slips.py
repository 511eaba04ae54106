"""Faulty ways to change the sides of one equation or inequality."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import gcd, lcm

from wellposed_verifier.algebra.trees import bare, children, letters_of
from wellposed_verifier.algebra.working import expression_slips
from wellposed_verifier.algebra.working.lines import TURNED
from wellposed_verifier.algebra.working.terms import (
    Term,
    collected,
    replaced,
    scaled,
    side,
    term,
    terms,
    without,
)
from wellposed_verifier.kernel.tree import (
    Decimal,
    Node,
    Power,
    Quotient,
    Relation,
    Root,
    holds_letter,
    parts,
)

# What an equation of a system is multiplied by, to match a coefficient of another.
_MATCHING = [Fraction(sign * n) for sign in (1, -1) for n in range(2, 13)]


def moved_without_sign_change(relation: Relation) -> Iterator[Relation]:
    """3x + 5 = 26 becomes 3x = 26 + 5."""
    rows = _rows(relation)
    if any(len(row) == 1 and _is_linear(row[0]) for _, row, _ in _against_number(relation)):
        return  # Nothing is left to move in 3x = 21.
    for here, row in enumerate(rows):
        for place, moved in enumerate(row):
            yield _written(
                relation,
                (without(row, place) if n == here else [*r, moved] for n, r in enumerate(rows)),
            )
    if len(rows) != 2:
        return
    # The unknown is gathered on one side and the numbers on the other, in one step.
    for near, far in (rows, rows[::-1]):
        stay, go = [t for t in near if t.factors], [t for t in near if not t.factors]
        come, wait = [t for t in far if t.factors], [t for t in far if not t.factors]
        for one, other in ((1, 1), (1, -1), (-1, 1)) if go and come and (stay or wait) else ():
            gathered = [[*stay, *scaled(come, one)], [*wait, *scaled(go, other)]]
            yield _written(relation, gathered if near is rows[0] else gathered[::-1])
        if len(far) > 1:
            gathered = [[*near, *far], []]
            yield _written(relation, gathered if near is rows[0] else gathered[::-1])


def one_side_only(relation: Relation) -> Iterator[Relation]:
    """3x + 5 = 26 becomes 3x = 26, and 2x + 4 = 10 becomes x + 2 = 10."""
    rows = _rows(relation)
    for here, row in enumerate(rows):
        for place, gone in enumerate(row) if len(row) > 1 else ():
            for missed in set(range(len(rows))) - {here}:
                changed = [collected([*other, gone.scaled(-1)]) for other in rows]
                changed[here], changed[missed] = without(row, place), rows[missed]
                yield _written(relation, changed)
            if len(rows) > 2:
                yield _written(relation, [*rows[:here], without(row, place), *rows[here + 1 :]])
    for missed in range(len(rows)):
        for by in _multipliers(relation, [*rows[:missed], *rows[missed + 1 :]]):
            changed = [row if n == missed else scaled(row, by) for n, row in enumerate(rows)]
            yield _written(relation, changed)
    for here, node in enumerate(map(bare, relation.sides)):
        if isinstance(node, (Root, Power, Quotient)) and holds_letter(node):
            yield _with_side(relation, here, bare(children(node)[0]))


def term_not_scaled(relation: Relation) -> Iterator[Relation]:
    """x/2 + 3 = 7 becomes x + 3 = 14."""
    rows = _rows(relation)
    for by in _multipliers(relation, rows):
        right = [scaled(row, by) for row in rows]
        signs = _turned(relation) if by < 0 else relation
        for here, row in enumerate(rows):
            # A side that is missed whole is `one_side_only`.
            for place, missed in enumerate(row) if len(row) > 1 else ():
                changed = replaced(right[here], place, missed)
                yield _written(signs, [*right[:here], changed, *right[here + 1 :]])
        if by > 1 and any(len(row) > 1 for row in rows):
            kept = [[t.scaled(by if t.coefficient.denominator > 1 else 1) for t in r] for r in rows]
            yield _written(relation, kept)
    yield from _divisor_cleared_unevenly(relation, rows)


def wrong_inverse(relation: Relation) -> Iterator[Relation]:
    """6x = 18 becomes x = 18 - 6, and x/4 = 8 becomes x = 8/4."""
    for here, row, value in _against_number(relation):
        if len(row) == 2 and row[0].factors and not row[1].factors and row[1].coefficient > 1:
            yield _solved(relation, here, side(row[:1]), value / row[1].coefficient)
        if len(row) > 1:
            continue
        by, rest = row[0].coefficient, side([Term(Fraction(1), row[0].factors)])
        if abs(by) != 1:
            others = [value * by, value - by]
            if by.numerator == 1:
                others = [value * by, value - by.denominator, value + by.denominator]
            for wrong in others:
                yield _solved(relation, here, rest, wrong)
        # With 4 for a square, or 2 for a root, these slips would be the right step.
        elif by == 1 and isinstance(rest, Power) and not (rest.exponent == 2 and value == 4):
            yield _solved(relation, here, rest.base, value / rest.exponent)
        elif by == 1 and isinstance(rest, Root) and not (rest.index == 2 and value == 2):
            yield _solved(relation, here, rest.inner, value * rest.index)
            if rest.index == 2 and (root := expression_slips.square_root(Term(value))):
                yield _solved(relation, here, rest.inner, root.coefficient)
        elif isinstance(rest, Quotient) and not (above := term(rest.dividend)).factors:
            yield _solved(relation, here, bare(rest.divisor), value * by * above.coefficient)


def inverted_division(relation: Relation) -> Iterator[Relation]:
    """5x = 3 becomes x = 5/3."""
    for here, row, value in _against_number(relation):
        if len(row) == 1 and value and abs(by := row[0].coefficient) != 1:
            rest = side([Term(Fraction(1), row[0].factors)])
            yield _solved(_turned(relation) if by < 0 else relation, here, rest, by / value)
        match row:
            case [Term(by, (Quotient(int(above), below),))] if above:
                yield _solved(relation, here, bare(below), value / (by * above))


def sign_dropped(relation: Relation) -> Iterator[Relation]:
    """-3x = 12 becomes x = 4."""
    for here, row, value in _against_number(relation):
        by = row[0].coefficient
        if len(row) == 1 and min(by, value) < 0:
            rest = side([Term(Fraction(1), row[0].factors)])
            yield _solved(relation, here, rest, -value / by)
            if by < 0:
                yield _solved(_turned(relation), here, rest, -value / by)
        # The number is moved rightly, and the minus sign after it is left behind: 5 - 2x = 11.
        for number, unknown in (row, row[::-1]) if len(row) == 2 else ():
            if not number.factors and unknown.coefficient < 0:
                left, by = value - number.coefficient, -unknown.coefficient
                yield _solved(relation, here, side([unknown.scaled(-1)]), left)
                yield _solved(relation, here, side([unknown.scaled(-1 / by)]), left / by)


def inequality_not_flipped(relation: Relation) -> Iterator[Relation]:
    """-2x > 6 becomes x > -3, and 3 < x becomes x < 3."""
    if "=" in relation.signs:
        return
    rows = _rows(relation)
    negative = [t.coefficient for row in rows for t in row if t.factors and t.coefficient < 0]
    for by in [*(1 / coefficient for coefficient in negative), Fraction(-1)]:
        if negative:
            yield _written(relation, (scaled(row, by) for row in rows))
    if len(rows) == 2 and not holds_letter(relation.sides[0]):
        yield Relation(relation.sides[::-1], relation.signs)
    if len(rows) == 2:
        # The unknown is gathered and divided for in one step.
        gathered = collected([*rows[0], *scaled(rows[1], -1)])
        unknown = [t for t in gathered if t.factors]
        if len(unknown) == 1 and (by := unknown[0].coefficient) < 0:
            numbers = [t for t in gathered if not t.factors]
            yield _written(relation, [scaled(unknown, 1 / by), scaled(numbers, -1 / by)])


def squared_term_by_term(relation: Relation) -> Iterator[Relation]:
    """sqrt(x) = x + 3 becomes x = x^2 + 9, and x^2 + 9 = 25 becomes x + 3 = 5."""
    for here, row, value in _against_number(relation):
        if len(row) > 1 and value > 0 and (root := expression_slips.square_root(Term(value))):
            for wrong in expression_slips.square_of_sum(Root(side(row))):
                yield _solved(relation, here, wrong, root.coefficient)
    for here, node in enumerate(map(bare, relation.sides)) if relation.signs == ["="] else ():
        if isinstance(node, Root) and node.index == 2:
            for wrong in expression_slips.square_of_sum(Power(relation.sides[1 - here], 2)):
                yield _with_side(_with_side(relation, here, node.inner), 1 - here, wrong)


def _rows(relation: Relation) -> list[list[Term]]:
    return [terms(each) for each in relation.sides]


def _is_linear(each: Term) -> bool:
    return len(each.factors) == 1 and isinstance(each.factors[0], str)


def _written(relation: Relation, rows: Iterable[list[Term]]) -> Relation:
    return Relation([side(row) for row in rows], relation.signs)


def _turned(relation: Relation) -> Relation:
    return Relation(relation.sides, [TURNED[sign] for sign in relation.signs])


def _with_side(relation: Relation, here: int, node: Node) -> Relation:
    return Relation([*relation.sides[:here], node, *relation.sides[here + 1 :]], relation.signs)


def _solved(relation: Relation, here: int, unknown: Node, value: Fraction) -> Relation:
    return _with_side(_with_side(relation, here, unknown), 1 - here, side([Term(value)]))


def _against_number(relation: Relation) -> Iterator[tuple[int, list[Term], Fraction]]:
    """A side that holds the unknown, if the other is a number: its place, its terms, the number."""
    for here in (0, 1) if len(relation.sides) == 2 else ():
        row, other = terms(relation.sides[here]), term(relation.sides[1 - here])
        if any(each.factors for each in row) and not other.factors:
            yield here, row, other.coefficient


def _multipliers(relation: Relation, rows: list[list[Term]]) -> list[Fraction]:
    """What a learner might multiply by, to simplify these terms."""
    numbers = [each.coefficient for row in rows for each in row]
    leading = [each.coefficient for row in rows for each in row if each.factors]
    below = lcm(*(number.denominator for number in numbers))
    found = [Fraction(below), *(Fraction(number.denominator) for number in numbers)]
    found += [1 / number for number in leading]
    if leading:
        found.append(Fraction(1, gcd(*(number.numerator for number in leading))))
        found.append(Fraction(1, gcd(*(number.numerator for number in numbers))))
    if below > 1 and any(isinstance(part, Decimal) for part in parts(*relation.sides)):
        found += [Fraction(10), Fraction(100)]
    if len(letters_of(*relation.sides)) > 1:
        found += _MATCHING
    if min(leading, default=0) < 0:
        found.append(Fraction(-1))
    return [by for by in dict.fromkeys(found) if by != 1]


def _divisor_cleared_unevenly(relation: Relation, rows: list[list[Term]]) -> Iterator[Relation]:
    """6/x + 1 = 3 becomes 6 + 1 = 3x."""

    def divisor(each: Term) -> Node | None:
        match each.factors:
            case (Quotient(_, below),):
                return bare(below)
        return None

    def cleared(each: Term, by: Node) -> Term:
        match each.factors:
            case (Quotient(above, below),) if bare(below) == by:
                return term(above).scaled(each.coefficient)
        return each.times(term(by))

    by = next((below for row in rows for each in row if (below := divisor(each))), None)
    if by is None or relation.signs != ["="]:
        return
    right = [[cleared(each, by) for each in row] for row in rows]
    for here, row in enumerate(rows):
        for place, missed in enumerate(row):
            if divisor(missed) is None and sum(map(len, rows)) > 2:
                changed = replaced(right[here], place, missed)
                yield _written(relation, [*right[:here], changed, *right[here + 1 :]])
