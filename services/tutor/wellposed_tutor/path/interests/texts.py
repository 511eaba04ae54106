"""A link's words. They are filled by substitution alone, so an author's text is never run."""

import re
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from typing import Final

from wellposed.v1 import interest_link_pb2 as pb
from wellposed_tutor.path.interests import content

_PLACE: Final = re.compile(r"\{([a-z])(?::([^{}|]+)\|([^{}|]+))?\}")


def of(draft: pb.InterestLinkDraft, language: str) -> str:
    return draft.chinese if language == "zh" else draft.english


def letters(text: str) -> set[str]:
    return {place[1] for place in _PLACE.finditer(text)}


def taking_one(text: str) -> set[str]:
    """The letters that read well as 1: wherever they stand, they have a singular or are on top.

    >>> sorted(taking_one("{a:goal|goals}, {b:game|games}, {b} more, and {c}/{d} of them"))
    ['a', 'c']
    """
    bare = (place for place in _PLACE.finditer(text) if not place[2])
    return letters(text) - {place[1] for place in bare if not text.startswith("/", place.end())}


def told(draft: pb.InterestLinkDraft, language: str, values: Mapping[str, str]) -> str:
    """`values` are the holes'. An unknown is written as its letter, and is plural."""
    money = {q.letter for q in draft.quantities if q.kind == pb.STORY_QUANTITY_KIND_MONEY}

    def fill(place: re.Match[str]) -> str:
        letter, singular, plural = place.groups()
        value = values.get(letter, letter)
        if letter in money and "." in value and language == "en":
            value = f"{Decimal(value):.2f}"
        return f"{value} {singular if value == '1' else plural}" if plural else value

    return _PLACE.sub(fill, of(draft, language))


def has_stray_brace(text: str) -> bool:
    return bool(re.search("[{}]", _PLACE.sub("", text)))


def numbers(text: str) -> list[str]:
    """Those that the text has of its own, in digits or in words.

    >>> numbers("Someone buys {a:ball|balls} and two cones, twice."), numbers("一共有三个，再加 ４")
    (['two', 'twice'], ['三', '4'])
    """
    plain = unicodedata.normalize("NFKC", _PLACE.sub(r" \2 \3 ", text)).casefold()
    words = content.number_words()
    plain = re.sub("|".join(words["idioms"]), " ", plain)
    return [
        token
        for token in re.findall(r"[a-z]+|\d+|\S", plain)
        # Unicode gives a value to everyday characters such as 什, so Chinese numerals are listed.
        if token in words["numbers"] or (token.isnumeric() and not token.isalpha())
    ]
