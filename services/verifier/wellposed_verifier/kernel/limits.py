"""The kernel's limits, and its two ways of refusing.

Limits count characters, digits and steps, never seconds, so that a busy machine gives the same
verdict as an idle one.
"""

from typing import Final

from .pauses import pause

MAX_CHARACTERS: Final = 2_000
MAX_DEPTH: Final = 50
MAX_DIGITS: Final = 1_000
MAX_ANSWERS: Final = 100
MAX_INDEX: Final = 12
MAX_DEGREE: Final = 12
MAX_CLEARED_DEGREE: Final = 24
MAX_STEPS: Final = 200_000

_STEPS_TO_A_PAUSE: Final = 1_000
_TOO_LARGE: Final[int] = 10**MAX_DIGITS
_TOO_SMALL: Final = -_TOO_LARGE
_TOO_MANY_DIGITS: Final = f"a value is past the limit of {MAX_DIGITS:,} digits"


class MalformedError(Exception):
    """The text has no meaning. The message tells its author what to write."""


class UndefinedError(MalformedError):
    """An expression has no value. That is a fault in an answer, but not at a point being tested."""


class UndecidableError(Exception):
    """The text has a meaning, but the kernel cannot work it out exactly within its limits."""


class Budget:
    """The steps left for work whose cost the length of the text does not bound."""

    __slots__ = ("pause_at", "steps")

    def __init__(self) -> None:
        self.steps: int = MAX_STEPS
        self.pause_at: int = MAX_STEPS - _STEPS_TO_A_PAUSE

    def spend(self, operations: int, bits: int) -> None:
        """Pay for arithmetic on numbers of this size, whose cost grows with its square."""
        self.steps -= operations if bits < 512 else operations * (1 + (bits // 512) ** 2)
        if self.steps < self.pause_at:
            if self.steps < 0:
                raise UndecidableError(f"the work is past the limit of {MAX_STEPS:,} steps")
            self.pause_at = max(self.steps - _STEPS_TO_A_PAUSE, 0)
            pause()


def check_degree(degree: int) -> None:
    """Refuse a polynomial of too high a degree."""
    if degree > MAX_DEGREE:
        raise UndecidableError(f"a polynomial is past the limit of degree {MAX_DEGREE}")


def check_digits(values: list[int]) -> list[int]:
    """Return the values, unless one has too many digits."""
    for value in values:
        if not _TOO_SMALL < value < _TOO_LARGE:
            raise UndecidableError(_TOO_MANY_DIGITS)
    return values


def bounded_power(base: int, exponent: int) -> int:
    """Raise to a power. One that is far too large is refused before it is computed.

    >>> bounded_power(-2, 5)
    -32
    """
    if (base.bit_length() - 1) * exponent > _TOO_LARGE.bit_length():
        raise UndecidableError(_TOO_MANY_DIGITS)
    return check_digits([base**exponent])[0]
