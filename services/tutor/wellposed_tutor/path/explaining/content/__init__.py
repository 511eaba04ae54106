"""Everything that the classmate listens for and says, as data: a folder for each language."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def load(*path: str) -> Mapping[str, Any]:
    """One file, such as `load("en", "talk")`, or all the files of a folder as one."""
    name = "/".join(path)
    folder = files(__package__) / name
    found = folder.iterdir() if folder.is_dir() else [files(__package__) / f"{name}.toml"]
    tables = (tomllib.loads(file.read_text("utf-8")) for file in found)
    return {key: value for table in tables for key, value in table.items()}


def ideas_of(atom: str) -> tuple[str, ...]:
    """In the order in which the classmate asks about them."""
    return tuple(load("atoms")["ideas"][atom])


def is_why(idea: str) -> bool:
    return idea in load("atoms")["why"]


def meaning(idea: str) -> str:
    return str(load("atoms")["why" if is_why(idea) else "how"][idea])


def shown_by(idea: str) -> tuple[str, ...]:
    """The ideas whose ways of being said count for this one: itself, and perhaps others."""
    return (idea, *load("atoms")["shown_by"].get(idea, ()))


def misconceptions_of(atom: str) -> dict[str, frozenset[str]]:
    """Each that matters in this atom, with the ideas that it takes back."""
    ideas = frozenset(ideas_of(atom))
    every = load("atoms")["misconceptions"].items()
    return {name: ideas & set(against) for name, against in every if ideas & set(against)}
