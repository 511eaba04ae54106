"""Finds the mathematics in running prose, and the value of every part of it.

The kernel's parser refuses a text with one fault in it. This one skips the fault and reads on, so
that no number is lost. It computes in floating point, which keeps the work linear in the length of
the text, and whose rounding can only make two numbers look alike, and so cause a stop. A part with
letters is known by its values at three fixed points.
"""

import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Final, TypeAlias

from wellposed_verifier.algebra.screening.errors import UndecidedError

Samples: TypeAlias = tuple[float, ...]

# Past this, a float could lose the 7 in 10^20 + 7 - 10^20.
_LARGEST: Final = 1e15
_DEEPEST: Final = 20
_RELATIONS: Final = ("=", "<", ">", "≠", "≈")
_NUMBER: Final = (
    r"\d+ \d+[/⁄]\d+(?![.\d]\d)|\d+⁄\d+"
    r"|(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:e[-+]?\d+)?|(?<![\w.])\.\d+"
)
_TOKEN: Final = re.compile(
    rf"(?P<number>{_NUMBER})|(?P<sign>[<>]=?|!=|[-+*/^()\[\]|=≠≈√∛%]|pi\b|abs(?=\())"
    r"|(?P<letters>(?<![a-z'])(?:[a-z]|[abc]{1,2}[bcxy]|[xy]{1,2}[yz]|mn|pq)(?![a-z']))"
    r"|(?P<prose>[a-z']+|[^ ])"
)
_SPELLINGS: Final = {"[": "(", "]": ")", "<=": "<", ">=": ">", "!=": "≠"}


@dataclass(slots=True)
class Part:
    """A number, a letter, or the result of one operation."""

    samples: Samples
    letters: frozenset[str] = frozenset()
    operation: str = ""
    written: str = ""
    """The digits of a plain number."""
    role: str = ""
    """How a plain number meets letters: "exponent", "operand", or the letter that it multiplies."""
    closed: bool = False
    """Whether it fills a pair of brackets."""

    @property
    def value(self) -> float:
        return self.samples[0]


@dataclass(slots=True)
class Formula:
    """Expressions joined by relations, or one alone."""

    spelling: str
    lead: str
    """The operator that it begins with, which carries on from an earlier number."""
    sides: list[Part] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)

    @property
    def letters(self) -> frozenset[str]:
        return frozenset().union(*(side.letters for side in self.sides))


def close(x: float, y: float) -> bool:
    return math.isclose(x, y, rel_tol=1e-9, abs_tol=1e-11)


def alike(x: Samples, y: Samples) -> bool:
    return all(map(close, x, y))


@cache
def samples_of(letter: str) -> Samples:
    return tuple(start + math.sin(ord(letter) * start) / 3 for start in (0.73, 1.91, 3.37))


def zero_of(samples: Samples, letters: frozenset[str]) -> float | None:
    """Where an expression vanishes, if it is linear in one letter.

    >>> [side] = formulas("a factor is 2x - 3")[1].sides
    >>> round(zero_of(side.samples, side.letters), 9)
    1.5
    """
    if len(letters) != 1:
        return None
    (x0, x1, x2), (y0, y1, y2) = samples_of(*letters), samples
    slope = (y1 - y0) / (x1 - x0)
    if close(slope, 0) or not close(slope, (y2 - y0) / (x2 - x0)):
        return None
    return x0 - y0 / slope


def formulas(text: str) -> list[Formula]:
    """Every formula, in order. A text with ± is read twice.

    >>> [formula.sides[-1].value for formula in formulas("try (5 ± 1)/2, or 1 1/2")]
    [3.0, 1.5, 2.0, 1.5]
    """
    if "±" in text:
        return formulas(text.replace("±", "+")) + formulas(text.replace("±", "-"))
    found: list[Formula] = []
    run: list[tuple[str, bool]] = []
    for match in _TOKEN.finditer(f"{text};"):
        spaced = text[match.start() - 1 : match.start()] == " "
        if match.lastgroup == "letters":
            run += [(letter, spaced and not place) for place, letter in enumerate(match[0])]
        elif match.lastgroup != "prose":
            run.append((_SPELLINGS.get(match[0], match[0]), spaced))
        elif run:
            found += _Reader(run).read()
            run = []
    return found


def _power(base: float, exponent: float) -> float:
    return math.pow(base if exponent.is_integer() else abs(base), exponent)


OPERATIONS: Final[dict[str, Callable[[float, float], float]]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda x, y: x / y if y else math.nan,
    "^": lambda x, y: _power(x, y) if x or y >= 0 else math.nan,
}
_FUNCTIONS: Final[dict[str, Callable[[float], float]]] = {
    "-": operator.neg,
    "+": operator.pos,
    "√": lambda x: math.sqrt(abs(x)),
    "∛": math.cbrt,
    "abs": abs,
    "%": lambda x: x / 100,
}


def _is_number(token: str) -> bool:
    return token[-1:].isdigit()


def _number(token: str) -> float:
    whole, _, rest = token.replace(",", "").rpartition(" ")
    top, _, bottom = rest.replace("⁄", "/").partition("/")
    return float(whole or 0) + OPERATIONS["/"](float(top), float(bottom or 1))


class _Reader:
    """Reads one run of tokens, each with whether a space comes before it."""

    def __init__(self, run: list[tuple[str, bool]]) -> None:
        self._run = [*run, ("", False), ("", False)]
        self._at = self._depth = self._bars = 0
        self._parts: list[Part] = []

    @property
    def _next(self) -> str:
        return self._run[self._at][0]

    def _take(self) -> str:
        self._at += 1
        return self._run[self._at - 1][0]

    def read(self) -> list[Formula]:
        found = []
        while self._next:
            lead, spaced = self._next, self._run[self._at + 1][1]
            if lead in OPERATIONS and (spaced or lead not in "+-"):
                self._take()
            else:
                lead = ""
            start, self._parts = self._at, []
            sides = [self._sum()]
            while self._next in _RELATIONS:
                self._take()
                sides.append(self._sum())
            if known := [side for side in sides if side]:
                spelling = "".join(token for token, _ in self._run[start : self._at])
                found.append(Formula(spelling, lead, known, self._parts))
            elif self._at == start and self._next:
                self._take()
        return found

    def _sum(self) -> Part | None:
        left = self._product()
        while left and self._next in ("+", "-"):
            left = self._joined(left, self._take(), self._product())
        return left

    def _product(self) -> Part | None:
        left = self._term()
        while left and self._next in ("*", "/"):
            sign, start = self._take(), len(self._parts)
            before, left = left, self._joined(left, sign, self._term())
            first = self._parts[start : start + 2]
            if sign == "/" and len(first) == 2 and first[0].written and first[1].letters:
                # 1/2x may also be half of x.
                self._joined(before, sign, first[0])
        return left

    def _term(self) -> Part | None:
        left = self._factor()
        while left and self._adjoins():
            left = self._joined(left, "*", self._factor())
        return left

    def _adjoins(self) -> bool:
        (before, _), (token, spaced) = self._run[self._at - 1 : self._at + 1]
        if token in ("√", "∛", "pi") or (token, before) == ("(", ")"):
            return True
        opens = token == "(" or (token == "|" and not self._bars)
        return not spaced and (opens or token.isalpha())

    def _factor(self) -> Part | None:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise UndecidedError("it has brackets or signs too deep to work out")
        if self._next in _FUNCTIONS and self._next != "%":
            part = self._applied(self._take(), self._factor())
        else:
            part = self._atom()
            if part and self._next == "%":
                part = self._applied(self._take(), part)
            if part and self._next == "^":
                part = self._joined(part, self._take(), self._factor())
        self._depth -= 1
        return part

    def _atom(self) -> Part | None:
        if _is_number(self._next):
            written = self._take()
            return self._kept(Part((_number(written),) * 3, written=written))
        if self._next.isalpha():
            name = self._take()
            if name == "pi":
                return self._kept(Part((math.pi,) * 3, operation=name))
            return self._kept(Part(samples_of(name[0]), frozenset(name[0])))
        if self._next not in ("(", "|"):
            return None
        bars = self._take() == "|"
        self._bars += bars
        inner = self._sum()
        self._bars -= bars
        if self._next == ("|" if bars else ")"):
            self._take()
        if inner:
            inner.closed = True
        return self._applied("abs", inner) if bars else inner

    def _applied(self, name: str, part: Part | None) -> Part | None:
        if part is None:
            return None
        samples = tuple(map(_FUNCTIONS[name], part.samples))
        if name in "+-" and part.written:
            part.samples = samples
            return part
        return self._kept(Part(samples, part.letters, "sign" if name in "+-" else name))

    def _joined(self, left: Part, sign: str, right: Part | None) -> Part:
        if right is None:
            return left
        try:
            samples = tuple(map(OPERATIONS[sign], left.samples, right.samples))
        except OverflowError:
            samples = (math.inf,) * 3
        if left.letters and right.written:
            right.role = "exponent" if sign == "^" else "operand"
        elif right.letters and left.written:
            left.role = min(right.letters) if sign == "*" and not right.closed else "operand"
        return self._kept(Part(samples, left.letters | right.letters, sign))

    def _kept(self, part: Part) -> Part:
        if abs(part.value) > _LARGEST:
            raise UndecidedError("it has a number too large to work with")
        self._parts.append(part)
        return part
