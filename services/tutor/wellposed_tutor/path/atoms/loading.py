"""Reads a map, and refuses one that a learner could not finish."""

import graphlib
import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import fields
from functools import cache
from types import MappingProxyType
from typing import Any, Final

from wellposed_tutor import packaged
from wellposed_tutor.languages import LANGUAGES
from wellposed_tutor.path.atoms.atom import Atom, AtomMap

_ID: Final = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_FIELDS: Final = frozenset(field.name for field in fields(Atom))
_RANGES: Final = {"grade": range(1, 13), "difficulty": range(1, 6)}
_WORDS: Final = ("title", "can_do")
_LISTS: Final = ("prerequisites", "schemas", "common_core", "china")


class BadMap(ValueError):
    """The message names the atom at fault."""


@cache
def load() -> AtomMap:
    return parse(packaged.text(__package__, "map.toml"), bundled_schemas())


def bundled_schemas() -> frozenset[str]:
    return frozenset(packaged.toml(__package__, "schemas")["schemas"])


def parse(text: str, schemas: Collection[str]) -> AtomMap:
    atoms = [_atom(table) for table in tomllib.loads(text).get("atoms", ())]
    if not atoms:
        raise BadMap("the map has no atoms")
    _refuse_repeats("id", (atom.id for atom in atoms))
    # The learning record knows a question's schema alone, and that must lead to one atom.
    _refuse_repeats("schema", (schema for atom in atoms for schema in atom.schemas))
    ids = {atom.id for atom in atoms}
    for atom in atoms:
        _refuse_unknown(atom, "prerequisite", atom.prerequisites, ids)
        _refuse_unknown(atom, "schema", atom.schemas, schemas)
    _check_order(atoms)
    return AtomMap(atoms)


def _atom(table: Mapping[str, Any]) -> Atom:
    who = f"atom {table.get('id')!r}"
    if odd := sorted(_FIELDS ^ table.keys()):
        raise BadMap(f"{who} {'lacks' if odd[0] in _FIELDS else 'has the unknown field'} {odd[0]}")
    if not _ID.fullmatch(str(table["id"])):
        raise BadMap(f"{who}: an id is lower-case words joined by hyphens")
    for key, allowed in _RANGES.items():
        if table[key] not in allowed:
            raise BadMap(f"{who}: {key} must be from {allowed[0]} to {allowed[-1]}")
    for key in _WORDS:
        if not isinstance(table[key], dict) or not all(map(table[key].get, LANGUAGES)):
            raise BadMap(f"{who} needs {key} in {' and '.join(LANGUAGES)}")
    for key in _LISTS:
        if not isinstance(table[key], list) or not (table[key] or key == "prerequisites"):
            raise BadMap(f"{who} needs a list of {key}")
    frozen: dict[str, Any] = {key: MappingProxyType(table[key]) for key in _WORDS}
    frozen |= {key: tuple(table[key]) for key in _LISTS}
    return Atom(**{**table, **frozen})


def _refuse_repeats(kind: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise BadMap(f"the {kind} {name!r} is used more than once")


def _refuse_unknown(atom: Atom, kind: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise BadMap(f"atom {atom.id!r} has the unknown {kind} {name!r}")


def _check_order(atoms: Sequence[Atom]) -> None:
    try:
        graphlib.TopologicalSorter({atom.id: atom.prerequisites for atom in atoms}).prepare()
    except graphlib.CycleError as error:
        raise BadMap(f"the prerequisites form a cycle: {' -> '.join(error.args[1])}") from None
    earlier: set[str] = set()
    for atom in atoms:
        if later := sorted(set(atom.prerequisites) - earlier):
            raise BadMap(f"atom {atom.id!r} comes before its prerequisite {later[0]!r}")
        earlier.add(atom.id)
