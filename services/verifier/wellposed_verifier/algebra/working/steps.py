"""Reads each line of working in one unknown as a set of solutions."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

from wellposed_verifier.algebra.claims import Question
from wellposed_verifier.algebra.phrases import PHRASES
from wellposed_verifier.algebra.sets import EVERYTHING
from wellposed_verifier.algebra.tokens import UnreadableError
from wellposed_verifier.algebra.trees import substituted
from wellposed_verifier.algebra.working.lines import Line, mapped, parse, solve
from wellposed_verifier.algebra.working.reading import as_meant, read_answer, read_line
from wellposed_verifier.kernel.answers import Answer, Interval
from wellposed_verifier.kernel.tree import (
    Node,
)

_REJECTION: Final = re.compile(r"(?:reject|discard|舍去)\s*(.+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Step:
    line: Line | None
    """None if it gives a set in words or as intervals."""
    answers: list[Answer]
    rejects: bool = False
    """Whether it only throws these values out: "x = -1 is extraneous"."""


def read_step(text: str, first: Step, letters: Mapping[str, Node]) -> Step:
    """`letters` has the unknown first, and then any that the learner has defined."""
    assert first.line
    if rejected := _rejected(text):
        return Step(None, read_step(rejected, first, letters).answers, rejects=True)
    try:
        if "+-" in text and re.match(r"\w\s*=", text):
            raise UnreadableError("+- may be ± or a sum: write ± or + -")
        simultaneous = not first.line.either and len(first.line.sides) > 2
        line = as_meant(read_line(text, letters), text, simultaneous)
    except UnreadableError as error:
        name = (
            text[0] if text[0] in letters and re.match(r".\s*[=_₁1]", text) else next(iter(letters))
        )
        ranges = not first.line.is_equations or any(isinstance(a, Interval) for a in first.answers)
        question = Question((name,), ranges, len(first.answers) > 1 and not ranges)
        try:
            answers = read_answer(text, question).answers
        except UnreadableError:
            raise error from None
        step = _claimed(answers, first, "x")
        if step.line is None:
            if step.answers and not isinstance(letters[name], str):
                raise UnreadableError(f"write what {name} can be as an inequality") from None
            return step
        meaning = {"x": letters[name]}
        relations = (
            mapped(r, lambda side: substituted(side, meaning)) for r in step.line.relations
        )
        line = Line(tuple(relations), step.line.either)
    return Step(line, solve(line).answers)


def _rejected(text: str) -> str:
    """The one value that a line throws out, if it says nothing else."""
    if said := _REJECTION.fullmatch(text):
        return said[1]
    for match in PHRASES.finditer(text):
        rest, after = text[: match.start()], text[match.end() :]
        if match.lastgroup == "spurious" and not after.strip(" .,舍去") and rest.count("=") == 1:
            return "" if re.search(r"[,;或]|or|and", rest.rstrip(" ,")) else rest.rstrip(" ,")
    return ""


def _claimed(answers: list[Answer] | None, first: Step, letter: str) -> Step:
    if answers is None:
        endless = any(isinstance(answer, Interval) for answer in first.answers)
        return Step(None, first.answers if endless else [EVERYTHING])
    if not answers or any(isinstance(answer, Interval) for answer in answers):
        return Step(None, answers)
    return Step(parse(" or ".join(f"{letter} = {answer}" for answer in answers)), answers)
