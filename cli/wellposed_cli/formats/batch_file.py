"""Read a batch: JSON Lines, of which one bad row must not cost the others their replies."""

import json
import re
from decimal import Decimal
from pathlib import Path
from typing import Any

from wellposed_cli import files

_MEGABYTES = 100
# Besides line ends: the punctuation of an array, and the marks of files joined end to end.
_BETWEEN = re.compile(r"[\s,\ufeff\x1a]*(?:(?:\[\s*(?=\{)|\](?=\s*\Z))\s*)?")


def read_rows(path: Path) -> list[dict[str, Any] | str]:
    """Each row's fields, or the reason why it has none.

    Objects may be a line each, spread over lines, or in an array. A number with a point is a
    Decimal, since a float would change its digits.
    """
    text = files.read_text(path, _MEGABYTES)[0].replace("\r\n", "\n").replace("\r", "\n")
    decoder = json.JSONDecoder(parse_float=Decimal, parse_constant=lambda _: None)
    rows: list[dict[str, Any] | str] = []
    at, line = 0, 1
    while (gap := _BETWEEN.match(text, at)) and (start := gap.end()) < len(text):
        line += text.count("\n", at, start)
        try:
            value, at = decoder.raw_decode(text, start)
            fault = "" if isinstance(value, dict) else "a row must be a JSON object"
        except (ValueError, RecursionError, ArithmeticError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else "a value is too large"
            hint = "; write each backslash of LaTeX twice" if "escape" in cause else ""
            fault = f"this row is not JSON ({cause}){hint}"
        if fault:
            at = end if (end := text.find("\n", start)) >= 0 else len(text)
        rows.append(f"line {line}: {fault}" if fault else value)
        line += text.count("\n", start, at)
    return rows
