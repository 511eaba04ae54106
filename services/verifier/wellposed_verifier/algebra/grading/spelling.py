"""Respells what learners type for the reader, and refuses what has two meanings."""

import re
import unicodedata
from typing import Final

from wellposed_verifier.algebra.grading import chinese, english
from wellposed_verifier.algebra.symbols import plain
from wellposed_verifier.algebra.tokens import UnreadableError
from wellposed_verifier.kernel.limits import MAX_CHARACTERS

_CHINESE: Final = re.compile("[〇一-鿿]")
_SMALL_FRACTION: Final = re.compile("([⁰¹²³⁴-⁹]+)[⁄/]([₀-₉]+)")
_DASH: Final = re.compile(r"[─━ー⎯⁒]|[⁻₋](?=[0-9])")
_OTHER_DIGIT: Final = re.compile(r"[^\D0-9]")
_QUOTED: Final = re.compile(r"""["“'‘](.+)["”'’]""")
_RESPELLINGS: Final = {
    r"(?<=\d) *[xX] *(?=10 *[\^⁻²³⁴-⁹])": "×",
    r"> =": ">=",
    r"< =": "<=",
    r"^-\+|(?<==)-\+|(?<== )-\+": "∓",
    r"^[φϕ]$|^\\(?:var)?phi$": "∅",
}
_REFUSALS: Final = {
    r"\d[.,]\d*\(\d+\)(?![\w(])": "0.1(6) may be a product or a repeating decimal: use a fraction",
    r"(?<![\d/.])[1-9]\d* +(?:and|&) +(?:\d+ */ *\d|[½⅓⅔¼¾]|\\d?frac)": (
        "'2 and 1/2' may be one value or two: write 2 1/2, or use 'or'"
    ),
    r"\d *\\\d": "a backslash stands between numbers: write a fraction with /",
    r"(?<![\d.])0·\d": "a raised dot may be a product or a decimal point: write * or .",
    r"^-?,\d": "a comma stands before the first digit: write the 0, or leave the comma out",
    r"^[a-zA-Z] *: *-?[\d.]+$": "a colon may mean 'is' or a ratio: write = or /",
}
_RESPELLING: Final = re.compile("|".join(f"({pattern})" for pattern in _RESPELLINGS))
_REFUSAL: Final = re.compile("|".join(f"({pattern})" for pattern in _REFUSALS))


def prepared(text: str) -> str:
    """The text without typesetting, and with digits for its number words.

    >>> prepared("ー１.２ x 10^3 or 负三")
    '-1.2×10^3 or -3'
    """
    if len(text) > MAX_CHARACTERS:
        raise UnreadableError(f"the text is past the limit of {MAX_CHARACTERS:,} characters")
    text = plain(text)
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[1]
    if not text.isascii():
        text = _OTHER_DIGIT.sub(lambda match: str(int(match[0])), _DASH.sub("-", text))
        text = _SMALL_FRACTION.sub(lambda m: unicodedata.normalize("NFKC", f" {m[1]}/{m[2]}"), text)
        if _CHINESE.search(text):
            text = chinese.with_digits(text)
    if refused := _REFUSAL.search(text):
        raise UnreadableError(_entry(_REFUSALS, refused))
    text = _RESPELLING.sub(lambda match: _entry(_RESPELLINGS, match), text)
    return english.with_digits(text).strip()


def _entry(table: dict[str, str], match: re.Match[str]) -> str:
    return ["", *table.values()][match.lastindex or 0]
