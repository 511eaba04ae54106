"""Checks working on an equation or an inequality in one unknown.

Every line that is passed holds all the statement's solutions. Whatever else it holds is a
candidate, which squaring or clearing denominators brought in, and which must be gone by the end.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from wellposed_verifier.algebra.claims import Question
from wellposed_verifier.algebra.sets import EVERYTHING, intersection, without
from wellposed_verifier.algebra.tokens import UnreadableError
from wellposed_verifier.algebra.values import MisshapenError
from wellposed_verifier.algebra.working.candidates import candidates
from wellposed_verifier.algebra.working.findings import Finding, at_line
from wellposed_verifier.algebra.working.lines import Line, bare, equation, parse, solve
from wellposed_verifier.algebra.working.naming import name_mistake, results, very_line
from wellposed_verifier.algebra.working.reading import read_answer, read_line
from wellposed_verifier.algebra.working.terms import terms
from wellposed_verifier.kernel.answers import Answer, Interval, same_set
from wellposed_verifier.kernel.limits import Budget, UndecidableError
from wellposed_verifier.kernel.tree import Absolute, Decimal, Quotient, Root, holds_letter, parts


@dataclass(frozen=True, slots=True)
class _Step:
    line: Line | None
    """None if it gives a set in words or as intervals."""
    answers: list[Answer]


def check_one_unknown(
    statement: Line, letters: Mapping[str, str], lines: list[tuple[int, str]]
) -> Finding:
    with at_line(lines[0][0]):
        first = before = _Step(statement, solve(statement).answers)
    added: list[tuple[int, list[Answer]]] = []
    for index, text in lines[1:]:
        last = index == lines[-1][0]
        with at_line(index):
            try:
                step = _read(text, first, letters)
            except MisshapenError as error:
                return Finding(index, None, str(error))
            if same_set(before.answers, step.answers):
                before = step if step.line else _Step(before.line, step.answers)
                continue
            if _is_trial(step, before, first) or _is_boundary(step, first, last):
                continue
            if _is_restriction(step, before, statement, first.answers):
                before = _Step(before.line, intersection([before.answers, step.answers], Budget()))
                continue
            _refuse_if_unclear(text, step, before, last)
            if _less(first.answers, step.answers):
                return _wrong(index, before, step, "it loses a solution of the line before")
            gained = _less(step.answers, before.answers)
            earlier = [answer for _, some in added for answer in some]
            if (new := _less(gained, earlier)) and not _may_gain(before.line, step.line, new):
                return _wrong(index, before, step, "it has a solution that the line before lacks")
            added.append((index, gained))
            before = step
    for index, gained in added:
        with at_line(index):
            if intersection([gained, before.answers], Budget()):
                return Finding(index, None, "it adds a false candidate, which is never discarded")
    return Finding()


def _less(whole: list[Answer], removed: list[Answer]) -> list[Answer]:
    return without(whole, removed, Budget())


def _read(text: str, first: _Step, letters: Mapping[str, str]) -> _Step:
    assert first.line
    try:
        if "+-" in text and re.match(r"\w\s*=", text):
            raise UnreadableError("+- may be ± or a sum: write ± or + -")
        line = _as_meant(read_line(text, letters), text, first.line)
    except UnreadableError as error:
        ranges = not first.line.is_equations or any(isinstance(a, Interval) for a in first.answers)
        question = Question(tuple(letters), ranges, len(first.answers) > 1 and not ranges)
        try:
            answers = read_answer(text, question).answers
        except UnreadableError:
            raise error from None
        return _claimed(answers, first, next(iter(letters.values())))
    return _Step(line, solve(line).answers)


def _claimed(answers: list[Answer] | None, first: _Step, letter: str) -> _Step:
    if answers is None:
        endless = any(isinstance(answer, Interval) for answer in first.answers)
        return _Step(None, first.answers if endless else [EVERYTHING])
    if not answers or any(isinstance(answer, Interval) for answer in answers):
        return _Step(None, answers)
    return _Step(parse(" or ".join(f"{letter} = {answer}" for answer in answers)), answers)


def _as_meant(line: Line, text: str, statement: Line) -> Line:
    """People list alternatives with commas and "and" too: x = 2, x = 3."""
    if line.either or len(line.relations) == 1:
        return line
    if line.is_equations:
        listed = re.search(r"[,;\n、且和&]|and|\\\\", text)
        if listed and all(any(map(holds_letter, each.sides)) for each in line.relations):
            return Line(line.relations, either=True)
        return line
    simultaneous = not statement.either and len(statement.sides) > 2
    if re.search("[,、]", text) and not simultaneous and not solve(line).answers:
        # Not "x = 2, x ≠ 2", which rejects a candidate.
        return Line(line.relations, all("=" not in each.signs for each in line.relations))
    return line


def _is_trial(step: _Step, before: _Step, first: _Step) -> bool:
    """Whether a line tries a value that was found. It may be false if there is one to discard."""
    if not (step.line and not step.line.letters and before.line and _is_solved(before.line)):
        return False
    return bool(step.answers or _less(before.answers, first.answers))


def _is_solved(line: Line) -> bool:
    return line.is_equations and all(
        all(isinstance(bare(side), str) or not holds_letter(side) for side in relation.sides)
        for relation in line.relations
    )


def _is_restriction(step: _Step, before: _Step, statement: Line, answers: list[Answer]) -> bool:
    """Whether a line notes where an equation with roots, bars or divisors can hold: x ≠ 2."""
    if step.line is None or any("=" in relation.signs for relation in step.line.relations):
        return False
    finite = not any(isinstance(answer, Interval) for answer in before.answers)
    limited = _obstacles(statement) > 0
    return limited and finite and statement.is_equations and not _less(answers, step.answers)


def _obstacles(line: Line) -> int:
    """How many roots, pairs of bars and divisors hold the unknown."""
    return sum(
        holds_letter(part.divisor if isinstance(part, Quotient) else part)
        for part in parts(*line.sides)
        if isinstance(part, (Quotient, Root, Absolute))
    )


def _is_boundary(step: _Step, first: _Step, last: bool) -> bool:
    """Whether a line finds the critical values of a curved inequality, by making it an equation."""
    assert first.line
    if not (step.line and step.line.is_equations and len(step.answers) > 1):
        return False
    if first.line.is_equations or len(sides := first.line.sides) != 2:
        return False
    related = solve(Line((equation(*sides),)))
    critical = (related.answers, [*related.answers, *related.excluded])
    if not any(same_set(step.answers, values) for values in critical):
        return False
    if last:
        raise UndecidableError("it gives the critical values, and does not go on to the solutions")
    return True


def _refuse_if_unclear(text: str, step: _Step, before: _Step, last: bool) -> None:
    """A line whose solutions differ may not be meant as a step, or not as it was read."""
    if "≈" in text or "approx" in text:
        raise UndecidableError("it is rounded, and only exact values are checked")
    if "+-" in text.partition("=")[2]:
        raise UndecidableError("+- may be ± or a sum: write ± or + -")
    if len(before.answers) == 1 and re.fullmatch(r"[^,]*=\s*-?\d+,\d+", text):
        raise UndecidableError("its comma may mark decimals: write a point")
    if not last and re.fullmatch(r"[-+*/\d\s.]+", text):
        raise UndecidableError("a number alone may be an answer, or a note of what is done next")
    if step.line and not step.line.letters and step.answers and before.answers:
        worked = any(len(terms(side)) > 1 or isinstance(side, Quotient) for side in step.line.sides)
        if worked and not last:
            raise UndecidableError("it has no unknown, and may be arithmetic done on the side")


def _may_gain(before: Line | None, line: Line | None, gained: list[Answer]) -> bool:
    """Whether squaring or clearing denominators explains these new solutions, and no slip does."""
    if before is None:
        return False
    # A step that does remove an obstacle can look like a slip: a/b = 0 gives a = 0.
    if line and _obstacles(line) >= _obstacles(before) and very_line(results(before), line):
        return False
    for some in candidates(before):
        gained = _less(gained, some)
        if not gained:
            return True
    return False


def _wrong(index: int, before: _Step, step: _Step, reason: str) -> Finding:
    # All kinds of slips leave no solution, or every number, so that says nothing.
    telling = bool(step.answers) and not same_set(step.answers, [EVERYTHING])
    if before.line and step.line and len(step.answers) == len(before.answers) == 1:
        # Nor does the root of a line in mid-course, unless it was scaled to clear fractions.
        cleared = any(isinstance(part, (Quotient, Decimal)) for part in parts(*before.line.sides))
        solved = any(isinstance(bare(side), str) for side in step.line.sides)
        telling = telling and (cleared or solved)

    def same_solutions(line: Line) -> bool:
        return telling and same_set(solve(line).answers, step.answers)

    sources = [results(before.line)] if before.line else []
    return Finding(index, name_mistake(sources, step.line, same_solutions), reason)
