"""Writes a template as a teacher would, without changing its value.

Signs are carried beside the text until a sum or the whole side needs them, which rules out `+ -3`
and `- -3`. Brackets are all dropped, and put back wherever a piece binds too loosely for its place.
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from wellposed_generator.schema.trees import Atom, Bars, Hole, Node, Power, Product, Root, Sum


class Form(IntEnum):
    """The outermost operation of a piece, from the one that binds most tightly."""

    ATOM = 0
    POWER = 1
    PRODUCT = 2
    QUOTIENT = 3
    FRACTION = 4
    SUM = 5


class Piece(NamedTuple):
    """Mathematics without its leading sign. Text that starts with "{" stands for a number."""

    text: str
    form: Form = Form.ATOM
    negative: bool = False
    # No factor may follow it without a `*`, as `2^3x` and `|x|y|z|` can be read in two ways.
    ends_run: bool = False


_ZERO, _ONE = Piece("0"), Piece("1")
# Until the text is complete, an opening bar is this, so that it can be told from a closing one.
_OPENING_BAR = "\N{LEFT FLOOR}"
_AFTER_A_FACTOR = re.compile(rf"(?<=[\w)}}]){_OPENING_BAR}")


def tidy(node: Node, holes: Sequence[Piece]) -> str:
    """The text of `node`, with the holes filled."""
    return _signed(_piece(node, holes)).replace(_OPENING_BAR, "|")


def _piece(node: Node, holes: Sequence[Piece]) -> Piece:
    match node:
        case Atom(text):
            return Piece(text)
        case Hole(index):
            return holes[index]
        case Bars(inside):
            # In `|2|x| - 1|`, the second bar would close the first.
            text = _AFTER_A_FACTOR.sub(r"*\g<0>", _signed(_piece(inside, holes)))
            return Piece(f"{_OPENING_BAR}{text}|", ends_run=True)
        case Root(inside, index):
            return _root(_piece(inside, holes), _piece(index, holes) if index else None)
        case Power(base, exponent):
            return _power(_piece(base, holes), _piece(exponent, holes))
        case Product(factors):
            run: list[Piece] = []
            for operator, factor in factors:
                piece = _piece(factor, holes)
                run = [*run, piece] if operator == "*" else [_quotient(_product(run), piece)]
            return _product(run)
        case Sum(terms):
            return _sum([_negated(_piece(term, holes), sign == "-") for sign, term in terms])


def _negated(piece: Piece, negate: bool) -> Piece:
    return piece._replace(negative=not piece.negative) if negate and piece != _ZERO else piece


def _within(piece: Piece, loosest: Form) -> str:
    return piece.text if piece.form <= loosest else f"({piece.text})"


def _signed(piece: Piece) -> str:
    return "-" + _within(piece, Form.FRACTION) if piece.negative else piece.text


def _sum(terms: list[Piece]) -> Piece:
    terms = [term for term in terms if term != _ZERO]
    if len(terms) <= 1:
        return terms[0] if terms else _ZERO
    text = ("-" if terms[0].negative else "") + _within(terms[0], Form.FRACTION)
    for term in terms[1:]:
        text += (" - " if term.negative else " + ") + _within(term, Form.FRACTION)
    return Piece(text, Form.SUM)


def _product(factors: list[Piece]) -> Piece:
    if _ZERO in factors:
        return _ZERO
    negative = sum(factor.negative for factor in factors) % 2 == 1
    factors = [factor for factor in factors if factor.text != "1"]
    if len(factors) <= 1:
        return (factors[0] if factors else _ONE)._replace(negative=negative)
    # `(x - 3)(x + 0)` becomes `x(x - 3)`.
    factors.sort(key=lambda factor: factor.form == Form.SUM)
    text = _within(factors[0], Form.PRODUCT)
    for before, factor in pairwise(factors):
        after = _within(factor, Form.PRODUCT)
        # Side by side, 2 and 3 would be 23, 2 and (1/2) a mixed number, and two letters a word.
        is_number = _starts_with_number(after) or _is_fraction(factor)
        if is_number or before.ends_run or (text[-1].isalpha() and after[0].isalpha()):
            text += "*"
        text += after
    return Piece(text, Form.PRODUCT, negative, factors[-1].ends_run)


def _starts_with_number(text: str) -> bool:
    return text[0].isdigit() or text[0] == "{"


def _is_fraction(piece: Piece) -> bool:
    return piece.form in (Form.QUOTIENT, Form.FRACTION) and not any(map(str.isalpha, piece.text))


def _quotient(dividend: Piece, divisor: Piece) -> Piece:
    # 0/0 is left for the verifier to refuse.
    if divisor.text == "1" or (dividend == _ZERO and divisor != _ZERO):
        return _negated(dividend, divisor.negative)
    text = f"{_within(dividend, Form.PRODUCT)}/{_within(divisor, Form.POWER)}"
    return Piece(text, Form.QUOTIENT, dividend.negative != divisor.negative)


def _power(base: Piece, exponent: Piece) -> Piece:
    if exponent.negative:
        return _quotient(_ONE, _power(base, exponent._replace(negative=False)))
    if exponent in (_ZERO, _ONE):
        return base if exponent == _ONE else _ONE
    base_text, exponent_text = (
        piece.text if piece.form == Form.ATOM and not piece.negative else f"({_signed(piece)})"
        for piece in (base, exponent)
    )
    ends_run = _starts_with_number(base_text) or base_text[0] == _OPENING_BAR
    return Piece(f"{base_text}^{exponent_text}", Form.POWER, ends_run=ends_run)


def _root(inside: Piece, index: Piece | None) -> Piece:
    if index == _ONE:
        return inside
    opening = f"root({_signed(index)}, " if index else "sqrt("
    return Piece(f"{opening}{_signed(inside)})")
