"""From a learner's record to the part of one week that they share.

Every dashboard and report is made from a `Shared` and from nothing else of the record. Each of its
fields is worked out from one part alone, and is absent unless that part is shared.
"""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date
from enum import StrEnum, auto
from typing import Final

from wellposed_tutor.parents import weeks
from wellposed_tutor.parents.weeks import DAY, WEEK


class Part(StrEnum):
    MAP = auto()
    TIME = auto()
    SCORES = auto()
    MISTAKES = auto()


AT_FIRST: Final = frozenset({Part.MAP, Part.TIME})
_MOST_MISTAKES: Final = 2


@dataclass(frozen=True)
class Record:
    """All that could be shared. Dialogues and explanations have no place in it."""

    begun: frozenset[str]
    mastered: Mapping[str, int]
    """When, by the atom's id."""
    diagnosed: frozenset[str]
    """Those of them that the learner knew already."""
    minutes: Sequence[int]
    marks: Sequence[tuple[int, bool]]
    weak: frozenset[str]
    mistakes: Sequence[tuple[int, str]]


@dataclass(frozen=True)
class Map:
    begun: list[str]
    mastered: list[str]
    new: list[str]


@dataclass(frozen=True)
class Time:
    days: list[int]
    """Minutes on each day from Monday."""
    week_before: int
    streak: int


@dataclass(frozen=True)
class Scores:
    right: int
    questions: int
    right_before: int
    questions_before: int


@dataclass(frozen=True)
class Shared:
    monday: date
    map: Map | None
    time: Time | None
    scores: Scores | None
    mistakes: list[str] | None
    weak: list[str]
    """It tells of scores and of the map, so it needs both."""

    @property
    def parts(self) -> frozenset[Part]:
        return frozenset(part for part in Part if getattr(self, part) is not None)


def shared(record: Record, parts: frozenset[Part], zone: str, day: date, *, over: bool) -> Shared:
    """The week up to and including `day`, which may be `over` or still running."""
    monday = weeks.monday_of(day)
    before, start, end = (weeks.moment_of(d, zone) for d in (monday - WEEK, monday, day + DAY))
    mastered = {atom for atom, moment in record.mastered.items() if moment < end}
    new = {atom for atom in mastered - record.diagnosed if record.mastered[atom] >= start}
    begun = (record.begun | record.mastered.keys()) - mastered
    daily = Counter(weeks.day_of(minute, zone) for minute in record.minutes)
    marks = [right for moment, right in record.marks if start <= moment < end]
    earlier = [right for moment, right in record.marks if before <= moment < start]
    made = Counter(sorted(name for moment, name in record.mistakes if start <= moment < end))
    whole = Shared(
        monday,
        Map(sorted(begun), sorted(mastered), sorted(new)),
        Time(
            [daily[monday + n * DAY] for n in range(day.weekday() + 1)],
            sum(daily[monday - n * DAY] for n in range(1, 8)),
            weeks.streak(daily, day, over=over),
        ),
        Scores(sum(marks), len(marks), sum(earlier), len(earlier)),
        [name for name, _ in made.most_common(_MOST_MISTAKES)],
        sorted(record.weak - mastered),
    )
    return narrowed(whole, parts)


def narrowed(view: Shared, parts: frozenset[Part]) -> Shared:
    return replace(
        view,
        map=view.map if Part.MAP in parts else None,
        time=view.time if Part.TIME in parts else None,
        scores=view.scores if Part.SCORES in parts else None,
        mistakes=view.mistakes if Part.MISTAKES in parts else None,
        weak=view.weak if {Part.MAP, Part.SCORES} <= parts else [],
    )


def dumps(view: Shared) -> str:
    return json.dumps(asdict(view), default=str)


def loads(text: str) -> Shared:
    stored = json.loads(text)
    return Shared(
        date.fromisoformat(stored["monday"]),
        stored["map"] and Map(**stored["map"]),
        stored["time"] and Time(**stored["time"]),
        stored["scores"] and Scores(**stored["scores"]),
        stored["mistakes"],
        stored["weak"],
    )
