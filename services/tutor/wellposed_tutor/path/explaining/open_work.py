"""Keeps the check of a learner's equations from being a check of their homework.

Whether mathematics is set aside must not depend on any answer. If all that shared a solution with
an open problem were, then "x + 1 = 8, so x = 100" would go unqueried exactly when 7 is an answer.
So only the numbers that the learner can already see are compared.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Final

from wellposed_tutor.path.explaining.claims import NUMBER, SOLVED

_COEFFICIENT: Final = re.compile(rf"({NUMBER})?[ *]?[a-z]")
_MULTIPLIER: Final = re.compile(rf"({NUMBER})[ *]?\(")


@dataclass(frozen=True)
class OpenWork:
    in_test: bool = False
    statements: tuple[str, ...] = ()
    """Of the learner's unanswered homework, practice and diagnosis."""

    def is_touched_by(self, workings: Sequence[Sequence[str]]) -> bool:
        """
        >>> work = OpenWork(statements=("3x + 5 = 26",))
        >>> [work.is_touched_by([[line, "x=7"]]) for line in ("3x=21", "6x+10=52", "2x+4=18")]
        [True, True, False]
        """
        if self.in_test:
            return True
        # Every "x = 7" has the coefficient 1, and is no likeness to anything.
        lines = [line for each in workings for line in each if not SOLVED.fullmatch(line)]
        typed = _numbers(lines).union(_coefficients(lines))
        return any(_resembles(typed, statement) for statement in self.statements)


def _resembles(typed: set[Fraction], statement: str) -> bool:
    written = _numbers([statement])
    coefficients = [*_coefficients([statement]), *map(Fraction, _MULTIPLIER.findall(statement))]
    collected = {each for a, b in combinations(coefficients, 2) for each in (a + b, abs(a - b))}
    if typed & written.union(coefficients, collected):
        return True
    scales = {each / max(written) for each in typed} if written else set()
    return any({scale * each for each in written} <= typed for scale in scales)


def _numbers(lines: Iterable[str]) -> set[Fraction]:
    return {Fraction(each) for line in lines for each in re.findall(NUMBER, line)} - {Fraction(0)}


def _coefficients(lines: Iterable[str]) -> list[Fraction]:
    return [Fraction(each or 1) for line in lines for each in _COEFFICIENT.findall(line)]
