"""Tokens, which have one kind for each meaning however it was spelled, and lists of them."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Final

from wellposed_verifier.kernel.limits import MAX_CHARACTERS


class UnreadableError(Exception):
    """The text has no one meaning that we know. The message tells its author what to write."""


class DecimalMark(Enum):
    POINT = "."
    COMMA = ","


@dataclass(slots=True)
class Token:
    """`kind` is "number", "name", "vulgar", "repeating", a phrase's, or one of `SIGNS`.

    A number has a decimal point, whichever mark was written. It keeps the commas of `1,200`,
    because only its reader can tell whether they part thousands or a list.

    Tokens are shared, and never changed. Declaring them frozen would triple their cost.
    """

    kind: str
    text: str
    spaced: bool = False
    """Whether a space comes before it."""


END: Final = Token(";", "")
"""What follows the last token."""

OPENERS: Final = frozenset({"(", "[", "{", "|("})
CLOSERS: Final = frozenset({")", "]", "}", ")|"})
RELATIONS: Final = frozenset({"=", "≠", "<", "<=", ">", ">="})


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise UnreadableError(f"the text is past the limit of {MAX_CHARACTERS:,} characters")


def is_name(tokens: list[Token]) -> bool:
    return len(tokens) == 1 and tokens[0].kind == "name"


def outermost(tokens: Sequence[Token]) -> Iterator[tuple[int, Token]]:
    """The tokens outside all brackets. Brackets need not be of a kind: intervals' are not."""
    depth = 0
    for index, token in enumerate(tokens):
        depth += token.kind in OPENERS
        if depth <= 0:
            yield index, token
        depth -= token.kind in CLOSERS


def split(tokens: list[Token], kinds: Container[str]) -> tuple[list[list[Token]], list[str]]:
    """The parts between the outermost tokens of these kinds, and those tokens' kinds."""
    part: list[Token] = []
    parts, cuts, depth = [part], [], 0
    for token in tokens:
        kind = token.kind
        depth += kind in OPENERS
        if depth <= 0 and kind in kinds:
            cuts.append(kind)
            parts.append(part := [])
        else:
            part.append(token)
        depth -= kind in CLOSERS
    return parts, cuts


def enclosed(tokens: list[Token]) -> bool:
    """Whether one pair of brackets holds all the rest."""
    if len(tokens) < 2 or tokens[0].kind not in OPENERS or tokens[-1].kind not in CLOSERS:
        return False
    depth = 0
    for token in tokens[:-1]:
        depth += (token.kind in OPENERS) - (token.kind in CLOSERS)
        if not depth:
            return False
    return depth == 1


def with_subscripts(tokens: list[Token]) -> list[Token]:
    """Read `x1` as `x_1`. The caller must know that it is no power that lost its height."""
    joined: list[Token] = []
    for token in tokens:
        digits = token.kind == "number" and token.text.isdigit() and not token.spaced
        if digits and joined and joined[-1].kind == "name" and len(joined[-1].text) == 1:
            joined[-1] = Token("name", f"{joined[-1].text}_{token.text}", joined[-1].spaced)
        else:
            joined.append(token)
    return joined
