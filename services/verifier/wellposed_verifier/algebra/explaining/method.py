"""Works a statement to its answer. The rules only propose: the kernel checks every line."""

from dataclasses import dataclass
from itertools import combinations
from typing import Final

from wellposed_verifier.algebra.explaining.clause import solutions
from wellposed_verifier.algebra.explaining.lines import next_step
from wellposed_verifier.algebra.explaining.moves import WIDENING, Kind, Move, NoMethodError, Step
from wellposed_verifier.algebra.explaining.spelling import spell_number, spell_set
from wellposed_verifier.kernel.answers import Answer, Interval, Point, same_set
from wellposed_verifier.kernel.limits import MalformedError, UndecidableError
from wellposed_verifier.kernel.parser import parse_statement
from wellposed_verifier.kernel.tree import Statement

MAX_STEPS: Final = 60
_MAX_EQUATIONS: Final = 6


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
    try:
        problem, wanted = parse_statement(statement), solutions(statement)
        start = _starting_line(statement, problem, wanted, reached) if reached else statement
        steps = _steps(problem, wanted, start, "." in statement + start, prefer)
        return Explanation(start, tuple(steps))
    except (NoMethodError, MalformedError, UndecidableError) as error:
        return Explanation(reached or statement, obstacle=str(error))


def _starting_line(statement: str, problem: Statement, wanted: list[Answer], line: str) -> str:
    """Check a learner's line. One that leaves out equations of a system gets them back."""
    reached = parse_statement(line)
    if strangers := sorted(set(reached.letters) - set(problem.letters)):
        raise NoMethodError(f"the statement has no unknown {strangers[0]}")
    if len(problem.letters) > 1 and reached.joiner != "or":
        equations = statement.replace(" and ", ";").split(";")[:_MAX_EQUATIONS]
        for count in range(len(equations) + 1):
            for kept in combinations([text.strip() for text in equations], count):
                whole = "; ".join([line.replace(" and ", "; "), *kept])
                if _is_same_system(whole, problem, wanted):
                    return whole
    else:
        found = solutions(line)
        # Undoing a root, bars or a denominator brings in single candidates, never a range.
        widened = bool(problem.places) and all(r.signs == ["="] for r in problem.relations)
        if same_set(found, wanted) or (widened and _adds_candidates(found, wanted)):
            return line
    raise NoMethodError("the line does not have the statement's solutions")


def _is_same_system(line: str, problem: Statement, wanted: list[Answer]) -> bool:
    if wanted and parse_statement(line).letters != problem.letters:
        return False
    try:
        return same_set(solutions(line), wanted)
    except NoMethodError:
        return False


def _adds_candidates(found: list[Answer], wanted: list[Answer]) -> bool:
    ranges = [any(isinstance(x, Interval) for x in answers) for answers in (found, wanted)]
    return ranges[0] == ranges[1] and same_set(found + wanted, found)


def _steps(
    problem: Statement, wanted: list[Answer], line: str, decimal: bool, prefer: Kind | None
) -> list[Step]:
    steps: list[Step] = []
    before = solutions(line)
    while step := next_step(line, problem, decimal, prefer):
        if len(steps) == MAX_STEPS:
            raise NoMethodError(f"the method does not finish within {MAX_STEPS} steps")
        after = solutions(step.line)
        if not same_set(before + after if step.kind in WIDENING else before, after):
            raise NoMethodError(f"the kernel does not confirm the move {step.kind} from {line}")
        steps.append(step)
        line, before = step.line, after
    exact = same_set(before, wanted)
    # A teacher checks after squaring or clearing the unknown from below, even if all is well.
    risky = "divisor" in problem.places or any(step.kind == Kind.SQUARE for step in steps)
    risky = risky and any(step.kind in WIDENING for step in steps)
    if not exact or (risky and before):
        steps.append(_check(problem, before, wanted, line if exact else "", decimal))
    return steps


def _check(
    problem: Statement, found: list[Answer], wanted: list[Answer], line: str, decimal: bool
) -> Step:
    if any(isinstance(x, Interval) for x in found) and "divisor" not in problem.places and not line:
        raise NoMethodError("squaring leaves a whole range of candidates to check")
    if not wanted:
        # Straight after x = 2, a line with no unknown would read as a trial of that value.
        line = f"0{problem.letters[0]} = 1"
    line = line or spell_set(wanted, problem.letters, decimal)
    if not same_set(solutions(line), wanted):
        raise NoMethodError("the kernel does not confirm the last line")
    discarded = tuple(
        spell_number(x, decimal)
        for x in found
        if not isinstance(x, (Interval, Point)) and not same_set([x, *wanted], wanted)
    )
    return Step(Kind.CHECK_CANDIDATES, (Move(discarded),), line)
