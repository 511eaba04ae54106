"""Two views of a side: as its written terms, and multiplied out.

Both use `Term`. A factor is held as its text, so that equal factors are equal strings.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Final

from wellposed_verifier.algebra.explaining.moves import NoMethodError
from wellposed_verifier.algebra.explaining.spelling import (
    read,
    spell,
    spell_number,
    spell_product,
    spell_sum,
)
from wellposed_verifier.kernel import tree
from wellposed_verifier.kernel.evaluation import evaluate
from wellposed_verifier.kernel.limits import MAX_DEGREE, Budget
from wellposed_verifier.kernel.polynomial import Polynomial, trimmed
from wellposed_verifier.kernel.real import ONE, ZERO
from wellposed_verifier.kernel.surd import Surd, rational, surd

MAX_TERMS: Final = 200


@dataclass(frozen=True, slots=True)
class Term:
    """A number times factors that hold an unknown. A power is its base, repeated."""

    number: Surd
    factors: tuple[str, ...] = ()

    def scaled(self, by: Surd) -> "Term":
        return Term(self.number * by, self.factors)

    def __neg__(self) -> "Term":
        return Term(-self.number, self.factors)

    def __mul__(self, other: "Term") -> "Term":
        factors = sorted(self.factors + other.factors, key=lambda f: f if len(f) == 1 else "~")
        return Term(self.number * other.number, tuple(factors))


def value(node: tree.Node) -> Surd:
    """The value of an expression with no unknown."""
    number = evaluate(node, None, Budget())
    if not isinstance(number, Surd):
        raise NoMethodError(f"the method does not calculate with {spell(node)}")
    return number


def summands(node: tree.Node) -> list[tree.Node]:
    return node.terms if isinstance(node, tree.Sum) else [node]


def fraction(node: tree.Node) -> tuple[Term, Term]:
    """One written term as a numerator and a denominator, with its brackets kept whole."""
    one = Term(ONE)
    if not tree.holds_letter(node):
        return Term(value(node)), one
    match node:
        case tree.Negative(operand):
            top, bottom = fraction(operand)
            return -top, bottom
        case tree.Brackets(inner):
            return fraction(inner)
        case tree.Quotient(dividend, divisor):
            (a, b), (c, d) = fraction(dividend), fraction(divisor)
            return (a * d).scaled(ONE / c.number), b * Term(ONE, c.factors)
        case tree.Product() | tree.Power():
            top = bottom = one
            for a, b in map(fraction, _factors(node)):
                top, bottom = top * a, bottom * b
            return top, bottom
        case tree.Sum():
            return Term(ONE, (f"({spell(node)})",)), one
        case _:
            return Term(ONE, (spell(node),)), one


def written(node: tree.Node) -> list[Term]:
    """The terms of a side that has no unknown in a denominator, with its brackets kept whole."""
    terms = (fraction(term)[0] for term in summands(node))
    return [term for term in terms if term.number != ZERO]


def expanded(node: tree.Node) -> list[Term]:
    """The terms multiplied out. Like terms are collected only in a product of sums."""
    if not tree.holds_letter(node):
        return [Term(value(node))]
    match node:
        case tree.Sum(terms):
            return [part for term in terms for part in expanded(term)]
        case tree.Negative(operand):
            return [-term for term in expanded(operand)]
        case tree.Brackets(inner):
            return expanded(inner)
        case tree.Quotient(_, divisor) if tree.holds_letter(divisor):
            # Dividing by a fraction, as in 3/(2/x), can leave nothing below the bar.
            top, bottom = fraction(node)
            if bottom.factors:
                raise NoMethodError("the method has no move for a fraction nested in this way")
            return expanded(read(spell_term(top, False)))
        case tree.Quotient(dividend, divisor):
            return [term.scaled(ONE / value(divisor)) for term in expanded(dividend)]
        case tree.Product() | tree.Power():
            product = [Term(ONE)]
            for factor in map(expanded, _factors(node)):
                if len(product) * len(factor) > MAX_TERMS:
                    raise NoMethodError(f"multiplying out gives over {MAX_TERMS} terms")
                several = len(product) > 1 and len(factor) > 1
                product = [t for a in product for b in factor for t in _undone(a * b)]
                product = (
                    collected(product) if several else [t for t in product if t.number != ZERO]
                )
            return product
        case _:
            return [Term(ONE, (spell(node),))]


def _factors(node: tree.Product | tree.Power) -> list[tree.Node]:
    if isinstance(node, tree.Product):
        return node.factors
    if node.exponent > MAX_DEGREE:
        raise NoMethodError(f"a power is past the limit of degree {MAX_DEGREE}")
    return [node.base] * node.exponent


def _undone(term: Term) -> list[Term]:
    """Let a power undo a root or a pair of bars."""
    for factor, count in Counter(term.factors).items():
        node = read(factor) if count > 1 and len(factor) > 1 else None
        if isinstance(node, tree.Root) and count == node.index:
            inside = expanded(node.inner)
        elif isinstance(node, tree.Absolute) and count == 2:
            inside = expanded(tree.Power(node.inner, 2))
        else:
            continue
        rest = Term(term.number, tuple(f for f in term.factors if f != factor))
        return [rest * part for part in inside]
    return [term]


def collected(terms: Iterable[Term]) -> list[Term]:
    """Add up like terms, which keep the place of the first of them."""
    totals: dict[tuple[str, ...], Term] = {}
    for term in terms:
        key = tuple(sorted(term.factors))
        totals[key] = Term(totals.get(key, Term(ZERO)).number + term.number, term.factors)
    return [term for term in totals.values() if term.number != ZERO]


def descending(terms: Iterable[Term]) -> list[Term]:
    return sorted(collected(terms), key=lambda term: (-len(term.factors), term.factors))


def polynomial(terms: Sequence[Term]) -> tuple[Surd, Polynomial]:
    """Powers of one factor, as a number times a primitive polynomial that leads with a plus."""
    if any(term.number.b for term in terms) or len({f for t in terms for f in t.factors}) > 1:
        raise NoMethodError("the method factors only polynomials with rational coefficients")
    scale = math.lcm(*(term.number.c for term in terms))
    p = [0] * (max((len(term.factors) for term in terms), default=0) + 1)
    for term in terms:
        p[len(term.factors)] += term.number.a * scale // term.number.c
    p = trimmed(p)
    content = math.gcd(*p) * (-1 if p and p[-1] < 0 else 1)
    return rational(content, scale), [c // content for c in p]


def spell_term(term: Term, decimal: bool) -> str:
    """A term as a teacher writes it.

    >>> [spell_term(Term(rational(n, 3), ("x", "x")), False) for n in (-3, 1, 2)]
    ['-x^2', 'x^2/3', '(2/3)x^2']
    """
    number = term.number
    if not term.factors:
        return spell_number(number, decimal)
    if number.sign() < 0:
        return "-" + spell_term(-term, decimal)
    powers = [f if n == 1 else f"{f}^{n}" for f, n in Counter(term.factors).items()]
    text = spell_number(number, decimal)
    if text == "1":
        return spell_product(powers)
    if text.startswith("1/"):
        return spell_product(powers) + text[1:]
    return spell_product([f"({text})" if "/" in text or " " in text else text, *powers])


def spell_terms(terms: Sequence[Term], decimal: bool) -> str:
    texts: list[str] = []
    for term in terms:
        x = term.number
        if len(terms) > 1 and x.a and x.b and not term.factors:
            texts += [spell_number(rational(x.a, x.c)), spell_number(surd(0, x.b, x.d, x.c))]
        elif x == ONE and len(term.factors) == 1 and term.factors[0][0] == "(":
            texts.append(term.factors[0][1:-1])
        elif x != ZERO:
            texts.append(spell_term(term, decimal))
    return spell_sum(texts)
