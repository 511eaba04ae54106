"""The ladder of hints, as a table.

Only the event SOLVED leads to the rung SOLVED, and only the verifier's finding is that event.
"""

from enum import StrEnum, auto
from typing import Final

from wellposed.v1 import hint_pb2 as pb


class Rung(StrEnum):
    ALONE = auto()
    """The learner has needed no help."""
    ERROR = auto()
    DIRECTION = auto()
    QUESTION = auto()
    STEP = auto()
    """The next move is stated, for the learner to make."""
    PIECE = auto()
    """A piece of that move is."""
    PIECE_AGAIN = auto()
    TWIN = auto()
    """A like problem is worked through, and the piece is asked for once more."""
    SOLVED = auto()


class Event(StrEnum):
    PROGRESS = auto()
    PIECE_DONE = auto()
    WRONG = auto()
    STUCK = auto()
    """The learner asks for help, or for the answer."""
    UPSET = auto()
    """A sign of frustration, or too many rounds on one line."""
    CHAT = auto()
    """Anything that is neither a try nor a call for help."""
    SOLVED = auto()


_TABLE: Final = """
                progress   piece_done  wrong        stuck        upset        chat
    alone       alone      alone       error        direction    step         alone
    error       direction  direction   error        direction    step         error
    direction   direction  direction   error        question     step         direction
    question    direction  direction   error        question     step         question
    step        step       piece       piece        piece        piece        step
    piece       step       piece       piece_again  piece_again  piece_again  piece
    piece_again step       piece       twin         twin         twin         piece_again
    twin        step       piece       piece        piece        piece        piece
    solved      solved     solved      solved       solved       solved       solved
"""
_EVENTS, *_ROWS = (line.split() for line in _TABLE.strip().splitlines())
NEXT: Final = {
    Rung(rung): {Event.SOLVED: Rung.SOLVED}
    | dict(zip(map(Event, _EVENTS), map(Rung, row), strict=True))
    for rung, *row in _ROWS
}

STAGES: Final = {
    Rung.ALONE: pb.STAGE_DIRECTION,
    Rung.ERROR: pb.STAGE_ERROR,
    Rung.DIRECTION: pb.STAGE_DIRECTION,
    Rung.QUESTION: pb.STAGE_QUESTION,
    Rung.STEP: pb.STAGE_SMALL_STEP,
    Rung.PIECE: pb.STAGE_SMALL_STEP,
    Rung.PIECE_AGAIN: pb.STAGE_SMALL_STEP,
    Rung.TWIN: pb.STAGE_SMALL_STEP,
    Rung.SOLVED: pb.STAGE_SOLVED,
}
ASKS_FOR_A_PIECE: Final = frozenset({Rung.PIECE, Rung.PIECE_AGAIN, Rung.TWIN})


def climb(rung: Rung, event: Event, *, compound: bool) -> Rung:
    """A `compound` move, such as factoring, is too much for one small step.

    >>> climb(Rung.QUESTION, Event.UPSET, compound=True)
    <Rung.PIECE: 'piece'>
    """
    reached = NEXT[rung][event]
    return Rung.PIECE if reached is Rung.STEP and compound else reached
