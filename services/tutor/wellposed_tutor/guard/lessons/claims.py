"""Everything that a board would tell a learner, as items for the verifier.

The claims are made from the very texts that are shown, so a proposal cannot leave one out.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Final

from wellposed.v1.item_pb2 import FAMILY_INEQUALITY, FAMILY_LINEAR, FAMILY_SYSTEM, Item
from wellposed_tutor.path.lessons.boards import (
    SQUARES,
    Balance,
    Board,
    Gesture,
    Lines,
    Move,
    State,
    plotted,
)
from wellposed_tutor.path.lessons.terms import joined
from wellposed_tutor.path.lessons.worked import NotVerified, claim

EVERY_NUMBER: Final = "(-inf, inf)"


def of(board: Board, answers: Sequence[str]) -> list[Item]:
    """`answers` are the statement's. Raises `NotVerified` if the board contradicts itself."""
    made = _of_balance(board, answers) if isinstance(board, Balance) else _of_lines(board)
    return list({item.SerializeToString(): item for item in made}.values())


def _of_balance(board: Balance, answers: Sequence[str]) -> Iterator[Item]:
    if " = ".join(map(joined, board.states[0].pans)) != board.statement:
        raise NotVerified(f"the balance does not begin at {board.statement}")
    [x] = answers
    for state in board.states:
        left, right = map(joined, state.pans)
        if state.tilt:
            tipped = f"{left} {'>' if state.tilt > 0 else '<'} {right}"
            yield claim(f"{x} <= x <= {x} and {tipped}", answers, FAMILY_INEQUALITY)
        else:
            yield claim(f"{left} = {right}", answers, FAMILY_LINEAR)
        for move in state.moves:
            yield from _of_move(state, move, board.states[move.to])


def _of_move(before: State, move: Move, after: State) -> Iterator[Item]:
    """That the move does to each pan just what the page says it does, whatever x is."""
    for pan in (0, 1):
        old, new = joined(before.pans[pan]), joined(after.pans[pan])
        if move.operation and (pan == move.pan or move.gesture is Gesture.ACROSS):
            operator, operand = move.operation
            old = f"({old}) {operator} ({operand})"
        if old != new:
            yield claim(f"{old} = {new}", [EVERY_NUMBER], FAMILY_LINEAR)


def _of_lines(board: Lines) -> Iterator[Item]:
    columns = range(board.corner[0], board.corner[0] + SQUARES + 1)
    for equation, track in zip(plotted(board.statement), board.tracks, strict=True):
        yield from (_on(equation, x, y) for x, y in zip(columns, track.heights, strict=True))
        places = [(stop.equation, stop.ends) for stop in track.stops]
        for text, ends in (*places, (equation, track.stops[track.goal].ends)):
            yield _on(text, columns[0], ends[0])
            yield _on(text, columns[-1], ends[1])


def _on(equation: str, x: int, y: Fraction) -> Item:
    return claim(f"{equation}; x = {x}", [f"({x}, {y})"], FAMILY_SYSTEM)
