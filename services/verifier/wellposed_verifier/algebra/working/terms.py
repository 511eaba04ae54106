"""A side as a learner sees it: a row of terms, each a number times the rest."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from wellposed_verifier.algebra.trees import bare
from wellposed_verifier.algebra.working.lines import spell
from wellposed_verifier.algebra.working.polynomials import CONSTANT, plain, polynomial
from wellposed_verifier.kernel.tree import (
    Negative,
    Node,
    Power,
    Product,
    Quotient,
    Sum,
    holds_letter,
)


@dataclass(frozen=True, slots=True)
class Term:
    coefficient: Fraction
    factors: tuple[Node, ...] = ()
    """Empty if the term is a rational number. Brackets are not multiplied out."""

    @property
    def kind(self) -> list[str]:
        """What like terms share."""
        return sorted(map(spell, self.factors))

    def scaled(self, by: Fraction | int) -> "Term":
        return Term(self.coefficient * by, self.factors)

    def times(self, other: "Term") -> "Term":
        factors = (*self.factors, *other.factors)
        if len(factors) == 2 and factors[0] == factors[1]:
            factors = (Power(factors[0], 2),)
        return Term(self.coefficient * other.coefficient, factors)


def terms(side: Node) -> list[Term]:
    """Split a side at its signs. Zeros are left out.

    >>> from wellposed_verifier.algebra.working.lines import parse
    >>> [(str(t.coefficient), t.kind) for t in terms(parse("3 - (x + 1)/2 = 0").sides[0])]
    [('3', []), ('-1/2', ['x + 1'])]
    """
    side = bare(side)
    found = map(term, side.terms if isinstance(side, Sum) else [side])
    return [each for each in found if each.coefficient]


def term(node: Node) -> Term:
    node = bare(node)
    if isinstance(node, int):
        return Term(Fraction(node))
    if isinstance(node, str):
        return Term(Fraction(1), (node,))
    if isinstance(node, Negative):
        inner = term(node.operand)
        return Term(-inner.coefficient, inner.factors)
    if isinstance(node, Product) and len(node.factors) == 2:
        # Only a short cut: most terms are like 3x.
        number, letter = node.factors
        if isinstance(number, int) and isinstance(letter, str):
            return Term(Fraction(number), (letter,))
    if not holds_letter(node) and plain(node):
        return Term((polynomial(node) or {}).get(CONSTANT, Fraction(0)))
    match node:
        case Product(factors):
            product = Term(Fraction(1))
            for factor in factors:
                product = product.times(term(factor))
            return product
        case Quotient(dividend, divisor) if not (below := term(divisor)).factors:
            if below.coefficient:
                return term(dividend).scaled(1 / below.coefficient)
    return Term(Fraction(1), (node,))


def side(row: Iterable[Term]) -> Node:
    """Write terms out, as they are."""
    nodes = [_node(each) for each in row if each.coefficient]
    return Sum(nodes) if len(nodes) > 1 else nodes[0] if nodes else 0


def collected(row: Iterable[Term]) -> list[Term]:
    """Add up like terms."""
    totals: dict[tuple[str, ...], Term] = {}
    for each in row:
        earlier = totals.get(kind := tuple(each.kind), Term(Fraction(0)))
        totals[kind] = Term(earlier.coefficient + each.coefficient, each.factors)
    return [each for each in totals.values() if each.coefficient]


def scaled(row: Iterable[Term], by: Fraction | int) -> list[Term]:
    return [each.scaled(by) for each in row]


def without(row: list[Term], *places: int) -> list[Term]:
    return [each for place, each in enumerate(row) if place not in places]


def replaced(row: list[Term], place: int, *others: Term) -> list[Term]:
    return [*row[:place], *others, *row[place + 1 :]]


def _node(term: Term) -> Node:
    signed, below = term.coefficient.as_integer_ratio()
    above = abs(signed)
    factors = list(term.factors) if above == 1 and term.factors else [above, *term.factors]
    node = Product(factors, False) if len(factors) > 1 else factors[0]
    node = node if below == 1 else Quotient(node, below)
    return Negative(node) if signed < 0 else node
