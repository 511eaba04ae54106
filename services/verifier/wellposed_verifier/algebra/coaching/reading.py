"""Reads a claim as a line in the problem's letters, or as bare expressions."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Final

from wellposed_verifier.algebra.coaching.given import Given
from wellposed_verifier.algebra.coaching.hearing import Claim, Sort
from wellposed_verifier.algebra.coaching.lines import clauses_of, gives_value
from wellposed_verifier.algebra.explaining.cases import split
from wellposed_verifier.algebra.explaining.clause import Clause
from wellposed_verifier.algebra.explaining.moves import ALWAYS, NEVER, REFUSALS
from wellposed_verifier.algebra.explaining.spelling import read, spell
from wellposed_verifier.algebra.explaining.typed import read_reached
from wellposed_verifier.algebra.tokens import UnreadableError
from wellposed_verifier.algebra.working import lines
from wellposed_verifier.algebra.working.reading import read_line
from wellposed_verifier.kernel.tree import Node, holds_letter

_RELATION: Final = re.compile(r"[=<>≤≥≠∈]|\\[lgn]e|\\in|except")
_STRICT: Final = re.compile(r"[-+*/^()|\d a-z]+(?:[<>]=?|=)[-+*/^()|\d a-z]+")
_LIST: Final = re.compile(r"[,;、和与]|\b(?:and|or)\b|或者?")
_LABELLED: Final = re.compile(r"(?:^|[,;]|and)\s*([abcDΔ△∆]|b(?:\^2|²) ?- ?4 ?a ?c)\s*=([^,;a]+)")
_SETS: Final = {Sort.NONE: NEVER, Sort.EVERY: ALWAYS, Sort.MANY: ALWAYS}


@dataclass(frozen=True, slots=True)
class Said:
    sort: Sort
    line: str = ""
    """Empty if it is no line, and cannot be taken for an answer."""
    bare: tuple[Node, ...] = ()
    """The expressions, if there is no sign of relation."""
    labels: tuple[str, ...] = ()
    """What they were called, as in `a = 1, b = -4`."""

    @property
    def is_value(self) -> bool:
        if self.sort is not Sort.MATHEMATICS:
            return True
        if self.bare:
            return not self.labels and not any(map(holds_letter, self.bare))
        return any(map(gives_value, clauses_of(self.line)))


def read_claim(claim: Claim, given: Given, decimal_comma: bool) -> Said:
    """Raises one of `REFUSALS` if it cannot be read."""
    if claim.sort in _SETS:
        return Said(claim.sort, _SETS[claim.sort])
    text = re.sub(r"(?<=\d),(?=\d)", ".", claim.text) if decimal_comma else claim.text
    text = text.lstrip("= ")
    labelled = _LABELLED.findall(text)
    if labelled and not any(name in given.translation.letters for name, _ in labelled):
        values = (_expressions(value.split("=")[-1], given)[0] for _, value in labelled)
        return Said(claim.sort, "", tuple(values), tuple(name for name, _ in labelled))
    if not _RELATION.search(text):
        with suppress(*REFUSALS):
            bare = _listed(text, given)
            if given.is_system or any(map(holds_letter, bare)):
                return Said(claim.sort, _as_point(bare, given), bare)
            line = " or ".join(f"{given.problem.letters[0]} = {spell(node)}" for node in bare)
            return Said(claim.sort, line, bare)
    return Said(claim.sort, _line(text, given))


def _as_it_stands(text: str, given: Given) -> Clause | None:
    """Most lines are in the kernel's grammar already, and its parser is much the quicker."""
    if _STRICT.fullmatch(text) and " and " not in text and " or " not in text:
        with suppress(*REFUSALS):
            (clause,) = clauses_of(text)
            if all(given.translation.letters.get(each) == each for each in clause.letters):
                return clause
    return None


def _line(text: str, given: Given) -> str:
    if clause := _as_it_stands(text, given):
        return clause.text
    if not (line := read_reached(text, given.translation)):
        raise UnreadableError("it holds no mathematics")
    both = "; " if given.is_system else " and "
    return " or ".join(both.join(clauses_of(r)[0].text for r in case) for case in split(line))


def _listed(text: str, given: Given) -> tuple[Node, ...]:
    if text.isascii() and text.removeprefix("-").isdigit():
        return (read(text),)
    with suppress(*REFUSALS):
        return _expressions(text, given)
    parts = [part for part in _LIST.split(text) if part.strip()]
    if not parts:
        raise UnreadableError("it holds no mathematics")
    return tuple(node for part in parts for node in _expressions(part, given))


def _expressions(text: str, given: Given) -> tuple[Node, ...]:
    """More than one, if there is a ±."""
    if clause := _as_it_stands(f"0 = {text}", given):
        return (clause.sides[1],)
    line = read_line(f"0 = {text}", given.translation.letters)
    return tuple(read(lines.spell(relation.sides[1])) for relation in line.relations)


def _as_point(values: tuple[Node, ...], given: Given) -> str:
    letters = given.translation.letters.values()
    if len(values) != len(letters) or any(map(holds_letter, values)):
        return ""
    return "; ".join(f"{x} = {spell(node)}" for x, node in zip(letters, values, strict=True))
