"""Read a batch: JSON Lines, of which one bad row must not cost the others their replies."""

import json
import math
import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from wellposed_cli import files

_MEGABYTES = 100
_DEEPEST_ID = 20
# A float would change a number's digits. NaN is how data frames write an empty cell.
_DECODER = json.JSONDecoder(parse_float=Decimal, parse_constant=lambda _: None)
# A line that opens an object starts a piece, unless the line before it awaits a value. An error
# costs as much as the text before it, so without pieces a file of bad rows would take hours.
_NEW_PIECE = re.compile(r"\n(?=\{)(?<![\[,:]\n)")
# Besides line ends: the punctuation of arrays, and the marks of files joined end to end.
_BETWEEN = re.compile(r"(?:[\s,\]\ufeff\x1a]|\[(?=\s*\{))*+")
# Where to go on after a bad row.
_NEXT_LINE = re.compile(r"\n|\Z")
_NEXT_OBJECT = re.compile(r'(?<=[},\n])[ \t]*+(?=\{\s*")|\Z')
_SPREAD = re.compile(r"\{[ \t]*\n")


def read_rows(path: Path) -> list[dict[str, Any] | str]:
    """Each row's fields, or the reason why it has none."""
    text = files.read_text(path, _MEGABYTES)[0].replace("\r\n", "\n").replace("\r", "\n")
    return [f"line {line}: {row}" if isinstance(row, str) else row for line, row in rows_in(text)]


def rows_in(text: str) -> Iterator[tuple[int, dict[str, Any] | str]]:
    """Each row's line, and its fields or its fault.

    Objects may be a line each, spread over lines, or in an array. A number with a point is a
    Decimal.

    >>> [(line, str(row)[:20]) for line, row in rows_in('{"a": 1}\\n{"a": \\n{"a": 3}')]
    [(1, "{'a': 1}"), (2, 'this row is not JSON'), (3, "{'a': 3}")]
    """
    in_array = re.match(r"\s*\[\s*\{", text) is not None
    line = 1
    for piece in _NEW_PIECE.split(text):
        at = 0
        while at < len(piece):
            if piece[at] != "{" and (gap := _BETWEEN.match(piece, at)) and gap.end() > at:
                end = gap.end()
            else:
                row, end = _row(piece, at, in_array)
                yield line, row
            line += piece.count("\n", at, end)
            at = end
        line += 1


def _row(piece: str, start: int, in_array: bool) -> tuple[dict[str, Any] | str, int]:
    """The row that begins here, and where it ends."""
    fault = "a row must be a JSON object"
    if piece[start] == "{":
        try:
            return _DECODER.raw_decode(piece, start)
        except (ValueError, RecursionError, ArithmeticError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else "a value is too large"
            hint = "; write each backslash of LaTeX twice" if "escape" in cause else ""
            fault = f"this row is not JSON ({cause}){hint}"
    onward = _NEXT_OBJECT if in_array or _SPREAD.match(piece, start) else _NEXT_LINE
    found = onward.search(piece, start + 1)
    return fault, found.end() if found else len(piece)


def id_of(row: dict[str, Any] | str, number: int) -> object:
    """The row's id, fit to be written back as JSON. A row without one has its number."""
    given = None if isinstance(row, str) else row.get("id")
    return number if given is None else _writable(given, _DEEPEST_ID)


def _writable(value: object, depth: int) -> object:
    if isinstance(value, Decimal):
        return near if math.isfinite(near := float(value)) else str(value)
    if isinstance(value, list):
        return [_writable(each, depth - 1) for each in value] if depth else None
    if isinstance(value, dict):
        return {name: _writable(v, depth - 1) for name, v in value.items()} if depth else None
    return value
