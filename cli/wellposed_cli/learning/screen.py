"""The terminal, or the pipes that stand in for it."""

import shutil
import sys
import textwrap
from typing import Final

import typer
from rich.cells import cell_len

from wellposed_cli import learners
from wellposed_cli.learning import hearing

_WIDEST: Final = 88
_SPARE_ROWS: Final = 8
"""For the heading above a text, and the prompt below it."""


class Stopped(Exception):
    """The learner has quit, or the input has ended."""


class Screen:
    def __init__(self, language: str) -> None:
        self.is_terminal = sys.stdin.isatty() and sys.stdout.isatty()
        # Chinese has no spaces to break at, and a terminal may break it anywhere.
        self._wraps = self.is_terminal and language != "zh"
        self._held: list[str] = []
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

    def page(self, text: str, more: str) -> None:
        """A long text, a screenful at a time. A command ends the waiting, and is read next."""
        columns, rows = shutil.get_terminal_size()
        used, waits = 0, self.is_terminal
        for paragraph in text.split("\n\n"):
            lines = "\n".join(map(self._fitted, paragraph.splitlines())).splitlines()
            height = 1 + sum(1 + cell_len(line) // columns for line in lines)
            if waits and used and used + height > rows - _SPARE_ROWS:
                self.say(more)
                if command := hearing.command(typed := self.read()):
                    # Here "skip" means the waiting, and must not cost them a problem.
                    self._held, waits = [] if command.name in ("skip", "hint") else [typed], False
                used = 0
            self.say(paragraph)
            used += height

    def read(self) -> str:
        """The next line. It is blank only on a terminal."""
        sys.stdout.flush()
        line = self._held.pop() if self._held else next(self._lines, None)
        if line is None:
            raise Stopped
        return line

    def _fitted(self, line: str) -> str:
        """An indented line is mathematics, a row of a list or a path, and stays whole."""
        if not self._wraps or line.startswith(" "):
            return line
        width = min(shutil.get_terminal_size().columns - 1, _WIDEST)
        return textwrap.fill(line, max(width, 20), break_long_words=False, break_on_hyphens=False)
