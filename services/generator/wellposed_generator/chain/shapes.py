"""The normaliser: whether an answer has the shape of its type.

It gives back a complaint or nothing, never an answer, so it has no way to write or change one.
"""

import json
import re
from fractions import Fraction
from typing import Final

TYPES: Final = ("number", "fraction", "string", "list")
LONGEST_ANSWER: Final = 2000
LONGEST_EXPLANATION: Final = 4000
_DEEPEST_LIST: Final = 10
_NUMBER: Final = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_FRACTION: Final = re.compile(r"-?[0-9]+/-?0*[1-9][0-9]*")


def complaint(answer_type: str, answer: str) -> str:
    """What is wrong, in words that let a model put it right. Empty if nothing is.

    >>> complaint("fraction", "3/4"), complaint("fraction", "6/8")
    ('', 'a fraction must be in lowest terms, with its sign in front: 3/4')
    """
    if not 0 < len(answer) <= LONGEST_ANSWER or answer.isspace():
        return f"final_answer must have 1 to {LONGEST_ANSWER:,} characters"
    match answer_type:
        case "number":
            return _as_number(answer)
        case "fraction":
            return _as_fraction(answer)
        case "list":
            return _as_list(answer)
        case "string":
            return ""
    return f"answer_type must be one of {', '.join(TYPES)}"


def _as_number(answer: str) -> str:
    if _NUMBER.fullmatch(answer):
        return ""
    if _FRACTION.fullmatch(answer):
        return "a fraction is not a number: commit it with the type fraction"
    return "a number is an integer or a decimal in plain digits, with no unit or separator"


def _as_fraction(answer: str) -> str:
    if not _FRACTION.fullmatch(answer):
        return "a fraction is p/q, of two integers with q not 0; an integer has the type number"
    value = Fraction(*map(int, answer.split("/")))
    if value.denominator == 1:
        return f"this is the integer {value}: commit it with the type number"
    if str(value) != answer:
        return f"a fraction must be in lowest terms, with its sign in front: {value}"
    return ""


def _as_list(answer: str) -> str:
    try:
        value = json.loads(answer, parse_constant=lambda _: None)
    except (ValueError, RecursionError):
        value = None
    if isinstance(value, list) and _is_plain(value, _DEEPEST_LIST):
        return ""
    return (
        'a list is a JSON array of numbers, strings and lists, such as [2, "1/3"], '
        f"at most {_DEEPEST_LIST} deep"
    )


def _is_plain(value: object, depth: int) -> bool:
    if isinstance(value, list):
        return depth > 0 and all(_is_plain(each, depth - 1) for each in value)
    return type(value) in (int, float, str)
