"""Turns Chinese words for numbers and signs into digits and signs."""

import re
from decimal import Decimal
from typing import Final

from wellposed_verifier.algebra.tokens import UnreadableError

_DIGITS: Final = dict(zip("零〇一二两兩三四五六七八九", "0012223456789", strict=True))
_UNITS: Final = {"十": 10, "百": 100, "千": 1000}
_GROUPS: Final = {"亿": 10**8, "万": 10**4}
_DIGIT: Final = f"[{''.join(_DIGITS)}]"
# 一切, 二重根 and 两个解 are words, and not values.
_NUMBER: Final = re.compile(
    rf"((?:{_DIGIT}|[十百千万亿])++)(?:[点點]({_DIGIT}++))?(?![切重个元次半])"
)
_TERM: Final = r"(?:根号)?\d+(?:\.\d+)?(?:倍?根号\d+)?|[A-Za-z]"
_FRACTION: Final = re.compile(rf"({_TERM})\s*分之\s*(-?(?:{_TERM}))(\s*[-+加减])?")
_SIGNS: Final = {
    "大于或等于": ">=", "大于等于": ">=", "不小于": ">=", "小于或等于": "<=", "小于等于": "<=",
    "不大于": "<=", "不等于": "≠", "大于": ">", "小于": "<", "约等于": "≈", "等于": "=",
    "正负": "±", "正无穷大": "+∞", "正无穷": "+∞", "负无穷大": "-∞", "负无穷": "-∞",
    "负的": "-", "负": "-", "負": "-", "正": "+", "一半": "1/2", "根號": "根号", "無解": "无解",
    "的平方": "^2", "的立方": "^3", "与": "和", "乘以": "×", "乘": "×", "除以": "÷",
    "比": ":", "或者是": "或", "或是": "或", "的值": "", "答案是": "", "答案为": "", "答案:": "",
}  # fmt: skip
_CHINESE: Final = re.compile("[〇一-鿿]")
_SCALED: Final = re.compile(r"(?<![\d.])(\d{1,9}(?:\.\d{1,9})?)([万亿])(?![\d〇一-鿿])")
_SIGN: Final = re.compile("|".join(_SIGNS))


def with_digits(text: str) -> str:
    """Other words stay as they are.

    >>> with_digits("x等于负三又二分之一或一百零五")
    'x=-3 1/2或105'
    """
    if not _CHINESE.search(text):
        return text
    text = _SCALED.sub(lambda m: f"{(Decimal(m[1]) * _GROUPS[m[2]]).normalize():f}", text)
    text = _NUMBER.sub(_number, text)
    text = _FRACTION.sub(_fraction, _SIGN.sub(lambda match: _SIGNS[match[0]], text))
    return text.replace("加", "+").replace("减", "-").replace("又", " ").replace("倍根号", "根号")


def _number(match: re.Match[str]) -> str:
    around = match.string[match.start() - 1 : match.start()] + match.string[match.end() :][:1]
    if any(map(str.isdecimal, around)):
        raise UnreadableError("it mixes digits with number words: use digits")
    places = "".join(_DIGITS[digit] for digit in match[2] or "")
    return f"{_value(match[1])}{'.' if places else ''}{places}"


def _value(words: str) -> int:
    if len(words) > 2 and words[-1] in _DIGITS and words[-2] in "百千万":
        # 一百五 is 150: a last digit takes the next place down.
        words += {"百": "十", "千": "百", "万": "千"}[words[-2]]
    for group, size in _GROUPS.items():
        high, found, low = words.partition(group)
        if found and group not in low:
            return _value(high or "一") * size + (_value(low) if low else 0)
    shape = re.fullmatch(
        "".join(rf"(?:({_DIGIT}?){unit}[零〇]?)?" for unit in "千百十") + f"({_DIGIT})?",
        words[1:] if len(words) > 1 and words[0] in "零〇" else words,
    )
    if not shape:
        raise UnreadableError(f"'{words[:30]}' is not a number: use digits")
    places = zip(shape.groups(), (*reversed(_UNITS.values()), 1), strict=True)
    return sum(int(_DIGITS[digit or "一"]) * size for digit, size in places if digit is not None)


def _fraction(match: re.Match[str]) -> str:
    if match[3]:
        raise UnreadableError("it is not clear where the top of the fraction ends: use a slash")
    bottom, top = match[1], match[2]
    return f"{top}/{bottom}" if "根号" not in bottom else f"{top}/({bottom})"
