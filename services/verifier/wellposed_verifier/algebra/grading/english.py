"""Turns English words for numbers and signs into digits and signs."""

import re
from decimal import Decimal
from typing import Final

from wellposed_verifier.algebra.tokens import UnreadableError


def _counted(words: str, start: int, step: int = 1) -> dict[str, int]:
    return {word: start + step * place for place, word in enumerate(words.split())}


_UNITS: Final = _counted("one two three four five six seven eight nine", 1)
_DIGITS: Final = _UNITS | {"zero": 0, "nought": 0, "oh": 0}
_TEENS: Final = _counted(
    "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10
)
_TENS: Final = _counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
CARDINALS: Final = {"zero": 0} | _UNITS | _TEENS | _TENS
_SCALES: Final = {"thousand": 10**3, "million": 10**6, "billion": 10**9}
_SMALL: Final = _DIGITS | _TEENS | _TENS | {"a": 1, "an": 1}
_PARTS: Final = (
    _counted("half third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth", 2)
    | {f"{word}th": value for word, value in _TEENS.items() if value > 12}
    | {f"{word[:-1]}ieth": value for word, value in _TENS.items()}
    | {"halve": 2, "quarter": 4, "hundredth": 100, "thousandth": 1000}
)

_UNIT, _TEN, _PART = (f"(?:{'|'.join(words)})" for words in (_UNITS, _TENS, _PARTS))
_TO_99: Final = rf"(?:{_TEN}(?:[ -]{_UNIT})?|{'|'.join(_TEENS)}|{_UNIT})\b"
# The "and" of "a hundred and two thirds" begins a fraction.
_AND: Final = rf"(?: and(?! {_TO_99}[ -]{_PART}))?"
_TO_999: Final = rf"(?:(?:{_TO_99}|a) hundred\b(?:{_AND} {_TO_99})?|{_TO_99})"
_SCALED: Final = rf"(?:{_TO_999}|a) (?:{'|'.join(_SCALES)})\b"
_REST: Final = rf"(?:,(?= {_UNIT} hundred))?{_AND} {_TO_999}"
_WHOLE: Final = rf"(?:{_SCALED}(?: {_SCALED})*(?:{_REST})?|{_TO_999}|zero|nought)"
_FRACTION: Final = re.compile(
    rf"\b(?:(?P<whole>{_WHOLE}|\d+) and )?"
    rf"(?:(?P<top>{_WHOLE}|an?|\d+)[ -](?P<part>{_PART})s?|half)\b",
    re.IGNORECASE,
)
_DECIMAL: Final = re.compile(
    rf"\b(?:(?P<whole>{_WHOLE}) )?point(?P<places>(?: (?:{'|'.join(_DIGITS)})\b)+)", re.IGNORECASE
)
_SCALED_DIGITS: Final = re.compile(
    rf"(?<![\d.,/])(\d{{1,3}}(?:\.\d\d?)?) ({'|'.join(_SCALES)})(?=\.?$)"
)
# "Two solutions: 1, 5" counts them, and is not one of them.
_NUMBER: Final = re.compile(rf"\b{_WHOLE}\b(?! (?:real )?(?:solution|roots|root *:))", re.I)
_SIGNS: Final = {
    r"(?:plus|positive) (?:or|and) (?:minus|negative)|plus[ /-]minus": "±",
    r"(?:is )?(?:greater|more|bigger|larger) than or equal to|(?:is )?at least": ">=",
    r"(?:is )?(?:less|smaller) than or equal to|(?:is )?at most": "<=",
    r"(?:is )?(?:greater|more|bigger|larger) than": ">",
    r"(?:is )?(?:less|smaller) than": "<",
    r"(?:is )?not equal to|does not equal": "≠",
    r"(?:is )?equal to|equals": "=",
    r"(?:negative|minus|neg)[ -]?": "-",
    r"plus|positive(?= \d| inf)": "+",
    r"over|divided by|out of": "/",
    r"per ?cent": "%",
    r"(?:the )?square root(?: of)?|root(?= \d)(?<!e root)": "√",
    r"(?:the )?cube root(?: of)?": "∛",
    r"^(?:(?:my |final )?answer(?: is)?(?! set)|it is|it['’]s|so|therefore|thus|hence)\b[ :,]*": "",
    r"^the value of|^(?:all|any) (?:real )?numbers? (?=(?:greater|less|more) than)": "",
    r"squared": "^2",
    r"cubed": "^3",
}
_SIGN: Final = re.compile(
    rf"(?<![a-z\\])(?:{'|'.join(f'({words})' for words in _SIGNS)})(?:(?<= )|(?![a-z]))", re.I
)
_SPELLINGS: Final = ["", *_SIGNS.values()]
_TELLING: Final = {*_DIGITS, *_TEENS, *_TENS, *_PARTS, *_SCALES, "hundred"}
_WORD: Final = re.compile(r"(?<![\\a-z])[a-z]{2,}")
_NO_PROSE: Final = {"sqrt", "inf", "abs", "and", "or"}


def with_digits(text: str) -> str:
    """Other words stay as they are.

    >>> with_digits("x equals negative two and three quarters or one hundred and five")
    'x = -2 3/4 or 105'
    """
    words = set(_WORD.findall(text.lower())) - _NO_PROSE
    if not words:
        return text
    text = re.sub(" +", " ", text)
    if re.search(r"\w (?:plus|minus) (?!or ).* (?:over|divided by) ", text, re.IGNORECASE):
        raise UnreadableError("words do not show where the fraction begins: use signs and brackets")
    if any(word.removesuffix("s") in _TELLING for word in words):
        text = _SCALED_DIGITS.sub(_scaled, text)
        text = _DECIMAL.sub(_decimal, _FRACTION.sub(_fraction, text))
        text = _NUMBER.sub(lambda match: f"{_value(match[0])}\0", text)
        if re.search(r"\0-\d", text):
            raise UnreadableError("a hyphen between number words may be a minus sign: use digits")
        text = text.replace("\0", "")
    return _SIGN.sub(_sign, text)


def _sign(match: re.Match[str]) -> str:
    sign = _SPELLINGS[match.lastindex or 0]
    # Tight on one side only, the minus of "5 minus 3" would look like the start of a second value.
    subtracts = (
        match[0].lower() == "minus " and match.string[: match.start()].rstrip()[-1:].isdigit()
    )
    return "- " if subtracts else sign


def _scaled(match: re.Match[str]) -> str:
    return str(int(Decimal(match[1]) * _SCALES[match[2]]))


def _value(words: str) -> int:
    if words.isdigit():
        return int(words)
    total, group, last = 0, 0, 0
    for word in re.split("[, -]+", words.lower()):
        if word in _SCALES:
            if 0 < last <= _SCALES[word]:
                raise UnreadableError(f"'{word}' is out of order: use digits")
            total, group, last = total + group * _SCALES[word], 0, _SCALES[word]
        elif word == "hundred":
            group *= 100
        elif word != "and":
            group += _SMALL[word]
    return total + group


def _fraction(match: re.Match[str]) -> str:
    top, bottom = _value(match["top"] or "one"), _PARTS[(match["part"] or "half").lower()]
    if top >= 20 and top % 10 == 0 and bottom < 10 and not match["top"].isdigit():
        raise UnreadableError("words like 'twenty fifths' can be read in two ways: use digits")
    whole = f"{_value(match['whole'])} " if match["whole"] else ""
    return f"{whole}{top}/{bottom}"


def _decimal(match: re.Match[str]) -> str:
    places = "".join(str(_DIGITS[word]) for word in match["places"].lower().split())
    return f"{_value(match['whole'] or 'zero')}.{places}"
