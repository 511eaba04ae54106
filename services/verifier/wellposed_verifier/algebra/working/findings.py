"""What checking a piece of working can come to."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from wellposed_verifier.algebra.tokens import UnreadableError
from wellposed_verifier.algebra.values import MisshapenError
from wellposed_verifier.kernel.limits import MalformedError, UndecidableError


@dataclass(frozen=True, slots=True)
class Finding:
    first_error: int | None = None
    """The index of the first wrong line, from 0."""
    mistake: str | None = None
    """A key of `rules.RULES`."""
    reason: str = ""


class UncheckableError(Exception):
    """The working gets no verdict. The message names the line, and the cause."""


@contextmanager
def at_line(index: int) -> Iterator[None]:
    """Blame a line for whatever cannot be read or decided."""
    try:
        yield
    except (UnreadableError, MisshapenError, MalformedError, UndecidableError) as error:
        raise UncheckableError(f"line {index}: {error}") from None
