"""Read a bank of problems: CSV as spreadsheets save it, JSON Lines, or a JSON array."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Any

from wellposed_cli.exits import BadInput
from wellposed_cli.formats import batch_file, spreadsheet

_MEGABYTES = 100
_COLUMNS = ("id", "statement", "key", "unknowns")
# Other headings for the same columns. They count only where the proper one is missing.
_ALIASES = {
    "statement": ("equation", "problem", "question", "题目", "方程"),
    "key": ("answerkey", "correctanswer", "answer", "answers", "keys", "solution", "答案"),
    "unknowns": ("unknown", "variables", "variable", "未知数"),
    "id": ("编号", "题号", "序号"),
}
_DELIMITERS = ",;\t|，"
_HEADER_WITHIN = 100


@dataclass(frozen=True)
class Row:
    line: int
    id: Any
    """As it was given, or else the row's number from 1."""
    statement: str = ""
    key: str = ""
    unknowns: list[str] = field(default_factory=list)
    error: str = ""
    """Why the row cannot be sent to the verifier."""
    numeric: bool = False
    """Whether the key was given as JSON numbers, whose mark is a point in any country."""


@dataclass(frozen=True)
class Bank:
    rows: list[Row]
    delimiter: str = ""


def read(path: Path) -> Bank:
    text = spreadsheet.text_of(path, _MEGABYTES)
    is_json = re.match(r'\s*+(\[\s*)?\{\s*["}]', text) or path.suffix.lower().startswith(".json")
    bank = Bank(_json_rows(path, text)) if is_json else _table(path, text)
    if not bank.rows:
        raise BadInput(f"{path}: the file has no problems")
    return bank


@lru_cache(maxsize=16)  # JSON has its headings in every row
def _places(headings: tuple[str, ...]) -> Mapping[str, list[int]]:
    """Where each of our columns is among the headings.

    `Answer (x)` is one, unless there is also `Answer`. `Problem #` is a number, and so is none.
    """
    exact = [re.sub(r"[\s_]", "", heading).casefold() for heading in headings]
    loose = [spreadsheet.letters_of(heading.replace("#", "no")) for heading in headings]
    places = {}
    for column in _COLUMNS:
        for plain, name in product((exact, loose), (column, *_ALIASES[column])):
            if name in plain:
                places[column] = [at for at, heading in enumerate(plain) if heading == name]
                break
    return places


def _fault_of(places: Mapping[str, list[int]], part: str) -> str:
    if "statement" not in places:
        return f"there is no {part} named statement"
    twice = [column for column, indices in places.items() if len(indices) > 1]
    return f"there is more than one {part} named {twice[0]}" if twice else ""


def _names(unknowns: str) -> list[str]:
    """Split `x, y`, `x y`, `['x', 'y']` or `xy`."""
    names = re.findall(r"[^\s,;，；、|\[\]()'\"]+", unknowns)
    glued = len(names) == 1 and re.fullmatch("[a-z]{2,3}", names[0])
    return list(names[0]) if glued and list(names[0]) == sorted(names[0]) else names


def _table(path: Path, text: str) -> Bank:
    if not text.strip():
        return Bank([])
    lines = text.split("\n")
    declared = re.match(r'"?sep=([^\w" ])', lines[0], re.IGNORECASE)
    start, delimiter = _header(path, lines, declared[1] if declared else _DELIMITERS)
    records = spreadsheet.records(path, lines, start, delimiter)
    _, headings = next(records)
    places = _places(tuple(headings))
    if fault := _fault_of(places, "column"):
        raise BadInput(f"{path}:{start + 1}: {fault}")
    rows: list[Row] = []
    for line, cells in records:
        # Files that were joined end to end repeat their header.
        if not "".join(cells).strip() or cells == headings:
            continue
        given = {column: "".join(cells[at : at + 1]) for column, (at,) in places.items()}
        row_id = given.get("id") or len(rows) + 1
        if "".join(cells[len(headings) :]).strip():
            error = f"the row has more cells than the header: quote a cell that holds {delimiter!r}"
            rows.append(Row(line, row_id, error=error))
        else:
            unknowns = _names(given.get("unknowns", ""))
            rows.append(Row(line, row_id, given["statement"], given.get("key", ""), unknowns))
    return Bank(rows, delimiter)


def _header(path: Path, lines: list[str], delimiters: str) -> tuple[int, str]:
    """The line that names most of our columns (a title may name one), and its delimiter."""
    best, found = 0, (0, "")
    for index, line in enumerate(lines[:_HEADER_WITHIN]):
        for delimiter in delimiters:
            cells = spreadsheet.cells_of(line, delimiter)
            if "statement" in (places := _places(tuple(cells))) and len(places) > best:
                best, found = len(places), (index, delimiter)
    if not best:
        first = next(index for index, line in enumerate(lines) if line.strip())
        raise BadInput(
            f"{path}:{first + 1}: no header names a column 'statement'"
            f"{spreadsheet.searched(lines, _HEADER_WITHIN)}; "
            "a bank begins with a line such as id,statement,key"
        )
    return found


def _json_rows(path: Path, text: str) -> list[Row]:
    """A bad row is an error of its own, unless the file has no other kind."""
    rows = [
        Row(line, number, error=row) if isinstance(row, str) else _json_row(row, line, number)
        for number, (line, row) in enumerate(batch_file.rows_in(text), 1)
    ]
    if rows and all(row.error for row in rows):
        raise BadInput(f"{path}:{rows[0].line}: {rows[0].error}")
    return rows


def _json_row(fields: dict[str, Any], line: int, number: int) -> Row:
    values, places = list(fields.values()), _places(tuple(fields))
    given = {column: values[at[0]] for column, at in places.items()}
    row_id = batch_file.id_of(given, number)
    if fault := _fault_of(places, "field"):
        return Row(line, row_id, error=fault)
    try:
        statement = _text(given["statement"], "; ")
        key = _text(given.get("key"), ", ")
        unknowns = _names(_text(given.get("unknowns"), ", "))
    except (TypeError, UnicodeError):
        return Row(line, row_id, error="a field is not text, a number or a list of them")
    members = [given.get("key")]
    if isinstance(given.get("key"), list):
        # A list is the members of the set, as in `answers`.
        key, members = f"{{{key}}}", given["key"]
    numeric = all(isinstance(member, int | Decimal) for member in members)
    return Row(line, row_id, statement, key, unknowns, numeric=numeric)


def _text(value: object, joiner: str) -> str:
    if value is None:
        return ""
    parts = value if isinstance(value, list) else [value]
    if any(type(part) not in (str, int, Decimal) for part in parts):
        raise TypeError
    # JSON can hold half a surrogate pair, which is no text and cannot be sent.
    return joiner.join(map(str, parts)).encode().decode()
