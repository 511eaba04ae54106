"""Chooses how Moodle or Canvas is to mark each item.

Neither can compare sets, fractions or surds: they match a string, or read one decimal number. So a
number is typed only where the whole answer is such a number, and all else is multiple choice.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from wellposed.solutions.steps import Piece
from wellposed.v1 import item_pb2
from wellposed.v1.item_pb2 import Item
from wellposed.v1.options_pb2 import OptionsResult
from wellposed_assembler.formats.exports import answers
from wellposed_assembler.formats.wording import Furniture

# Both hold a key as a float, and Moodle allows an error in its fourteenth digit.
_SHORT_RATIONAL = re.compile(r"-?\d{1,9}(/\d{1,4})?")
# Canvas rounds what is typed to four places.
_PLACES = 4
_MAY_HAVE_NO_NUMBER = {
    item_pb2.VERDICT_IDENTITY,
    item_pb2.VERDICT_NO_SOLUTION,
    item_pb2.VERDICT_NO_REAL_ROOTS,
}
_ONE_NUMBER_EXPECTED = {item_pb2.FAMILY_LINEAR, item_pb2.FAMILY_RATIONAL, item_pb2.FAMILY_RADICAL}


@dataclass(frozen=True)
class Typed:
    """A box for one number, which must be exactly this decimal."""

    number: str


@dataclass(frozen=True)
class Choice:
    options: list[list[Piece]]
    right: int


def typed(items: Sequence[Item], *, allow_zero: bool) -> list[Typed | None]:
    """For each item its number, or None if it needs options.

    Items that look alike are asked alike. Otherwise the one choice among boxes would tell a
    learner that its answer is not a whole number, and the one box that it is.
    """
    numbers = [_number(item, allow_zero) for item in items]
    looks = [
        (item.family, "" if item.model_written.story else item.prompt, "." in item.statement)
        for item in items
    ]
    need_options = {look for look, number in zip(looks, numbers, strict=True) if number is None}
    return [
        None if number is None or look in need_options else Typed(number)
        for look, number in zip(looks, numbers, strict=True)
    ]


def choice(made: OptionsResult, words: Furniture) -> Choice:
    options = [answers.line(option.line, option.conclusion, words) for option in made.options]
    return Choice(options, made.key)


def _number(item: Item, allow_zero: bool) -> str | None:
    """The answer as a learner would type it. Nobody types 5/2 as 2.5 unless the problem does."""
    if item.family not in _ONE_NUMBER_EXPECTED or _MAY_HAVE_NO_NUMBER.intersection(item.allow):
        return None
    if len(item.answers) != 1 or not _SHORT_RATIONAL.fullmatch(item.answers[0]):
        return None
    value = Fraction(item.answers[0])
    places = _PLACES if "." in item.statement else 0
    if 10**places % value.denominator or not (value or allow_zero):
        return None
    return f"{Decimal(value.numerator) / value.denominator:f}"
