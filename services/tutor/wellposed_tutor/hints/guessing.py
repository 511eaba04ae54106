"""Slows a learner who tries values one after another. Right and wrong values fare alike."""

from typing import Final

from wellposed.v1.coaching_pb2 import CoachResponse
from wellposed_runtime.clock import SECOND

FREE_MISSES: Final = 3
"""So many tries on one line that no slip explains are taken as honest."""
LONGEST_WAIT: Final = 4 * SECOND
"""A try that comes this close to the end of a pause waits for it. An earlier one is set aside."""
_LONGEST_PAUSE: Final = 60 * SECOND

_NO_TRY: Final = (CoachResponse.FINDING_WORDS, CoachResponse.FINDING_UNCLEAR)


def pause_after(misses: int) -> int:
    """
    >>> [pause_after(misses) // SECOND for misses in (2, 3, 4, 5, 6, 500)]
    [0, 1, 2, 4, 8, 60]
    """
    return min(SECOND << (misses - FREE_MISSES), _LONGEST_PAUSE) if misses >= FREE_MISSES else 0


def may_be_a_guess(coached: CoachResponse) -> bool:
    """Anything whose verdict would test a value. A step that was really made is no guess."""
    if coached.finding in _NO_TRY:
        return False
    return coached.is_value or not (
        coached.derived or coached.finding == CoachResponse.FINDING_NO_CHANGE
    )
