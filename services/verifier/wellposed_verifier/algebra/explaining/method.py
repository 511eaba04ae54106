"""Works a statement to its answer. The rules only propose: the kernel checks every line."""

from dataclasses import dataclass
from typing import Final

from wellposed_verifier.algebra.explaining import lines, quadratics, signs, systems
from wellposed_verifier.algebra.explaining.cases import solutions, split
from wellposed_verifier.algebra.explaining.clause import Clause, read_clause
from wellposed_verifier.algebra.explaining.moves import WIDENING, Kind, Move, NoMethodError, Step
from wellposed_verifier.algebra.explaining.problem import Problem
from wellposed_verifier.algebra.explaining.spelling import spell_number, spell_set
from wellposed_verifier.kernel import tree
from wellposed_verifier.kernel.answers import Answer, Interval, Point, same_set
from wellposed_verifier.kernel.limits import MalformedError, UndecidableError

MAX_STEPS: Final = 60


@dataclass(frozen=True, slots=True)
class Explanation:
    """Either checked steps, or an `obstacle` and none. A solved line has neither."""

    start: str
    steps: tuple[Step, ...] = ()
    obstacle: str = ""

    @property
    def lines(self) -> list[str]:
        return [self.start, *(step.line for step in self.steps)]


def explain(statement: str, reached: str = "", prefer: Kind | None = None) -> Explanation:
    """Work from a statement, or from a line reached in solving it. Both are in strict grammar.

    `prefer` is `COMPLETE_SQUARE` or `QUADRATIC_FORMULA`, for a problem that names its method.

    >>> explain("3(x - 1) > 5x + 1").lines
    ['3(x - 1) > 5x + 1', '3x - 3 > 5x + 1', '-2x - 3 > 1', '-2x > 4', 'x < -2']
    >>> [str(step.kind) for step in explain("sqrt(x + 2) = x", "x = 2 or x = -1").steps]
    ['check-candidates']
    """
    problem = Problem(statement)
    try:
        wanted = problem.answers
        start = problem.starting_line(reached) if reached else statement
        decimal = "." in statement + start
        if reached and quadratics.is_being_completed(problem.clauses, _clauses(start)):
            prefer = prefer or Kind.COMPLETE_SQUARE
        steps, found = _steps(problem, start, decimal, prefer)
        if last := _last_step(problem, Explanation(start, tuple(steps)), found, decimal):
            if not same_set(solutions(last.line, problem.letters), wanted):
                raise NoMethodError("the kernel does not confirm the last line")
            steps.append(last)
        return Explanation(start, tuple(steps))
    except (NoMethodError, MalformedError, UndecidableError) as error:
        return Explanation(reached or statement, obstacle=str(error))


def _clauses(line: str, decimal: bool = False) -> list[Clause]:
    return [read_clause(text, decimal) for case in split(line) for text in case]


def next_step(line: str, problem: Problem, decimal: bool, prefer: Kind | None) -> Step | None:
    if len(problem.letters) > 1:
        return systems.next_step(_clauses(line, decimal), problem.clauses)
    return lines.next_step(line, problem.letters[0], decimal, prefer)


def _steps(
    problem: Problem, line: str, decimal: bool, prefer: Kind | None
) -> tuple[list[Step], list[Answer]]:
    """The steps to a solved line, and what that line holds."""
    steps: list[Step] = []
    before = solutions(line, problem.letters)
    while step := next_step(line, problem, decimal, prefer):
        if len(steps) == MAX_STEPS:
            raise NoMethodError(f"the method does not finish within {MAX_STEPS} steps")
        after = solutions(step.line, problem.letters)
        if not same_set(before, after) and not (
            _may_widen(line, step) and same_set(before + after, after)
        ):
            raise NoMethodError(f"the kernel does not confirm the move {step.kind} from {line}")
        steps.append(step)
        line, before = step.line, after
    return steps, before


def _may_widen(line: str, step: Step) -> bool:
    """Only an equation with the unknown in a root, a denominator or bars may gain candidates."""
    before, after = (
        sum(len(clause.obstacles) for clause in _clauses(text) if clause.is_equation)
        for text in (line, step.line)
    )
    # A root that is multiplied out or cancelled takes its condition with it, whatever the move.
    return before > 0 and (step.kind in WIDENING or after < before)


def _last_step(
    problem: Problem, worked: Explanation, found: list[Answer], decimal: bool
) -> Step | None:
    """What is left to do once the line is solved, which only the statement can tell."""
    line, wanted = worked.lines[-1], problem.answers
    if len(problem.letters) > 1:
        given = [clause.sides[0] for clause in _clauses(line)]
        free = tuple(letter for letter in problem.letters if letter not in given)
        return Step(Kind.FREE_UNKNOWNS, (Move(free),), line) if len(wanted) > 1 else None
    if same_set(found, wanted):
        exact = any(step.kind == Kind.SPLIT_RANGES for step in worked.steps)
        if found and worked.steps and not exact and _is_checked_anyway(problem):
            return Step(Kind.CHECK_CANDIDATES, (Move(),), line)
        return None
    if problem.is_boundary(worked.start):
        chart = signs.sign_chart(problem.clauses[0])
        return Step(chart.kind, (Move(chart.operands),), chart.text)
    discarded = tuple(
        spell_number(x, decimal)
        for x in found
        if not isinstance(x, (Interval, Point)) and not same_set([x, *wanted], wanted)
    )
    # Straight after x = 2, a line with no unknown would read as a trial of that value.
    line = spell_set(wanted, problem.letters, decimal) if wanted else f"0{problem.letters[0]} = 1"
    return Step(Kind.CHECK_CANDIDATES, (Move(discarded),), line)


def _is_checked_anyway(problem: Problem) -> bool:
    """A teacher checks wherever a candidate could have been false, even if all is well."""
    if not problem.has_candidates:
        return False
    for clause in problem.clauses:
        bars = [node for node in clause.obstacles if isinstance(node, tree.Absolute)]
        inside, everywhere = (
            sum(isinstance(node, str) for node in nodes)
            for nodes in (tree.parts(*bars), clause.nodes)
        )
        if len(bars) < len(clause.obstacles) or (bars and inside < everywhere):
            return True
    return False
