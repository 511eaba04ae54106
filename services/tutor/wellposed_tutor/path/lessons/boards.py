"""All that can happen on a page. The page does no algebra: it only goes from state to state.

A board is a proposal. The guard has the verifier confirm it before any of it is shown.
"""

from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from typing import Final, Literal

Operator = Literal["+", "-", "*", "/"]
Pan = tuple[str, ...]
"""Its terms, in ASCII."""

SQUARES: Final = 12
"""The width and the height of the grid."""


class Gesture(StrEnum):
    ACROSS = auto()
    """A term goes to the other pan, which is to take it from both."""
    OFF = auto()
    """A term is taken from its own pan alone."""
    JOIN = auto()
    OPEN = auto()
    APPLY = auto()
    """An operation is done to one pan."""


@dataclass(frozen=True)
class Move:
    gesture: Gesture
    to: int
    """The state that follows."""
    pan: int
    """0 is the left."""
    term: int = 0
    onto: int = 0
    """The term that `term` joins."""
    operation: tuple[Operator, str] | None = None
    """What is done to each pan that changes. None if it is only written another way."""


@dataclass(frozen=True)
class State:
    pans: tuple[Pan, Pan]
    tilt: int
    """1 if the left pan is worth more at the solution, -1 if the right is, and otherwise 0."""
    moves: tuple[Move, ...]
    """The best comes first. A solved equation has none."""


@dataclass(frozen=True)
class Balance:
    statement: str
    states: tuple[State, ...]
    """The first is the statement."""


@dataclass(frozen=True)
class Stop:
    equation: str
    ends: tuple[Fraction, Fraction]
    """Its heights at the grid's left and right edges."""


@dataclass(frozen=True)
class Track:
    """The places that a line can slide to, from the lowest up."""

    stops: tuple[Stop, ...]
    start: int
    goal: int
    heights: tuple[Fraction, ...]
    """Of the goal, at each whole x of the grid."""


@dataclass(frozen=True)
class Lines:
    statement: str
    corner: tuple[int, int]
    """The grid's lower left."""
    tracks: tuple[Track, ...]


Board = Balance | Lines


def plotted(statement: str) -> list[str]:
    """A system's equations, or each side of one equation as a line.

    >>> plotted("2(x + 1) = x")
    ['y = 2(x + 1)', 'y = x']
    """
    if ";" in statement:
        return statement.split("; ")
    return [f"y = {side}" for side in statement.split(" = ")]
