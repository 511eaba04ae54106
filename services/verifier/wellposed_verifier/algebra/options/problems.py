"""What follows from a statement alone: its key, and the wrong sets that learners reach."""

from dataclasses import dataclass

from wellposed_verifier.algebra.explaining.spelling import spell_set
from wellposed_verifier.algebra.options.slips import slips
from wellposed_verifier.algebra.options.solution_sets import Option
from wellposed_verifier.kernel.analysis import analyse
from wellposed_verifier.kernel.parser import parse_statement
from wellposed_verifier.kernel.real import Number
from wellposed_verifier.kernel.surd import Surd


class NoOptionsError(Exception):
    """The row cannot have options. The message tells its author why."""


@dataclass(frozen=True, slots=True)
class Problem:
    statement: str
    letters: list[str]
    key: Option
    slips: list[Option]
    extraneous: list[Option]
    """What is left if the candidates are not checked. No faulty rule is named for that."""

    def line(self, option: Option) -> str:
        return spell_set(option.answers, self.letters, "." in self.statement)


def study(statement: str) -> Problem:
    """Solve a statement, rightly and wrongly. Raises `NoOptionsError` or the kernel's errors."""
    parsed = parse_statement(statement)
    if not parsed.letters:
        raise NoOptionsError("the statement has no unknown")
    analysis = analyse(parsed)
    if (solution := analysis.solution) is None:
        raise NoOptionsError(analysis.obstacle)
    if solution.dependent:
        raise NoOptionsError("the system has infinitely many solutions")
    key = Option(tuple(solution.answers))
    unchecked = _unchecked(key, solution.discarded)
    return Problem(statement, parsed.letters, key, slips(statement, key), unchecked)


def _unchecked(key: Option, discarded: list[Number]) -> list[Option]:
    numbers = [*key.answers, *discarded]
    surds = sorted(x for x in numbers if isinstance(x, Surd))
    if not discarded or len(surds) < len(numbers):
        return []
    false = [x for x in surds if x in discarded]
    return [Option(tuple(surds), slips=1), Option(tuple(false), slips=1)]
