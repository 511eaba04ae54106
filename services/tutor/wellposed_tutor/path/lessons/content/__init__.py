"""The words and the example statements of the lessons, by atom id."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Final, Literal

Which = Literal["first", "second"]

LANGUAGES: Final = ("en", "zh")
EXPLANATIONS: Final[tuple[Which, ...]] = ("first", "second")


@dataclass(frozen=True)
class Explanation:
    """Prose without digits, which `Gate.prose` passes."""

    heading: str
    idea: str
    why: str
    slip: str


def atom_ids() -> list[str]:
    return list(_load("examples"))


def explanation(atom: str, which: Which, language: str) -> Explanation:
    return Explanation(**_load(f"explanations.{language}")[atom][which])


def statements(atom: str, which: Which) -> tuple[str, ...]:
    return tuple(_load("examples")[atom][which])


def board(atom: str) -> Literal["balance", "lines"]:
    """What its interactive lesson is played on."""
    kind: Literal["balance", "lines"] = _load("examples")[atom]["board"]
    return kind


def page_words(language: str) -> dict[str, str]:
    """The headings, buttons and announcements of a page."""
    return dict(_load(f"page.{language}"))


@cache
def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((files(__name__) / f"{name}.toml").read_text("utf-8"))
