"""The problem of a dialogue, and how far a learner has got with it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache

from wellposed_verifier.algebra.coaching.lines import solved_set
from wellposed_verifier.algebra.explaining.cases import solutions
from wellposed_verifier.algebra.explaining.method import explain
from wellposed_verifier.algebra.explaining.moves import REFUSALS, Kind
from wellposed_verifier.algebra.explaining.problem import Problem
from wellposed_verifier.algebra.explaining.spelling import spell
from wellposed_verifier.algebra.statements import Translation
from wellposed_verifier.kernel import tree
from wellposed_verifier.kernel.answers import Answer


@dataclass(frozen=True, eq=False)
class Given:
    problem: Problem
    translation: Translation

    @cached_property
    def is_system(self) -> bool:
        return len(self.problem.letters) > 1

    @cached_property
    def is_equation(self) -> bool:
        return all(clause.is_equation for clause in self.problem.clauses)

    @cached_property
    def needs_check(self) -> bool:
        """Whether its shape warns that a root of a later line may not be a solution."""
        return self.is_equation and bool(self.problem.statement.places - {"bars"})

    @cached_property
    def edges(self) -> list[Answer]:
        """Where a denominator, or what is in a root or in bars, is zero."""
        insides = (
            node.divisor if isinstance(node, tree.Quotient) else node.inner
            for clause in self.problem.clauses
            for node in clause.obstacles
        )
        return [x for inside in insides for x in solved_set(f"{spell(inside)} = 0")]

    @cached_property
    def domains(self) -> list[list[Answer]]:
        """What each denominator and root allows, and what they all do."""
        conditions = [
            f"|{spell(node.divisor)}| > 0"
            if isinstance(node, tree.Quotient)
            else f"{spell(node.inner)} >= 0"
            for clause in self.problem.clauses
            for node in clause.obstacles
            if not isinstance(node, tree.Absolute)
        ]
        together = [" and ".join(conditions)] if conditions else []
        return [solved_set(condition) for condition in conditions + together]

    @cached_property
    def candidates(self) -> list[Answer]:
        """All that a sound method can bring in. A line with any other value is a wrong line."""
        found = list(self.problem.answers)
        if self.problem.has_candidates:
            for divisor in filter(tree.holds_letter, tree.divisors(self.problem.statement)):
                found += solved_set(f"{spell(divisor)} = 0")
            for line in explain(self.problem.text).lines:
                with suppress(*REFUSALS):
                    found += solutions(line)
        return found


@lru_cache(maxsize=4096)
def given_of(statement: str, unknowns: tuple[str, ...], letters: tuple[str, ...]) -> Given:
    names = dict(zip(unknowns, letters, strict=True))
    return Given(Problem(statement), Translation(statement, names, ()))


@dataclass(frozen=True, slots=True)
class Progress:
    """What coaching.proto calls a position, without what follows from it."""

    lines: tuple[str, ...]
    found: tuple[str, ...] = ()
    method: Kind | None = None
    done: int = 0
    focus: int = 0
