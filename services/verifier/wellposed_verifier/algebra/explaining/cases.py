"""A line as cases, one of which holds, and its solutions.

The kernel reads `and` or `or`, never both. Here `and` binds tighter, and the kernel solves each
case by itself.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Final

from wellposed_verifier.algebra.explaining.moves import ALWAYS, NEVER, NoMethodError
from wellposed_verifier.algebra.explaining.spelling import spell_set
from wellposed_verifier.kernel.analysis import analyse
from wellposed_verifier.kernel.answers import Answer
from wellposed_verifier.kernel.equations import Solution
from wellposed_verifier.kernel.limits import MAX_CHARACTERS, MalformedError
from wellposed_verifier.kernel.parser import parse_statement

_OR: Final = re.compile(r"(?<![A-Za-z])or(?![A-Za-z])")
_AND: Final = re.compile(r";|(?<![A-Za-z])and(?![A-Za-z])")


def split(line: str) -> list[list[str]]:
    """The relations of each case.

    >>> split("x < 0 and -x = 2 or x = 2")
    [['x < 0', '-x = 2'], ['x = 2']]
    """
    return [[part.strip() for part in _AND.split(case)] for case in _OR.split(line)]


def joined(cases: Iterable[Iterable[str]], both: str = " and ") -> str:
    """A line of these cases, without repeats and without parts that make no difference."""
    kept = [dict.fromkeys(part for part in case if part != ALWAYS) for case in cases]
    if not all(kept):
        return ALWAYS
    possible = [case for case in kept if NEVER not in case]
    both = both if len(possible) == 1 else " and "
    return " or ".join(dict.fromkeys(map(both.join, possible))) or NEVER


def solutions(line: str, letters: Sequence[str] = ()) -> list[Answer]:
    """The kernel's solution set of a line. For a system, give all the problem's `letters`.

    A system with infinitely many gets the points that span them. Equal sets get equal points.

    >>> print(*solutions("x < 0 and -x = 2 or x = 3"), *solutions("2x = 6 - 2y", "xy"))
    -2 3 (3, 0) (2, 1)
    """
    if len(line) > MAX_CHARACTERS:
        raise MalformedError(f"the text is past the limit of {MAX_CHARACTERS:,} characters")
    if len(letters) > 1:
        return _points(line, letters)
    if _OR.search(line) and _AND.search(line):
        line = " or ".join(spell_set(solutions(case), "x", False) for case in _OR.split(line))
    return _solve(line).answers


def _free_unknowns(line: str, letters: Sequence[str]) -> list[str]:
    """The last unknowns of a system that can take any values, and then settle the others."""
    free: list[str] = []
    for letter in reversed(letters):
        trials = (_pinned(line, letters, {**dict.fromkeys(free, 0), letter: n}) for n in (0, 1))
        if all(trial.answers or trial.dependent for trial in trials):
            free.insert(0, letter)
    return free


def _points(line: str, letters: Sequence[str]) -> list[Answer]:
    if not (solution := _pinned(line, letters, {})).dependent:
        return solution.answers
    origin = dict.fromkeys(_free_unknowns(line, letters), 0)
    corners = [origin, *({**origin, letter: 1} for letter in origin)]
    return [point for corner in corners for point in _pinned(line, letters, corner).answers]


def _pinned(line: str, letters: Sequence[str], values: dict[str, int]) -> Solution:
    # With y = y, the kernel sees a system in all the unknowns, whichever the line has lost.
    pins = [f"{letter} = {values.get(letter, letter)}" for letter in letters]
    return _solve("; ".join([*_AND.split(line), *pins]))


def _solve(line: str) -> Solution:
    analysis = analyse(parse_statement(line))
    if analysis.solution is None:
        raise NoMethodError(analysis.obstacle)
    return analysis.solution
