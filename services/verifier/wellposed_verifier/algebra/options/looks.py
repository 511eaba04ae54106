"""What can be seen in an item's possible options without solving anything.

Each sight has a weight, which says how hard `decks` tries to hide the key from it. The heavy ones
are those in which a schema's keys all lean one way: they are whole, short and small, and tied to
the statement's numbers. Lighter ones even out from item to item, or repeat another sight.
"""

import re
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wellposed_verifier.algebra.options.solution_sets import Option, roughly
from wellposed_verifier.kernel.surd import Surd

Table: TypeAlias = NDArray[Any]

LIGHT: Final = 2
FIRM: Final = 12
HEAVY: Final = 32

_UNIT: Final = 1000
_MOST_FIGURE: Final = 10**5  # In units, six differences of these still fit in 32 bits.
_FIGURE: Final = re.compile(r"\d+(?:\.\d+)?")
_EXPONENT: Final = re.compile(r"\^\d+")
_SIGN: Final = re.compile(r"[<>]=?| or ")
_PIECE: Final = re.compile(rf"-?{_FIGURE.pattern}|[<>]=?|or|sqrt")


@dataclass(frozen=True, slots=True)
class Sights:
    """A table whose last axis is the sight, and each sight's weight."""

    seen: Table
    weights: Table


@dataclass(frozen=True, slots=True)
class Looks:
    """The first axis of each table is the option."""

    places: Sights
    """Where an option lies on the number line."""
    amounts: Sights
    """What an option can have most or least of."""
    marks: Sights
    """What an option either has or lacks."""
    likeness: Sights
    """How much an option has in common with each other."""


def number_kind(line: str) -> int:
    """Whole numbers, decimals, fractions and roots differ at a glance."""
    return ("." in line) + 2 * ("/" in line) + 4 * ("sqrt" in line or "root" in line)


def figures(statement: str) -> list[float]:
    """The statement's numbers, without signs or exponents.

    >>> figures("2x^3 - 0.5 = 7")
    [2.0, 0.5, 7.0]
    """
    return [float(text) for text in _FIGURE.findall(_EXPONENT.sub("", statement))]


def looks(statement: str, options: Sequence[Option], lines: Sequence[str]) -> Looks:
    """Every option must have a number."""
    given = [*map(_units, figures(statement))] or [_UNIT]
    values = [[_units(roughly(x)) for x in option.numbers] for option in options]
    rows = list(zip(options, lines, values, strict=True))
    return Looks(
        _sights([[(FIRM, sum(row) // len(row)), (FIRM, row[0])] for row in values], np.int32),
        _sights([_amounts(*row, given) for row in rows], np.int32),
        _sights([_marks(*row, given) for row in rows], np.bool_),
        _likeness(lines, values),
    )


def _sights(rows: Sequence[Sequence[tuple[int, int]]], kind: type) -> Sights:
    seen = [[value for _, value in row] for row in rows]
    return Sights(np.array(seen, kind), np.array([weight for weight, _ in rows[0]]))


def _units(value: float) -> int:
    return round(max(-_MOST_FIGURE, min(value, _MOST_FIGURE)) * _UNIT)


def _amounts(
    option: Option, line: str, values: list[int], given: list[int]
) -> list[tuple[int, int]]:
    sizes = [abs(value) for value in values]
    denominators = [min(x.c, _MOST_FIGURE) for x in option.numbers if isinstance(x, Surd)]
    return [
        (HEAVY, sum(sizes) // len(sizes)),
        (FIRM, max(sizes)),
        (LIGHT, min(sizes)),
        (LIGHT, max(values)),
        (LIGHT, min(values)),
        (FIRM, max(values) - min(values)),
        (HEAVY, len(line)),
        (HEAVY, sum(map(str.isdigit, line))),
        (FIRM, max(denominators, default=1)),
        (FIRM, len(values)),
        (LIGHT, line.count("-")),
        (LIGHT, line.count("<=") + line.count(">=")),
        (HEAVY, sum(size in given for size in sizes)),
        (HEAVY, sum(_divides(size, given) for size in sizes)),
    ]


def _marks(option: Option, line: str, values: list[int], given: list[int]) -> list[tuple[int, int]]:
    sizes = [abs(value) for value in values]
    return [
        (HEAVY, all(size % _UNIT == 0 for size in sizes)),
        (HEAVY, "/" in line),
        (FIRM, number_kind(line) >= 4),
        (FIRM, len(option.answers) > 1),
        (HEAVY, ">" in line),
        (FIRM, len(set(sizes)) < len(sizes)),
        (HEAVY, min(values) > 0),
        (FIRM, max(values) < 0),
        (FIRM, min(values) < 0 < max(values)),
        (FIRM, 0 in values),
        (LIGHT, 0 in values or _UNIT in values),
        (FIRM, all(size % (2 * _UNIT) == 0 for size in sizes)),
        (FIRM, any(size in given for size in sizes)),
        (FIRM, all(_divides(size, given) for size in sizes)),
        (HEAVY, all(_divides(size, given[-1:]) for size in sizes)),
        (FIRM, all(_divides(size, [max(given)]) for size in sizes)),
        (HEAVY, all(size % (given[0] or _UNIT) == 0 for size in sizes)),
        (2 * HEAVY, max(sizes) < 5 * _UNIT),
        *((FIRM, max(sizes) < bound * _UNIT) for bound in (7, 10, 14)),
        *((LIGHT, max(sizes) < bound * _UNIT) for bound in (2, 3, 20, 40)),
    ]


def _divides(size: int, given: list[int]) -> bool:
    return size > 0 and any(number and number % size == 0 for number in given)


def _likeness(lines: Sequence[str], values: list[list[int]]) -> Sights:
    forms = [_FIGURE.sub("", line) for line in lines]
    unsigned = [form.replace("-", "") for form in forms]
    ordered = [tuple(sorted(row)) for row in values]
    opposites = [tuple(-value for value in reversed(row)) for row in ordered]
    senses = [
        (FIRM, _shared(values)),
        (FIRM, _shared([map(abs, row) for row in values])),
        (FIRM, _shared([re.split(" or |; ", line) for line in lines])),
        (HEAVY, _shared([_PIECE.findall(line) for line in lines])),
        (LIGHT, _shared([_FIGURE.findall(line) for line in lines])),
        (FIRM, _shared([enumerate(_SIGN.findall(line)) for line in lines])),
        (HEAVY, _equal(forms, forms)),
        (LIGHT, _equal(unsigned, unsigned)),
        (HEAVY, _equal(ordered, ordered)),
        (HEAVY, _equal(ordered, opposites)),
    ]
    likeness = np.stack([table for _, table in senses], axis=2, dtype=np.int16)
    likeness[np.diag_indices(len(lines))] = 0
    return Sights(likeness, np.array([weight for weight, _ in senses]))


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
