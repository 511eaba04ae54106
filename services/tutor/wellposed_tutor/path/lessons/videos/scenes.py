"""What a video shows and says, as plain values, and its captions."""

import hashlib
import json
import math
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from html import escape
from typing import Final, Literal

from wellposed_tutor.languages import HAN
from wellposed_tutor.path.lessons.standard import Span

Phrase = tuple[Span, ...]
Place = tuple[int, int]
"""A column, and a row in it."""

# Without spaces, letters a second: 130 words a minute, or 270 Chinese characters.
_READING: Final = {"en": 10, "zh": 4.5}
_LEAST_SECONDS: Final = 3
_HAN: Final = re.compile(f"[{HAN}]")


@dataclass(frozen=True)
class Card:
    """Words alone: the scene's caption, under a heading."""

    tone: Literal["idea", "slip", "end"]
    heading: str
    drawing: Literal["balance", "lines", ""] = ""


@dataclass(frozen=True)
class Mark:
    """Highlights terms of a line: all of them, unless one of the fields below is set."""

    place: Place
    against: str = ""
    """Only those that this equation, given as MathML, does not have."""
    unknown: str = ""
    """Only those that hold this letter."""


@dataclass(frozen=True)
class Working:
    """An example, part of the way through. A system has a column for each equation."""

    heading: str
    columns: tuple[tuple[Span, ...], ...]
    """All the lines, the later ones too, so that none moves when the next appears."""
    shown: tuple[int, ...]
    in_use: tuple[Place, ...]
    """The other lines are faded."""
    changing: tuple[Mark, ...] = ()
    changed: Mark | None = None
    operation: tuple[str, Span] | None = None
    """A sign and an operand, to write under each side of the line that is changing."""
    solved: bool = False


@dataclass(frozen=True)
class Scene:
    picture: Card | Working
    caption: Phrase
    seconds: int


@dataclass(frozen=True)
class Script:
    name: str
    """Of its files, without the suffix."""
    language: str
    title: str
    statements: tuple[str, ...]
    fingerprints: tuple[str, ...]
    scenes: tuple[Scene, ...]

    @property
    def seconds(self) -> int:
        return sum(scene.seconds for scene in self.scenes)

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(asdict(self)).encode()).hexdigest()


def plain(phrase: Sequence[Span]) -> str:
    """
    >>> plain([Span("Cross-multiply "), Span("2*5 - 7", mathml="<math/>")])
    'Cross-multiply 2 × 5 − 7'
    """
    return "".join(
        span.text.replace("*", " × ").replace("-", "−") if span.mathml else span.text
        for span in phrase
    )


def reading_seconds(phrase: Sequence[Span]) -> int:
    """
    >>> [reading_seconds([Span(text)]) for text in ("Yes.", "a" * 50, "字" * 45)]
    [3, 5, 10]
    """
    text = "".join(plain(phrase).split())
    han = len(_HAN.findall(text))
    needed = han / _READING["zh"] + (len(text) - han) / _READING["en"]
    return max(_LEAST_SECONDS, math.ceil(needed))


def webvtt(script: Script) -> str:
    cues, start = ["WEBVTT\n"], 0
    for scene in script.scenes:
        text = escape(plain(scene.caption), quote=False)
        cues.append(f"{_time(start)} --> {_time(start + scene.seconds)}\n{text}\n")
        start += scene.seconds
    return "\n".join(cues)


def _time(seconds: int) -> str:
    return f"{seconds // 60:02}:{seconds % 60:02}.000"
