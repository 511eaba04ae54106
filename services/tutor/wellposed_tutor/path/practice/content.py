"""What practice says, and where each mistake is taught."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


def advice(step: str, language: str, *, again: bool = False) -> str:
    """`again` is for a remedy that this learner has had before on this atom."""
    words: dict[str, str] = _load("advice")[language]
    return words.get(f"{step}_again", words[step]) if again else words[step]


def taught_in(mistake: str) -> list[str]:
    """Ids of atoms, the best first.

    >>> taught_in("partial-distribution"), taught_in("")
    (['brackets'], [])
    """
    return list(_load("mistakes").get(mistake, ()))


@cache
def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / f"{name}.toml").read_text("utf-8"))
