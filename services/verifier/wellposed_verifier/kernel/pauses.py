"""Where long work gives way. Nothing here can change a result.

This module is never compiled. Compiled code neither lets another thread run nor notices Ctrl-C,
but Python does both whenever it enters a function of its own.
"""

from contextvars import ContextVar
from typing import Final

hurried: Final = ContextVar("hurried", default=False)
"""Set by a caller that would rather start again elsewhere than wait for long work."""


class PostponedError(Exception):
    """The work is long, and the caller is `hurried`."""


def pause() -> None:
    """Called by a `Budget` after every so many steps."""
    if hurried.get():
        raise PostponedError
