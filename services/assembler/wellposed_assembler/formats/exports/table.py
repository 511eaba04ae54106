"""CSV that a spreadsheet leaves as it is, and that `wellposed audit` reads."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence

from wellposed.solutions.steps import Piece
from wellposed_assembler.formats.exports.document import Document, Formulas

_HEADER = ("id", "question", "statement", "unknowns", "key", "level", "tags")
_FORMULA_OR_CONSTANT = re.compile(r"[-=+@#']|(true|false)$", re.IGNORECASE)
# Where lists are parted by semicolons, Excel starts a cell after each one, whatever the quotes.
_FORMULA_AFTER_SEMICOLON = re.compile(r';(?="*[-=+@])')


def write(document: Document, _: Formulas) -> bytes:
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(_HEADER)
    for number, problem in enumerate(document.problems, 1):
        assert problem.key
        cells = (_plain(problem.question), problem.statement, " ".join(problem.unknowns))
        answer, tags = _plain(problem.key.answer), ", ".join(problem.key.tags)
        level = problem.key.level or ""
        table.writerow([number, *map(_kept, cells), _kept(answer), level, _kept(tags)])
    # Without the mark, Excel reads the file in the system's old code page.
    return text.getvalue().encode("utf-8-sig")


def _plain(pieces: Sequence[Piece]) -> str:
    return "".join(piece.text for piece in pieces).replace("\u2002", " ")


def _kept(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet might take it for anything else.

    >>> [_kept(text) for text in ("x = 1/2", "-x = 1", "1/2", "2 May", "unit-root", "a;=1")]
    ['x = 1/2', "'-x = 1", "'1/2", "'2 May", 'unit-root', 'a; =1']
    """
    seen = unicodedata.normalize("NFKC", text).strip()
    # Numbers, dates, times and sums of money, in any language, have a digit and no relation.
    may_be_value = bool(re.search(r"\d", seen)) and not re.search("[=<>]", seen)
    guard = "'" if may_be_value or _FORMULA_OR_CONSTANT.match(seen) else ""
    return guard + _FORMULA_AFTER_SEMICOLON.sub("; ", text)
