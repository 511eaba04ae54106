"""Checks working on one relation in several letters, such as a formula given a new subject."""

from collections.abc import Mapping

from wellposed_verifier.algebra.grading.conditions import compare_conditions
from wellposed_verifier.algebra.grading.readings import Conditions
from wellposed_verifier.algebra.statements import Translation
from wellposed_verifier.algebra.working.findings import Finding, at_line
from wellposed_verifier.algebra.working.lines import Line
from wellposed_verifier.algebra.working.naming import name_mistake, results
from wellposed_verifier.algebra.working.polynomials import plain
from wellposed_verifier.algebra.working.reading import read_line
from wellposed_verifier.kernel.limits import UndecidableError


def check_formula(
    statement: Line, letters: Mapping[str, str], lines: list[tuple[int, str]]
) -> Finding:
    before = statement
    for place, (index, text) in enumerate(lines[1:], 1):
        with at_line(index):
            line = read_line(text, letters)
            reason = compare_conditions(_conditions(before), _conditions(line), lambda *_: False)
            if reason == "not-equal":
                return _wrong(index, before, line, may_be_given=place == 1 and len(lines) > 2)
            if reason == "undecided":
                raise UndecidableError(
                    "it is shown neither to follow from the last line, nor not to"
                )
            before = line
    return Finding()


def _wrong(index: int, before: Line, line: Line, may_be_given: bool) -> Finding:
    mistake = name_mistake([results(before)], line, lambda _: False)
    if not mistake and not plain(*before.sides, *line.sides):
        raise UndecidableError("it holds only for some signs of the letters, or not at all")
    if not mistake and (may_be_given or line.letters != before.letters):
        raise UndecidableError(
            "it may be a step, or more of the problem: put a system on one line, with ;"
        )
    return Finding(index, mistake, "its solutions differ from those of the line before")


def _conditions(line: Line) -> Conditions:
    translation = Translation(str(line), {letter: letter for letter in line.letters}, ())
    return Conditions(translation, list(line.relations), "or" if line.either else "and")
