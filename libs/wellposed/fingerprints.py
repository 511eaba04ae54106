"""Recognise a fingerprint in text that a person may have edited. Only a verifier computes one."""

import math
import re
import unicodedata

_SHAPE = re.compile(r"s:[0-9a-f]{32}")
_WHOLE = r"(?:0|-?[1-9][0-9]{0,3999})"
_COEFFICIENTS = re.compile(rf"[1-9][0-9]{{0,3999}},{_WHOLE},{_WHOLE}")
_LOOKALIKES = str.maketrans("−–‐、;\t", "---,,,", "\ufeff\u200b")
_AROUND = " ,\"'“”‘’"


def is_fingerprint(text: str) -> bool:
    """Whether a verifier could have written exactly this.

    >>> is_fingerprint("1,-5,6"), is_fingerprint("2,-10,12")
    (True, False)
    """
    if _COEFFICIENTS.fullmatch(text):
        return math.gcd(*map(int, text.split(","))) == 1
    return _SHAPE.fullmatch(text) is not None


def read(text: str) -> str | None:
    """The fingerprint that was meant, as an editor or a spreadsheet may have left it.

    >>> read(' "1， −5， 6" '), read("week 3")
    ('1,-5,6', None)
    """
    if is_fingerprint(text):
        return text
    plain = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES).lower()
    plain = ",".join(part.strip(_AROUND) for part in plain.strip().strip(_AROUND).split(","))
    return plain if is_fingerprint(plain) else None
