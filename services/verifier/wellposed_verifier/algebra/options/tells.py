"""What a guesser could go by without solving anything, and what each such tell would earn.

A tell marks some of a question's options: the largest, say. A guesser picks among those marked, or
avoids them. All of this is in whole numbers, so that every machine makes the same choice.
"""

import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wellposed_verifier.algebra.options.solution_sets import Option, roughly
from wellposed_verifier.kernel.answers import Interval, Point
from wellposed_verifier.kernel.surd import Surd

Table: TypeAlias = NDArray[Any]

CERTAIN: Final = 60
"""The score of a guess that cannot fail. Any number of options up to six divides it."""

_UNIT: Final = 1000
_FIGURE: Final = re.compile(r"\d+(?:\.\d+)?")
_EXPONENT: Final = re.compile(r"\^\d+")
_SIGN: Final = re.compile(r"[<>]=?| or ")
_MOST_FIGURE: Final = 10**5  # In units, six differences of these still fit in 32 bits.


def number_kind(line: str) -> int:
    """Whole numbers, decimals, fractions and roots differ at a glance."""
    return ("." in line) + 2 * ("/" in line) + 4 * ("sqrt" in line or "root" in line)


@dataclass(frozen=True, slots=True)
class Looks:
    """How each of an item's possible options looks, the key first. A row is an option."""

    amounts: Table
    marks: Table
    likeness: Table
    has_keys_kind: Table


def looks(statement: str, options: Sequence[Option], lines: Sequence[str]) -> Looks:
    given = {_units(float(text)) for text in _FIGURE.findall(_EXPONENT.sub("", statement))}
    values = [[_units(roughly(x)) for x in option.numbers] for option in options]
    rows = list(zip(options, lines, values, strict=True))
    kind = number_kind(lines[0])
    return Looks(
        np.array([_amounts(*row, given) for row in rows], np.int32),
        np.array([_marks(*row, given) for row in rows]),
        _likeness(options, lines, values),
        np.array([number_kind(line) == kind or not v for _, line, v in rows]),
    )


def scores(marked: Table) -> Table:
    """For each slate and each way to guess, the score above chance.

    The ways are to pick by each tell, and then to avoid by each.
    """
    count = len(marked)
    total, hit = marked.sum(axis=0, dtype=np.int8), marked[0]
    # A guesser who is left with no option guesses among them all.
    share = np.array([CERTAIN // (n or count) for n in range(count + 1)], np.int8)
    picking = share.take(total) * (hit | (total == 0))
    avoiding = share.take(count - total) * (~hit | (total == count))
    return np.asarray(np.concatenate([picking, avoiding], axis=1) - CERTAIN // count)


def joint_scores(marked: Table, pairs: Table) -> Table:
    """For each slate and each pair of tells, how much oftener both mark the key than any option."""
    either_way = signed(marked)
    both = either_way[:, :, pairs[:, 0]] & either_way[:, :, pairs[:, 1]]
    share = np.int8(CERTAIN // len(marked))
    return np.asarray((both[0] * np.int8(len(marked)) - both.sum(axis=0, dtype=np.int8)) * share)


def signed(marked: Table) -> Table:
    """The tells, and then their opposites. A pair holds two indexes into these."""
    return np.concatenate([marked, ~marked], axis=-1)


def marks(seen: Looks, slates: Table) -> Table:
    """By option, slate and tell. A slate is a row of indexes of options, with the key first."""
    shown = slates.T  # Options come first, as numpy reduces a short last axis slowly.
    amounts = seen.amounts[shown]
    ranked = np.ascontiguousarray(amounts[:, :, :3])
    gaps = ranked[:, None] - ranked[None]
    below, above = (gaps > 0).sum(axis=1, dtype=np.int8), (gaps < 0).sum(axis=1, dtype=np.int8)
    apart = np.abs(gaps)
    in_all = apart.sum(axis=1, dtype=np.int32)
    apart[np.diag_indices(len(shown))] = np.iinfo(np.int32).max
    shared = seen.likeness[shown[:, None], shown[None]].sum(axis=1, dtype=np.int32)
    from_mean = np.abs(gaps.sum(axis=1, dtype=np.int32))
    graded = np.concatenate([amounts, shared, from_mean, in_all, apart.min(axis=1)], axis=2)
    marked = [
        graded == graded.max(axis=0),
        graded == graded.min(axis=0),
        seen.marks[shown],
        (below > 0) & (above > 0),
        below == 1,
        above == 1,
        shared > 0,
        # A learner soon knows that a topic's answers are whole, say, so fractions that are right
        # in another topic must not make up for it.
        seen.has_keys_kind[shown][:, :, None],
    ]
    return np.concatenate(marked, axis=2)


def _units(value: float) -> int:
    return round(max(-_MOST_FIGURE, min(value, _MOST_FIGURE)) * _UNIT)


def _amounts(option: Option, line: str, values: list[int], given: set[int]) -> list[int]:
    """What an option can have most or least of. The first three are ranked as well."""
    count, values = len(values), values or [0]
    sizes = [abs(value) for value in values]
    return [
        sum(values) // len(values),
        sum(sizes) // len(values),
        values[0],
        values[-1],
        max(sizes),
        min(sizes),
        max(values) - min(values),
        len(line),
        count,
        max((min(x.c, _MOST_FIGURE) for x in option.numbers if isinstance(x, Surd)), default=1),
        sum(value < 0 for value in values),
        sum(size in given for size in sizes),
        sum(_divides(size, given) for size in sizes),
        line.count("<=") + line.count(">="),
    ]


def _marks(option: Option, line: str, values: list[int], given: set[int]) -> list[bool]:
    """What an option either has or lacks."""
    sizes = [abs(value) for value in values]
    largest = max(sizes, default=0)
    ranges = [x for x in option.answers if isinstance(x, Interval)]
    return [
        not values,
        not option.answers,
        len(option.answers) > 1,
        bool(values) and all(size % _UNIT == 0 for size in sizes),
        bool(values) and all(size % (2 * _UNIT) == 0 for size in sizes),
        bool(values) and min(values) > 0,
        bool(values) and max(values) < 0,
        any(value < 0 for value in values),
        bool(values) and min(values) < 0 < max(values),
        bool(values) and values[0] > 0,
        bool(values) and values[-1] > 0,
        *(sum(values) > bound * _UNIT * len(values) for bound in (-4, -1, 1, 3, 6)),
        *(max(values, default=0) - min(values, default=0) > bound * _UNIT for bound in (3, 7)),
        0 in sizes,
        _UNIT in sizes,
        len(set(sizes)) < len(sizes),
        *(largest > bound * _UNIT for bound in (2, 3, 4, 5, 6, 7, 8, 9, 11, 13, 25)),
        any(size in given for size in sizes),
        bool(values) and all(_divides(size, given) for size in sizes),
        bool(values) and all(_divides(size, {max(given, default=0)}) for size in sizes),
        any(x.low is None for x in ranges),
        any(x.high is None for x in ranges),
        number_kind(line) >= 4,
        "/" in line,
    ]


def _divides(size: int, given: set[int]) -> bool:
    return size > 0 and any(number and number % size == 0 for number in given)


def _likeness(options: Sequence[Option], lines: Sequence[str], values: list[list[int]]) -> Table:
    """For each two options, how much they have in common in each of several senses."""
    numbers = [
        {*(enumerate(row) if any(isinstance(x, Point) for x in option.answers) else row)}
        for option, row in zip(options, values, strict=True)
    ]
    same = _shared(numbers)
    same_signs = _shared([enumerate(_SIGN.findall(line)) for line in lines])
    forms = [_FIGURE.sub("", line) for line in lines]
    ordered = [tuple(sorted(row)) for row in values]
    opposites = [tuple(-value for value in reversed(row)) for row in ordered]
    senses = [
        same,
        same + same_signs,
        same_signs,
        _shared([map(abs, row) for row in values]),
        _shared([_FIGURE.findall(line) for line in lines]),
        _equal(forms, forms),
        _equal(*[[form.replace("-", "") for form in forms]] * 2),
        _equal(ordered, ordered),
        _equal(ordered, opposites),
    ]
    likeness = np.stack(senses, axis=2, dtype=np.int16)
    likeness[np.diag_indices(len(options))] = 0
    return likeness


def _equal(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> Table:
    codes: dict[Hashable, int] = {}
    one, other = ([codes.setdefault(x, len(codes)) for x in row] for row in (ours, theirs))
    return np.equal.outer(one, other)


def _shared(parts: Sequence[Iterable[Hashable]]) -> Table:
    """How many parts each two rows share."""
    columns: dict[Hashable, int] = {}
    held = [(n, columns.setdefault(x, len(columns))) for n, row in enumerate(parts) for x in row]
    incidence = np.zeros((len(parts), len(columns)), np.int16)
    incidence[[n for n, _ in held], [column for _, column in held]] = 1
    return incidence @ incidence.T
