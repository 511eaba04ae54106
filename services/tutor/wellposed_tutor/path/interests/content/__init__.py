"""The interests on offer, the links that ship with them, and the words that count as numbers."""

from collections.abc import Mapping
from functools import cache
from typing import Any, Final

from wellposed.v1 import interest_link_pb2 as pb
from wellposed_runtime.errors import NotFound
from wellposed_runtime.resources import checked_name
from wellposed_tutor import packaged
from wellposed_tutor.path.interests import review

_KINDS: Final = {
    "count": pb.STORY_QUANTITY_KIND_COUNT,
    "money": pb.STORY_QUANTITY_KIND_MONEY,
    "measure": pb.STORY_QUANTITY_KIND_MEASURE,
}


@cache
def interests() -> Mapping[str, Mapping[str, str]]:
    """Their titles, by name and then by language."""
    return {
        f"interests/{key}": titles
        for key, titles in packaged.toml(__package__, "interests").items()
    }


def known_interest(name: str) -> str:
    if checked_name("interests", name) not in interests():
        message = f"there is no interest {name}: choose from {', '.join(interests())}"
        raise NotFound("INTEREST_NOT_FOUND", message)
    return name


@cache
def number_words() -> Mapping[str, list[str]]:
    return {name: words.split() for name, words in packaged.toml(__package__, "numbers").items()}


@cache
def shipped() -> Mapping[str, pb.InterestLink]:
    """By name. They are shared, so copy one before changing it."""
    found = (link for interest in interests() for link in _links_of(interest))
    return {link.name: link for link in found}


def _links_of(interest: str) -> list[pb.InterestLink]:
    key = interest.removeprefix("interests/")
    file = packaged.toml(__package__, f"links/{key}")
    return [
        pb.InterestLink(
            name=f"interestLinks/{key}.{atom}.{label}",
            draft=(draft := _draft(interest, atom, file["grades"], entry)),
            status=pb.INTEREST_LINK_STATUS_VERIFIED,
            contributor=file["contributor"],
            reviewer=file["reviewer"],
            shipped=True,
            etag=review.etag(draft),
        )
        for atom, entries in file.items()
        if isinstance(entries, dict)
        for label, entry in entries.items()
    ]


def _draft(
    interest: str, atom: str, grades: list[int], entry: Mapping[str, Any]
) -> pb.InterestLinkDraft:
    return pb.InterestLinkDraft(
        interest=interest,
        atom=f"atoms/{atom}",
        type=pb.INTEREST_LINK_TYPE_STORY if "shape" in entry else pb.INTEREST_LINK_TYPE_ANALOGY,
        english=entry["en"],
        chinese=entry["zh"],
        shape=entry.get("shape", ""),
        quantities=[_quantity(key, **said) for key, said in entry.items() if len(key) == 1],
        grades=grades,
    )


def _quantity(
    letter: str, least: object = "", most: object = "", below: str = "", **meanings: str
) -> pb.StoryQuantity:
    ((kind, meaning),) = meanings.items()
    return pb.StoryQuantity(
        letter=letter,
        meaning=meaning,
        kind=_KINDS[kind],
        least=str(least),
        most=str(most),
        below=below,
    )
