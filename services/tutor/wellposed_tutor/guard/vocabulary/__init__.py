"""The words that may pass between a learner and a model, as data: a file for each language."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Final, NamedTuple

from wellposed_tutor import packaged
from wellposed_tutor.languages import SPACE

_LONGEST_PHRASE: Final = 5


class Kind(Enum):
    """The files say what each list is for."""

    UNKNOWN = auto()
    HEARD = auto()
    PLAIN = auto()
    IDIOM = auto()
    SUBJECT = auto()


class Word(NamedTuple):
    text: str
    kind: Kind
    row: int = 0
    """Among the subject's words, those of one row mean the same."""


@dataclass(frozen=True)
class Vocabulary:
    space: str
    words: Mapping[str, Word]
    leaning: frozenset[str]
    forbidden: Mapping[str, re.Pattern[str]]

    def split(self, units: Sequence[str]) -> list[Word]:
        """Groups English words, or Chinese characters, so as to leave the fewest unknown.

        >>> [(word.text, word.kind.name) for word in load("zh").split("想一想七")]
        [('想一想', 'IDIOM'), ('七', 'UNKNOWN')]
        """
        # From each start on: how many words are unknown, how many in all, and the first's end.
        best = {len(units): (0, 0, 0)}
        for start in reversed(range(len(units))):
            ways = [(best[start + 1][0] + 1, best[start + 1][1] + 1, start + 1)]
            for end in range(start + 1, min(start + _LONGEST_PHRASE, len(units)) + 1):
                if self.space.join(units[start:end]) in self.words:
                    ways.append((best[end][0], best[end][1] + 1, end))
            best[start] = min(ways)
        found, start = [], 0
        while start < len(units):
            end = best[start][2]
            text = self.space.join(units[start:end])
            found.append(self.words.get(text) or Word(text, Kind.UNKNOWN))
            start = end
        return found


@cache
def load(language: str) -> Vocabulary:
    lists = packaged.toml(__package__, language)
    kinds = {"heard": Kind.HEARD, "plain": Kind.PLAIN, "idioms": Kind.IDIOM}
    words = [Word(text, kind) for name, kind in kinds.items() for text in _spelled(lists[name])]
    for row, entries in enumerate(lists["subject"]):
        words += [Word(text, Kind.SUBJECT, row) for text in _spelled(entries)]
    return Vocabulary(
        SPACE[language],
        {word.text: word for word in words},
        frozenset(lists["leaning"].split()),
        {fault: re.compile("|".join(signs)) for fault, signs in lists["forbidden"].items()},
    )


def _spelled(entries: str) -> Iterator[str]:
    for entry in entries.split():
        stem, *endings = entry.replace("_", " ").split("/")
        yield from (stem + ending for ending in ("", *endings))
