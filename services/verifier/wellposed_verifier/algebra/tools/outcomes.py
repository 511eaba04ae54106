"""What a tool ends with: a value, or a refusal under one of the codes of tool.proto."""

from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

Code: TypeAlias = Literal[
    "unknown_tool", "bad_arguments", "too_large", "timeout", "no_inverse", "no_solution",
    "no_limit", "undefined", "infinitely_many", "undecidable", "internal",
]  # fmt: skip

# Python's JSON reader refuses an integer of more than 4,300 digits.
MAX_RESULT_DIGITS: Final = 4_000
PAST_THE_DIGITS: Final[int] = 10**MAX_RESULT_DIGITS
MAX_RESULT_BITS: Final = PAST_THE_DIGITS.bit_length()


@dataclass(frozen=True, slots=True)
class Found:
    value: object
    detail: str = ""
    """What the bare value leaves out."""


class ToolError(Exception):
    def __init__(self, code: Code, detail: str) -> None:
        # With both as arguments, it survives the journey from a worker.
        super().__init__(code, detail)
        self.code: Code = code
        self.detail = detail


def bad(detail: str) -> ToolError:
    return ToolError("bad_arguments", detail)


def undecidable(detail: str) -> ToolError:
    return ToolError("undecidable", detail)


def past_limit(what: str, most: int, unit: str) -> ToolError:
    return ToolError("too_large", f"{what} is past the limit of {most:,} {unit}")


def too_many_digits(what: str) -> ToolError:
    return past_limit(what, MAX_RESULT_DIGITS, "digits")
