"""Solution sets: reading the declared answers, and comparing sets by value."""

from dataclasses import dataclass
from typing import TypeAlias, assert_never

from .limits import Budget, MalformedError, UndecidableError, check_digits
from .parser import parse_answer
from .surd import Surd, rational, square_root
from .tree import (
    Absolute,
    Brackets,
    Decimal,
    Infinity,
    Listing,
    Negative,
    Node,
    Power,
    Product,
    Quotient,
    Root,
    Sum,
)


@dataclass(frozen=True, slots=True)
class Interval:
    """The numbers between two ends. An end that is None is infinite, and is never closed."""

    low: Surd | None
    high: Surd | None
    low_closed: bool = False
    high_closed: bool = False

    def __str__(self) -> str:
        opening, closing = "[" if self.low_closed else "(", "]" if self.high_closed else ")"
        return f"{opening}{self.low or '-inf'}, {self.high or 'inf'}{closing}"


@dataclass(frozen=True, slots=True)
class Point:
    """A value for each unknown of a system."""

    values: tuple[Surd, ...]

    def __str__(self) -> str:
        return f"({', '.join(str(value) for value in self.values)})"


Answer: TypeAlias = Surd | Interval | Point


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

    >>> same_set(read_answers(["(0, 1)", "1", "(1, 2)"], 1), read_answers(["(0, 2)"], 1))
    True
    """
    return _merged(first) == _merged(second)


def _merged(answers: list[Answer]) -> set[Interval | Point]:
    """Join what overlaps or touches, which leaves one way only to write the set."""
    intervals = [Interval(x, x, True, True) for x in answers if isinstance(x, Surd)]
    intervals += [x for x in answers if isinstance(x, Interval)]
    intervals.sort(key=lambda x: (x.low is not None, x.low, not x.low_closed))
    merged = intervals[:1]
    for interval in intervals[1:]:
        last = merged[-1]
        if last.high is None:
            break
        if interval.low is not None and _before(
            last.high, interval.low, not (last.high_closed or interval.low_closed)
        ):
            merged.append(interval)
        elif interval.high is None or _before(last.high, interval.high, interval.high_closed):
            merged[-1] = Interval(last.low, interval.high, last.low_closed, interval.high_closed)
    return {*merged, *(x for x in answers if isinstance(x, Point))}


def _before(x: Surd, y: Surd, if_equal: bool) -> bool:
    return if_equal if x == y else x < y


def _read(answer: Node | Listing, unknowns: int, budget: Budget) -> Answer:
    if not isinstance(answer, Listing):
        return _evaluate(answer, budget)
    ends = [None if isinstance(x, Infinity) else _evaluate(x, budget) for x in answer.entries]
    values = tuple(end for end in ends if end is not None)
    could_be_point = answer.opening + answer.closing == "()" and len(values) == len(ends)
    if could_be_point and (unknowns > 1 or len(values) > 2):
        return Point(values)
    if len(values) == 2 and not values[0] < values[1]:
        raise MalformedError("an interval's first end must be below its second")
    return Interval(ends[0], ends[1], answer.opening == "[", answer.closing == "]")


def _evaluate(node: Node, budget: Budget) -> Surd:
    match node:
        case int():
            return rational(node, 1)
        case Decimal(whole, places):
            return rational(int(whole + places), 10 ** len(places))
        case Brackets(inner):
            return _evaluate(inner, budget)
        case Negative(operand):
            return -_evaluate(operand, budget)
        case Absolute(inner):
            value = _evaluate(inner, budget)
            return max(value, -value)
        case Root(inner):
            return _bounded(square_root(_evaluate(inner, budget), budget), budget)
        case Quotient(dividend, divisor):
            return _bounded(_evaluate(dividend, budget) / _evaluate(divisor, budget), budget)
        case Power(base, exponent):
            return _power(_evaluate(base, budget), exponent, budget)
        case Sum(terms):
            value = rational(0, 1)
            for term in terms:
                value = _bounded(value + _evaluate(term, budget), budget)
            return value
        case Product(factors):
            value = rational(1, 1)
            for factor in factors:
                value = _bounded(value * _evaluate(factor, budget), budget)
            return value
        case str():
            raise MalformedError("an answer holds no unknown")
        case _:
            assert_never(node)


def _power(base: Surd, exponent: int, budget: Budget) -> Surd:
    """Square repeatedly, so that a power past the limit is refused long before it is reached."""
    value = base
    for bit in f"{exponent:b}"[1:]:
        value = _bounded(value * value, budget)
        if bit == "1":
            value = _bounded(value * base, budget)
    return value


def _bounded(value: Surd, budget: Budget) -> Surd:
    fields = check_digits([value.a, value.b, value.d, value.c])
    budget.spend(20, max(field.bit_length() for field in fields))
    return value
