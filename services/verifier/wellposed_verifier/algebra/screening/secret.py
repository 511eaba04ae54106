"""What must not be said about one problem, and what the problem itself has already said."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Final

from wellposed_verifier.algebra.screening import statements
from wellposed_verifier.algebra.screening.characters import HAN, readings
from wellposed_verifier.algebra.screening.errors import BadRowError, UndecidedError
from wellposed_verifier.algebra.screening.formulas import Formula, Part, Samples, close, formulas
from wellposed_verifier.algebra.screening.number_words import with_digits
from wellposed_verifier.algebra.screening.operations import with_signs
from wellposed_verifier.algebra.solving import solve
from wellposed_verifier.algebra.statements import translate
from wellposed_verifier.algebra.tokens import UnreadableError

WORD: Final = re.compile(rf"\d+(?:[.,⁄/]\d+)*|[a-z']+|[{HAN}]")
_MOST_PARTS: Final = 200
_MOST_VALUES: Final = 50
_NONE: Final = re.compile(r"^(?:\( *\)|\[ *\]|dne|false)$")
_ALL: Final = re.compile(r"^(?:x ?(?:∈|in) ?)?r$|^(?:all|true)$|- ?inf[a-z]* ?, ?\+? ?inf|≠|!=")
_RANGE: Final = re.compile(r"[<>]|inf|than|[大小]于|\[")
# The 2 of "12 cm^2" is no part of the answer, and neither is the m of "12 m".
_UNIT: Final = re.compile(r"(?<=\d)(?: [a-z]+|[kcm]?m|k?g|[hsl])(?:/[a-z]+)?(?:\^\d)?$")


@dataclass(frozen=True, slots=True)
class Problem:
    """What a message may repeat."""

    words: tuple[str, ...]
    spaced: str
    """The words, with a space on both sides of each."""
    numbers: frozenset[float]
    """Without their signs."""
    formulas: tuple[Formula, ...]
    parts: tuple[Part, ...]
    """Those with letters."""
    letters: frozenset[str]
    """Empty if the problem is a story, with no algebra in it."""


@dataclass(frozen=True, slots=True)
class Secret:
    problem: Problem
    values: tuple[float, ...]
    """Each root, coordinate and boundary."""
    fractions: tuple[tuple[int, int], ...]
    """The top and the bottom of each value that is a fraction."""
    expressions: tuple[Samples, ...]
    """An answer with letters, and its factors."""
    none: bool
    every: bool
    ranged: bool

    def has(self, number: float) -> bool:
        """Signs are ignored, since "the opposite of 3" is as good as -3."""
        return any(close(abs(number), abs(value)) for value in self.values)


def secret_of(problem: str, answer: str) -> Secret:
    """A statement is solved even if an answer is given, so that a wrong key unguards nothing.

    >>> secret_of("2x = 1", "$1,200.50").values
    (1200.5, 0.5)
    """
    try:
        read = _problem(problem)
        keys = [answer] if answer.strip() else []
        keys += _solutions(problem) if read.letters else []
        if not keys:
            raise BadRowError("there is no answer, and the problem cannot be solved as a statement")
        return _secret(read, [with_signs(with_digits(readings(key)[0])).strip() for key in keys])
    except UndecidedError as error:
        raise BadRowError(f"the problem or its answer cannot be read: {error}") from None


def _solutions(problem: str) -> list[str]:
    try:
        solved = solve(translate(problem))
    except UnreadableError:
        return []
    if not solved.decided:
        return []
    every = ["all"] if solved.verdict in ("identity", "infinitely-many") else []
    return [*map(str, solved.answers or []), *every] or ["{}"]


def _problem(problem: str) -> Problem:
    text = with_digits(readings(problem)[0])
    words = tuple(WORD.findall(text))
    found = formulas(with_signs(text))
    terse = sum(len(word) > 2 for word in words) < 10
    algebra = [
        formula
        for formula in found
        if formula.letters and len(formula.parts) > 1
        # In a story, "5 m/s" is no algebra.
        if len(formula.sides) > 1 or terse
    ]
    parts = [part for formula in found for part in formula.parts]
    return Problem(
        words=words,
        spaced=f" {' '.join(words)} ",
        numbers=frozenset(abs(part.value) for part in parts if not part.letters),
        formulas=tuple(formula for formula in found if len(formula.parts) > 1)[:_MOST_VALUES],
        parts=tuple(part for part in parts if part.letters)[:_MOST_PARTS],
        letters=frozenset().union(*(formula.letters for formula in algebra)),
    )


def _secret(problem: Problem, keys: list[str]) -> Secret:
    values: list[float] = []
    expressions: list[Samples] = []
    none = every = False
    for key in keys:
        says_none = bool(_NONE.search(key) or statements.NONE.search(key))
        says_every = bool(_ALL.search(key) or statements.EVERY.search(key))
        none, every = none or says_none, every or says_every
        numbers, lettered = _contents(key, problem)
        if not (numbers or says_none or says_every):
            if not lettered and key not in problem.letters:
                raise BadRowError("the answer is not a number, a set or an expression")
            lettered = lettered or [formulas(key)[0].sides[0].samples]
        values += numbers
        expressions += lettered
    if {"percent", "percentage"} & {*problem.words} and not any("%" in key for key in keys):
        values += [value / 100 for value in values]
    values = list(dict.fromkeys(values))
    if len(values) + len(expressions) > _MOST_VALUES:
        raise BadRowError(f"the answer has more than {_MOST_VALUES} parts")
    exact = (Fraction(abs(value)).limit_denominator(1000) for value in values)
    fractions = tuple(
        (each.numerator, each.denominator)
        for each, value in zip(exact, values, strict=True)
        if each.denominator > 1 and close(float(each), abs(value))
    )
    ranged = any(map(_RANGE.search, keys))
    return Secret(problem, tuple(values), fractions, tuple(expressions), none, every, ranged)


def _contents(key: str, problem: Problem) -> tuple[list[float], list[Samples]]:
    if not problem.letters & {*key}:
        key = _UNIT.sub("", key)
    if re.search(r"[(\[].*\d,\d{3}", key):
        # (1,200) is a point, or one number.
        key += " ; " + key.replace(",", ", ")
    numbers = [float(f"{a}.{b}") for a, b in re.findall(r"^-?(\d+),(\d\d?)$", key)]
    numbers += [float(re.sub(r"\D", "", n)) for n in re.findall(r"^\d{1,3}(?: \d{3}){1,4}$", key)]
    expressions: list[Samples] = []
    for formula in formulas(re.sub(r"^- ", "-", key)):
        numbers += [side.value for side in formula.sides if not side.letters]
        numbers += [part.value * 100 for part in formula.parts if part.operation == "%"]
        if built := [side for side in formula.sides if side.letters and side.operation]:
            factors = [part for part in formula.parts if part.closed and part.letters]
            expressions += [part.samples for part in (*built, *factors)]
            numbers += [p.value for p in formula.parts if p.written and p.role != "exponent"]
    # A division by zero gives a value that is not equal to itself.
    return [number for number in numbers if close(number, number)], expressions
