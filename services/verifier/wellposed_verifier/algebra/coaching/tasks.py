"""What a learner can be asked to do. docs/coaching.md lists the kinds."""

from dataclasses import dataclass
from enum import Enum, auto


class Form(Enum):
    """How the result of a piece is to be written."""

    WORKED = auto()
    """An expression with nothing left to work out."""
    WHOLE = auto()
    """An expression with no fraction bar. Its brackets may stay."""
    PRODUCT = auto()
    """An expression with a bracket in it."""
    ANY = auto()
    NUMBERS = auto()
    """All the numbers that are wanted, in any order."""
    TRUTH = auto()
    RELATION = auto()
    LINE = auto()
    """The new line, which is judged as any other line is."""


@dataclass(frozen=True, slots=True)
class Task:
    kind: str
    operands: tuple[str, ...] = ()
    source: int = 0
    form: Form = Form.LINE
    wanted: tuple[str, ...] = ()
    """The results that are right. They never leave the verifier."""


@dataclass(frozen=True, slots=True)
class Cut:
    """A move, and the same move in pieces."""

    move: Task
    pieces: tuple[Task, ...]
    compound: bool = False


def piece(kind: str, *wanted: str, form: Form = Form.WORKED, source: int = 0) -> Task:
    return Task(kind, (), source, form, wanted)


def truth(kind: str, holds: bool, source: int = 0) -> Task:
    return piece(kind, str(holds), form=Form.TRUTH, source=source)


def single(kind: str, source: int = 0) -> Cut:
    """A move that is too small to cut."""
    move = Task(kind, source=source)
    return Cut(move, (move,))
