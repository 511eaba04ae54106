"""Recognises what a spreadsheet makes of a key: it takes 1/2 for a date, and -x for a formula."""

import re
from typing import Final

_MONTH: Final = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
    r"|mrz|mär|mai|okt|dez|fév|avr|juin|juil|aoû|déc|ene|abr|ago|dic)[a-zéû]*\.?"
)
_YEAR: Final = r"(?:19|20)\d\d"
_DATE: Final = re.compile(
    rf"""
    (?: \d{{1,4}} [-/.\s]* {_MONTH} (?: [-/.,\s]+ \d{{1,4}} )?
      | {_MONTH} [-/.\s]* \d{{1,4}} (?: [-/.,\s]+ \d{{2,4}} )?
      | (?: \d{{2,4}} \s* 年 \s* )? \d{{1,2}} \s* 月 (?: \s* \d{{1,2}} \s* [日号]? )?
      | {_YEAR} ([-/.]) \d\d? \1 \d\d?
      | \d\d? ([-/.]) \d\d? \2 (?: {_YEAR} | \d\d )
    )
    (?: [T\s]+ \d\d? : \d\d (?: : \d\d (?:\.\d+)? )? \s* (?: [AP]M | Z )? )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ERROR: Final = re.compile(r"#(?:NAME\?|VALUE!|DIV/0!|REF!|NUM!|N/A|ERROR!|#+)|Err:\d+")
_KEPT_AS_TEXT: Final = re.compile(r"""'([^']*)|="([^"]*)\"""")

# A date whose cell was formatted again shows as its count of days. These are 2010 to 2039.
_DAY_COUNTS: Final = range(40_179, 51_136)


def unprotected(cell: str) -> str:
    """Take off what authors type to keep a cell as text: `'1/2` and `="1/2"`."""
    match = _KEPT_AS_TEXT.fullmatch(cell)
    return (match[1] or match[2] or "") if match else cell


def damage(key: str) -> str:
    """Say what a spreadsheet did to the key, if it did anything.

    >>> damage("2-Jan").startswith("a spreadsheet turned it into a date"), damage("1/2")
    (True, '')
    """
    if len(key) < 60 and _DATE.fullmatch(key):
        return "a spreadsheet turned it into a date: format the column as text, and type it again"
    if _ERROR.fullmatch(key):
        return "it is a spreadsheet's error: format the column as text, and type it again"
    return ""


def may_count_days(key: str) -> bool:
    return len(key) == 5 and key.isdecimal() and int(key) in _DAY_COUNTS
