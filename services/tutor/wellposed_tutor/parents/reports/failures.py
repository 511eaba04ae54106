"""How a push can fail, and when it is tried again."""

from typing import Final

from wellposed_runtime.clock import SECOND

MOST_TRIES: Final = 30
_FIRST_WAIT: Final = 30 * SECOND
# Well within WeCom's duplicate check, which reaches back four hours at most.
_LONGEST_WAIT: Final = 2 * 3600 * SECOND


class Undelivered(Exception):
    """It holds a code and nothing that was sent or received, so it is safe to keep and to log."""

    def __init__(self, code: str, *, lasting: bool = False) -> None:
        super().__init__(code)
        self.code = code
        self.lasting = lasting


def wait_after(tries: int) -> int:
    """
    >>> [wait_after(tries) // SECOND for tries in (1, 2, 3, 9, 29)]
    [30, 60, 120, 7200, 7200]
    """
    return min(_FIRST_WAIT << (tries - 1), _LONGEST_WAIT)
