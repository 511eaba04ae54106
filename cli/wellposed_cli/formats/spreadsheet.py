"""CSV as spreadsheets save it: what banks, rosters and logs have in common."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from wellposed_cli import files
from wellposed_cli.exits import BadInput


def text_of(path: Path, megabytes: int) -> str:
    """The file's text, with plain line ends and without byte order marks."""
    with path.open("rb") as file:
        if path.is_file() and file.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
            raise BadInput(f"{path}: this is a workbook or an archive; save the sheet as CSV")
    text = files.read_text(path, megabytes)[0].replace("\ufeff", "").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def cells_of(line: str, delimiter: str) -> list[str]:
    """Of a line that may be the header, or may be anything."""
    return next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True), [])


def records(
    path: Path, lines: Sequence[str], start: int, delimiter: str
) -> Iterator[tuple[int, list[str]]]:
    """Each record from the line with this index on, with the line that it begins on."""
    # Spaces after a closing quote would fail the strict reader, which finds an unclosed one.
    text = re.sub(
        rf'(?<=[^\s"])" +(?={re.escape(delimiter)}|$)', '"', "\n".join(lines[start:]), flags=re.M
    )
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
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
    return re.sub(r"\(.*\)|[\W_]", "", unicodedata.normalize("NFKC", heading).casefold())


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
