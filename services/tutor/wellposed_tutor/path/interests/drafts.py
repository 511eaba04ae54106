"""What can be said of a draft without any item: whether its quantities map onto its equation."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Final

from wellposed.v1 import interest_link_pb2 as pb
from wellposed_runtime.errors import invalid
from wellposed_runtime.resources import is_plain
from wellposed_tutor.languages import HAN
from wellposed_tutor.path import atoms
from wellposed_tutor.path.interests import content, shapes, texts

_LONGEST_TEXT: Final = 600
_MOST_BYTES: Final = 10_000
_GRADES: Final = range(1, 13)
_DECIMAL: Final = re.compile(r"[0-9]{1,9}(?:\.[0-9]{1,9})?")
_HAN: Final = re.compile(f"[{HAN}]")


def check_form(draft: pb.InterestLinkDraft) -> None:
    """Raises for a draft that cannot even be stored."""
    if draft.ByteSize() > _MOST_BYTES:
        raise invalid(f"a draft can have at most {_MOST_BYTES:,} bytes")
    content.known_interest(draft.interest)
    atoms.load().named(draft.atom)
    if draft.type not in (pb.INTEREST_LINK_TYPE_STORY, pb.INTEREST_LINK_TYPE_ANALOGY):
        raise invalid("the type of a link must be story or analogy")
    for field, text in (("english", draft.english), ("chinese", draft.chinese)):
        if not is_plain(text.strip() and text, _LONGEST_TEXT):
            raise invalid(f"{field} must be one line of 1 to {_LONGEST_TEXT} characters")
    if any(grade not in _GRADES for grade in draft.grades):
        raise invalid(f"each grade must be from {_GRADES[0]} to {_GRADES[-1]}")


def findings(draft: pb.InterestLinkDraft) -> list[str]:
    if draft.type == pb.INTEREST_LINK_TYPE_ANALOGY:
        extra = ["an analogy has no shape or quantities"] if draft.shape or draft.quantities else []
        return [*extra, *_of_texts(draft, set())]
    holes, unknowns = set(shapes.holes(draft.shape)), set(shapes.unknowns(draft.shape))
    counts = {q.letter for q in draft.quantities if q.kind == pb.STORY_QUANTITY_KIND_COUNT}
    return shapes.faults(draft.shape, counted=bool(counts & unknowns)) or [
        *_of_quantities(draft, holes, unknowns),
        *_of_texts(draft, holes | unknowns),
    ]


def _of_quantities(
    draft: pb.InterestLinkDraft, holes: set[str], unknowns: set[str]
) -> Iterator[str]:
    declared = Counter(quantity.letter for quantity in draft.quantities)
    for letter in sorted(holes | unknowns):
        if declared[letter] != 1:
            yield f"{letter} needs one quantity, and has {declared[letter]}"
    for quantity in draft.quantities:
        letter, bounds = quantity.letter, list(filter(None, (quantity.least, quantity.most)))
        if letter not in holes | unknowns:
            yield f"the quantity {letter!r} is not in the shape"
        if not quantity.meaning.strip():
            yield f"the quantity {letter} does not say what it counts or measures"
        if not quantity.kind or quantity.kind not in pb.StoryQuantityKind.values():
            yield f"the quantity {letter} has no kind"
        if letter in unknowns and (bounds or quantity.below):
            yield f"the unknown {letter} cannot have a range, which would hint at the answer"
        if quantity.below and quantity.below not in holes - {letter}:
            yield f"{letter} can only be below another hole"
        if not all(map(_DECIMAL.fullmatch, bounds)):
            yield f"the range of {letter} must be decimals, such as 0.5"
        elif bounds and Fraction(bounds[0]) > Fraction(bounds[-1]):
            yield f"the range of {letter} is empty"


def _of_texts(draft: pb.InterestLinkDraft, letters: set[str]) -> Iterator[str]:
    for language, text in (("English", draft.english), ("Chinese", draft.chinese)):
        used = texts.letters(text)
        for letter in sorted(letters - used):
            yield f"the {language} does not use {{{letter}}}"
        for letter in sorted(used - letters):
            yield f"the {language} has {{{letter}}}, which is not in the shape"
        if texts.has_stray_brace(text):
            yield f"the {language} has a brace that is not part of {{a}} or {{a:goal|goals}}"
        if numbers := texts.numbers(text):
            yield f"the {language} has a number of its own: {', '.join(dict.fromkeys(numbers))}"
        if bool(_HAN.search(text)) != (language == "Chinese"):
            yield f"the {language} is in another language"
