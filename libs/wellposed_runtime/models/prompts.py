"""Prompts are files, `NAME.vN.toml`. A released one never changes: new wording is a new version."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Template
from typing import TypedDict


class Message(TypedDict):
    role: str
    content: str


@dataclass(frozen=True)
class Prompt:
    name: str
    """With its version, as in "reword.en.v1"."""
    templates: tuple[tuple[str, Template], ...]

    def render(self, **values: str) -> list[Message]:
        """Fills each `$name`. A value is only ever text, whatever it holds.

        >>> Prompt("echo.v1", (("user", Template("Say $words")),)).render(words="$more {A}")
        [{'role': 'user', 'content': 'Say $more {A}'}]
        """
        return [
            Message(role=role, content=text.substitute(values)) for role, text in self.templates
        ]


@cache
def load(package: str, name: str, version: int) -> Prompt:
    """The file holds `[[messages]]`, each with a `role` and a `content`."""
    name = f"{name}.v{version}"
    messages = tomllib.loads((files(package) / f"{name}.toml").read_text("utf-8"))["messages"]
    templates = ((each["role"], Template(each["content"].strip())) for each in messages)
    return Prompt(name, tuple(templates))
