"""Checks working on an equation or an inequality in one unknown.

Every line that is passed holds all the statement's solutions. Whatever else it holds is a
candidate, which squaring or clearing denominators brought in, and which must be gone by the end.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Final

from wellposed_verifier.algebra.sets import EVERYTHING, intersection, without
from wellposed_verifier.algebra.tokens import UnreadableError
from wellposed_verifier.algebra.trees import bare
from wellposed_verifier.algebra.values import MisshapenError
from wellposed_verifier.algebra.working.candidates import candidates
from wellposed_verifier.algebra.working.definitions import defined, with_plain_delta
from wellposed_verifier.algebra.working.findings import Finding, at_line
from wellposed_verifier.algebra.working.lines import Line, equation, solve
from wellposed_verifier.algebra.working.naming import name_mistake, results, very_line
from wellposed_verifier.algebra.working.steps import Step, read_step
from wellposed_verifier.algebra.working.systems import is_linear
from wellposed_verifier.algebra.working.terms import terms
from wellposed_verifier.kernel.answers import Answer, Interval, same_set
from wellposed_verifier.kernel.limits import Budget, MalformedError, UndecidableError
from wellposed_verifier.kernel.tree import (
    Absolute,
    Decimal,
    Node,
    Quotient,
    Root,
    holds_letter,
    parts,
)

_MOST_AHEAD: Final = 12


def check_one_unknown(
    statement: Line, letters: Mapping[str, str], lines: list[tuple[int, str]]
) -> Finding:
    with at_line(lines[0][0]):
        first = before = Step(statement, solve(statement).answers)
    known: dict[str, Node] = dict(letters)
    added: list[tuple[int, list[Answer]]] = []
    curved = not is_linear(statement)
    resume = 0
    for place, (index, text) in enumerate(lines):
        if place <= resume:
            continue
        text, later = with_plain_delta(text), [text for _, text in lines[place + 1 :]]
        with at_line(index):
            # As a last line, y = 2x is more likely a slip than a definition.
            if later and (meanings := defined(text, known, curved)):
                known |= meanings
                continue
            try:
                step = read_step(text, first, known)
            except MisshapenError as error:
                return Finding(index, None, str(error))
            if (
                text[0] in known.keys() - letters
                and step.line
                and not step.line.letters
                and step.answers
            ):
                continue  # It works out a letter that was defined: D = 1.
            if step.rejects:
                step = Step(before.line, _less(before.answers, step.answers))
            if same_set(before.answers, step.answers):
                before = step if step.line else Step(before.line, step.answers)
                continue
            if _is_trial(step, before, first) or _is_boundary(step, first, not later):
                continue
            if _is_restriction(step, before, statement, first.answers):
                before = Step(before.line, intersection([before.answers, step.answers], Budget()))
                continue
            _refuse_if_unclear(text, step, before, not later)
            if _is_one_condition(step, statement, _read_ahead(later, first, known)):
                continue
            if _less(first.answers, step.answers):
                if count := _other_cases(step, before, _read_ahead(later, first, known)):
                    if _less(before.answers, first.answers):
                        raise UndecidableError("it takes candidates one at a time: list them")
                    resume = place + count
                    continue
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


def _read_ahead(texts: list[str], first: Step, known: Mapping[str, Node]) -> Iterator[Step]:
    """The next lines, as far as they can be read."""
    with suppress(UnreadableError, MisshapenError, MalformedError, UndecidableError):
        for text in texts[:_MOST_AHEAD]:
            yield read_step(text, first, known)


def _other_cases(step: Step, before: Step, later: Iterator[Step]) -> int:
    """How many lines follow up, case by case, the roots that a step left. 0 if some are lost."""
    if _less(step.answers, before.answers) or not (step.line and step.line.is_equations):
        return 0
    left, case, count = _less(before.answers, step.answers), step.answers, 0
    for each in later if case else ():
        if not same_set(each.answers, case):
            if each.rejects or not each.answers or _less(each.answers, left):
                break
            left, case = _less(left, each.answers), each.answers
        count += 1
    return 0 if left else count


def _is_one_condition(step: Step, statement: Line, later: Iterator[Step]) -> bool:
    """Whether a line works on one of several inequalities, and the working goes on to the rest."""
    if statement.either or len(statement.relations) == 1 or statement.is_equations:
        return False
    alone = (solve(Line((relation,))).answers for relation in statement.relations)
    return any(same_set(step.answers, answers) for answers in alone) and any(
        not same_set(each.answers, step.answers) for each in later
    )


def _is_trial(step: Step, before: Step, first: Step) -> bool:
    """Whether a line tries a value that was found. It may be false if there is one to discard."""
    if not (step.line and not step.line.letters and before.line and _is_solved(before.line)):
        return False
    return bool(step.answers or _less(before.answers, first.answers))


def _is_solved(line: Line) -> bool:
    return line.is_equations and all(
        all(isinstance(bare(side), str) or not holds_letter(side) for side in relation.sides)
        for relation in line.relations
    )


def _is_restriction(step: Step, before: Step, statement: Line, answers: list[Answer]) -> bool:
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


def _is_boundary(step: Step, first: Step, last: bool) -> bool:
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


def _refuse_if_unclear(text: str, step: Step, before: Step, last: bool) -> None:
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


def _wrong(index: int, before: Step, step: Step, reason: str) -> Finding:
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
