"""Whether an answer is written out: worked through, in lowest terms, or expanded."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from wellposed_verifier.algebra.grading.reasons import UnclearError
from wellposed_verifier.algebra.ratios import NotRationalError, Ring, cleared
from wellposed_verifier.algebra.tokens import Token, enclosed
from wellposed_verifier.kernel import multivariate
from wellposed_verifier.kernel.evaluation import evaluate
from wellposed_verifier.kernel.limits import Budget
from wellposed_verifier.kernel.surd import Surd, split_square
from wellposed_verifier.kernel.tree import (
    Absolute,
    Brackets,
    Decimal,
    Negative,
    Node,
    Power,
    Product,
    Quotient,
    Root,
    Sum,
    holds_letter,
    parts,
)

# Numbers that the reader writes as arithmetic: 2 1/2, 0.(3), 50% and 1.2×10^3.
_NOTATION: Final = re.compile(
    r"[-+]?(?:n?vulgar|nn/n|nfrac(?:\{n\}\{n\}|n|nn)|repeating|n|n\*ten\^[{(]?-?n[})]?)%?"
)


def unsigned(node: Node) -> Node:
    """Without the signs and brackets around it."""
    while isinstance(node, Negative | Brackets):
        node = node.operand if isinstance(node, Negative) else node.inner
    return node


def is_finished_value(tokens: list[Token], tree: Node) -> bool:
    """Whether a number has no arithmetic left in it."""
    while enclosed(tokens) and tokens[0].kind == "(":
        tokens = tokens[1:-1]
    shape = "".join(
        "ten" if (token.text, after.kind) == ("10", "^") else token.kind.replace("number", "n")
        for token, after in pairwise([*tokens, Token("", "")])
    )
    return bool(_NOTATION.fullmatch(shape)) or is_collected(tree)


def is_reduced_value(tokens: list[Token], tree: Node) -> bool:
    """A percentage or a decimal shows no fraction that could cancel."""
    return any(token.kind in ("%", "repeating") for token in tokens) or is_reduced(
        tree, frozenset()
    )


def may_be_a_division(tokens: list[Token], tree: Node) -> bool:
    """Whether it is a fraction like 21/3, 1.5/3 or 7÷2."""
    if not isinstance(unsigned(tree), Quotient) or tokens[-1].kind == "%":
        return False
    if any(token.kind == "÷" or "." in token.text for token in tokens):
        return True
    value = evaluate(tree, None, Budget())
    return isinstance(value, Surd) and not value.b and value.c == 1


def is_collected(node: Node) -> bool:
    """Whether no two numbers, like terms or like factors wait to be combined, at any depth."""
    for part in parts(node):
        match part:
            case Sum(terms):
                kinds = [_kind(term) for term in terms_of(terms)]
                if len(set(kinds)) < len(kinds) or any(unsigned(term) == 0 for term in terms):
                    return False
            case Product():
                factors = list(_factors(part))
                bases = [f.base if isinstance(f, Power) else f for f in factors]
                letters = [base for base in bases if isinstance(base, str)]
                roots = [f.index for f in factors if isinstance(f, Root) and not holds_letter(f)]
                if len(set(letters)) < len(letters) or len(set(roots)) < len(roots):
                    return False
                if sum(map(_is_literal, factors)) > 1 or 0 in factors:
                    return False
            case Quotient(dividend, divisor):
                if any(isinstance(unsigned(side), Quotient) for side in (dividend, divisor)):
                    return False
            case Negative(Brackets(Negative())):
                return False
            case Power(base) if not holds_letter(base) or isinstance(unsigned(base), Power):
                return False
            case Absolute(inner) if not holds_letter(inner):
                return False
            case Root(inner) if not holds_letter(inner):
                value = evaluate(part, None, Budget())
                if isinstance(value, Surd) and not value.b:
                    return False
    return holds_letter(node) or not any(map(_multiplies_a_sum, parts(node)))


def is_expanded(node: Node) -> bool:
    """Only a fraction may have brackets, as in `(1/2)x` and `x/(2y)`."""
    whole = node
    while isinstance(node, Brackets):
        node = node.inner
    terms = node.terms if isinstance(node, Sum) else [node]
    if not (is_collected(node) and all(map(is_monomial, terms))):
        return False
    fractions = [part for part in parts(whole) if isinstance(part, Quotient)]
    needed = [side for each in fractions for side in (each.dividend, each.divisor)]
    for part in parts(whole):
        if isinstance(part, Brackets) and part not in needed and unsigned(part) not in fractions:
            raise UnclearError("ambiguous", "it has brackets that do nothing: leave them out")
    return True


def is_simplified(node: Node, letters: frozenset[str]) -> bool:
    """Whether nothing cancels, and no terms would combine once brackets were multiplied out."""
    try:
        terms = [Ring(letters).expand(term) for term in terms_of([node])]
        monomials = [monomial for term in terms if not any(term.bottom) for monomial in term.top]
        return len(set(monomials)) == len(monomials) and is_reduced(node, letters)
    except (NotRationalError, UnclearError):
        return True


def is_reduced(node: Node, letters: frozenset[str]) -> bool:
    """Whether nothing cancels within a fraction, or between fractions."""
    ring = Ring(letters)
    for part in parts(node):
        if isinstance(part, Root) and part.index == 2 and isinstance(part.inner, int):
            if split_square(part.inner, ring.budget)[0] > 1:
                return False
        elif isinstance(part, Quotient):
            inside = parts(part.dividend, part.divisor)
            if unsigned(part.divisor) == 1 or any(
                isinstance(p, Decimal | Quotient) for p in inside
            ):
                return False
            if math.gcd(_content(part.dividend), _content(part.divisor)) > 1:
                return False
    if not letters:
        return True
    try:
        top, bottom, _ = ring.expand(node)
    except NotRationalError:
        if not any(isinstance(p, Quotient) and holds_letter(p.divisor) for p in parts(node)):
            return True
        raise UnclearError(
            "undecided", "lowest terms are not defined for roots of letters"
        ) from None
    above, below = cleared(top), cleared(bottom)
    if not above or not below:
        if not any(bottom):
            return True
        raise UnclearError("undecided", "lowest terms are not defined for these roots")
    return not any(multivariate.gcd(above[0], below[0], ring.budget))


def _content(node: Node) -> int:
    """The whole number that can be seen to divide it."""
    match node := unsigned(node):
        case int():
            return node
        case Sum(terms):
            return math.gcd(*map(_content, terms))
        case Product(factors):
            return math.prod(map(_content, factors))
        case Power(base, exponent):
            # The first few powers show any factor that is shared.
            return int(_content(base) ** min(exponent, 2))
    return 1


def _is_literal(node: Node) -> bool:
    node = unsigned(node)
    if isinstance(node, Quotient):
        return _is_literal(node.dividend) and _is_literal(node.divisor)
    return isinstance(node, int | Decimal)


def _multiplies_a_sum(node: Node) -> bool:
    return isinstance(node, Product) and sum(isinstance(f, Sum) for f in _factors(node)) > 1


def is_monomial(node: Node) -> bool:
    match node := unsigned(node):
        case Product(factors):
            return all(map(is_monomial, factors))
        case Quotient(dividend, divisor):
            return is_monomial(dividend) and (is_monomial(divisor) or holds_letter(divisor))
        case Power(base):
            return isinstance(base, str | Root | Absolute) or (
                isinstance(base, Brackets) and isinstance(base.inner, str)
            )
    return not isinstance(node, Sum)


def terms_of(terms: list[Node]) -> Iterator[Node]:
    for term in map(unsigned, terms):
        yield from terms_of(term.terms) if isinstance(term, Sum) else [term]


def _factors(node: Node) -> Iterator[Node]:
    node = unsigned(node)
    if isinstance(node, Product):
        for factor in node.factors:
            yield from _factors(factor)
    else:
        yield node


def _kind(term: Node) -> tuple[str, ...]:
    """What like terms share: everything but their coefficients."""
    kind: list[str] = []
    for factor in _factors(term):
        if isinstance(factor, Quotient):
            kind += [*_kind(factor.dividend), *(f"/{each}" for each in _kind(factor.divisor))]
        elif isinstance(factor, Root) and isinstance(factor.inner, int) and factor.index == 2:
            kind.append(f"√{split_square(factor.inner, Budget())[1]}")
        elif not _is_literal(factor):
            is_first_power = isinstance(factor, Power) and factor.exponent == 1
            kind.append(
                repr(factor.base if isinstance(factor, Power) and is_first_power else factor)
            )
    return tuple(sorted(kind))
