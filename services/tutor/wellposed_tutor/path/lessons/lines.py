"""Proposes the places that two lines can slide to."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import hypot
from typing import Final

from wellposed_tutor.path.lessons import terms
from wellposed_tutor.path.lessons.boards import SQUARES, Lines, Stop, Track, plotted
from wellposed_tutor.path.lessons.terms import Term

_REACH: Final = 4
"""How many stops there are, at most, on each side of the goal."""


def propose(statement: str, answers: Sequence[str]) -> Lines:
    """
    >>> track = propose("x + y = 10; x - y = 2", ["(6, 4)"]).tracks[0]
    >>> [stop.equation for stop in track.stops[track.goal - 1 : track.goal + 2]]
    ['x + y = 9', 'x + y = 10', 'x + y = 11']
    """
    x, y = map(int, answers[0].strip("()").split(", ")) if ";" in statement else (0, 2)
    # The grid holds both axes, with the crossing as near its middle as they allow.
    corner = (min(x - SQUARES // 2, -2), min(y - SQUARES // 2, -2))
    one, other = (_track(equation, corner) for equation in plotted(statement))
    starts = product(_away(one), _away(other))
    first, second = max(starts, key=lambda at: _apart(one.stops[at[0]], other.stops[at[1]]))
    return Lines(statement, corner, (replace(one, start=first), replace(other, start=second)))


def _track(equation: str, corner: tuple[int, int]) -> Track:
    left, right = equation.split(" = ")
    a, b = (_total(left, letter) - _total(right, letter) for letter in "xy")
    c = _total(right, "") - _total(left, "")
    # About one square from stop to stop, and upwards.
    stride = max(1, int(hypot(a, b) * 0.8)) * (1 if b > 0 else -1)
    columns = range(corner[0], corner[0] + SQUARES + 1)
    stops: list[Stop] = []
    goal = 0
    for shift in range(-_REACH * stride, (_REACH + 1) * stride, stride):
        heights = [(c + shift - a * x) / b for x in columns]
        if not shift:
            goal = len(stops)
        if not shift or sum(corner[1] < y < corner[1] + SQUARES for y in heights[1:-1]) > 1:
            moved = [Term(_total(right, letter), letter) for letter in "xy"]
            moved.append(Term(_total(right, "") + shift))
            side = terms.joined([terms.written(term) for term in moved if term.factor])
            stops.append(Stop(f"{left} = {side}", (heights[0], heights[-1])))
    return Track(tuple(stops), goal, goal, tuple((c - a * x) / b for x in columns))


def _total(side: str, letter: str) -> Fraction:
    every = (each for term in terms.read(side) for each in term.opened())
    return sum((term.factor for term in every if term.letter == letter), Fraction())


def _away(track: Track) -> list[int]:
    return [stop for stop in range(len(track.stops)) if 2 <= abs(stop - track.goal) < _REACH]


def _apart(one: Stop, other: Stop) -> Fraction:
    """Twice the gap between the lines in the middle of the grid."""
    return abs(one.ends[0] + one.ends[1] - other.ends[0] - other.ends[1])
