"""Read a log of answers: CSV with the columns learner, skill and correct, oldest first.

A row that cannot be read stops the whole file. Leaving it out would change the learner's later
predictions, and put every later line of the output beside the wrong row.
"""

import html
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from wellposed.v1.mastery_pb2 import AnswerLog
from wellposed_cli.exits import BadInput, warn
from wellposed_cli.formats import spreadsheet

_MEGABYTES = 200
_DELIMITERS = ",;\t|，"
_HEADER_WITHIN = 100
_COLUMNS = ("learner", "skill", "correct")
# Each is matched against a heading's letters alone. The first pattern that any heading fits wins.
_HEADINGS = {
    "learner": (
        "learner",
        "(anon)?(learner|student|pupil|user)id|学号",
        "student|pupil|user|学生|姓名",
    ),
    "skill": ("skill", "(skill|atom|kc)id", "skillname|atom|kc|知识点|技能"),
    "correct": ("correct", "iscorrect|是否正确|正确|对错"),
    "time": ("timestamp|datetime|date|时间|日期", "time"),
}
_OUTCOME = re.compile(
    r"(?P<right>1([.,]0+)?(e\+0+)?|true|t|yes|y|correct|right|对|正确|是|√|✓|wahr|vrai|verdadero)"
    r"|0([.,]0+)?(e\+0+)?|false|f|no|n|incorrect|wrong|错|错误|否|×|✗|falsch|faux|falso"
)
# What programs write for a missing value. Case matters, since Nan and Na are names.
_MISSING = re.compile(r"|-|NA|N/A|n/a|NaN|nan|NULL|null|None|\\N|#N/A|#[A-Z/0]+[!?]|#+")
# One name, as different keyboards type it.
_TYPED = str.maketrans("０１２３４５６７８９‘’“”‐‑–—", "0123456789''\"\"----")
_ROUNDED = re.compile(r"\d([.,]\d+)?[Ee]\+\d+")
# Times that sort as text: ISO 8601, and seconds or finer since 1970.
_SORTABLE_TIME = re.compile(r"\d{4}-\d\d-\d\d.*|\d{10,}")


def read(path: Path) -> AnswerLog:
    log = AnswerLog()
    # A file has few different cells, and many rows.
    name, outcome = cache(_name), cache(_outcome)
    learners: dict[str, int] = {}
    skills: dict[str, int] = {}
    times: dict[int, str] = {}
    backwards = 0
    for line, (who, what, result, time) in _rows(path):
        try:
            learner = learners.setdefault(name("learner", who), len(learners))
            log.skills.append(skills.setdefault(name("skill", what), len(skills)))
            log.correct.append(outcome(result))
        except ValueError as error:
            raise BadInput(f"{path}:{line}: {error}") from None
        log.learners.append(learner)
        if time and not backwards and _SORTABLE_TIME.fullmatch(time):
            backwards = line if time < times.get(learner, "") else 0
            times[learner] = time
    if not log.correct:
        raise BadInput(f"{path}: the file has no answers")
    if backwards:
        warn(
            f"{path}:{backwards}: this row is dated before the learner's previous one, "
            "but rows count in the file's order; sort them oldest first"
        )
    _warn_of_slips(path, "learners", list(learners))
    _warn_of_slips(path, "skills", list(skills))
    log.skill_names.extend(skills)
    return log


def _name(column: str, cell: str) -> str:
    name = spreadsheet.tidy(cell).translate(_TYPED)
    if spreadsheet.has_controls(cell.strip()):
        raise ValueError(f"the {column} {cell[:40]!r} holds a control character")
    if _MISSING.fullmatch(name):
        raise ValueError(f"the row has no {column}" + (f", only {name!r}" if name else ""))
    if _ROUNDED.fullmatch(name):
        raise ValueError(
            f"the {column} {name} is an id that a spreadsheet has rounded; "
            "export the log again, with that column as text"
        )
    return spreadsheet.plain_id(name)


def _outcome(cell: str) -> bool:
    found = _OUTCOME.fullmatch(spreadsheet.tidy(unicodedata.normalize("NFKC", cell)).casefold())
    if not found:
        raise ValueError(f"correct must be 1 or 0 (or true or false), not {cell[:40]!r}")
    return bool(found["right"])


def _warn_of_slips(path: Path, kind: str, names: Sequence[str]) -> None:
    """A name with a slip in it splits one history in two. But any text may be a true id."""
    seen: dict[str, str] = {}
    for name in names:
        plain = re.sub(r"<.*?>", "", unicodedata.normalize("NFKC", html.unescape(name)).casefold())
        # Signs and spaces matter between digits: 1.12 is not 11.2.
        bare = re.sub(r"(?<!\d)[\W_]|[\W_](?!\d)", "", plain).lstrip("0")
        if (twin := seen.setdefault(bare, name)) != name:
            warn(f"{path}: {twin[:40]!r} and {name[:40]!r} count as two {kind}")
            return
    worded = [name for name in names if not name.isdecimal()]
    if worded and len(worded) <= len(names) / 4:
        warn(f"{path}: {worded[0][:40]!r} counts as one of the {kind}, though most are numbers")


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each row's line, and its cells in the order of _HEADINGS."""
    lines = spreadsheet.text_of(path, _MEGABYTES).split("\n")
    if not any(map(str.strip, lines)):
        return
    start, delimiter = _header(path, lines)
    records = spreadsheet.records(path, lines, start, delimiter)
    _, headings = next(records)
    places, width = _places(headings), len(headings)
    for column in _COLUMNS:
        if len(places[column]) != 1:
            raise BadInput(f"{path}:{start + 1}: exactly one column must be named {column}")
    wanted = [places[column][0] if places[column] else width for column in _HEADINGS]
    is_heading = cache(lambda cell: any(_places([cell]).values()))
    for line, cells in records:
        if not "".join(cells).strip():
            continue
        row = [cells[at] if at < len(cells) else "" for at in wanted]
        # Files that were joined end to end repeat their header, and "correct" is an outcome too.
        if is_heading(row[0]) and is_heading(row[1]):
            again = _places(cells)
            if all(again[column] == places[column] for column in _COLUMNS):
                continue
            if all(again[column] for column in _COLUMNS):
                raise BadInput(
                    f"{path}:{line}: this header has its columns in another order than the "
                    f"one on line {start + 1}; give the whole log one order"
                )
        if "".join(cells[width:]).strip():
            raise BadInput(
                f"{path}:{line}: the row has more cells than the header; "
                f"quote a cell that holds {delimiter!r}"
            )
        yield line, row


def _places(headings: Sequence[str]) -> dict[str, list[int]]:
    """Where each of our columns is among the headings."""
    plain = [spreadsheet.letters_of(heading) for heading in headings]
    places = {}
    for column, patterns in _HEADINGS.items():
        fits = ([at for at, word in enumerate(plain) if re.fullmatch(p, word)] for p in patterns)
        places[column] = next(filter(None, fits), [])
    return places


def _header(path: Path, lines: Sequence[str]) -> tuple[int, str]:
    """The first line that names our columns (a title may come before it), and its delimiter."""
    nearest, missing = 0, list(_COLUMNS)
    for index, line in enumerate(lines[:_HEADER_WITHIN]):
        for delimiter in _DELIMITERS:
            cells = spreadsheet.cells_of(line, delimiter)
            places = _places(cells)
            absent = [column for column in _COLUMNS if not places[column]]
            if not absent:
                return index, delimiter
            if len(absent) < len(missing):
                nearest, missing = index, absent
    raise BadInput(
        f"{path}:{nearest + 1}: no header names a column {missing[0]!r}"
        f"{spreadsheet.searched(lines, _HEADER_WITHIN)}; "
        "a log begins with the line learner,skill,correct"
    )
