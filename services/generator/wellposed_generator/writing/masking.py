"""Take email addresses and phone numbers out of an author's text, and leave its mathematics."""

import re

# Not \w, which would take the whole Chinese sentence around an address with it.
_LETTER = "A-Za-z0-9\u00c0-\u04ff"
_EMAIL = re.compile(
    rf"(?<![{_LETTER}._%+'-])[{_LETTER}._%+'-]+[@\uff20][{_LETTER}-]+(?:\.[{_LETTER}-]+)+"
)
_GAP = "[ \u00a0./\u2010-\u2013\uff0d-]"
_DIGIT_RUN = re.compile(
    rf"[+\uff0b]?[(\uff08]?\d+(?:(?:[)\uff09]{_GAP}?|{_GAP}?[(\uff08]|{_GAP})\d+)*"
)
_DECIMAL = re.compile(r"\d{1,2}\.\d+")
_SHORTEST_PHONE = 7


def masked(text: str) -> str:
    """
    >>> masked("Ask ann.lee@school.example, +44 (0)20 7946 0958, why 3x - 120 = 4500 - 3.1415926.")
    'Ask [email], [phone], why 3x - 120 = 4500 - 3.1415926.'
    """
    return _DIGIT_RUN.sub(_unless_a_number, _EMAIL.sub("[email]", text))


def _unless_a_number(run: re.Match[str]) -> str:
    short = sum(character.isdigit() for character in run[0]) < _SHORTEST_PHONE
    return run[0] if short or _DECIMAL.fullmatch(run[0]) else "[phone]"
