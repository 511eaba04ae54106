"""Puts digits for the number words in running prose.

The grader's readers refuse what is ambiguous. Here nothing may be passed over, so they are given
one phrase at a time, and a phrase that they refuse is read word by word.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Final

from wellposed_verifier.algebra.grading import chinese, english
from wellposed_verifier.algebra.grading.english import CARDINALS
from wellposed_verifier.algebra.screening import other_languages
from wellposed_verifier.algebra.tokens import UnreadableError

CARDINAL: Final = re.compile(
    "|".join(sorted([*CARDINALS, "hundred", "thousand", "half"], key=len, reverse=True))
)
_TENS: Final = [word for word, value in CARDINALS.items() if value >= 20]
_ORDINALS: Final = {
    word.replace("ty", "tie") + "th": value for word, value in CARDINALS.items() if value > 3
} | {"third": 3, "fifth": 5, "eighth": 8, "ninth": 9, "twelfth": 12}
_SCALES: Final = {
    "dozen": 12, "hundred": 100, "thousand": 10**3, "grand": 10**3, "k": 10**3, "million": 10**6,
    "billion": 10**9, "百": 100, "千": 10**3, "万": 10**4, "亿": 10**8,
}  # fmt: skip
_ALIASES: Final = {
    **dict.fromkeys(("nought", "naught", "nil", "zilch", "nada"), "zero"),
    **{word[::-1]: word for word in CARDINALS if len(word) > 3},
    **{f"{word}s": f"times {word}" for word in CARDINALS if word not in ("one", "zero", "ten")},
    **{f"{word}{end}": word for word in CARDINALS for end in ("fold", "ish")},
    "fourty": "forty", "ninty": "ninety", "thre": "three", "unity": "one", "trio": "three",
    "single": "one", "couple": "two", "pair": "two", "dozens": "dozen",
    **{
        tens + unit: f"{tens}-{unit}"
        for tens in _TENS
        for unit in list(CARDINALS)[1:10]
    },
}  # fmt: skip
_PARTS: Final = {*_ORDINALS, "half", "halve", "quarter", "hundredth", "thousandth"}
_IN_PHRASES: Final = frozenset(
    {*CARDINALS, "hundred", "thousand", "million", "billion", *_PARTS, *(f"{p}s" for p in _PARTS)}
) - {"halve"}
_TELLING: Final = _IN_PHRASES | {*_ALIASES, "dozen", "grand", "k"}
_ANY: Final = rf"(?:{'|'.join(sorted(_IN_PHRASES, key=len, reverse=True))})\b"
_PHRASE: Final = re.compile(
    rf"\b(?:\d+ and )?(?:an? |point |\d+ (?=[a-z]+ths\b|thirds|halves|quarters))?{_ANY}"
    rf"(?:(?:(?<=thousand),)?[ -](?:and[ -])?(?:an?[ -]|point (?:oh )*|oh )?{_ANY}){{0,20}}"
)
_PLACES: Final = {"first": 1, "second": 2} | {word: n for word, n in _ORDINALS.items() if n < 10}
_PLACE: Final = re.compile(rf"\b({'|'.join(_TENS)})[ -]({'|'.join(_PLACES)})\b")
_WORD: Final = re.compile("[a-z]+")
_SCALED: Final = re.compile(rf"(\d{{1,15}}(?:\.\d+)?) ?({'|'.join(_SCALES)})(?![a-z分])")
_DOZENS: Final = (
    (r"half(?: a|-a| of a)?[ -]dozen", "6"),
    (r"(?:a )?baker'?s dozen", "13"),
    (r"a dozen and a half", "18"),
    (r"\ba dozen", "12"),
)

_FORMAL: Final = str.maketrans(
    {"廿": "二十", "卅": "三十"}
    | dict(zip("壹贰貳叁參肆伍陆陸柒捌玖", "一二二三三四五六六七八九", strict=True))
    | dict(zip("拾佰仟萬億兩俩仨點負", "十百千万亿两两三点负", strict=True))
)
_DIGITS: Final = dict(zip("零一二两三四五六七八九", "01223456789", strict=True))
_CHINESE_CUE: Final = re.compile(
    f"[{''.join(map(chr, _FORMAL))}{''.join(_DIGITS)}十百千万亿半分成又]"
)
_NUMERAL: Final = re.compile(
    r"(?:[零一二两三四五六七八九十]|(?<![\d ])[百千万亿])[零一二两三四五六七八九十百千万亿]{0,24}"
    r"(?:点[零一二三四五六七八九]{1,20})?"
)
_MYRIADS: Final = re.compile(r"(?<!\d)(\d{1,4}) ?万 ?(\d(?= ?千)|\d{4}|\d\b)(?: ?千)?")
_ROOTED: Final = r"(?:\d*倍?根号)?\d+(?:\.\d+)?"
_PARTS_OF: Final = re.compile(
    rf"(?<!\d)(\d{{1,15}}) ?分之 ?(负?{_ROOTED}(?:(?:加减|加|减|正负){_ROOTED})?)"
)


def with_digits(text: str) -> str:
    """A fraction in words is one number, and is written with the fraction slash.

    >>> with_digits("minus one and a half, two dozen, 柒 or 5.5万")
    'minus 1 1⁄2, 24, 7 or 55000'
    """
    words = _WORD.findall(text)
    for first, second in pairwise(words):
        if first + second in CARDINALS and first not in CARDINALS:
            text = text.replace(f"{first} {second}", first + second)
            words.append(first + second)
    if any(map(_is_foreign, words)):
        text = other_languages.with_digits(text)
    if not _TELLING.isdisjoint(words):
        text = _english(text)
    if _CHINESE_CUE.search(text):
        text = _chinese(text)
    return text


_is_foreign: Final = lru_cache(maxsize=4096)(other_languages.is_number)


def _english(text: str) -> str:
    text = _WORD.sub(lambda match: _ALIASES.get(match[0], match[0]), text)
    for pattern, digits in _DOZENS if "dozen" in text else ():
        text = re.sub(pattern, digits, text)
    text = re.sub(r"(?<=illion),(?= [a-z])", "", text)
    # "Twenty-third" is a place, and "twenty thirds" a fraction.
    text = _PLACE.sub(lambda m: str(CARDINALS[m[1]] + _PLACES[m[2]]), text)
    text = _PHRASE.sub(lambda match: _phrase(match[0]), _SCALED.sub(_scaled, text))
    text = _SCALED.sub(_scaled, text)
    return _WORD.sub(
        lambda m: m[0] if m[0] in ("k", "grand") else str(_SCALES.get(m[0], m[0])), text
    )


@lru_cache(maxsize=1024)
def _phrase(words: str) -> str:
    try:
        words = english.with_digits(re.sub(r"-(?=and|a\b|hundred)|(?<=d)-|(?<=\ba)-", " ", words))
    except UnreadableError:
        words = words.replace("-", " ")
    left = CARDINALS | _ORDINALS | {"half": "1/2", "quarter": "1/4"}
    words = _WORD.sub(lambda m: str(left.get(m[0].removesuffix("s"), m[0])), words)
    return words.replace("/", "⁄")


def _scaled(match: re.Match[str]) -> str:
    return f"{float(match[1]) * _SCALES[match[2]]:.15g}"


def _chinese(text: str) -> str:
    text = (
        text.translate(_FORMAL).replace("一半", " 1⁄2 ").replace("半打", "6").replace("一打", "12")
    )
    text = _NUMERAL.sub(lambda match: _numeral(match[0]), text.replace("百分之", "100分之"))
    text = _SCALED.sub(_scaled, _MYRIADS.sub(r"\1.\2万", text))
    text = re.sub(r"(?<![\d.])(\d)成(\d?)(?!立)", lambda m: f"{m[1]}{m[2] or 0}%", text)
    if "分之" in text:
        text = _PARTS_OF.sub(lambda m: f"{m[2]}{'⁄' if m[2].isdigit() else '/'}{m[1]}", text)
    return re.sub(r"(?<=\d)(?: ?又 ?(?=\d)|个?(半))", lambda m: " 1⁄2" if m[1] else " ", text)


@lru_cache(maxsize=1024)
def _numeral(words: str) -> str:
    try:
        return chinese.with_digits(words)
    except UnreadableError:
        return " ".join(_DIGITS.get(word) or str(_SCALES.get(word, 10)) for word in words)
