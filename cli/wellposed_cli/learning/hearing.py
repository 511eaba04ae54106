"""Tells a command, or a pick from a list, from everything else that a learner types."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from wellposed_cli.learning import wording

_AROUND: Final = " /.!?。\"'“”‘’「」"
_COMMAND: Final = re.compile(r"(\D+?) ?([0-9]{1,4})?")
_BETWEEN: Final = re.compile(r"[\s,;、和&+]+|\band\b")


@dataclass(frozen=True)
class Command:
    name: str
    number: int | None = None


def command(line: str) -> Command | None:
    """Only a whole line is a command, so no answer or explanation is taken for one.

    >>> command("Map!"), command("知识点１２")
    (Command(name='map', number=None), Command(name='topic', number=12))
    >>> command("open the brackets"), command("skip 2")
    (None, None)
    """
    if found := _COMMAND.fullmatch(_plain(line)):
        for language in wording.LANGUAGES:
            for name, spellings in wording.load(language)["spellings"].items():
                if found[1] in spellings and (name == "topic" or not found[2]):
                    return Command(name, int(found[2]) if found[2] else None)
    return None


def is_reply(line: str, kind: str) -> bool:
    return any(_plain(line) in wording.load(each)["replies"][kind] for each in wording.LANGUAGES)


def numbers(line: str, count: int) -> list[int]:
    """The places, from 0, that a line picks in a list numbered from 1. Empty if it is unclear.

    >>> [numbers(line, 3) for line in ("1，3", "3 and 1", "13", "1 4", "x = 2")]
    [[0, 2], [0, 2], [0, 2], [], []]
    """
    places = {str(place + 1): place for place in range(count)}
    typed = [each for each in _BETWEEN.split(_plain(line)) if each]
    if count < 10:
        typed = list("".join(typed))
    return sorted({places[each] for each in typed}) if set(typed) <= set(places) else []


def picks(line: str, titles: Sequence[str]) -> list[int]:
    """As `numbers`, but a word of a title will do too, in a line that dislikes nothing.

    >>> titles = ["Football (soccer)", "Video games", "电子游戏"]
    >>> [picks(line, titles) for line in ("i like soccer and my game", "打游戏", "not football")]
    [[0, 1], [2], []]
    """
    text = _plain(line)
    dislikes = (wording.load(each)["replies"]["dislike"] for each in wording.LANGUAGES)
    if any(re.search(pattern, text) for pattern in dislikes):
        return []
    named = [place for place, title in enumerate(titles) if _words(title) & _words(text)]
    return named or numbers(line, len(titles))


def _words(text: str) -> set[str]:
    """Chinese has no spaces, so any two characters together count as a word."""
    english = {word.removesuffix("s") for word in re.findall(r"[a-z]{4,}", _plain(text))}
    return english | set(re.findall(r"(?=([\u4e00-\u9fff]{2}))", text))


def _plain(line: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", line).casefold().split()).strip(_AROUND)
