"""Respells what learners type for the reader, and refuses what has two meanings."""

import re
import unicodedata
from typing import Final

from wellposed_verifier.algebra.grading import chinese, english
from wellposed_verifier.algebra.symbols import plain
from wellposed_verifier.algebra.tokens import UnreadableError, check_length

# Most answers need nothing done. Each look-ahead keeps out what a rule below looks for.
_READY: Final = re.compile(
    r"""(?: [0-9]++ (?: [.,] [0-9]++ (?![(.,]) | (?! [.\\] | ,\( ) )  # Not 0.1(6), or 1\2.
          | [a-eA-QS-Zi-uw-z] (?! [A-Za-z>] | \ *10 )                 # No word, f(x) or x 10^3.
          | [-+] (?! \ ?[-+>] | (?<=\+) [0-9.]+\ */\ *- )             # Not +-, -> or +4/-4.
          | [<>=] (?! \ = | > ) | \* (?!\*) | [²³] (?!/)
          | [/^(){}\[\]√±≤≥∞∪]
          | (?<=[^-]) [,;] | (?<=.) \ (?=[^ 0])                       # Not ,5 or 12 000.
          | sqrt (?=\() | inf (?=[,)]) | (?<=\ ) or (?=\ )
          | \\ (?: [{}] | (?:frac|sqrt|infty|cup|pm|[lg]eq?) \b | left (?=[(\[]) | right (?=[)\]]) )
        )++""",
    re.VERBOSE,
)
_SMALL_FRACTION: Final = re.compile("([⁰¹²³⁴-⁹]+)[⁄/]([₀-₉]+)")
_DASH: Final = re.compile(r"[─━ー⎯⁒]|[⁻₋](?=[0-9])")
_OTHER_DIGIT: Final = re.compile(r"[^\D0-9]")
_QUOTED: Final = re.compile(r"""(?:["“'‘]|\*\*|<p>)(.+?)(?:["”']|\*\*|</p>)""")
_LEAD_IN: Final = re.compile(
    r"(?:[⇒⟹→]|=>(?= *[a-z] *=)|\\therefore|\\Rightarrow|即|我(?:觉得|认为)是?|原式 *="
    r"|[Ii] (?:think|got|get)\b) *"
)
_RESPELLINGS: Final = {
    r"(?<=\d) *[xX] *(?=10 *[\^⁻²³⁴-⁹])": "×",
    r"> =": ">=",
    r"< =": "<=",
    r"^-\+|(?<==)-\+|(?<== )-\+": "∓",
    r"(?:^|(?<==)|(?<== ))(?:\+ -|士)": "±",
    r"(?<=^[a-zA-Z])(?: *-> *| *:= *)": " = ",
    r"(?<=\d) (?:[vV]|ou) (?=[a-z] *=)": " or ",
    r"(?<=\d) et (?=[a-z] *=)": " and ",
    r"^[fgh] ?\([a-x]\) *=(?!.*y)": "y =",
    r" *[✓✔]$| is the (?:answer|solution)\.?$": "",
    r"^[φϕ]$|^\\(?:var)?phi$": "∅",
}
_REFUSALS: Final = {
    r"\d[.,]\d*\(\d+\)(?![\w(])": "0.1(6) may be a product or a repeating decimal: use a fraction",
    r"(?<![\d/.])[1-9]\d* +(?:and|&) +(?:\d+ */ *\d|[½⅓⅔¼¾]|\\d?frac)": (
        "'2 and 1/2' may be one value or two: write 2 1/2, or use 'or'"
    ),
    r"^(?:[a-z] *= *)?\+[\d.]+ */ *-[\d.]+$": "+4/-4 may be a fraction or two values: write ±4",
    r"\d *\\\d": "a backslash stands between numbers: write a fraction with /",
    r"(?<![\d.])0·\d": "a raised dot may be a product or a decimal point: write * or .",
    r"^-?,\d": "a comma stands before the first digit: write the 0, or leave the comma out",
    r"^[a-zA-Z] *: *-?[\d.]+$": "a colon may mean 'is' or a ratio: write = or /",
}
# 0.(3) and "0.3 recurring". After more digits, it is not clear which of them repeat.
_RECURRING: Final = re.compile(r"(?<=\d[.,])(?:\((\d+)\)|(\d) (?:recurring|repeating))")
# Nobody lists the values 12 and 000, so this space parts thousands.
_SPACED: Final = re.compile(r"(?<![\d.,])(?<!\d )[1-9]\d{0,2}(?: \d{3})* 0\d\d(?: \d{3})*(?![\d/])")
_RESPELLING: Final = re.compile("|".join(f"({pattern})" for pattern in _RESPELLINGS))
_REFUSAL: Final = re.compile("|".join(f"({pattern})" for pattern in _REFUSALS))


def prepared(text: str) -> str:
    """The text without typesetting, and with digits for its number words.

    >>> prepared("ー１.２ x 10^3 or 负三")
    '-1.2×10^3 or -3'
    """
    check_length(text)
    if _READY.fullmatch(text):
        return text
    text = plain(text)
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[1]
    if lead_in := _LEAD_IN.match(text):
        text = text[lead_in.end() :]
    if " 0" in text:
        text = _SPACED.sub(lambda match: match[0].replace(" ", ""), text)
    if "(" in text or " re" in text:
        text = _RECURRING.sub(lambda match: f"\\overline{{{match[1] or match[2]}}}", text)
    if not text.isascii():
        text = _OTHER_DIGIT.sub(lambda match: str(int(match[0])), _DASH.sub("-", text))
        text = _SMALL_FRACTION.sub(lambda m: unicodedata.normalize("NFKC", f" {m[1]}/{m[2]}"), text)
        text = chinese.with_digits(text)
    if refused := _REFUSAL.search(text):
        raise UnreadableError(_entry(_REFUSALS, refused))
    text = _RESPELLING.sub(lambda match: _entry(_RESPELLINGS, match), text)
    return english.with_digits(text).strip()


def _entry(table: dict[str, str], match: re.Match[str]) -> str:
    return ["", *table.values()][match.lastindex or 0]
