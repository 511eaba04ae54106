"""A line of working as a tree, and its spelling in the kernel's grammar."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Final, assert_never

from wellposed_verifier.algebra.trees import children, letters_of, with_children
from wellposed_verifier.kernel.analysis import analyse
from wellposed_verifier.kernel.equations import Solution
from wellposed_verifier.kernel.limits import Budget, UndecidableError
from wellposed_verifier.kernel.number_line import solve_by_testing
from wellposed_verifier.kernel.parser import parse_statement
from wellposed_verifier.kernel.tree import (
    Absolute,
    Brackets,
    Decimal,
    Negative,
    Node,
    Power,
    Product,
    Quotient,
    Relation,
    Root,
    Sum,
)

TURNED: Final = {"=": "=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


@dataclass(frozen=True, slots=True)
class Line:
    """Relations that all hold, or `either` of which does.

    An expression is one relation with one side and no sign. `str` is in the kernel's grammar.
    """

    relations: tuple[Relation, ...]
    either: bool = False

    @property
    def sides(self) -> list[Node]:
        return [side for relation in self.relations for side in relation.sides]

    @property
    def letters(self) -> list[str]:
        return letters_of(*self.sides)

    @property
    def is_equations(self) -> bool:
        return all(relation.signs == ["="] for relation in self.relations)

    def __str__(self) -> str:
        return (" or " if self.either else "; ").join(
            spell(relation.sides[0])
            + "".join(
                f" {sign} {spell(side)}"
                for sign, side in zip(relation.signs, relation.sides[1:], strict=True)
            )
            for relation in self.relations
        )


def parse(strict: str) -> Line:
    """Read a statement in the kernel's grammar.

    >>> print(parse("-(x - 1)/2 < 3*x^2 or (1/2)x = |x|"))
    -(x - 1)/2 < 3x^2 or (1/2)x = |x|
    """
    statement = parse_statement(strict)
    return Line(tuple(statement.relations), statement.joiner == "or")


def equation(left: Node, right: Node) -> Relation:
    return Relation([left, right], ["="])


def expression(node: Node) -> Line:
    return Line((Relation([node], []),))


def solve(line: Line) -> Solution:
    """Have the kernel solve a line, or raise `UndecidableError` or `MalformedError`."""
    statement = parse_statement(str(line))
    analysis = analyse(statement)
    if analysis.solution is not None:
        return analysis.solution
    if len(statement.letters) != 1:
        raise UndecidableError(analysis.obstacle)
    # The root of x^3 + x = 1 is no answer for a paper, but it can be compared with another.
    return solve_by_testing(statement, Budget())


def mapped(relation: Relation, change: Callable[[Node], Node]) -> Relation:
    return Relation([change(side) for side in relation.sides], relation.signs)


def rewritten(node: Node, rewrite: Callable[[Node], Iterator[Node]]) -> Iterator[Node]:
    """Yield the expression with one of its parts rewritten, in every way."""
    yield from rewrite(node)
    inside = children(node)
    for place, child in enumerate(inside):
        for changed in rewritten(child, rewrite):
            if isinstance(node, Sum) and isinstance(changed, Sum):
                yield Sum([*inside[:place], *changed.terms, *inside[place + 1 :]])
            else:
                yield with_children(node, [*inside[:place], changed, *inside[place + 1 :]])


def spell(node: Node) -> str:
    """Write an expression, with any brackets that a tree which we built still lacks."""
    match node:
        case int() | str():
            return str(node)
        case Decimal(whole, places):
            return f"{whole}.{places}"
        case Sum(terms):
            first, *others = (_wrapped(term, Sum) for term in terms)
            return first + "".join(f" - {t[1:]}" if t[0] == "-" else f" + {t}" for t in others)
        case Negative(operand):
            return "-" + _wrapped(operand, Sum, Negative)
        case Product(factors):
            return _product([_wrapped(f, Sum, Negative, Quotient, Product) for f in factors])
        case Quotient(dividend, divisor):
            above = _wrapped(dividend, Sum, Negative, Quotient)
            return f"{above}/{_wrapped(divisor, Sum, Negative, Quotient, Product)}"
        case Power(base, exponent):
            return f"{_wrapped(base, Sum, Negative, Quotient, Product, Power)}^{exponent}"
        case Brackets(inner):
            return f"({spell(inner)})"
        case Root(inner, index):
            return f"sqrt({spell(inner)})" if index == 2 else f"root({index}, {spell(inner)})"
        case Absolute(inner):
            return f"|{spell(inner)}|"
        case _:
            assert_never(node)


def _wrapped(node: Node, *kinds: type) -> str:
    return f"({spell(node)})" if isinstance(node, kinds) else spell(node)


def _product(factors: list[str]) -> str:
    text = last = factors[0]
    for factor in factors[1:]:
        closed = last[-1] == ")" or last.replace(".", "").isdigit()
        opens = factor[0] == "(" or factor[0].isalpha()
        text += (
            factor if (closed and opens) or (last.isalpha() and factor[0] == "(") else f"*{factor}"
        )
        last = factor
    return text
