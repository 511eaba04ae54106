"""Takes the unit off a quantity, so that its number can be graded. Nothing is converted."""

import re
from collections.abc import Collection
from typing import Final
from unicodedata import normalize

from wellposed_verifier.algebra.grading.reasons import UnclearError

# Each unit's symbol, and its other spellings.
_UNITS: Final = {
    "°": r"\^ *\{? *\\circ *\}?|\\degree|º|deg(?:rees?)?|度",
    "mm": "millimet(?:er|re)s?|毫米",
    "cm": "centimet(?:er|re)s?|厘米",
    "dm": "decimet(?:er|re)s?|分米",
    "km": "kilomet(?:er|re)s?|千米|公里",
    "m": "met(?:er|re)s?|米",
    "mg": "milligrams?|毫克",
    "kg": "kilograms?|千克|公斤",
    "g": "grams?|克",
    "ml": "mL|millilit(?:er|re)s?|毫升",
    "L": "l|lit(?:er|re)s?|升",
    "s": "sec(?:onds?)?|秒",
    "min": "minutes?|分钟",
    "h": "hrs?|hours?|小时",
    "in": "inch(?:es)?|英寸",
    "ft": "foot|feet|英尺",
    "yd": "yards?",
    "mi": "miles?|英里",
    "lb": "lbs",
    "oz": "ounces?",
    "km/h": "kph|千米/小?时",
    "m/s": "米/秒",
    "mph": "miles per hour",
    "$": "dollars?|美元",
    "€": "euros?|欧元",
    "£": "GBP",
    "¥": "yuan|元",
}
_POWERS: Final = {"2": "square |sq |平方", "3": "cubic |立方"}
_QUANTITY: Final = re.compile(
    r"(?P<value>.*?(?:[\d)}π½¼¾〇一二两三四五六七八九十百千万]|pi))(?P<gap>\s*)"
    rf"(?:(?P<square>{_POWERS['2']})|(?P<cubic>{_POWERS['3']}))?"
    rf"(?P<unit>{'|'.join(f'{re.escape(symbol)}|{words}' for symbol, words in _UNITS.items())})"
    r"(?: *(?:\^ *\{?)?(?P<power>[23²³])\}?)?\.?"
)
_DEGREES: Final = re.compile(rf"(?<=[\d)}}十]) *(?:°|{_UNITS['°']})(?![A-Za-z])")
_PRICE: Final = re.compile(r"([€£¥])\s*(?=\d)")
# These have no multiples, so the number means the same with them as without.
_UNSCALED: Final = frozenset("°$€£¥")
_HINT: Final = re.compile(r"[^\s\d!-@\[\]^{}xyz]")


def split_unit(text: str, letters: Collection[str], short: bool = False) -> tuple[str, str]:
    """The text without its unit, and the unit's symbol. A lone letter is one only if `short`.

    >>> split_unit("x = 12 square centimetres", ["x"]), split_unit("5m", [])
    (('x = 12', 'cm^2'), ('5m', ''))
    """
    if not _HINT.search(text):
        return text, ""
    if price := _PRICE.search(text):
        return text.replace(price[0], ""), price[1]
    if _DEGREES.search(text):
        return _DEGREES.sub("", text), "°"
    if not (match := _QUANTITY.fullmatch(text)):
        return text, ""
    written = match["unit"]
    symbol = next(s for s, words in _UNITS.items() if s == written or re.fullmatch(words, written))
    if written.isascii() and written.isalpha():
        # 5cm is a product where c or m is an unknown, and so are 3x + 2mg and 2ft.
        value = re.sub(r"^\w *=|\\[a-z]+|sqrt|pi", "", match["value"])
        is_product = len(written) < 3 and re.search("[A-Za-z]", value)
        is_tight = written in ("mg", "ft", "dm", "hr", "yd", "mi", "lb", "in") and not match["gap"]
        is_short = len(written) == 1 or is_tight
        if is_product or (is_short and not short) or (len(written) < 3 and {*written} & {*letters}):
            return text, ""
    power = "2" if match["square"] else "3" if match["cubic"] else match["power"]
    return match["value"], f"{symbol}^{normalize('NFKC', power)}" if power else symbol


def compare_units(wanted: str, given: str) -> tuple[str, ...]:
    """Notes on the response's unit. Raises `UnclearError` if the numbers cannot be compared."""
    if wanted and not given:
        return ("it has no unit, and is taken to be in the question's",)
    if given == wanted or (not wanted and given in _UNSCALED):
        return ()
    if wanted:
        raise UnclearError("ambiguous", "units are not converted: use the unit that is asked for")
    raise UnclearError("ambiguous", "no unit is asked for: leave it out")
