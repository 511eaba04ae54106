"""Solves a linear system: the usual one by Cramer's rule, and any other by elimination."""

from typing import Final

from .answers import Point
from .equations import Solution
from .limits import Budget, UndecidableError, UndefinedError
from .multivariate import Terms, coefficients, degree
from .real import ONE, ZERO, Number, add, divide, multiply, negate
from .surd import Surd, rational
from .tower import Tower
from .tree import Relation, Statement, Sum, split_coefficient

_NOT_LINEAR: Final = "this verifier decides a system only if it is linear"
_SMALL: Final = 10**9  # With these, no value on the way can pass a limit.


def solve_small_system(statement: Statement) -> Solution | None:
    """Solve n equations in n letters, if n is 2 or 3, each term is like -5x, and one point fits.

    >>> from .parser import parse_statement
    >>> print(*solve_small_system(parse_statement("y = 2x - 1; x + y = 3")).answers)
    (4/3, 5/3)
    """
    letters = statement.letters
    size = len(letters)
    if size > 3 or size != len(statement.relations):
        return None
    # One for each letter, and then the constants, all as if they were on the left.
    columns = [[0] * size for _ in range(size + 1)]
    for row, relation in enumerate(statement.relations):
        for place, side in enumerate(relation.sides):
            for term in side.terms if isinstance(side, Sum) else [side]:
                coefficient, rest = split_coefficient(term)
                if isinstance(rest, str):
                    column = letters.index(rest)
                elif isinstance(rest, int):
                    column, coefficient = size, coefficient * rest
                else:
                    return None
                if abs(coefficient) > _SMALL:
                    return None
                columns[column][row] += -coefficient if place else coefficient
    constants = columns.pop()
    determinant = _determinant(columns)
    if not determinant:
        return None
    values: list[Number] = []
    for place in range(size):
        replaced = columns.copy()
        replaced[place] = constants
        values.append(rational(-_determinant(replaced), determinant))
    return Solution([Point(tuple(values))], determinant=rational(determinant, 1))


def _determinant(columns: list[list[int]]) -> int:
    if len(columns) == 2:
        (a, b), (c, d) = columns
        return a * d - b * c
    (a, b, c), (d, e, f), (g, h, i) = columns
    return a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)


def solve_system(statement: Statement, budget: Budget) -> Solution:
    """Solve equations in several letters.

    >>> from .parser import parse_statement
    >>> solution = solve_system(parse_statement("y = x/2; x + y = 3"), Budget())
    >>> print(*solution.answers, solution.determinant)
    (2, 1) -3/2
    """
    if statement.places:
        raise UndecidableError(_NOT_LINEAR)
    size = len(statement.letters)
    try:
        rows = [_row(relation, statement.letters, budget) for relation in statement.relations]
    except UndefinedError:
        return Solution([])
    rank, product = _eliminate(rows, budget)
    solution = Solution([])
    if len(rows) == size:
        solution.determinant = product if rank == size else ZERO
    # Each row past the rank now says that its constant is zero.
    if all(row[-1] == ZERO for row in rows[rank:]):
        if rank < size:
            solution.dependent = True
        else:
            solution.answers = [Point(tuple(-row[-1] for row in rows[:size]))]
    return solution


def _row(relation: Relation, letters: list[str], budget: Budget) -> list[Surd]:
    """Return each letter's coefficient in left minus right, and then the constant."""
    tower = Tower(letters, budget)
    rest, denominator = tower.difference(*relation.sides)
    entries: list[Terms] = []
    for number in range(len(letters)):
        rest, *higher = coefficients(rest, number)
        entry = higher[0] if higher else {}
        if higher[1:] or any(degree(entry, other) for other in range(number + 1, len(letters))):
            raise UndecidableError(_NOT_LINEAR)
        entries.append(entry)
    scale = tower.value(denominator)
    return [_surd(divide(tower.value(entry), scale, budget)) for entry in [*entries, rest]]


def _eliminate(rows: list[list[Surd]], budget: Budget) -> tuple[int, Surd]:
    """Reduce the rows in place. Return the rank, and the pivots' product, signed by the swaps."""
    rank, product = 0, ONE
    for column in range(len(rows[0]) - 1):
        found = next((i for i in range(rank, len(rows)) if rows[i][column] != ZERO), None)
        if found is None:
            continue
        rows[rank], rows[found] = rows[found], rows[rank]
        pivot = rows[rank][column]
        product = _surd(multiply(product, pivot if found == rank else -pivot, budget))
        rows[rank] = [_surd(divide(entry, pivot, budget)) for entry in rows[rank]]
        for i, row in enumerate(rows):
            if i != rank and row[column] != ZERO:
                factor = negate(row[column], budget)
                rows[i] = [
                    _surd(add(entry, multiply(factor, other, budget), budget))
                    for entry, other in zip(row, rows[rank], strict=True)
                ]
        rank += 1
    return rank, product


def _surd(number: Number) -> Surd:
    if not isinstance(number, Surd):
        raise UndecidableError("this verifier cannot combine unlike roots in a system")
    return number
