"""Puts a reply into words, and picks wordings that the learner has not just read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from wellposed_tutor.hints import wording
from wellposed_tutor.languages import SPACE

REMEMBERED: Final = 7
"""No reply is the same as one of so many before it."""
_PRAISE: Final = ("solved", "solved-with-help")
"""A dialogue says these once, so its own replies cannot vary them."""


@dataclass(frozen=True)
class Phrase:
    key: str
    operands: tuple[str, ...] = ()
    part: int = 0
    source: int = 0
    otherwise: str = ""
    """For a key that comes from the verifier, since a newer one may know more than we do."""


@dataclass(frozen=True)
class Script:
    lead: tuple[Phrase, ...]
    """What the turn came to."""
    body: tuple[Phrase, ...]
    """What to do next."""

    @property
    def praises(self) -> bool:
        return any(each.key in _PRAISE for each in self.lead)


@dataclass(frozen=True)
class Draft:
    """A reply in words, which has yet to pass the gate."""

    lead: str
    body: str
    between: str

    @property
    def text(self) -> str:
        return self.between.join(filter(None, (self.lead, self.body)))


def book(language: str) -> Mapping[str, tuple[str, ...]]:
    return wording.load(language, "talk", "terms", "mistakes", "tasks")


def draft(
    script: Script,
    language: str,
    unknowns: Sequence[str],
    earlier: Sequence[str],
    twin: str = "",
    problems: int = 0,
) -> Draft:
    """`earlier` are the replies so far, oldest first. A `twin` goes between lead and body.

    Wordings of praise take turns by how many other `problems` the learner has opened.
    """
    recent = earlier[-REMEMBERED:]
    space = SPACE[language]

    def pick(phrase: Phrase) -> str:
        texts = wordings(phrase, language, unknowns)
        return texts[problems % len(texts)] if phrase.key in _PRAISE else _freshest(texts, recent)

    def say(*phrases: Phrase) -> str:
        return space.join(map(pick, phrases))

    lead, body = say(*script.lead), say(*script.body)
    if twin:
        lead = f"{lead}{space}{say(Phrase('twin'))}\n{twin}"
        return Draft(lead, f"{say(Phrase('after-twin'))}{space}{body}", "\n")
    drafts = (
        Draft(lead, space.join(filter(None, (body, more))), space)
        for more in ("", *book(language)["cheer"])
    )
    return next(each for each in drafts if each.text not in recent)


def wordings(phrase: Phrase, language: str, unknowns: Sequence[str]) -> list[str]:
    pages = book(language)
    ordinals = pages["ordinals"]
    part, source = (
        ordinals[min(max(n, 1), len(ordinals)) - 1] for n in (phrase.part, phrase.source)
    )
    return [
        text.format(*phrase.operands, part=part, source=source, x=unknowns[0])
        for text in pages.get(phrase.key) or pages[phrase.otherwise]
    ]


def _freshest(texts: Sequence[str], recent: Sequence[str]) -> str:
    """The first that was not used lately, or else the one used longest ago."""

    def last_used(text: str) -> int:
        return max((place for place, reply in enumerate(recent) if text in reply), default=-1)

    return min(texts, key=last_used)
