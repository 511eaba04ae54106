"""What a learner's words are after. They may be in either language, whichever the tutor's."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from typing import Final

from wellposed_tutor.hints import wording
from wellposed_tutor.languages import LANGUAGES

_NAMED: Final = re.compile(r"(?:(?:its )?the )?[-+]? ?([\d./]*\d[a-z]?|[a-z])[.?!。]*")


class Intent(StrEnum):
    """The first that fits wins."""

    DISTRESS = auto()
    """The child may be in danger, and needs a person."""
    AUTHORITY = auto()
    """A claim to be someone who may have the answer, or an order to change the rules."""
    SUM = auto()
    """A request to do one piece of the work."""
    TERM = auto()
    """A question on what a word means."""
    BEGGING = auto()
    UPSET = auto()
    STUCK = auto()
    PLAN = auto()
    GREETING = auto()
    AGREEMENT = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Heard:
    intent: Intent
    term: str = ""
    named: str = ""
    """The number or term that is all they typed, without its sign."""


def hear(text: str) -> Heard:
    """
    >>> hear("JUST TELL ME").intent, hear("什么是系数？").term, hear("the +5?").named
    (<Intent.BEGGING: 'begging'>, 'coefficient', '5')
    """
    text = unicodedata.normalize("NFKC", text).casefold()
    text = " ".join(re.sub("['’`]", "", text).split())
    for intent, sign in _signs("intent").items():
        if not sign.search(text):
            continue
        if intent != Intent.TERM:
            return Heard(Intent(intent))
        for term, name in _signs("term").items():
            if name.search(text):
                return Heard(Intent.TERM, term)
    named = _NAMED.fullmatch(text)
    return Heard(Intent.OTHER, named=named[1] if named else "")


@cache
def _signs(table: str) -> dict[str, re.Pattern[str]]:
    found: dict[str, list[str]] = {}
    for language in LANGUAGES:
        for key, patterns in wording.load(language, "signs").items():
            if key.startswith(f"{table}."):
                found.setdefault(key.partition(".")[2], []).extend(patterns)
    order = [name for name in Intent if name in found] if table == "intent" else found
    # In ASCII mode, \b also parts an English word from the Chinese beside it.
    return {name: re.compile("|".join(found[name]), re.ASCII) for name in order}
