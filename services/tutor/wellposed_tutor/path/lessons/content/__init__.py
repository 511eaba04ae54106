"""The words and the example statements of the lessons, by atom id."""

from dataclasses import dataclass
from typing import Final, Literal

from wellposed_tutor import packaged

Which = Literal["first", "second"]

EXPLANATIONS: Final[tuple[Which, ...]] = ("first", "second")


@dataclass(frozen=True)
class Explanation:
    """Prose without digits, which `Gate.prose` passes."""

    heading: str
    idea: str
    why: str
    slip: str


def atom_ids() -> list[str]:
    return list(packaged.toml(__package__, "examples"))


def explanation(atom: str, which: Which, language: str) -> Explanation:
    return Explanation(**packaged.toml(__package__, f"explanations.{language}")[atom][which])


def statements(atom: str, which: Which) -> tuple[str, ...]:
    return tuple(packaged.toml(__package__, "examples")[atom][which])


def board(atom: str) -> Literal["balance", "lines"]:
    """What its interactive lesson is played on."""
    kind: Literal["balance", "lines"] = packaged.toml(__package__, "examples")[atom]["board"]
    return kind


def page_words(language: str) -> dict[str, str]:
    """The headings, buttons and announcements of a page."""
    return dict(packaged.toml(__package__, f"page.{language}"))
