"""Reads the lines that follow a statement, in that statement's unknowns."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Final

from wellposed_verifier.algebra.claims import Claim, Question, read_claim
from wellposed_verifier.algebra.statements import translate
from wellposed_verifier.algebra.symbols import plain
from wellposed_verifier.algebra.tokens import UnreadableError
from wellposed_verifier.algebra.working.lines import Line, mapped, parse, substituted

_CONNECTIVE: Final = re.compile(
    r"\s*(?:(?:<?=+>|-+>|[⇒⇔⟹⟺→∴]|所以|解得|于是|即|得|则|解\s*:"
    r"|\\(?:Rightarrow|Leftrightarrow|implies|iff|therefore)(?![a-z])"
    r"|(?:so|then|thus|hence|therefore|check)\b)\s*[,:]?\s*)*",
    re.IGNORECASE,
)
_ARROW: Final = re.compile(r"=.*=>|=>.*=")
_PLUS_OR_MINUS: Final = re.compile(r"(?<==)\s*\+-|\+-(?=\s*(?:\\?sqrt|√))")
_LABEL: Final = re.compile(r"=[^=;,]*[\w)]\s+\([-+*/÷×]?\d+\)\s*(?:$|[;,\n])")


def tidied(texts: Sequence[str]) -> list[tuple[int, str]]:
    """The lines that are not blank, with their indexes, and without "so" or an arrow in front."""
    found = []
    for index, text in enumerate(texts):
        text = plain(text)
        text = _PLUS_OR_MINUS.sub(" ±", _CONNECTIVE.sub("", text, count=1)).strip(" \t\n✓✔")
        if text:
            found.append((index, text))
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
    translation = translate(text)
    return parse(translation.strict), translation.letters


def read_line(text: str, letters: Mapping[str, str]) -> Line:
    """Read relations in some of the unknowns, or in none.

    >>> print(read_line("2X = 10 − 4 = 6", {"x": "x"}))
    2x = 10 - 4; 10 - 4 = 6
    """
    _refuse_two_meanings(text)
    if text.count("=") > 1 and not re.search(r"[<>!≤≥≠,;\n、或且和]|or|and|==|\\\\", text):
        sides = text.split("=")
        if not any(re.search(r"[\d)]\s+[A-Za-z]\s*$", side) for side in sides[1:-1]):
            text = "; ".join(f"{left}={right}" for left, right in pairwise(sides))
    translation = translate(text)
    line = parse(translation.strict)
    ours: dict[str, str] = {}
    for name, letter in translation.letters.items():
        # A phone puts the first letter in upper case.
        known = letters.get(name) or letters.get(name.swapcase())
        if known:
            ours[letter] = known
        elif letter in line.letters:
            raise UnreadableError(f"{name} is not an unknown of the first line")
    relations = (mapped(each, lambda side: substituted(side, ours)) for each in line.relations)
    return Line(tuple(relations), line.either)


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
