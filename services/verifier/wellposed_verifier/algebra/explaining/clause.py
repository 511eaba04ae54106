"""One relation of a line, with what the rules ask about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final

from wellposed_verifier.algebra.explaining.moves import ALWAYS, NEVER, Kind, NoMethodError, Rewrite
from wellposed_verifier.algebra.explaining.spelling import spell, spell_number, spell_relation
from wellposed_verifier.algebra.explaining.terms import Term, expanded, spell_terms
from wellposed_verifier.kernel import tree
from wellposed_verifier.kernel.analysis import analyse
from wellposed_verifier.kernel.answers import Answer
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


def solutions(line: str) -> list[Answer]:
    """The kernel's solution set of a line."""
    analysis = analyse(parse_statement(line))
    if analysis.solution is None:
        raise NoMethodError(analysis.obstacle)
    if analysis.solution.dependent:
        raise NoMethodError("the system has infinitely many solutions")
    return analysis.solution.answers
