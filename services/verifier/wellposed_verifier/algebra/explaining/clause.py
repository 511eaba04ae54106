"""One relation of a line, with what the rules ask about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final

from wellposed_verifier.algebra.explaining.cases import solutions
from wellposed_verifier.algebra.explaining.moves import ALWAYS, NEVER, Kind, Rewrite
from wellposed_verifier.algebra.explaining.spelling import spell, spell_number, spell_relation
from wellposed_verifier.algebra.explaining.terms import Term, descending, expanded, spell_terms
from wellposed_verifier.kernel import tree
from wellposed_verifier.kernel.parser import parse_statement
from wellposed_verifier.kernel.real import Number

_TURNED: Final = str.maketrans("<>", "><")


@dataclass(frozen=True)
class Clause:
    sides: list[tree.Node]
    signs: list[str]
    decimal: bool
    """Whether the problem is written in decimals, so that its working should be too."""
    prefer: Kind | None = None
    """How the problem asks for a quadratic to be solved, if it does."""

    @cached_property
    def text(self) -> str:
        return spell_relation([spell(side) for side in self.sides], self.signs)

    @cached_property
    def nodes(self) -> list[tree.Node]:
        return list(tree.parts(*self.sides))

    @cached_property
    def letters(self) -> list[str]:
        return sorted({node for node in self.nodes if isinstance(node, str)})

    @cached_property
    def terms(self) -> list[list[Term]]:
        """Each side, multiplied out."""
        return [expanded(side) for side in self.sides]

    @cached_property
    def difference(self) -> list[Term]:
        """Left minus right, collected."""
        left, right = self.terms
        return descending(left + [-term for term in right])

    @cached_property
    def obstacles(self) -> list[tree.Quotient | tree.Root | tree.Absolute]:
        """The fractions with the unknown below the bar, and the even roots and bars around it."""
        return [
            node
            for node in self.nodes
            if isinstance(node, (tree.Quotient, tree.Root, tree.Absolute))
            and tree.holds_letter(node.divisor if isinstance(node, tree.Quotient) else node)
            and not (isinstance(node, tree.Root) and node.index % 2)
        ]

    @property
    def is_equation(self) -> bool:
        return self.signs == ["="]

    @property
    def turned(self) -> list[str]:
        return [sign.translate(_TURNED) for sign in self.signs]

    def number(self, x: Number) -> str:
        return spell_number(x, self.decimal)

    def side(self, terms: Sequence[Term]) -> str:
        return spell_terms(terms, self.decimal)

    def with_sides(self, sides: Sequence[Sequence[Term]], turn: bool = False) -> str:
        texts = [self.side(terms) for terms in sides]
        return spell_relation(texts, self.turned if turn else self.signs)

    def settled(self) -> Rewrite:
        """The end of a relation whose shape shows that it holds always or never."""
        if solutions(self.text):
            return Rewrite(Kind.ALWAYS_TRUE, ALWAYS)
        return Rewrite(Kind.NO_SOLUTION, NEVER)


def read_clause(text: str, decimal: bool = False, prefer: Kind | None = None) -> Clause:
    (relation,) = parse_statement(text).relations
    return Clause(relation.sides, relation.signs, decimal, prefer)
