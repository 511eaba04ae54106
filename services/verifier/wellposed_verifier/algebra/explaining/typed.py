"""Reads a learner's line, in the ways that checking working does, into the kernel's grammar."""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import product
from typing import Final

from wellposed_verifier.algebra.claims import Question
from wellposed_verifier.algebra.explaining import quadratics
from wellposed_verifier.algebra.explaining.cases import solutions, split
from wellposed_verifier.algebra.explaining.moves import NoMethodError
from wellposed_verifier.algebra.explaining.problem import Problem
from wellposed_verifier.algebra.explaining.spelling import spell_set
from wellposed_verifier.algebra.statements import Translation
from wellposed_verifier.algebra.tokens import UnreadableError
from wellposed_verifier.algebra.trees import letters_of
from wellposed_verifier.algebra.working.lines import Line, equation, spell
from wellposed_verifier.algebra.working.reading import as_meant, read_answer, read_line, tidied
from wellposed_verifier.kernel.answers import Interval, Point, same_set
from wellposed_verifier.kernel.limits import MAX_CHARACTERS, UndecidableError
from wellposed_verifier.kernel.tree import Relation

_OR: Final = re.compile(r"\bor\b|或者?")
_AND: Final = re.compile(r"[,;]|\band\b|且")
_LETTER: Final = re.compile(r"(?<![A-Za-z\\])([A-Za-z])(?:_\d|[₁-₄])?(?![A-Za-z])")
_RAISED: Final = re.compile(r"\s*(?:[\^²³]|\*\*|\d)")
_MAX_PARTS: Final = 8


def read_reached(text: str, statement: Translation, decimal_comma: bool = False) -> str:
    """The line in the statement's letters, or "" if it holds no mathematics.

    >>> from wellposed_verifier.algebra.statements import translate
    >>> [read_reached(text, translate("x² = 9")) for text in ("so X = 6/2, -3", "x² = 10 - 1 = 9")]
    ['x = 6/2 or x = -3', 'x^2 = 9']
    """
    if len(text) > MAX_CHARACTERS:
        raise UnreadableError(f"the line is past the limit of {MAX_CHARACTERS:,} characters")
    # Remarks such as "divide by 2:" are taken off every line but the first.
    if not (lines := tidied([statement.strict, text])[1:]):
        return ""
    problem, text = Problem(statement.strict), lines[-1][1]
    if decimal_comma:
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    text = _substituted_back(text, problem, statement)
    try:
        return _relations(text, problem, statement.letters)
    except UnreadableError:
        too_long = len(_OR.findall(text) + _AND.findall(text)) >= _MAX_PARTS
        if not too_long:
            with suppress(UnreadableError):
                return _cases(text, problem, statement.letters)
        with suppress(UnreadableError):
            return _answer(text, problem, statement.letters)
        if len(statement.letters) == 1:
            with suppress(UnreadableError):
                # Each case may have its root's number: x_1 - 2 = 0, x_2 - 3 = 0.
                return _relations(_LETTER.sub(r"\1", text), problem, statement.letters)
        if too_long:
            raise UnreadableError(f"the line is past the limit of {_MAX_PARTS} parts") from None
        raise


def _substituted_back(text: str, problem: Problem, statement: Translation) -> str:
    """For an equation in x^4 and x^2, a line in one new letter is a line in x^2."""
    letters, (clause, *others) = set(_LETTER.findall(text)), problem.clauses
    known = {name.lower() for name in statement.letters}
    if others or clause.obstacles or len(letters) != 1 or letters.pop().lower() in known:
        return text
    with suppress(NoMethodError, UndecidableError):
        if clause.is_equation and (base := quadratics.unit(clause.difference)) and base.factors[1:]:
            power = statement.restore(clause.side([base]))
            return _LETTER.sub(
                lambda m: f"({power})" if _RAISED.match(text, m.end()) else power, text
            )
    return text


def _relations(text: str, problem: Problem, letters: Mapping[str, str]) -> str:
    line = read_line(text, letters)
    if line.either:
        return str(line)
    line = Line(tuple(_without_arithmetic(line.relations)))
    if len(letters) > 1:
        return str(line)
    simultaneous = sum(len(clause.signs) for clause in problem.clauses) > 1
    return str(as_meant(line, text, simultaneous)).replace("; ", " and ")


def _without_arithmetic(relations: tuple[Relation, ...]) -> list[Relation]:
    """Of `3x = 21 - 6 = 15`, keep `3x = 15`, provided that the arithmetic is right."""
    kept = list(relations[:1])
    for link in relations[1:]:
        follows = link.signs == kept[-1].signs == ["="] and link.sides[0] == kept[-1].sides[1]
        if follows and not letters_of(*link.sides) and solutions(str(Line((link,)))):
            kept[-1] = equation(kept[-1].sides[0], link.sides[1])
        else:
            kept.append(link)
    return kept


def _cases(text: str, problem: Problem, letters: Mapping[str, str]) -> str:
    """Read a line that has both "and" and "or" or ±, which no statement may have."""
    cases: list[str] = []
    for case in _OR.split(text):
        try:
            cases.append(_relations(case, problem, letters))
        except UnreadableError:
            parts = [split(_relations(part, problem, letters)) for part in _AND.split(case)]
            if sum(len(part) > 1 for part in parts) != 1:
                raise
            cases += [" and ".join(r for rs in choice for r in rs) for choice in product(*parts)]
    return " or ".join(cases)


def _answer(text: str, problem: Problem, letters: Mapping[str, str]) -> str:
    """Read solutions given as no statement gives them: as a list, an interval, or in words."""
    wanted = problem.answers
    ranges = any(isinstance(answer, Interval) for answer in wanted) or not all(
        clause.is_equation for clause in problem.clauses
    )
    claim = read_answer(text, Question(tuple(letters), ranges, len(wanted) > 1 and not ranges))
    if claim.answers is None:
        raise NoMethodError("the line says that there are many solutions, but not which")
    if claim.written and not any(isinstance(x, (Interval, Point)) for x in claim.answers):
        # Values keep their spelling, since 6/2 has a step to go.
        line = " or ".join(f"{problem.letters[0]} = {spell(node)}" for _, node in claim.written)
        if same_set(solutions(line), claim.answers):
            return line
    return spell_set(claim.answers, list(letters.values()), "." in problem.text)
