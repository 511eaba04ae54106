"""A short cut for the commonest statement: ax^2 + bx + c = 0, spaced just so, with small numbers.

It gives what parser.py and expansion.py would, without a tree. They read every other text.
"""

import re
from typing import Final

from .polynomial import Polynomial

_NUMBER: Final = "[1-9][0-9]{0,8}"
_QUADRATIC: Final = re.compile(
    rf"(-?)({_NUMBER})?([A-Za-z])\^2(?: ([+-]) ({_NUMBER})?\3)?(?: ([+-]) ({_NUMBER}))? = 0"
)


def read_quadratic(text: str) -> tuple[str, Polynomial] | None:
    """Return the letter and the left side, if the text has that form.

    >>> read_quadratic("-y^2 + 5y - 6 = 0"), read_quadratic("y^2 = 4")
    (('y', [-6, 5, -1]), None)
    """
    match = _QUADRATIC.fullmatch(text)
    if match is None:
        return None
    a_sign, a, letter, b_sign, b, c_sign, c = match.groups()
    return letter, [
        int(c_sign + c) if c_sign else 0,
        int(b_sign + (b or "1")) if b_sign else 0,
        int(a_sign + (a or "1")),
    ]
