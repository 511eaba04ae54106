"""Solves a linear system by elimination."""

from .answers import Point
from .equations import Solution
from .limits import Budget, UndecidableError, UndefinedError
from .multivariate import Terms, coefficients, degree
from .real import ONE, ZERO, Number, add, divide, multiply, negate
from .surd import Surd
from .tower import Tower
from .tree import Relation, Statement

_NOT_LINEAR = "this verifier decides a system only if it is linear"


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
