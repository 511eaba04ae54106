"""What the command itself says, in English and Chinese. Everything else is the tutor's."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, Final

LANGUAGES: Final = ("en", "zh")


@cache
def load(language: str) -> dict[str, Any]:
    return tomllib.loads((files(__name__) / f"{language}.toml").read_text("utf-8"))


class Words:
    """Gives a text by its section and name.

    >>> Words("en")("practice.title", number=3)
    'Problem 3'
    """

    def __init__(self, language: str) -> None:
        self.language = language

    def __call__(self, key: str, **values: object) -> str:
        section, name = key.split(".")
        text: str = load(self.language)[section][name]
        return text.format(**values)

    def listed(self, names: list[str]) -> str:
        return self("talk.comma").join(names)
