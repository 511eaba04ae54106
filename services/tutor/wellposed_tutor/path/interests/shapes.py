"""A shape is an equation with holes for its numbers, such as "{a}x + {b} = {c}".

Everything here is about spelling. A reading is only a proposal, until the verifier finds that the
filled shape has the item's fingerprint.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Final

Values = Mapping[str, str]
"""Each hole's number, as the statement spells it."""
Side = tuple[str, ...]
"""Terms, each with its sign and no spaces."""

_HOLE: Final = re.compile(r"\{([a-z])\}")
_UNKNOWN: Final = re.compile(r"(?<!\{)[a-z]")
_FACTOR: Final = re.compile(r"\{([a-z])\}(?=[a-z(])")
_NUMBER: Final = r"\d+(?:\.\d+)?"
_LONGEST: Final = 120
_MOST_TERMS: Final = 4
_MOST_EQUATIONS: Final = 2
_SIDES: Final = 2


def holes(shape: str) -> list[str]:
    return sorted(set(_HOLE.findall(shape)))


def unknowns(shape: str) -> list[str]:
    return sorted(set(_UNKNOWN.findall(shape)))


def filled(shape: str, values: Values) -> str:
    """
    >>> filled("{a}x + {b}y = {c}", {"a": "1", "b": "3", "c": "1"})
    'x + 3y = 1'
    """
    bare = _FACTOR.sub(lambda hole: "" if values[hole[1]] == "1" else hole[0], shape)
    return _HOLE.sub(lambda hole: values[hole[1]], bare)


def readings(shape: str, statement: str) -> Iterator[Values]:
    """The ways to read a statement as the shape, with its terms and sides in any order.

    >>> list(readings("{a}x + {b} = {c}", "26 = 5 + 3x"))
    [{'a': '3', 'b': '5', 'c': '26'}]
    >>> list(readings("{a}x + {b} = {c}", "3x - 5 = 26"))
    []
    """
    wanted, given = _equations(shape), _equations(statement)
    if len(wanted) == len(given):
        yield from _read_equations(wanted, given, {})


def faults(shape: str, *, counted: bool) -> list[str]:
    """`counted` is whether an unknown must be whole.

    The last three keep each side, bracket and share sensible whenever the quantities are. They look
    at the shape alone, since a condition on the answer would tell a learner about it.
    """
    equations = _equations(shape)
    sides = [side for equation in equations for side in equation]
    if len(shape) > _LONGEST or not re.fullmatch(r"(?:\{[a-z]\}|[a-z ()/=;+-])+", shape):
        return [
            f"the shape must be at most {_LONGEST} characters: letters, holes such as {{a}}, and "
            "+ - / ( ) = ;. Each number needs a hole"
        ]
    if len(equations) > _MOST_EQUATIONS or any(len(each) != _SIDES for each in equations):
        return ['the shape must be an equation, or two with ";" between them']
    if any(len(side) > _MOST_TERMS for side in sides):
        return [f"a side of the shape can have at most {_MOST_TERMS} terms"]
    rules = {
        "the shape has no unknown": not unknowns(shape),
        "the shape uses one letter for both a hole and an unknown": bool(
            set(holes(shape)) & set(unknowns(shape))
        ),
        "both sides subtract, so both could be negative": any(
            all("-" in "".join(term[0] for term in side) for side in each) for each in equations
        ),
        "a bracket that subtracts could be negative, unless it is its side's only term": any(
            len(side) > 1 and "-" in term[1:] for side in sides for term in side
        ),
        "a count is divided in two terms, so a share of it might not be whole": counted
        and any(sum(map(_is_share, left + right)) > 1 for left, right in equations),
    }
    return [fault for fault, broken in rules.items() if broken]


def _is_share(term: str) -> bool:
    return "/" in term and bool(unknowns(term))


def _equations(text: str) -> list[tuple[Side, ...]]:
    return [tuple(map(_terms, each.split("="))) for each in text.replace(" ", "").split(";")]


def _terms(side: str) -> Side:
    terms: list[str] = []
    depth = 0
    for character in side if side.startswith("-") else f"+{side}":
        if character in "+-" and not depth:
            terms.append("")
        terms[-1] += character
        depth += (character == "(") - (character == ")")
    return tuple(terms)


def _read_equations(
    wanted: Sequence[tuple[Side, ...]], given: Sequence[tuple[Side, ...]], known: Values
) -> Iterator[Values]:
    if not wanted:
        yield known
        return
    for sides in (given[0], given[0][::-1]):
        for left in _read_side(wanted[0][0], sides[0], known):
            for both in _read_side(wanted[0][-1], sides[-1], left):
                yield from _read_equations(wanted[1:], given[1:], both)


def _read_side(wanted: Side, given: Side, known: Values) -> Iterator[Values]:
    if len(wanted) != len(given):
        return
    if not wanted:
        yield known
    for place, term in enumerate(given):
        if (more := _read_term(wanted[0], term, known)) is not None:
            yield from _read_side(wanted[1:], given[:place] + given[place + 1 :], more)


def _read_term(wanted: str, given: str, known: Values) -> Values | None:
    pattern = ""
    for piece in re.finditer(r"\{[a-z]\}|.", wanted):
        if _FACTOR.match(wanted, piece.start()):
            pattern += f"({_NUMBER})?"
        else:
            pattern += f"({_NUMBER})" if _HOLE.match(piece[0]) else re.escape(piece[0])
    found = re.fullmatch(pattern, given)
    if found is None:
        return None
    values = dict(known)
    for hole, number in zip(_HOLE.findall(wanted), found.groups("1"), strict=True):
        if values.setdefault(hole, number) != number:
            return None
    return values
