"""Read the cases and the kinds of fault from the package's data files."""

import json
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from wellposed.names import FAMILIES, VERDICTS
from wellposed.v1.item_pb2 import FAMILY_UNSPECIFIED, Item

SPEC_VERSION = 1

# Fields of a judgement, as the data files write them. One that is missing is not fixed.
Fields = dict[str, Any]


@dataclass(frozen=True)
class Case:
    id: str
    fault: str
    note: str
    item: Item
    expect: Fields
    alternatives: tuple[Fields, ...]
    statement_families: tuple[str, ...]


def faults() -> dict[str, str]:
    """Each kind of fault, with its meaning."""
    return dict(json.loads((files(__package__) / "faults.json").read_bytes()))


def records() -> list[dict[str, Any]]:
    """The cases as they are written."""
    paths = sorted((files(__package__) / "cases").iterdir(), key=lambda path: path.name)
    return [
        record
        for path in paths
        if path.name.endswith(".json")
        for record in json.loads(path.read_bytes())
    ]


def load() -> list[Case]:
    return [
        Case(
            record["id"],
            record["fault"],
            record["note"],
            _item(record["item"]),
            _fields(record["expect"]),
            tuple(map(_fields, record.get("or", ()))),
            tuple(record.get("statement_families", ())),
        )
        for record in records()
    ]


def text(written: str | list[Any]) -> str:
    """A long text is written as pieces, each a string or a string and its count.

    >>> text(["x = ", ["9", 4]])
    'x = 9999'
    """
    if isinstance(written, str):
        return written
    return "".join(piece if isinstance(piece, str) else piece[0] * piece[1] for piece in written)


def _item(written: dict[str, Any]) -> Item:
    return Item(
        statement=text(written["statement"]),
        unknowns=written["unknowns"],
        answers=map(text, written["answers"]),
        family=FAMILIES[written["family"]] if "family" in written else FAMILY_UNSPECIFIED,
        allow=[VERDICTS[name] for name in written.get("allow", ())],
    )


def _fields(written: Fields) -> Fields:
    return {name: _spelled_out(name, value) for name, value in written.items()}


def _spelled_out(name: str, value: Any) -> Any:
    if name in ("fingerprint", "shape", "normal_form", "discriminant"):
        return text(value)
    if name == "answers":
        return [None if answer is None else text(answer) for answer in value]
    return _fields(value) if isinstance(value, dict) else value
