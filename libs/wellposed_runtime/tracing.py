"""One trace id across calls and events, carried in the W3C `traceparent` header."""

import random
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

HEADER = "traceparent"

_FORMAT = re.compile(
    r"(?!ff)[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-(?!0{16})[0-9a-f]{16}-([0-9a-f]{2})"
)
_current: ContextVar[str] = ContextVar(HEADER, default="")
# Ids must differ, but are no secret, and this spares each call two system calls.
_bits = random.Random().getrandbits


def traceparent() -> str:
    """The header to pass on, or nothing outside any trace."""
    return _current.get()


def trace_id() -> str:
    return _current.get()[3:35]


def child_of(parent: str | None) -> str:
    """A new span in the parent's trace, or in a new trace if the parent is absent or malformed.

    >>> child_of("00-" + "ab" * 16 + "-" + "cd" * 8 + "-01")[:35] == "00-" + "ab" * 16
    True
    """
    if parent and (match := _FORMAT.match(parent)):
        return f"00-{match[1]}-{_bits(64):016x}-{match[2]}"
    return f"00-{_bits(128):032x}-{_bits(64):016x}-00"


def begin(parent: str | None) -> None:
    """For the rest of the running task."""
    _current.set(child_of(parent))


@contextmanager
def continued(parent: str | None) -> Iterator[None]:
    token = _current.set(child_of(parent))
    try:
        yield
    finally:
        _current.reset(token)
