"""The relations of a line, which are numbered from 1 across its cases, and their shapes."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import Final

from wellposed_verifier.algebra.coaching.likeness import is_finished
from wellposed_verifier.algebra.explaining.cases import joined, solutions, split
from wellposed_verifier.algebra.explaining.clause import Clause, read_clause
from wellposed_verifier.algebra.explaining.moves import Kind, NoMethodError
from wellposed_verifier.algebra.working.lines import parse, solve
from wellposed_verifier.kernel.answers import Answer, same_set
from wellposed_verifier.kernel.tree import holds_letter

# A few lines for each of a few thousand open dialogues.
KEPT: Final = 16_384


@lru_cache(maxsize=KEPT)
def solved_set(line: str) -> list[Answer]:
    """The solutions of a line in one unknown. The list is shared: do not change it."""
    try:
        return solutions(line)
    except NoMethodError:
        # A slip in a cubic gives roots that cannot be written, but can be compared.
        return solve(parse(line)).answers


@lru_cache(maxsize=KEPT)
def clauses_of(line: str, decimal: bool = False, prefer: Kind | None = None) -> tuple[Clause, ...]:
    return tuple(read_clause(text, decimal, prefer) for case in split(line) for text in case)


def is_within(some: Sequence[Answer], whole: Sequence[Answer]) -> bool:
    return same_set([*some, *whole], list(whole))


def replaced(line: str, part: int, text: str) -> str:
    """A line in one unknown, with other relations in the place of one. Part 0 is the whole.

    >>> replaced("x > 0 and x^2 = 4 or x = -7", 2, "x = 2 or x = -2")
    'x > 0 and x = 2 or x > 0 and x = -2 or x = -7'
    """
    if not part:
        return text
    cases: list[list[str]] = []
    place = 0
    for case in split(line):
        choices = [split(text) if place + i == part else [[r]] for i, r in enumerate(case, 1)]
        cases += [[r for relations in choice for r in relations] for choice in product(*choices)]
        place += len(case)
    return joined(cases)


def gives_value(clause: Clause) -> bool:
    """Whether an unknown stands alone among numbers, worked out or not."""
    return [type(side) for side in clause.sides if holds_letter(side)] == [str]


def is_solved(clause: Clause) -> bool:
    """
    >>> [is_solved(read_clause(text)) for text in ("7 = x", "2 > x > -1/2", "x = 21/3")]
    [True, True, False]
    """
    if len(clause.sides) > 2 and not isinstance(clause.sides[1], str):
        return False
    return gives_value(clause) and all(isinstance(s, str) or is_finished(s) for s in clause.sides)
