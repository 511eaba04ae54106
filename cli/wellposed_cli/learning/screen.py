"""The terminal, or the pipes that stand in for it."""

import shutil
import sys
import textwrap
from typing import Final

import typer

from wellposed_cli import learners

_WIDEST: Final = 88


class Stopped(Exception):
    """The learner has quit, or the input has ended."""


class Screen:
    def __init__(self, language: str) -> None:
        self.is_terminal = sys.stdin.isatty() and sys.stdout.isatty()
        # Chinese has no spaces to break at, and a terminal may break it anywhere.
        self._wraps = self.is_terminal and language != "zh"
        self._lines = learners.typed_lines(prompt=True, blank=self.is_terminal)

    def say(self, *texts: str) -> None:
        """A paragraph, with a line for each text that is not empty."""
        if any(texts):
            typer.echo()
            self.add(*texts)

    def add(self, *texts: str) -> None:
        for text in filter(None, texts):
            for line in text.splitlines():
                typer.echo(self._fitted(line))

    def heading(self, text: str) -> None:
        typer.echo()
        typer.secho(text, bold=True)

    def read(self) -> str:
        """The next line. It is blank only on a terminal."""
        sys.stdout.flush()
        line = next(self._lines, None)
        if line is None:
            raise Stopped
        return line

    def _fitted(self, line: str) -> str:
        """An indented line is mathematics, a row of a list or a path, and stays whole."""
        if not self._wraps or line.startswith(" "):
            return line
        width = min(shutil.get_terminal_size().columns - 1, _WIDEST)
        return textwrap.fill(line, max(width, 20), break_long_words=False, break_on_hyphens=False)
