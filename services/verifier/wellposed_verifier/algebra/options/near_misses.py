"""Wrong sets that no rule gives, made by small changes to the key, to slips and to each other.

Were they all one change from the key, it would be the option most like the others.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from math import gcd
from random import Random
from typing import Final, TypeAlias

from wellposed_verifier.algebra.options.dice import any_of
from wellposed_verifier.algebra.options.solution_sets import Option, with_numbers
from wellposed_verifier.kernel.answers import Answer, Interval, Point, read_answers
from wellposed_verifier.kernel.limits import Budget, MalformedError, UndecidableError
from wellposed_verifier.kernel.real import Number, Real
from wellposed_verifier.kernel.surd import Surd, rational, split_square, surd

_Change: TypeAlias = Callable[[Option, Random], Option | None]

_WANTED: Final = 36
_TRIES: Final = 200
_STEPS: Final = (-1, 1, -1, 1, -2, 2, -2, 2, -3, 3, -4, 4, -6, 6)
_MOST_GIVEN: Final = 1000
_MOST_RADICAND: Final = 10**6


def near_misses(
    origins: Sequence[Option], taken: Sequence[Option], given: Sequence[float], dice: Random
) -> list[Option]:
    """New sets, none of them among `taken`. Each origin has a number, and the first counts most.

    `given` holds the statement's numbers.
    """
    seen = {option.texts for option in taken}
    found: list[Option] = []
    wholes = sorted({int(x) for x in given if x.is_integer() and 0 < x <= _MOST_GIVEN})
    for _ in range(_TRIES):
        origin = origins[0] if dice.random() < 0.4 else any_of([*origins, *found], dice)
        option = any_of(_changes(origin, wholes), dice)(origin, dice)
        if option and (texts := option.texts) not in seen:
            seen.add(texts)
            found.append(option)
            if len(found) == _WANTED:
                break
    return found


def _changes(option: Option, given: list[int]) -> list[_Change]:
    numbers = option.numbers
    if any(isinstance(x, Real) for x in numbers):
        return [_digits_changed]
    changes: list[_Change] = [_one_resized, _one_resized, _all_negated]
    if any(isinstance(x, Surd) and x.b for x in numbers):
        changes += [_radicand_changed, _surd_scaled]
    else:
        if given:
            changes += [partial(_one_borrowed, given)] * 2
        if len(numbers) > 1:
            changes.append(_one_negated)
    if isinstance(option.answers[0], Point):
        changes.append(_rotated)
    if all(isinstance(x, Interval) for x in option.answers):
        changes += [_turned, _ends_toggled]
    return changes


def _surds(option: Option) -> list[Surd]:
    return [x for x in option.numbers if isinstance(x, Surd)]


def _one_resized(option: Option, dice: Random) -> Option | None:
    """A number keeps its denominator, and its opposite or conjugate changes with it."""
    numbers = _surds(option)
    place, step = any_of(range(len(numbers)), dice), any_of(_STEPS, dice)
    chosen = numbers[place]
    if chosen.b and not chosen.a:
        return _radicand_changed(option, dice)
    top = chosen.a + step * (1 + abs(chosen.a) // 16)
    while gcd(top, chosen.b, chosen.c) > 1:
        top += 1 if step > 0 else -1

    def resized(x: Surd) -> Surd:
        if (x.a, x.d, x.c) == (chosen.a, chosen.d, chosen.c):
            return replace(x, a=top)
        return replace(x, a=-top) if x == -chosen else x

    if isinstance(option.answers[0], Point):
        return with_numbers(option, [*numbers[:place], resized(chosen), *numbers[place + 1 :]])
    return with_numbers(option, [resized(x) for x in numbers])


def _one_borrowed(given: list[int], option: Option, dice: Random) -> Option | None:
    """A key often divides a number of the statement, or is a multiple of one. So must others."""
    numbers = _surds(option)
    old = any_of(numbers, dice)
    size = abs(old.a)
    multiples = [
        [size + step * n for step in _STEPS] for n in given if 1 < n < size and not size % n
    ]
    divisors = [_divisors(n) for n in given if size and not n % size]
    tops = any_of([*multiples, *divisors, *divisors, given], dice)
    new = rational(any_of(tops, dice) * (old.sign() or 1), old.c)
    return with_numbers(option, [new if x == old else -new if x == -old else x for x in numbers])


@lru_cache(maxsize=1024)
def _divisors(n: int) -> list[int]:
    return [k for k in range(1, n + 1) if not n % k]


def _all_negated(option: Option, dice: Random) -> Option | None:
    return with_numbers(option, [-x for x in _surds(option)])


def _one_negated(option: Option, dice: Random) -> Option | None:
    numbers = _surds(option)
    place = any_of(range(len(numbers)), dice)
    return with_numbers(option, [*numbers[:place], -numbers[place], *numbers[place + 1 :]])


def _rotated(option: Option, dice: Random) -> Option | None:
    first, *others = option.numbers
    return with_numbers(option, [*others, first])


def _radicand_changed(option: Option, dice: Random) -> Option | None:
    numbers = _surds(option)
    old = any_of([x.d for x in numbers if x.b], dice)
    step = any_of(_STEPS, dice)
    new = old % _MOST_RADICAND + step * (1 + old % _MOST_RADICAND // 12)
    while new > 1 and split_square(new, Budget())[0] > 1:
        new += 1 if step > 0 else -1
    if new < 2:
        return None
    return with_numbers(option, [replace(x, d=new) if x.d == old else x for x in numbers])


def _surd_scaled(option: Option, dice: Random) -> Option | None:
    """As when the 2a of the formula divides only one of its terms."""
    whole, root, below = any_of(((1, 2, 1), (2, 1, 2), (2, 1, 1), (1, 2, 2), (1, 1, 2)), dice)
    numbers = _surds(option)
    scaled = [surd(x.a * whole, x.b * root, x.d, x.c * below) if x.b else x for x in numbers]
    return with_numbers(option, scaled)


def _turned(option: Option, dice: Random) -> Option | None:
    """Every sign turned round: x < 3 becomes x > 3, and 1 < x < 3 becomes x < 1 or x > 3."""
    gaps = []
    low: Number | None = None
    closed = False
    for part in option.answers:
        assert isinstance(part, Interval)
        if part.low is not None:
            if part.low == low:
                return None
            gaps.append(Interval(low, part.low, closed, part.low_closed))
        low, closed = part.high, part.high_closed
    return Option((*gaps, *([Interval(low, None, closed)] if low is not None else [])))


def _ends_toggled(option: Option, dice: Random) -> Option | None:
    numbers = _surds(option)
    if len(set(numbers)) < len(numbers):
        return None  # Closing the gap in x < 2 or x > 2 would need another spelling.
    ends: list[Number | None] = [*numbers] if dice.random() < 0.7 else [any_of(numbers, dice)]
    return Option(
        tuple(
            Interval(
                x.low, x.high, x.low_closed ^ (x.low in ends), x.high_closed ^ (x.high in ends)
            )
            for x in option.answers
            if isinstance(x, Interval)
        )
    )


def _digits_changed(option: Option, dice: Random) -> Option | None:
    """For numbers beyond surds, such as root(3, 5), whose spelling arithmetic would not keep."""
    texts = [str(x) for x in option.numbers]
    figure = re.compile(r"(?<!root\()(?<![\d^])\d+")
    old = any_of(figure.findall(" ".join(texts)), dice)
    new = str(max(2, int(old) + any_of(_STEPS, dice)))
    changed = [figure.sub(lambda m: new if m[0] == old else m[0], text) for text in texts]
    try:
        numbers = [x for x in read_answers(changed, 1) if isinstance(x, (Surd, Real))]
        return with_numbers(option, numbers)
    except (MalformedError, UndecidableError):
        return None


def stand_in(unknowns: int, inequality: bool, dice: Random) -> Option:
    """A set of the usual shape, to start from where the key has no numbers."""
    values = tuple(rational(any_of(range(-3, 7), dice), 1) for _ in range(unknowns))
    answer: Answer = Point(values) if unknowns > 1 else values[0]
    return Option((Interval(values[0], None) if inequality else answer,))
