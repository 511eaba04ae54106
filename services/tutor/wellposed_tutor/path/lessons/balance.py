"""Proposes every state that a learner can bring an equation's balance to."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import permutations
from math import lcm
from typing import Final

from wellposed_tutor.path.lessons import terms
from wellposed_tutor.path.lessons.boards import Balance, Gesture, Move, Operator, State
from wellposed_tutor.path.lessons.terms import Term

MOST_STATES: Final = 2000


@dataclass(frozen=True)
class _Tile:
    term: Term
    home: int
    """The pan that it began on."""
    rank: tuple[int, int]


_Pan = tuple[_Tile, ...]
_Pans = tuple[_Pan, _Pan]


@dataclass(frozen=True)
class _Position:
    pans: _Pans
    owed: "tuple[Move, _Position] | None" = None
    """While the beam is tipped: the move that levels it, and where that leads."""


# The move's `to` is filled in once the positions have their numbers.
_Way = tuple[Move, _Position]


def propose(statement: str, solution: Fraction) -> Balance:
    """
    >>> states = propose("x + 16 = 20", Fraction(4)).states
    >>> states[states[0].moves[0].to].pans
    (('x',), ('20', '-16'))
    """
    decimal = "." in statement
    left, right = (
        tuple(_Tile(term, pan, (place, 0)) for place, term in enumerate(terms.read(side)))
        for pan, side in enumerate(statement.split(" = "))
    )
    positions = [_Position((left, right))]
    numbers = {positions[0]: 0}
    moves: list[list[Move]] = []
    for position in positions:
        moves.append([])
        for move, after in _ways(position, decimal):
            # If changing one pan would not tip the beam, the move would teach the wrong thing.
            if after.owed and not _tilt(after.pans, solution):
                continue
            if numbers.setdefault(after, len(positions)) == len(positions):
                positions.append(after)
            moves[-1].append(replace(move, to=numbers[after]))
        if len(positions) > MOST_STATES:
            raise ValueError(f"{statement} has more than {MOST_STATES} states: use fewer terms")
    states = (
        State(
            (_written(each.pans[0], decimal), _written(each.pans[1], decimal)),
            _tilt(each.pans, solution),
            tuple(ranked),
        )
        for each, ranked in zip(positions, _best_first(positions, moves), strict=True)
    )
    return Balance(statement, tuple(states))


def _ways(position: _Position, decimal: bool) -> Iterator[_Way]:
    pans = position.pans
    if position.owed:
        yield position.owed
    elif not _solved(pans):
        for pan in (0, 1):
            yield from _tidyings(pans, pan)
            yield from _crossings(pans, pan, decimal)
        for operator, operand in _scalings(pans, decimal):
            factor = operand if operator == "*" else 1 / operand
            after = _Position((_scaled(pans[0], factor), _scaled(pans[1], factor)))
            for pan in (0, 1):
                text = terms.number(operand, decimal)
                yield _half(Move(Gesture.APPLY, 0, pan, operation=(operator, text)), pans, after)


def _tidyings(pans: _Pans, pan: int) -> Iterator[_Way]:
    tiles = pans[pan]
    for place, tile in enumerate(tiles):
        if tile.term.inner and tile.term.factor.denominator == 1:
            opened = (*tiles[:place], *_opened(tile), *tiles[place + 1 :])
            yield Move(Gesture.OPEN, 0, pan, place), _Position(_with(pans, pan, opened))
    for (place, tile), (onto, other) in permutations(enumerate(tiles), 2):
        if tile.term.like(other.term):
            total = replace(tile.term, factor=tile.term.factor + other.term.factor)
            rest = [each for each in tiles if each not in (tile, other)]
            rest += [replace(tiles[min(place, onto)], term=total)] if total.factor else []
            yield Move(Gesture.JOIN, 0, pan, place, onto), _Position(_with(pans, pan, rest))


def _crossings(pans: _Pans, pan: int, decimal: bool) -> Iterator[_Way]:
    for place, tile in enumerate(pans[pan]):
        without = _with(pans, pan, (each for each in pans[pan] if each != tile))
        arrived = replace(tile, term=tile.term.times(-1))
        after = _Position(_with(without, 1 - pan, (*pans[1 - pan], arrived)))
        operator: Operator = "-" if tile.term.factor > 0 else "+"
        size = terms.written(tile.term, decimal).removeprefix("-")
        move = Move(Gesture.ACROSS, 0, pan, place, operation=(operator, size))
        yield move, after
        yield _half(replace(move, gesture=Gesture.OFF), pans, after)


def _scalings(pans: _Pans, decimal: bool) -> list[tuple[Operator, Fraction]]:
    """Only those that bring the end nearer, or there would be no end to the states."""
    found: list[tuple[Operator, Fraction]] = []
    every = [tile.term for pan in pans for tile in pan]
    under = lcm(*(term.factor.denominator for term in every))
    if under > 1:
        whole = next(10**n for n in range(7) if 10**n % under == 0) if decimal else under
        found.append(("*", Fraction(whole)))
    unknown = [term for term in every if term.letter or term.inner]
    if len(pans[0]) == len(pans[1]) == len(unknown) == 1:
        factor = unknown[0].factor
        if factor.denominator > 1 and not decimal:
            found.append(("*", 1 / factor))
        elif unknown[0].letter or all(term.factor % factor == 0 for term in every):
            found.append(("/", factor))
    return [each for each in dict.fromkeys(found) if each[1] != 1]


def _half(move: Move, pans: _Pans, after: _Position) -> _Way:
    rest = Move(Gesture.APPLY, 0, 1 - move.pan, operation=move.operation)
    return move, _Position(_with(pans, move.pan, after.pans[move.pan]), (rest, after))


def _with(pans: _Pans, pan: int, tiles: Iterable[_Tile]) -> _Pans:
    """A fixed order, with visitors last, keeps the states few."""
    ordered = tuple(sorted(tiles, key=lambda tile: (tile.home != pan, tile.rank)))
    return (pans[0], ordered) if pan else (ordered, pans[1])


def _scaled(pan: _Pan, factor: Fraction) -> _Pan:
    scaled = (replace(tile, term=tile.term.times(factor)) for tile in pan)
    return tuple(t for tile in scaled for t in (_opened(tile) if tile.term.factor == 1 else [tile]))


def _opened(tile: _Tile) -> list[_Tile]:
    if not tile.term.inner:
        return [tile]
    return [_Tile(t, tile.home, (tile.rank[0], n)) for n, t in enumerate(tile.term.opened())]


def _solved(pans: _Pans) -> bool:
    return any(
        [tile.term for tile in one] == [Term(Fraction(1), "x")]
        and len(other) <= 1
        and all(tile.term.like(Term(Fraction(1))) for tile in other)
        for one, other in permutations(pans)
    )


def _tilt(pans: _Pans, solution: Fraction) -> int:
    left, right = (sum(tile.term.at(solution) for tile in pan) for pan in pans)
    return (left > right) - (left < right)


def _written(pan: _Pan, decimal: bool) -> tuple[str, ...]:
    return tuple(terms.written(tile.term, decimal) for tile in pan)


def _best_first(positions: list[_Position], moves: list[list[Move]]) -> list[list[Move]]:
    """Orders each state's moves by the effort that is left after them, by Dijkstra's method."""
    into = defaultdict(list)
    for number, leaving in enumerate(moves):
        for move in leaving:
            into[move.to].append((number, _effort(move, positions[number].pans)))
    # People like to end with x on the left.
    ends = (number for number, leaving in enumerate(moves) if not leaving)
    waiting = sorted((sum(bool(t.term.letter) for t in positions[n].pans[1]), n) for n in ends)
    left: dict[int, int] = {}
    while waiting:
        effort, number = heapq.heappop(waiting)
        if number not in left:
            left[number] = effort
            for before, more in into[number]:
                heapq.heappush(waiting, (effort + more, before))
    return [
        sorted(leaving, key=lambda move: left[move.to] + _effort(move, position.pans))
        for position, leaving in zip(positions, moves, strict=True)
    ]


def _effort(move: Move, pans: _Pans) -> int:
    """What a teacher would do: brackets and fractions go early, and minus signs are avoided."""
    every = [tile.term for pan in pans for tile in pan]
    brackets = sum(bool(term.inner) for term in every)
    if move.gesture is Gesture.OPEN:
        return 1
    if move.gesture is Gesture.APPLY:
        operator, operand = move.operation or ("", "")
        return 5 + operand.startswith("-") + 6 * (operator == "/" and brackets)
    fraction = pans[move.pan][move.term].term.factor.denominator > 1
    untidy = any(a.term.like(b.term) for pan in pans for a, b in permutations(pan, 2))
    crossing = 0 if move.gesture is Gesture.JOIN else 1 + untidy
    return 4 + crossing + 4 * brackets + 10 * fraction
