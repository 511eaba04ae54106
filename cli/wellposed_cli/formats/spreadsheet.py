"""CSV as spreadsheets save it: what banks, rosters and logs have in common."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from wellposed_cli import files
from wellposed_cli.exits import BadInput

_QUOTE = '"'
_LONGEST_CELL = 2**31 - 1
# What a chat or a Markdown page puts around a table.
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)


def text_of(path: Path, megabytes: int) -> str:
    """The file's text, with plain line ends and without byte order marks."""
    data = files.read_bytes(path, megabytes)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInput(f"{path}: this is a workbook or an archive; save the sheet as CSV")
    text = files.decoded(path, data)[0].replace("\ufeff", "").rstrip("\x1a")
    return _FENCE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def cells_of(line: str, delimiter: str) -> list[str]:
    """Of a line that may be the header, or may be anything."""
    return next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])


def searched(lines: Sequence[str], within: int) -> str:
    """For a message that no header was found."""
    return f" in the first {within} lines" if len(lines) > within else ""


def records(
    path: Path, lines: Sequence[str], start: int, delimiter: str
) -> Iterator[tuple[int, list[str]]]:
    """Each record from the line with this index on, with the line that it begins on."""
    # Spaces after a closing quote would fail the strict reader, which finds an unclosed one.
    spaced = re.compile(rf'(?<=[^\s"])" +(?={re.escape(delimiter)}|$)')
    ended = (f"{spaced.sub(_QUOTE, line) if _QUOTE in line else line}\n" for line in lines[start:])
    # One long cell is for its row to refuse. The module's own limit would stop the whole file.
    csv.field_size_limit(_LONGEST_CELL)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = start + 1
    try:
        for cells in reader:
            yield line, cells
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"{path}:{line}: a quoted cell does not end properly ({error})") from None


def letters_of(heading: str) -> str:
    """
    >>> letters_of("Student_ID (required)")
    'studentid'
    """
    return re.sub(r"\([^()]*\)|[\W_]", "", unicodedata.normalize("NFKC", heading).casefold())


def tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).replace("\u200b", "").split())


def has_controls(text: str) -> bool:
    return any(unicodedata.category(character) == "Cc" for character in text)


def plain_id(text: str) -> str:
    """A spreadsheet may dress an ID up as a number, and it must still name the same learner.

    >>> plain_id("1001.0"), plain_id("2,024,001"), plain_id("7.12")
    ('1001', '2024001', '7.12')
    """
    number = re.fullmatch(r"(\d+|\d{1,3}(?:[,.' ]\d{3})+)(?:[.,]00?)?", text)
    return re.sub(r"\D", "", number[1]) if number else text
