"""Solution sets: reading the declared answers, and comparing sets by value."""

from dataclasses import dataclass
from functools import cmp_to_key
from typing import TypeAlias

from .evaluation import evaluate
from .limits import Budget, MalformedError, UndecidableError
from .parser import parse_answer
from .real import Number, compare
from .tree import Infinity, Listing, Node


@dataclass(frozen=True, slots=True)
class Interval:
    """The numbers between two ends. An end that is None is infinite, and is never closed."""

    low: Number | None
    high: Number | None
    low_closed: bool = False
    high_closed: bool = False

    def __str__(self) -> str:
        opening, closing = "[" if self.low_closed else "(", "]" if self.high_closed else ")"
        return f"{opening}{self.low or '-inf'}, {self.high or 'inf'}{closing}"


@dataclass(frozen=True, slots=True)
class Point:
    """A value for each unknown of a system."""

    values: tuple[Number, ...]

    def __str__(self) -> str:
        return f"({', '.join(map(str, self.values))})"


Answer: TypeAlias = Number | Interval | Point


def read_answers(texts: list[str], unknowns: int) -> list[Answer]:
    """Evaluate an item's declared answers. One that is malformed outranks one that is undecidable.

    >>> [str(answer) for answer in read_answers(["0.5", "(2 + sqrt(8))/2", "[4/2, inf)"], 1)]
    ['1/2', '1+sqrt(2)', '[2, inf)']
    """
    budget = Budget()
    answers: list[Answer] = []
    undecidable = ""
    for number, text in enumerate(texts, 1):
        try:
            answers.append(_read(parse_answer(text), unknowns, budget))
        except MalformedError as error:
            raise MalformedError(f"answer {number}: {error}") from None
        except UndecidableError as refusal:
            undecidable = undecidable or f"answer {number}: {refusal}"
    if undecidable:
        raise UndecidableError(undecidable)
    return answers


def same_set(first: list[Answer], second: list[Answer]) -> bool:
    """Say whether two lists cover the same solutions, however they are ordered or cut up.

    Raises `UndecidableError` if numbers with many roots in them take too long to tell apart.

    >>> same_set(read_answers(["(0, 1)", "1", "(1, 2)"], 1), read_answers(["(0, 2)"], 1))
    True
    """
    budget = Budget()
    ours, theirs = _merged(first, budget), _merged(second, budget)
    return (
        len(ours) == len(theirs)
        and all(
            not _compare_lows(x, y, budget) and not _compare_highs(x, y, budget)
            for x, y in zip(ours, theirs, strict=True)
        )
        and _has_points(first, second, budget)
        and _has_points(second, first, budget)
    )


def _has_points(answers: list[Answer], wanted: list[Answer], budget: Budget) -> bool:
    def same(x: Point, y: Answer) -> bool:
        if not isinstance(y, Point) or len(x.values) != len(y.values):
            return False
        return not any(compare(a, b, budget) for a, b in zip(x.values, y.values, strict=True))

    return all(any(same(x, y) for y in answers) for x in wanted if isinstance(x, Point))


def _merged(answers: list[Answer], budget: Budget) -> list[Interval]:
    """Join what overlaps or touches, which leaves one way only to write the set."""
    intervals = [
        x if isinstance(x, Interval) else Interval(x, x, True, True)
        for x in answers
        if not isinstance(x, Point)
    ]
    intervals.sort(key=cmp_to_key(lambda x, y: _compare_lows(x, y, budget)))
    merged = intervals[:1]
    for interval in intervals[1:]:
        last = merged[-1]
        if _apart(last, interval, budget):
            merged.append(interval)
        elif _compare_highs(last, interval, budget) < 0:
            merged[-1] = Interval(last.low, interval.high, last.low_closed, interval.high_closed)
    return merged


def _apart(x: Interval, y: Interval, budget: Budget) -> bool:
    """Say whether some number is above all of x and below all of y."""
    if x.high is None or y.low is None:
        return False
    order = compare(x.high, y.low, budget)
    return order < 0 if order else not (x.high_closed or y.low_closed)


def _compare_lows(x: Interval, y: Interval, budget: Budget) -> int:
    if x.low is None or y.low is None:
        return (y.low is None) - (x.low is None)
    return compare(x.low, y.low, budget) or y.low_closed - x.low_closed


def _compare_highs(x: Interval, y: Interval, budget: Budget) -> int:
    if x.high is None or y.high is None:
        return (x.high is None) - (y.high is None)
    return compare(x.high, y.high, budget) or x.high_closed - y.high_closed


def _read(answer: Node | Listing, unknowns: int, budget: Budget) -> Answer:
    if not isinstance(answer, Listing):
        return evaluate(answer, None, budget)
    ends = [None if isinstance(x, Infinity) else evaluate(x, None, budget) for x in answer.entries]
    values = tuple(end for end in ends if end is not None)
    could_be_point = answer.opening + answer.closing == "()" and len(values) == len(ends)
    if could_be_point and (unknowns > 1 or len(values) > 2):
        return Point(values)
    if len(values) == 2 and compare(values[0], values[1], budget) >= 0:
        raise MalformedError("an interval's first end must be below its second")
    return Interval(ends[0], ends[1], answer.opening == "[", answer.closing == "]")
