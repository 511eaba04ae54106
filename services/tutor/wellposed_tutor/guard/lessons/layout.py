"""A board as the page's script reads it. Each text is a place in the list of formulas."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from wellposed_tutor.guard.lessons.claims import EVERY_NUMBER
from wellposed_tutor.path.lessons.boards import (
    SQUARES,
    Balance,
    Board,
    Gesture,
    Lines,
    Move,
    plotted,
)
from wellposed_tutor.path.lessons.terms import joined

_Formula = Callable[[str], int]


@dataclass(frozen=True)
class Layout:
    data: dict[str, Any]
    texts: list[str]


def of(board: Board, answers: Sequence[str]) -> Layout:
    places: dict[str, int] = {}

    def formula(text: str) -> int:
        return places.setdefault(text, len(places))

    if isinstance(board, Balance):
        return Layout(_balance(board, formula), list(places))
    return Layout(_lines(board, answers, formula), list(places))


def _balance(board: Balance, formula: _Formula) -> dict[str, Any]:
    """Rows and not objects, since there are thousands of them."""
    distinct = dict.fromkeys(pan for state in board.states for pan in state.pans)
    pans = {pan: place for place, pan in enumerate(distinct)}
    return {
        "kind": "balance",
        "pans": [[formula(joined(pan)), *map(formula, pan)] for pan in pans],
        "states": [
            [*map(pans.get, state.pans), state.tilt, [_move(m, formula) for m in state.moves]]
            for state in board.states
        ],
    }


def _move(move: Move, formula: _Formula) -> list[int | str]:
    row: list[int | str] = [Gesture(move.gesture), move.to, move.pan, move.term, move.onto]
    if move.operation:
        operator, operand = move.operation
        row += [operator, formula(f"({operand})" if operand.startswith("-") else operand)]
    return row


def _lines(board: Lines, answers: Sequence[str], formula: _Formula) -> dict[str, Any]:
    count = "many" if EVERY_NUMBER in answers else "one" if answers else "none"
    return {
        "kind": "lines",
        "corner": board.corner,
        "squares": SQUARES,
        "count": None if ";" in board.statement else count,
        "tracks": [
            {
                "equation": formula(equation),
                "start": track.start,
                "goal": track.goal,
                "heights": [float(y) for y in track.heights],
                "stops": [[formula(stop.equation), *map(float, stop.ends)] for stop in track.stops],
            }
            for equation, track in zip(plotted(board.statement), board.tracks, strict=True)
        ],
    }
