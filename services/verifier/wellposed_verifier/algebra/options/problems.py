"""What follows from a statement alone: its key, its slips, and the group that it belongs to."""

from dataclasses import dataclass

from wellposed_verifier.algebra.explaining.spelling import spell_set
from wellposed_verifier.algebra.options.slips import slips
from wellposed_verifier.algebra.options.solution_sets import Option
from wellposed_verifier.kernel.analysis import Analysis, analyse
from wellposed_verifier.kernel.parser import parse_statement
from wellposed_verifier.kernel.real import Number
from wellposed_verifier.kernel.surd import Surd
from wellposed_verifier.kernel.tree import Power, Statement, holds_letter, parts


class NoOptionsError(Exception):
    """The row cannot have options. The message tells its author why."""


@dataclass(frozen=True, slots=True)
class Problem:
    """What follows from the statement alone."""

    statement: str
    letters: list[str]
    group: str
    """Statements of one group have answers that look alike, and share their prices."""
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
    wrong = slips(statement, key)
    return Problem(
        statement,
        parsed.letters,
        _group(parsed, analysis),
        key,
        wrong,
        _unchecked(key, solution.discarded),
    )


def _unchecked(key: Option, discarded: list[Number]) -> list[Option]:
    numbers = [*key.answers, *discarded]
    surds = sorted(x for x in numbers if isinstance(x, Surd))
    if not discarded or len(surds) < len(numbers):
        return []
    return [Option(tuple(surds)), Option(tuple(x for x in surds if x in discarded))]


def _group(statement: Statement, analysis: Analysis) -> str:
    first = statement.relations[0]
    if analysis.kind == "polynomial" and analysis.degree == 1:
        return "linear, both sides" if all(map(holds_letter, first.sides)) else "linear"
    if analysis.kind == "polynomial" and analysis.degree == 2:
        return "quadratic"
    if analysis.kind in ("inequality", None):
        if len(statement.relations) > 1 or len(first.sides) > 2:
            return "compound"
        bent = statement.places or any(isinstance(part, Power) for part in parts(*first.sides))
        return "non-linear inequality" if bent else "linear inequality"
    return analysis.kind
