"""What became of a practice problem. A list of these is all that the rules remember."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Result(StrEnum):
    UNAIDED = auto()
    HELPED = auto()
    GUESSED = auto()
    SKIPPED = auto()


class Remedy(StrEnum):
    OTHER_EXPLANATION = auto()
    OTHER_PROBLEMS = auto()
    PREREQUISITE = auto()
    BACK = auto()
    """The end of a spell on a prerequisite."""


@dataclass(frozen=True)
class Past:
    atom: str
    """The id of the problem's own atom, which during a spell is not the one being practised."""
    level: int
    shape: str
    remedy: Remedy | None
    """The one that began with this problem."""
    result: Result
    mistake: str = ""

    @property
    def right(self) -> bool:
        return self.result is Result.UNAIDED
