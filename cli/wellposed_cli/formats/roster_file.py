"""Read a roster: a list of names, as a person types it or a spreadsheet saves it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from wellposed_cli.exits import BadInput, warn
from wellposed_cli.formats import spreadsheet

_MEGABYTES = 5
_LONGEST_NAME = 100
_DELIMITERS = "\t;|,，"
_HEADER_WITHIN = 30
_TITLE_LINES = 3
_WHO = "(student|pupil|learner|child)s?"
# Each is matched against a heading's letters alone. The first pattern that any heading fits wins.
_HEADINGS = {
    "name": (
        f"({_WHO})?(full|display)?names?|(学生)?姓名|學生姓名|nameof{_WHO}|nom|nombre",
        f"{_WHO}|学生|學生|名字|名单|élève|schüler|alumno",
    ),
    "first": (f"({_WHO})?(legal)?(firstname|givenname|forename|first)|名|vorname|prénom",),
    "last": (f"({_WHO})?(legal)?(lastname|familyname|surname|last)|姓|nachname|apellidos?",),
    # Not "No." or 序号: a row's number changes when a pupil joins.
    "id": (f"{_WHO}(id|number|no)|学号|學號|学籍号", "id|idnumber"),
}
# Headings that are people's names too, and others that would show such a line to be a header.
_ALSO_A_NAME = re.compile("last|first|nom|child")
_OTHER_HEADING = re.compile(
    "no|number|age|class|classe|form|grade|group|groupe|year|e?mail|gender|sexe?|date.*|notes?"
)
_NOT_A_PUPIL = re.compile(
    r"# .*|((grand )?total|(class )?average|points( possible)?|date|合计|总计|平均分?)"
    r"(\s*[:：]?\s*\d.*)?",
    re.IGNORECASE,
)
_NOT_A_NAME = re.compile(r".*[\d@].*|\W*|[a-z]|男|女|(fe)?male|yes|no|true|false", re.IGNORECASE)
_ADVICE = "put a heading such as Name above the names, or First name and Last name"

_Row = tuple[int, list[str]]
"""The line that a row begins on, and its cells."""


@dataclass(frozen=True)
class Entry:
    line: int
    name: str
    id: str = ""


def read(path: Path) -> list[Entry]:
    text = spreadsheet.text_of(path, _MEGABYTES)
    # Excel's first line that names the delimiter. Its line end stays, so that lines still count.
    text = re.sub(r'\A"?sep=.*', "", text, flags=re.IGNORECASE)
    header = _header(path, text)
    entries = list(_under_header(path, text, *header) if header else _without_header(path, text))
    if not entries:
        raise BadInput(f"{path}: the file has no names")
    for entry in entries:
        if len(entry.name) > _LONGEST_NAME or spreadsheet.has_controls(entry.name + entry.id):
            raise BadInput(
                f"{path}:{entry.line}: {entry.name[:40]!r} is no name; "
                f"a roster has one a row, of up to {_LONGEST_NAME} characters"
            )
    return entries


def _columns(headings: Sequence[str]) -> dict[str, int]:
    """Where each of our columns is, if these are headings with names under them."""
    plain = [spreadsheet.letters_of(heading) for heading in headings]
    found: dict[str, int] = {}
    for column, patterns in _HEADINGS.items():
        fitting = (at for p in patterns for at, word in enumerate(plain) if re.fullmatch(p, word))
        if (at := next(fitting, None)) is not None:
            found[column] = at
    return found if found.keys() - {"id"} else {}


def _header(path: Path, text: str) -> tuple[int, str] | None:
    """The line that names most of our columns (a title may name one), and its delimiter."""
    best, found, doubtful = (0, 0), None, ""
    for index, line in enumerate(text.split("\n")[:_HEADER_WITHIN]):
        for delimiter in _DELIMITERS:
            cells = spreadsheet.cells_of(line, delimiter)
            score = len(_columns(cells)), sum(bool(cell.strip()) for cell in cells)
            if score[0] == 1 and _may_be_a_pupil(cells):
                doubtful = doubtful or f"{path}:{index + 1}: {line.strip()[:40]!r}"
            elif score[0] and score > best:
                # Under a single heading there is one column, and "Smith, John" is one name.
                best, found = score, (index, delimiter if len(cells) > 1 else "\t")
    if doubtful and not found:
        raise BadInput(f"{doubtful} may be a heading or a pupil; {_ADVICE}")
    return found


def _may_be_a_pupil(cells: Sequence[str]) -> bool:
    plain = [spreadsheet.letters_of(cell) for cell in cells]
    rest = [word for word in plain if not _ALSO_A_NAME.fullmatch(word)]
    return rest != plain and not (_columns(rest) or any(map(_OTHER_HEADING.fullmatch, rest)))


def _rows(path: Path, text: str, delimiter: str, skip: int = 0) -> list[_Row]:
    """The rows that are not blank."""
    records = spreadsheet.records(path, text.split("\n"), skip, delimiter)
    rows = ((line, [spreadsheet.tidy(cell) for cell in cells]) for line, cells in records)
    return [(line, cells) for line, cells in rows if any(cells)]


def _is_remark(cells: Sequence[str]) -> bool:
    text = " ".join(filter(None, cells))
    return bool(_NOT_A_PUPIL.fullmatch(text)) or not re.search(r"\w", text)


def _under_header(path: Path, text: str, skip: int, delimiter: str) -> Iterator[Entry]:
    (_, headings), *rows = _rows(path, text, delimiter, skip)
    columns = _columns(headings)
    # A list that was laid out to fit a page goes on under the same headings, further right.
    if any(headings.count(headings[at]) > 1 for name, at in columns.items() if name != "id"):
        raise BadInput(
            f"{path}:{skip + 1}: two columns of names have the same heading; "
            "put all the pupils in one column"
        )
    for line, cells in rows:
        # Lists that were joined end to end repeat their header.
        if cells == headings or _is_remark(cells):
            continue
        if any(cells[len(headings) :]):
            raise BadInput(
                f"{path}:{line}: the row has more cells than the header; "
                f"quote a name that holds {delimiter!r}"
            )
        given = {column: "".join(cells[at : at + 1]) for column, at in columns.items()}
        if name := _full_name(given):
            yield Entry(line, name, spreadsheet.plain_id(given.get("id", "")))
        else:
            warn(f"{path}:{line}: the row has no name, and gets no sheet")


def _full_name(given: Mapping[str, str]) -> str:
    """A column Name may hold the whole name, or the half that the other column lacks.

    >>> _full_name({"name": "Ada", "last": "King"}), _full_name({"first": "伟", "last": "李"})
    ('Ada King', '李伟')
    """
    name, first, last = (given.get(column, "") for column in ("name", "first", "last"))
    if name and ((first and last) or first + last in name):
        return name
    first, last = first or name, last or name
    if re.fullmatch(r"[\u3400-\u9fff]+", first + last):
        return last + first
    return f"{first} {last}".strip()


def _without_header(path: Path, text: str) -> list[Entry]:
    rows = [row for row in _rows(path, text, _delimiter(text)) if not _is_remark(row[1])]
    width = max((len(cells) for _, cells in rows), default=0)
    columns = [["".join(cells[at : at + 1]) for _, cells in rows] for at in range(width)]
    filled = [at for at, column in enumerate(columns) if any(column)]
    if len(filled) > 1:
        filled = _name_columns(path, rows[0][0], columns)
        which = " and ".join(f"column {at + 1}" for at in filled)
        warn(f"{path} has no header, so the names are taken from {which}")
    entries = []
    for number, (line, _) in enumerate(rows):
        name = " ".join(columns[at][number] for at in filled).strip()
        # A typed list may be numbered, as in "12. Ada King", or have bullets.
        if name := re.sub(r"^\d{1,3}(?:[.)]\s*|、)(?=\D)|^[-*•] ", "", name):
            entries.append(Entry(line, name))
        else:
            warn(f"{path}:{line}: the row has no name, and gets no sheet")
    for entry in _doubtful(entries):
        warn(f"{path}:{entry.line}: {entry.name[:40]!r} gets a sheet, but may not be a name")
    return entries


def _doubtful(entries: Sequence[Entry]) -> list[Entry]:
    """Rows that are unlike the rest, and a top that is set off from them as a title is."""
    odd = {entry for entry in entries if _NOT_A_NAME.fullmatch(entry.name)}
    if len(odd) > len(entries) / 2:
        odd = set()
    gaps = [n for n in range(1, len(entries)) if entries[n].line > entries[n - 1].line + 1]
    if len(gaps) == 1 and gaps[0] <= _TITLE_LINES:
        odd.update(entries[: gaps[0]])
    return [entry for entry in entries if entry in odd]


def _delimiter(text: str) -> str:
    """Spreadsheets put no space after a comma, and people who type `Smith, John` do."""
    lines = [line for line in re.sub(r'"[^"]*"', "q", text).split("\n") if line.strip()]
    for delimiter in _DELIMITERS:
        cut = [line.split(delimiter) for line in lines if delimiter in line]
        typed = delimiter == "," and all(
            len(cells) <= 3
            and all(cell.startswith(" ") for cell in cells[1:])
            and not any(re.search(r"[\d@]", cell.split(". ")[-1]) for cell in cells)
            for cells in cut
        )
        if len(cut) > len(lines) / 2 and not typed:
            return delimiter
    return "\t"


def _name_columns(path: Path, line: int, columns: Sequence[Sequence[str]]) -> list[int]:
    """The one column of names, or the two that hold their halves."""

    def names(column: Sequence[str]) -> bool:
        likely = [cell for cell in column if not _NOT_A_NAME.fullmatch(cell)]
        return len(likely) > len(column) / 2 and (len(set(likely)) > 1 or len(column) < 3)

    def headed(column: Sequence[str]) -> bool:
        top, *rest = (bool(re.search(r"[\d@]", cell)) for cell in column)
        return len(rest) > 1 and all(rest) and not top

    if any(map(headed, columns)):
        raise BadInput(f"{path}:{line}: no heading says which column has the names; {_ADVICE}")
    found = [at for at, column in enumerate(columns) if names(column)]
    whole = [at for at in found if sum(" " in cell for cell in columns[at]) > len(columns[at]) / 2]
    if len(found) == 1 or (len(found) == 2 and not whole):
        return found
    raise BadInput(f"{path}:{line}: cannot tell which column has the names; {_ADVICE}")
