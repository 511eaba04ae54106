"""One line of the learning record."""

from collections.abc import Iterable
from dataclasses import dataclass

STAGES = ("", "error", "direction", "question", "small-step")
"""The stages of help, from none to the most."""


@dataclass(frozen=True)
class Observation:
    schema_name: str
    """As in QuizQuestion. If it is an atom's, this line counts toward that atom."""
    fingerprint: str
    level: int
    kind: str
    """Fill, choice or judge, in lower case. It says how likely a guess was to be right."""
    answered: bool
    correct: bool
    mistake: str
    hints: int
    stage: str
    time: int
    source: str
    """The name of what set the question, such as an assignment. It may be gone."""


def furthest(stages: Iterable[str]) -> str:
    """Raises ValueError for a stage that is not one of help.

    >>> furthest(["question", "error"]), furthest([])
    ('question', '')
    """
    return max(stages, key=STAGES.index, default="")
