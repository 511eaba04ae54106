"""The statement that is being worked, and which lines are on the way to its answer."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Final

from wellposed_verifier.algebra.explaining.cases import joined, solutions, split
from wellposed_verifier.algebra.explaining.clause import Clause, read_clause
from wellposed_verifier.algebra.explaining.moves import NoMethodError
from wellposed_verifier.algebra.explaining.signs import critical_points
from wellposed_verifier.kernel import tree
from wellposed_verifier.kernel.answers import Answer, Interval, same_set
from wellposed_verifier.kernel.parser import parse_statement

_MAX_EQUATIONS: Final = 6


@dataclass(frozen=True)
class Problem:
    text: str

    @cached_property
    def statement(self) -> tree.Statement:
        return parse_statement(self.text)

    @cached_property
    def clauses(self) -> list[Clause]:
        return [Clause(r.sides, r.signs, "." in self.text) for r in self.statement.relations]

    @property
    def letters(self) -> list[str]:
        return self.statement.letters or ["x"]

    @cached_property
    def answers(self) -> list[Answer]:
        if len(self.letters) > 1:
            # Alone, the kernel refuses what is no system, and says why.
            solutions(self.text)
        return solutions(self.text, self.letters)

    @property
    def has_candidates(self) -> bool:
        """Whether it is an equation whose usual methods can bring in false candidates."""
        return bool(self.statement.places) and all(c.is_equation for c in self.clauses)

    def starting_line(self, line: str) -> str:
        """Check a learner's line. One that leaves out equations of a system gets them back."""
        cases = [[read_clause(text) for text in case] for case in split(line)]
        letters = {letter for case in cases for clause in case for letter in clause.letters}
        if strangers := sorted(letters - set(self.letters)):
            raise NoMethodError(f"the statement has no unknown {strangers[0]}")
        if len(self.letters) > 1:
            if len(cases) == 1 and (whole := self._whole_system(split(line)[0])):
                return whole
        elif self._admits(line):
            bare = joined([clause.text for clause in _without_exclusions(case)] for case in cases)
            dropped = any(len(_without_exclusions(case)) < len(case) for case in cases)
            return bare if dropped and self._admits(bare) else line
        elif self.is_boundary(line):
            return line
        raise NoMethodError("the line does not have the statement's solutions")

    def is_boundary(self, line: str) -> bool:
        """Whether a line finds the critical points of a curved inequality, as an equation."""
        first = self.clauses[0]
        if len(self.clauses) > 1 or len(first.signs) > 1 or first.is_equation:
            return False
        if "<" in line or ">" in line or len(found := solutions(line)) < 2:
            return False
        related = solutions(replace(first, signs=["="]).text)
        return same_set(found, related) or same_set(found, list(critical_points(first)))

    def _admits(self, line: str) -> bool:
        found = solutions(line)
        if same_set(found, self.answers):
            return True
        # Undoing a root, bars or a denominator brings in single candidates, never a range.
        ranges = {any(isinstance(x, Interval) for x in xs) for xs in (found, self.answers)}
        return self.has_candidates and len(ranges) == 1 and same_set(found + self.answers, found)

    def _whole_system(self, equations: list[str]) -> str:
        given = split(self.text)[0][:_MAX_EQUATIONS]
        for count in range(len(given) + 1):
            for kept in combinations(given, count):
                whole = "; ".join([*equations, *kept])
                with suppress(NoMethodError):
                    if same_set(solutions(whole, self.letters), self.answers):
                        return whole
        return ""


def _without_exclusions(case: list[Clause]) -> list[Clause]:
    """A note such as x ≠ 2 is read as |x - 2| > 0. The last check does its work."""
    if not any(clause.is_equation for clause in case):
        return case
    return [
        clause
        for clause in case
        if (type(clause.sides[0]), clause.signs, clause.sides[1]) != (tree.Absolute, [">"], 0)
    ]
