"""Reads the lines that follow a statement, in that statement's unknowns."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Final

from wellposed_verifier.algebra.claims import Claim, Question, read_claim
from wellposed_verifier.algebra.statements import translate
from wellposed_verifier.algebra.tokens import UnreadableError
from wellposed_verifier.algebra.trees import substituted
from wellposed_verifier.algebra.working.lines import Line, mapped, parse, solve
from wellposed_verifier.algebra.working.remarks import steps_in
from wellposed_verifier.kernel.tree import Node, holds_letter

_ARROW: Final = re.compile(r"=.*=>|=>.*=")
# Letters side by side in a formula. Words and units are not products.
_PRODUCT: Final = re.compile(
    r"(?<![A-Za-z\\_])(?<!\d )(?!(?:or|and|abs|of|is|to|no|if|for|the|let|in|inf|pi|ln|lg|log|exp"
    r"|sin|cos|tan|mod|[cdkm]m|kg|ml|min|sec)\b)[A-Za-z]{2,3}(?![A-Za-z]| +(?!or|and)\w)"
)
_LABEL: Final = re.compile(r"=[^=;,]*[\w)]\s+\([-+*/÷×]?\d+\)\s*(?:$|[;,\n])")


def tidied(texts: Sequence[str]) -> list[tuple[int, str]]:
    """The mathematics of each step, with the index of its line.

    >>> tidied(["2x + 1 = 7 | -1", "divide by 2", "移项，得 2x = 6 ⇒ x equals three"])
    [(0, '2x + 1 = 7'), (2, '2x = 6'), (2, 'x = 3')]
    """
    found: list[tuple[int, str]] = []
    for index, line in enumerate(texts):
        found += [(index, text) for text in steps_in(line, is_problem=not found)]
    return found


def continued(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Give a line that begins with "=" the left side of the equation above it."""
    found = lines[:1]
    for index, text in lines[1:]:
        left, *others = found[-1][1].split("=")
        found.append((index, left + text if text[0] == "=" and len(others) == 1 else text))
    return found


def read_statement(text: str) -> tuple[Line, Mapping[str, str]]:
    """The first line, and the kernel's letter for each of its unknowns."""
    _refuse_two_meanings(text)
    try:
        translation = translate(text)
    except UnreadableError as error:
        try:
            translation = translate(_PRODUCT.sub(lambda match: " ".join(match[0]), text))
        except UnreadableError:
            raise error from None
    return parse(translation.strict), translation.letters


def read_line(text: str, letters: Mapping[str, Node]) -> Line:
    """Read relations in some of the unknowns, or in none. `letters` has what each stands for.

    >>> print(read_line("2X = 10 − 4 = 6", {"x": "x"}))
    2x = 10 - 4; 10 - 4 = 6
    """
    _refuse_two_meanings(text)
    if text.count("=") > 1 and not re.search(r"[<>!≤≥≠,;\n、或且和]|or|and|==|\\\\", text):
        sides = text.split("=")
        if not any(re.search(r"[\d)]\s+[A-Za-z]\s*$", side) for side in sides[1:-1]):
            text = "; ".join(f"{left}={right}" for left, right in pairwise(sides))
    if len(letters) > 1:
        text = _PRODUCT.sub(lambda m: " ".join(m[0]) if {*m[0]} <= {*letters} else m[0], text)
    translation = translate(text)
    line = parse(translation.strict)
    ours: dict[str, Node] = {}
    for name, letter in translation.letters.items():
        # A phone puts the first letter in upper case.
        known = letters.get(name, letters.get(name.swapcase()))
        if known is not None:
            ours[letter] = known
        elif letter in line.letters:
            raise UnreadableError(f"{name} is not an unknown of the first line")
    relations = (mapped(each, lambda side: substituted(side, ours)) for each in line.relations)
    return Line(tuple(relations), line.either)


def as_meant(line: Line, text: str, simultaneous: bool) -> Line:
    """People list alternatives for one unknown with commas and "and" too: x = 2, x = 3.

    `simultaneous` says that the problem has several conditions, which a comma may then join.
    """
    if line.either or len(line.relations) == 1:
        return line
    if line.is_equations:
        listed = bool(re.search(r"[,;\n、且和&]|and|\\\\", text))
        either = listed and all(any(map(holds_letter, each.sides)) for each in line.relations)
    else:
        # Not "x = 2, x ≠ 2", which rejects a candidate.
        listed = bool(re.search("[,、]", text)) and all("=" not in r.signs for r in line.relations)
        either = listed and not simultaneous and not solve(line).answers
    return Line(line.relations, either)


def read_answer(text: str, question: Question) -> Claim:
    """Read a line that gives the solutions in a way that no statement does: "no solution"."""
    _refuse_two_meanings(text)
    if text[0] == "=":
        raise UnreadableError("it begins with =, and what is equal to it is not clear")
    claim = read_claim(text, question)
    if claim.stranger:
        raise UnreadableError(f"{claim.stranger} is not an unknown of the first line")
    return claim


def _refuse_two_meanings(text: str) -> None:
    if _LABEL.search(text):
        raise UnreadableError("a number in brackets at its end may be a factor, or a label or note")
    if _ARROW.search(text):
        raise UnreadableError("=> may be an arrow or >=: put each step on a line of its own")
