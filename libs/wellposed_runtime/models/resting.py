"""When to leave a server alone, so that one that is dead or overloaded makes few callers wait."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Final

FAILURES_IN_A_ROW: Final = 3
_FIRST_REST: Final = 5.0
_LONGEST_REST: Final = 60.0
_LONGEST_ASKED: Final = 3600.0


class Rest:
    """Times are seconds on any steady clock."""

    def __init__(self) -> None:
        self._failures = 0
        self._length = _FIRST_REST
        # These are kept apart, since a late success ends our own rest and not the server's wish.
        self._until = self._asked_until = float("-inf")

    def admits(self, now: float, in_flight: int) -> bool:
        """After a rest, a single call finds out whether the server is back."""
        if now < max(self._until, self._asked_until):
            return False
        return self._failures < FAILURES_IN_A_ROW or not in_flight

    def answered(self) -> None:
        self._failures, self._length, self._until = 0, _FIRST_REST, float("-inf")

    def failed(self, now: float) -> None:
        self._failures += 1
        if self._failures >= FAILURES_IN_A_ROW and now >= self._until:
            self._until = now + self._length
            self._length = min(2 * self._length, _LONGEST_REST)

    def asked(self, now: float, retry_after: str) -> None:
        self._asked_until = max(self._asked_until, now + _seconds(retry_after))


def _seconds(retry_after: str) -> float:
    """
    >>> [_seconds(each) for each in ("20", "Wed, 21 Oct 2015 07:28:00 GMT", "soon", "nan", "9e9")]
    [20.0, 0.0, 5.0, 5.0, 3600.0]
    """
    try:
        if (seconds := float(retry_after)) >= 0:
            return min(seconds, _LONGEST_ASKED)
    except ValueError:
        pass
    try:
        date = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return _FIRST_REST
    left = date.replace(tzinfo=date.tzinfo or UTC) - datetime.now(UTC)
    return min(max(left.total_seconds(), 0.0), _LONGEST_ASKED)
