"""The terms of our own examples, for proposing moves. Only the verifier says if a move is right."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Final

_TERM: Final = re.compile(
    r"(?P<sign>[+-]?) ?(?:\((?P<ratio>\d+/\d+)\)|(?P<number>[\d.]+))?"
    r"(?:(?P<letter>[xy])|\((?P<inner>[^()]+)\))?(?:/(?P<under>\d+))? ?"
)


@dataclass(frozen=True)
class Term:
    """A number, times a letter or a bracket if it has one."""

    factor: Fraction
    letter: str = ""
    inner: tuple["Term", ...] = ()

    def times(self, factor: Fraction | int) -> "Term":
        return replace(self, factor=self.factor * factor)

    def opened(self) -> tuple["Term", ...]:
        return tuple(term.times(self.factor) for term in self.inner) or (self,)

    def like(self, other: "Term") -> bool:
        return self.letter == other.letter and not self.inner and not other.inner

    def at(self, x: Fraction) -> Fraction:
        return sum((t.factor * (x if t.letter else 1) for t in self.opened()), Fraction())


def read(side: str) -> tuple[Term, ...]:
    """
    >>> [written(term) for term in read("(2/3)x - (x - 2)/5 + 1")]
    ['(2/3)x', '-(x - 2)/5', '1']
    """
    found = [match for match in _TERM.finditer(side) if match[0]]
    if "".join(match[0] for match in found) != side:
        raise ValueError(f"{side!r} is not a sum of terms that a lesson can move")
    return tuple(
        Term(
            Fraction(match["sign"] + (match["ratio"] or match["number"] or "1"))
            / int(match["under"] or 1),
            match["letter"] or "",
            read(match["inner"] or ""),
        )
        for match in found
    )


def written(term: Term, decimal: bool = False) -> str:
    sign, size = "-" * (term.factor < 0), abs(term.factor)
    body = f"({joined([written(t, decimal) for t in term.inner])})" if term.inner else term.letter
    text = number(size, decimal)
    if not body:
        return sign + text
    if "/" not in text:
        return sign + ("" if size == 1 else text) + body
    return sign + (f"{body}/{size.denominator}" if size.numerator == 1 else f"({text}){body}")


def number(value: Fraction, decimal: bool = False) -> str:
    """
    >>> number(Fraction(-1, 4)), number(Fraction(-1, 4), True), number(Fraction(1, 3), True)
    ('-1/4', '-0.25', '1/3')
    """
    if decimal and 10**6 % value.denominator == 0:
        return f"{Decimal(value.numerator) / value.denominator:f}"
    return str(value)


def joined(terms: Sequence[str]) -> str:
    """
    >>> joined(["-x", "3", "-2"]), joined([])
    ('-x + 3 - 2', '0')
    """
    return " + ".join(terms).replace("+ -", "- ") or "0"
