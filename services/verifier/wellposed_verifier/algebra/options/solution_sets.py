"""A solution set as an option: its numbers, and the same shape with other numbers in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt
from typing import Final

from wellposed_verifier.kernel.answers import Answer, Interval, Point
from wellposed_verifier.kernel.limits import Budget, UndecidableError
from wellposed_verifier.kernel.real import Number, enclose
from wellposed_verifier.kernel.surd import Surd

EVERY_NUMBER: Final = Interval(None, None)
_PRECISION: Final = 64
_HUGE: Final = 10**12


@dataclass(frozen=True, slots=True)
class Option:
    """Answers in the kernel's order and spelling, so that equal sets have equal `texts`."""

    answers: tuple[Answer, ...]
    mistake: str = ""
    slips: int = 0
    """How many faulty steps lead here. None do for the key or a near miss."""

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(map(str, self.answers))

    @property
    def numbers(self) -> list[Number]:
        """In the order in which they are read."""
        found: list[Number] = []
        for answer in self.answers:
            if isinstance(answer, Interval):
                found += [end for end in (answer.low, answer.high) if end is not None]
            else:
                found += answer.values if isinstance(answer, Point) else [answer]
        return found


def with_numbers(option: Option, numbers: Sequence[Number]) -> Option | None:
    """The same shape around other numbers, unless two that were apart would meet."""
    if isinstance(option.answers[0], Point):
        return Option((Point(tuple(numbers)),))
    ordered = sorted(numbers, key=roughly)
    if _ties(ordered) != _ties(option.numbers):
        return None
    rest = iter(ordered)
    return Option(
        tuple(
            replace(x, low=x.low and next(rest), high=x.high and next(rest))
            if isinstance(x, Interval)
            else next(rest)
            for x in option.answers
        )
    )


def roughly(x: Number) -> float:
    """A number's size, to judge how an option looks. It never decides what is right."""
    if isinstance(x, Surd):
        return _quotient(x.a, x.c) + _quotient(x.b, x.c) * sqrt(min(x.d, _HUGE))
    bounds = enclose(x, _PRECISION, Budget())
    if bounds is None:
        raise UndecidableError("a solution has a divisor that is too near zero")
    return _quotient(bounds[0], 1 << _PRECISION)


def _quotient(above: int, below: int) -> float:
    return max(-_HUGE * below, min(above, _HUGE * below)) / below


def _ties(numbers: Sequence[Number]) -> list[bool]:
    return [str(x) == str(numbers[place]) for place, x in enumerate(numbers[1:])]
