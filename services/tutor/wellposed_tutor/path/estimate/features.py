"""What the model knows of a learner: a few numbers that sum up their earlier answers.

Practice, prediction and fitting all get these numbers from `Past`, which is asked before it is
told an outcome. So they agree, and no answer can inform its own prediction.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log1p

FEATURES = (
    "base",
    "first",
    "again",
    "streak",
    "right",
    "wrong",
    "recent_right",
    "recent_wrong",
    "overall_right",
    "overall_wrong",
    "overall_recent_right",
    "overall_recent_wrong",
)
STREAK = 3

Vector = tuple[float, ...]
"""A number for each of FEATURES."""


@dataclass(frozen=True)
class Log:
    """Answers as three columns of one length. Each learner's are oldest first."""

    learners: Sequence[int]
    skills: Sequence[str]
    correct: Sequence[bool]


@dataclass(slots=True)
class _Tally:
    right: int = 0
    wrong: int = 0
    recent_right: float = 0.0
    recent_wrong: float = 0.0
    in_a_row: int = 0

    def add(self, correct: bool, decay: float) -> None:
        self.recent_right *= decay
        self.recent_wrong *= decay
        if correct:
            self.right += 1
            self.recent_right += 1
            self.in_a_row += 1
        else:
            self.wrong += 1
            self.recent_wrong += 1
            self.in_a_row = 0

    def summary(self) -> Vector:
        return log1p(self.right), log1p(self.wrong), self.recent_right, self.recent_wrong


class Past:
    """One learner's answers so far."""

    def __init__(self, decay: float) -> None:
        self._decay = decay
        self._skills: defaultdict[str, _Tally] = defaultdict(_Tally)
        self._overall = _Tally()
        self._last: str | None = None

    def add(self, skill: str, correct: bool) -> None:
        self._skills[skill].add(correct, self._decay)
        self._overall.add(correct, self._decay)
        self._last = skill

    def features(self, skill: str) -> Vector:
        own = self._skills[skill]
        first = own.right + own.wrong == 0
        flags = (1, first, skill == self._last, own.in_a_row >= STREAK)
        return flags + own.summary() + self._overall.summary()


def of_rows(log: Log, decay: float) -> Iterator[tuple[int, Vector]]:
    """Each row's index and features, a learner at a time so that only one past is in memory."""
    past, learner = Past(decay), None
    for row in sorted(range(len(log.learners)), key=log.learners.__getitem__):
        if log.learners[row] != learner:
            past, learner = Past(decay), log.learners[row]
        skill = log.skills[row]
        yield row, past.features(skill)
        past.add(skill, log.correct[row])
