"""The stable reasons for a grade. Each one settles whether the response is right."""

from typing import Final, Literal, TypeAlias

Reason: TypeAlias = Literal[
    "equal", "equal-where-defined", "within-tolerance",
    "not-equal", "incomplete", "extra-values", "rounded", "wrong-letter",
    "not-solved", "not-lowest-terms", "not-factored", "not-expanded",
    "empty", "unreadable", "ambiguous", "undecided", "timeout", "busy",
]  # fmt: skip

MEANINGS: Final[dict[Reason, tuple[bool | None, str]]] = {
    "equal": (True, "it is equal to the key"),
    "equal-where-defined": (True, "it differs from the key only where one of them is undefined"),
    "within-tolerance": (True, "it is within the tolerance of the key"),
    "not-equal": (False, "it is not equal to the key"),
    "incomplete": (False, "it is incomplete: part of the solution is missing"),
    "extra-values": (False, "it also has values that are not solutions"),
    "rounded": (False, "it is only rounded, and not exact"),
    "wrong-letter": (False, "it names a letter that is not the unknown"),
    "not-solved": (False, "it is equivalent, but there is still work to do"),
    "not-lowest-terms": (False, "it is equivalent, but not in lowest terms"),
    "not-factored": (False, "it is equivalent, but not fully factored over the integers"),
    "not-expanded": (False, "it is equivalent, but has brackets or like terms left"),
    "empty": (None, "nothing was typed"),
    "unreadable": (None, "it cannot be read"),
    "ambiguous": (None, "it can be taken in two ways"),
    "undecided": (None, "it could be shown neither equal to the key nor different: simplify it"),
    "timeout": (None, "it took too long to check: simplify it"),
    "busy": (None, "too many hard answers are being checked just now: send it again"),
}


class UnclearError(Exception):
    """No verdict is safe. The message tells the learner what to write."""

    def __init__(self, reason: Reason, detail: str = "") -> None:
        super().__init__(detail)
        self.reason: Reason = reason


class BadRowError(Exception):
    """The fault is the author's, and no response could be graded."""
