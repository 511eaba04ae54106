"""What a worked solution is made of. explaining.proto says what each kind's operands are."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Final

from wellposed_verifier.algebra.tokens import UnreadableError
from wellposed_verifier.algebra.values import MisshapenError
from wellposed_verifier.kernel.limits import MalformedError, UndecidableError

NEVER: Final = "0 = 1"
"""The grammar has no words, so this line stands for "no solution"."""
ALWAYS: Final = "0 = 0"
"""This line stands for "every number"."""


class Kind(StrEnum):
    EXPAND = "expand"
    COLLECT = "collect"
    SIMPLIFY = "simplify"
    SWAP_SIDES = "swap-sides"
    ADD = "add-to-both-sides"
    MULTIPLY = "multiply-both-sides"
    MULTIPLY_AND_TURN = "multiply-and-turn-sign"
    DIVIDE = "divide-both-sides"
    DIVIDE_AND_TURN = "divide-and-turn-sign"
    CLEAR_DENOMINATORS = "clear-denominators"
    CROSS_MULTIPLY = "cross-multiply"
    CANCEL = "cancel"
    COMBINE_FRACTIONS = "combine-fractions"
    GROUP = "group"
    FACTOR = "factor"
    ZERO_PRODUCT = "zero-product"
    TAKE_SQUARE_ROOTS = "take-square-roots"
    TAKE_ROOTS = "take-roots"
    COMPLETE_SQUARE = "complete-square"
    QUADRATIC_FORMULA = "quadratic-formula"
    ISOLATE_ROOT = "isolate-root"
    SQUARE = "square-both-sides"
    RAISE = "raise-both-sides"
    REMOVE_ROOT = "remove-root"
    ROOT_OF_SQUARE = "root-of-square"
    CHECK_CANDIDATES = "check-candidates"
    SPLIT_CASES = "split-cases"
    SPLIT_RANGES = "split-ranges"
    REMOVE_BARS = "remove-bars"
    SPLIT_CHAIN = "split-chain"
    SIGN_CHART = "sign-chart"
    INTERSECT = "intersect"
    UNITE = "unite"
    ELIMINATE = "eliminate"
    SUBSTITUTE = "substitute"
    FREE_UNKNOWNS = "free-unknowns"
    NO_SOLUTION = "no-solution"
    ALWAYS_TRUE = "always-true"


WIDENING: Final = frozenset(
    {
        Kind.SQUARE,
        Kind.RAISE,
        Kind.CLEAR_DENOMINATORS,
        Kind.CROSS_MULTIPLY,
        Kind.CANCEL,
        Kind.SPLIT_CASES,
        Kind.ZERO_PRODUCT,
    }
)
"""The moves that can bring false candidates into an equation."""


class NoMethodError(Exception):
    """The method has no way on from a line. The message says why."""


REFUSALS: Final = (UnreadableError, MisshapenError, MalformedError, UndecidableError, NoMethodError)


@dataclass(frozen=True, slots=True)
class Rewrite:
    """What a rule makes of one relation. Its text may be several, joined by `or` or `and`."""

    kind: Kind
    text: str
    operands: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Move:
    """What is done to one relation of a line."""

    operands: tuple[str, ...] = ()
    part: int = 0
    """The relation's place in the line before, from 1. It is 0 for a move on the whole line."""
    source: int = 0
    """In a system, the place of the other equation that the move uses."""


@dataclass(frozen=True, slots=True)
class Step:
    """One kind of move, made on one or more relations, and the line that results."""

    kind: Kind
    moves: tuple[Move, ...]
    line: str

    @property
    def says_no_solution(self) -> bool:
        return bool(re.fullmatch("0[A-Za-z]? = 1", self.line))
