"""The fall-back, for a model that commits nothing: its last fraction, else its last integer."""

import re
from fractions import Fraction
from typing import Final

_LONGEST_NUMBER: Final = 900
# Not NFKC, which would turn 5² into 52.
_PLAIN: Final = str.maketrans("０１２３４５６７８９−–－／⁄．", "0123456789---//.")
_THOUSANDS: Final = re.compile(
    r"(?<![0-9.])[1-9][0-9]{0,2}(?:(?:,|\{,\}|\\,|[\u2009\u202f])[0-9]{3}(?![0-9]))+"
)
_LATEX: Final = re.compile(
    r"(?P<sign>-?)\\[dt]?frac\s*"
    r"(?:\{\s*(?P<top>-?[0-9.]+)\s*\}|(?P<top_digit>[0-9]))\s*"
    r"(?:\{\s*(?P<bottom>-?[0-9.]+)\s*\}|(?P<bottom_digit>[0-9]))"
)
_COMMAND: Final = re.compile(r"\\[A-Za-z]+")
_NUMERAL: Final = r"(?:[0-9]+|(?<!\.)\.[0-9]+)(?:\.[0-9]+)*(?:[eE][-+]?[0-9]+)?"
# Each run is taken whole, so that no part of 3.14, 1.5/2 or 1/2/2030 is read by itself.
_RUN: Final = re.compile(rf"{_NUMERAL}(?: ?/ ?-?{_NUMERAL})*")
_EXACT: Final = re.compile(r"([0-9]+)(?: ?/ ?(-?0*[1-9][0-9]*))?")
_IN_A_NAME: Final = re.compile(r"(?:[A-Za-z]|[A-Za-z]_\{?)\Z")
_MINUS: Final = re.compile(r"-(?P<gap> ?)[$£€¥]?\Z")
# After one of these, a dash subtracts, spans a range or joins words.
_OPERAND: Final = re.compile(r"(?:[A-Za-z-]|(?:[0-9)\]}%²³]|(?<![A-Za-z])[A-Za-z]) *)\Z")
_IN_WORDS: Final = re.compile(r"(?:(?<!non-)\bnegative |负)\Z", re.IGNORECASE)
_OPENING: Final = re.compile(r"[=(\[{$≈] *\Z")


def extract(text: str) -> tuple[str, str] | None:
    """The answer's type and text, with a fraction in lowest terms.

    >>> extract("Of 12 parts, -6/8 is left after 3 steps."), extract("x = -7, or about 3.14")
    (('fraction', '-3/4'), ('number', '-7'))
    """
    text = _THOUSANDS.sub(lambda m: re.sub(r"[^0-9]", "", m[0]), text.translate(_PLAIN))
    text = _COMMAND.sub(" ( ", _LATEX.sub(_with_a_slash, text))
    fraction = integer = None
    for run in _RUN.finditer(text):
        exact = _EXACT.fullmatch(run[0])
        before = text[max(0, run.start() - 20) : run.start()]
        if not exact or len(run[0]) > _LONGEST_NUMBER or _IN_A_NAME.search(before):
            continue
        value = Fraction(int(exact[1]), int(exact[2] or 1)) * (-1 if _is_negative(before) else 1)
        if exact[2]:
            fraction = value
        else:
            integer = value
    found = integer if fraction is None else fraction
    if found is None:
        return None
    return "number" if found.denominator == 1 else "fraction", str(found)


def _with_a_slash(latex: re.Match[str]) -> str:
    top, bottom = latex["top"] or latex["top_digit"], latex["bottom"] or latex["bottom_digit"]
    if top.startswith("-"):
        # Moved below, where it cannot be taken for a subtraction.
        top, bottom = top[1:], bottom[1:] if bottom.startswith("-") else f"-{bottom}"
    return f"{latex['sign'] or ' '}{top}/{bottom} "


def _is_negative(before: str) -> bool:
    if not (minus := _MINUS.search(before)):
        return bool(_IN_WORDS.search(before))
    before = before[: minus.start()]
    # A dash that stands apart is more often a bullet or a pause.
    return bool(_OPENING.search(before)) if minus["gap"] else not _OPERAND.search(before)
