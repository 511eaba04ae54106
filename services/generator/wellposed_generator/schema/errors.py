"""Faults in a schema, and where they are."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple


class Position(NamedTuple):
    """A place in a schema's text. Both count from 1, and columns count characters."""

    line: int
    column: int


class SchemaError(Exception):
    """The author's fault. The message says what was found and what was expected."""

    def __init__(self, line: int, column: int, message: str) -> None:
        # With all three in `args`, the error can be pickled out of a worker process.
        super().__init__(line, column, message)
        self.line = line
        self.column = column
        self.message = message

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.message}"


def suggestion(found: str, known: Iterable[str]) -> str:
    """The end of a message that offers the nearest known word, if one is near.

    >>> suggestion("Quadratc", ["linear", "quadratic"])
    "; did you mean 'quadratic'?"
    >>> suggestion("z", ["linear", "quadratic"])
    ''
    """
    by_lower_case = {word.lower(): word for word in known}
    near = get_close_matches(found.lower(), by_lower_case, n=1, cutoff=0.5)
    return f"; did you mean '{by_lower_case[near[0]]}'?" if near else ""
