"""Faulty ways to derive one equation from two, or to give a system's solution."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, permutations

from wellposed_verifier.algebra.trees import bare, letters_of, substituted
from wellposed_verifier.algebra.working.lines import Line, equation, parse, solve
from wellposed_verifier.algebra.working.terms import Term, collected, scaled, side, terms
from wellposed_verifier.kernel.answers import Point
from wellposed_verifier.kernel.tree import Node, Relation, holds_letter


def elimination_sign_error(line: Line) -> Iterator[Line]:
    """The equations are subtracted to remove an unknown, but one column is added, or the reverse.

    So 2x + y = 7 and x + y = 4 give x = 11.
    """
    for first, second, letter in _lined_up(line):
        columns = {tuple(t.kind) for row in second for t in row} - {(letter,)}
        for slipped in [*({column} for column in sorted(columns)), columns]:
            wrong = [[t.scaled(-1 if tuple(t.kind) in slipped else 1) for t in r] for r in second]
            yield _added(first, wrong)


def substitution_without_brackets(line: Line) -> Iterator[Line]:
    """y = x + 1 is put into 2x + 3y = 8, and gives 2x + 3x + 1 = 8."""
    for letter, value, other in _substitutions(line):
        if len(row := terms(value)) < 2:
            continue
        sides = []
        for node in other.sides:
            written: list[Term] = []
            for each in terms(node):
                if each.factors == (letter,):
                    written += [row[0].scaled(each.coefficient), *row[1:]]
                else:
                    written.append(each)
            sides.append(substituted(side(written), {letter: value}))
        yield Line((equation(*sides),))


def wrong_unknown_substituted(line: Line) -> Iterator[Line]:
    """x = 2 is put into x + 3y = 5 in place of y, and gives x + 3*2 = 5."""
    for letter, value, other in _substitutions(line):
        for wrong in letters_of(*other.sides) if not holds_letter(value) else ():
            if wrong != letter:
                sides = [substituted(node, {wrong: value}) for node in other.sides]
                yield Line((equation(*sides),))
                yield Line((equation(*(substituted(node, {letter: wrong}) for node in sides)),))


def values_swapped(line: Line) -> Iterator[Line]:
    """x + y = 10 and x - y = 2 become x = 4 and y = 6."""
    if not line.is_equations or line.either or not 1 < len(line.letters) <= len(line.relations):
        return
    for point in solve(line).answers:
        assert isinstance(point, Point)
        values = dict(zip(line.letters, point.values, strict=True))
        for one, other in combinations(values, 2):
            swapped = values | {one: values[other], other: values[one]}
            yield parse("; ".join(f"{letter} = {value}" for letter, value in swapped.items()))


def _pairs(line: Line) -> Iterator[tuple[Relation, ...]]:
    if line.is_equations and not line.either and len(line.letters) > 1:
        yield from permutations(line.relations, 2)


def _isolated(relation: Relation) -> Iterator[tuple[str, Node]]:
    for one, other in permutations(map(bare, relation.sides), 2) if relation.signs == ["="] else ():
        if isinstance(one, str) and one not in letters_of(other):
            yield one, other


def _substitutions(line: Line) -> Iterator[tuple[str, Node, Relation]]:
    for first, second in _pairs(line):
        for letter, value in _isolated(first):
            if letter in letters_of(*second.sides) and len(letters_of(*second.sides)) > 1:
                yield letter, value, second


def _lined_up(line: Line) -> Iterator[tuple[list[list[Term]], list[list[Term]], str]]:
    """Two equations' sides, scaled so that adding them removes a letter."""
    for pair in _pairs(line):
        first, second = ([collected(terms(node)) for node in each.sides] for each in pair)
        for letter in line.letters:
            a, b = (_coefficient(rows[0], letter) for rows in (first, second))
            if a and b and all(len(letters_of(*each.sides)) > 1 for each in pair):
                above, below = (-a / b).as_integer_ratio()
                yield [scaled(r, below) for r in first], [scaled(r, above) for r in second], letter


def _coefficient(row: list[Term], letter: str) -> Fraction:
    return next((each.coefficient for each in row if each.factors == (letter,)), Fraction(0))


def _added(first: list[list[Term]], second: list[list[Term]]) -> Line:
    sides = (side(collected([*one, *other])) for one, other in zip(first, second, strict=True))
    return Line((equation(*sides),))
