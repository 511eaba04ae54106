"""Which values make sense for a quantity: no negative or half players."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Final

from wellposed.v1 import interest_link_pb2 as pb
from wellposed_tutor.path.interests import shapes, texts

_RATIONAL: Final = re.compile(r"-?\d+(?:/\d+)?")
_CENTS: Final = 100


def of_holes(draft: pb.InterestLinkDraft, values: shapes.Values) -> str:
    """Why the story cannot be told with these numbers, or "" if it can."""
    return next(_against_holes(draft, values), "")


def of_answers(draft: pb.InterestLinkDraft, answers: Sequence[str]) -> str:
    """Likewise for the verifier's solution set. Nothing but an unknown's kind is asked of it."""
    letters = shapes.unknowns(draft.shape)
    values = answers[0].strip("()").split(", ") if len(answers) == 1 else []
    if len(values) != len(letters) or not all(map(_RATIONAL.fullmatch, values)):
        return "it has no single solution"
    solution = dict(zip(letters, map(Fraction, values), strict=True))
    found = (_of_kind(q, solution[q.letter]) for q in draft.quantities if q.letter in solution)
    return next(filter(None, found), "")


def _against_holes(draft: pb.InterestLinkDraft, values: shapes.Values) -> Iterator[str]:
    inflected = texts.taking_one(draft.english)
    for quantity in draft.quantities:
        letter = quantity.letter
        if letter not in values:
            continue
        value = Fraction(values[letter])
        if fault := _of_kind(quantity, value):
            yield fault
        if quantity.least and value < Fraction(quantity.least):
            yield f"{letter} is below its range"
        if quantity.most and value > Fraction(quantity.most):
            yield f"{letter} is above its range"
        if quantity.below and value >= Fraction(values[quantity.below]):
            yield f"{letter} is not below {quantity.below}"
        if value == 1 and letter not in inflected and quantity.kind != pb.STORY_QUANTITY_KIND_MONEY:
            yield f"{letter} is 1, and the English has no singular for it"


def _of_kind(quantity: pb.StoryQuantity, value: Fraction) -> str:
    if value <= 0:
        return f"{quantity.letter} is not positive"
    if quantity.kind == pb.STORY_QUANTITY_KIND_COUNT and value.denominator != 1:
        return f"{quantity.letter} is not whole"
    if quantity.kind == pb.STORY_QUANTITY_KIND_MONEY and _CENTS % value.denominator:
        return f"{quantity.letter} has more than two decimal places"
    return ""
