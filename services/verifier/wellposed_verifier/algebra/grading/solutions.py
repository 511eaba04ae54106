"""Holds a solution set against the key's, exactly or within a tolerance."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Final

from wellposed_verifier.algebra.claims import Claim
from wellposed_verifier.algebra.grading.reasons import BadRowError, Reason, UnclearError
from wellposed_verifier.algebra.keys import is_rounded
from wellposed_verifier.algebra.sets import EVERYTHING
from wellposed_verifier.kernel import real
from wellposed_verifier.kernel.answers import Answer, Interval, Point, same_set
from wellposed_verifier.kernel.limits import Budget
from wellposed_verifier.kernel.real import Number, Real
from wellposed_verifier.kernel.surd import Surd, rational

_TOLERANCE: Final = re.compile(
    r"((?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:[eE][-+]?\d\d?)?|\d{1,30}/[1-9]\d{0,30}) *(%?)",
    re.ASCII,
)


@dataclass(frozen=True, slots=True)
class Tolerance:
    size: Surd
    relative: bool

    def allows(self, given: Number, wanted: Number, budget: Budget) -> bool:
        gap = real.multiply(self.size, wanted, budget) if self.relative else self.size
        ends = (real.add(wanted, step, budget) for step in (gap, real.negate(gap, budget)))
        first, second = (real.compare(given, end, budget) for end in ends)
        return first * second <= 0


def read_tolerance(text: str) -> Tolerance | None:
    if not text:
        return None
    if not (match := _TOLERANCE.fullmatch(text.strip())):
        raise BadRowError(f"the tolerance '{text[:30]}' is not a size, such as 0.01 or 2%")
    size = Fraction(match[1]) / (100 if match[2] else 1)
    return Tolerance(rational(size.numerator, size.denominator), bool(match[2]))


def compare_solutions(key: Claim, response: Claim, tolerance: Tolerance | None) -> Reason:
    wanted, given = key.answers, response.answers
    if wanted is None or given is None:
        if (wanted or given) == [EVERYTHING]:
            # It is what school books say of an identity.
            return "equal"
        if any(isinstance(answer, Interval) for answer in wanted or given or []):
            raise UnclearError("ambiguous", "'infinitely many' does not say which numbers")
        return "equal" if wanted is given else "not-equal"
    if wanted == given:
        return "equal"
    kinds = set(map(type, wanted + given))
    if kinds == {Surd}:
        # A surd has one spelling, so these need no sorting.
        ours, theirs = set(wanted), set(given)
        within, covers = theirs <= ours, theirs >= ours
    elif len(wanted) == len(given) == 1 and _is_canonical(wanted[0]) and _is_canonical(given[0]):
        within = covers = False
    elif same_set(wanted, given):
        within = covers = True
    elif Interval in kinds:
        within = covers = False
    else:
        within, covers = same_set(wanted + given, wanted), same_set(wanted + given, given)
    if within and covers:
        return "equal"
    if not wanted or not given:
        return "not-equal"
    if tolerance:
        return _compare_roughly(wanted, given, tolerance)
    if within or covers:
        return "incomplete" if within else "extra-values"
    if not response.decimals:
        return "not-equal"
    alike = len({len(a.values) if isinstance(a, Point) else 0 for a in wanted + given}) == 1
    return "rounded" if alike and is_rounded(response, wanted) else "not-equal"


def _is_canonical(answer: Answer) -> bool:
    """Whether it is an interval or a point that can be equal to another only field by field."""
    if isinstance(answer, Interval):
        return not isinstance(answer.low, Real) and not isinstance(answer.high, Real)
    return isinstance(answer, Point) and Real not in map(type, answer.values)


def _compare_roughly(wanted: list[Answer], given: list[Answer], tolerance: Tolerance) -> Reason:
    budget = Budget()
    wanted, given = _distinct(wanted), _distinct(given)
    near = [
        [
            n
            for n, w in enumerate(wanted)
            if _near(g, w, lambda a, b: tolerance.allows(a, b, budget))
        ]
        for g in given
    ]
    # One value may not stand for two roots, however close they are.
    taken: dict[int, int] = {}

    def place(index: int, tried: set[int]) -> bool:
        for spot in near[index]:
            if spot not in tried:
                tried.add(spot)
                if spot not in taken or place(taken[spot], tried):
                    taken[spot] = index
                    return True
        return False

    paired = sum(place(index, set()) for index in range(len(given)))
    if paired == len(given):
        return "within-tolerance" if paired == len(wanted) else "incomplete"
    return "extra-values" if paired == len(wanted) else "not-equal"


def _distinct(answers: list[Answer]) -> list[Answer]:
    return [a for n, a in enumerate(answers) if not any(same_set([a], [b]) for b in answers[:n])]


def _near(
    given: Answer | None, wanted: Answer | None, close: Callable[[Number, Number], bool]
) -> bool:
    if isinstance(given, Point) and isinstance(wanted, Point):
        alike = len(given.values) == len(wanted.values)
        return alike and all(map(close, given.values, wanted.values))
    if isinstance(given, Interval) and isinstance(wanted, Interval):
        alike = (given.low_closed, given.high_closed) == (wanted.low_closed, wanted.high_closed)
        return (
            alike and _near(given.low, wanted.low, close) and _near(given.high, wanted.high, close)
        )
    if isinstance(given, Point | Interval | None) or isinstance(wanted, Point | Interval | None):
        return given is None and wanted is None
    return close(given, wanted)
