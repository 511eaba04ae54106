"""Writes expressions in the kernel's grammar, with just the brackets that it needs.

Nothing is simplified: the kernel takes a statement's domain from how it is written.
"""

from fractions import Fraction
from typing import Final

from wellposed_verifier.algebra.tokens import UnreadableError
from wellposed_verifier.kernel.evaluation import evaluate
from wellposed_verifier.kernel.limits import (
    MAX_CHARACTERS,
    MAX_DEGREE,
    Budget,
    MalformedError,
    UndecidableError,
)
from wellposed_verifier.kernel.parser import parse_answer
from wellposed_verifier.kernel.tree import Listing

_HIGHEST_ROOT: Final = 60

# The ranks: the rules of the grammar, from the loosest to the tightest.
SUM, TERM, RUN, POWER, BASE = range(5)


class Strict:
    """An expression's text, and the rank of the tightest rule that it fits. Never changed."""

    __slots__ = ("bracketed", "rank", "text")

    def __init__(self, text: str, rank: int = BASE, bracketed: bool = False) -> None:
        if len(text) > MAX_CHARACTERS:
            raise UnreadableError(
                f"written out, the text is past the limit of {MAX_CHARACTERS:,} characters"
            )
        self.text, self.rank, self.bracketed = text, rank, bracketed

    def at(self, rank: int) -> str:
        """The text, fit for a place that takes this rank."""
        return self.text if self.rank >= rank else f"({self.text})"

    @property
    def is_number(self) -> bool:
        return self.text.replace(".", "").isdigit()


def number(digits: str) -> Strict:
    whole, point, places = digits.replace(",", "").partition(".")
    return Strict((whole.lstrip("0") or "0") + point + places)


def negative(operand: Strict) -> Strict:
    return Strict(f"-{operand.at(TERM)}", SUM)


def added(left: Strict, sign: str, right: Strict) -> Strict:
    return Strict(f"{left.text} {sign} {right.at(TERM)}", SUM)


def times(left: Strict, right: Strict) -> Strict:
    return Strict(f"{left.at(TERM)}*{right.at(TERM)}", TERM)


def over(dividend: Strict, divisor: Strict) -> Strict:
    return Strict(f"{dividend.at(RUN)}/{divisor.at(POWER)}", TERM)


def side_by_side(factors: list[Strict]) -> Strict:
    """A product, with a star only where the grammar would otherwise refuse it.

    >>> side_by_side([Strict("2/3", TERM), Strict("x"), Strict("|x|")]).text
    '(2/3)x*|x|'
    """
    if len(factors) == 1:
        return factors[0]
    last, rank = factors[0], RUN
    text = last.at(POWER)
    for factor in factors[1:]:
        part = factor.at(POWER)
        after_coefficient = last.is_number or text[-1] == ")"
        if not (
            (part[0] == "(" and (after_coefficient or text[-1].isalpha()))
            or (part[0].isalpha() and after_coefficient)
        ):
            text, rank = f"{text}*", TERM
        text, last = text + part, factor
    return Strict(text, rank)


def root(index: int, radicand: Strict) -> Strict:
    if not 2 <= index <= MAX_DEGREE:
        raise UnreadableError(f"the index of a root is from 2 to {MAX_DEGREE}")
    inner = radicand.text[1:-1] if radicand.bracketed else radicand.text
    return Strict(f"sqrt({inner})" if index == 2 else f"root({index}, {inner})")


def power(base: Strict, exponent: Fraction | int) -> Strict:
    """The grammar has only whole exponents from 1 up, so others become roots and quotients.

    >>> power(Strict("x"), Fraction(-2, 3)).text
    '1/root(3, x)^2'
    """
    if exponent == 0:
        # This is 1 wherever the base is defined and not zero, as the power is.
        return over(base, base)
    if exponent < 0:
        return over(Strict("1"), power(base, -exponent))
    if (index := exponent.denominator) > 1:
        # A fifteenth root is past the grammar's limit, but a cube root of a fifth root is not.
        inner = next((n for n in range(MAX_DEGREE, 1, -1) if index % n == 0), index)
        inner = inner if index <= _HIGHEST_ROOT else index
        base = root(inner, base) if inner == index else root(index // inner, root(inner, base))
        if exponent.numerator == 1:
            return base
    return Strict(f"{base.at(BASE)}^{exponent.numerator}", POWER)


def worked_out(arithmetic: str) -> str:
    """The value of an exponent such as `2 + 3`, or nothing if the kernel finds none."""
    try:
        tree = parse_answer(arithmetic)
        return "" if isinstance(tree, Listing) else str(evaluate(tree, None, Budget()))
    except (MalformedError, UndecidableError):
        return ""
