"""What the parser makes: the text as it was written, with nothing simplified.

A whole number is an `int` and an unknown is a `str`. Nodes are never changed once built. They
are not declared frozen only because that would triple the cost of building one.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias


@dataclass(slots=True)
class Decimal:
    """The digits on either side of a decimal point."""

    whole: str
    places: str


@dataclass(slots=True)
class Sum:
    """Two or more terms. One that is subtracted is a `Negative`."""

    terms: list[Node]


@dataclass(slots=True)
class Negative:
    """A whole term with a minus sign before it."""

    operand: Node


@dataclass(slots=True)
class Product:
    """Two or more factors, either joined by `*` or side by side."""

    factors: list[Node]
    starred: bool


@dataclass(slots=True)
class Quotient:
    """A division."""

    dividend: Node
    divisor: Node


@dataclass(slots=True)
class Power:
    """A power whose exponent is at least 1."""

    base: Node
    exponent: int


@dataclass(slots=True)
class Brackets:
    """Round brackets."""

    inner: Node


@dataclass(slots=True)
class Root:
    """A real root. Its index is 2 for `sqrt`, and from 3 to 12 for `root`."""

    inner: Node
    index: int = 2


@dataclass(slots=True)
class Absolute:
    """An absolute value."""

    inner: Node


Node: TypeAlias = (
    int | str | Decimal | Sum | Negative | Product | Quotient | Power | Brackets | Root | Absolute
)

Place: TypeAlias = Literal["divisor", "root", "bars"]


@dataclass(slots=True)
class Relation:
    """An equation, an inequality or a chain. There is one sign between each two sides."""

    sides: list[Node]
    signs: list[str]


@dataclass(slots=True)
class Statement:
    """Relations joined by one of `;`, `and` and `or`. A lone relation has the joiner ""."""

    relations: list[Relation]
    joiner: str
    letters: list[str]
    """The unknowns that appear, in order."""
    places: set[Place]
    """The special places in which an unknown appears."""
    constant_roots: bool
    """Whether some root, or some pair of bars, holds no unknown."""


@dataclass(slots=True)
class Infinity:
    """The end of an interval that has none."""

    negative: bool


@dataclass(slots=True)
class Listing:
    """A tuple or an interval. `(1, 2)` can be either: the number of unknowns decides."""

    opening: str
    entries: list[Node | Infinity]
    closing: str


def parts(*nodes: Node) -> Iterator[Node]:
    """Yield the expressions and everything inside them."""
    pending = list(nodes)
    while pending:
        node = pending.pop()
        yield node
        if isinstance(node, (int, str, Decimal)):
            continue
        if isinstance(node, Sum):
            pending += node.terms
        elif isinstance(node, Product):
            pending += node.factors
        elif isinstance(node, Negative):
            pending.append(node.operand)
        elif isinstance(node, Quotient):
            pending += [node.dividend, node.divisor]
        elif isinstance(node, Power):
            pending.append(node.base)
        else:
            pending.append(node.inner)


def holds_letter(node: Node) -> bool:
    """Say whether an unknown appears in an expression."""
    return str in map(type, parts(node))


def split_coefficient(term: Node) -> tuple[int, Node]:
    """Take the sign and the whole number off a term like -5x^2. The rest can be anything.

    >>> split_coefficient(Negative(Product([5, "x"], False))), split_coefficient(7)
    ((-5, 'x'), (1, 7))
    """
    sign = 1
    if isinstance(term, Negative):
        sign, term = -1, term.operand
    if isinstance(term, Product) and len(term.factors) == 2:
        number, rest = term.factors
        if isinstance(number, int):
            return sign * number, rest
    return sign, term


def divisors(statement: Statement) -> list[Node]:
    """Return every divisor, at any depth."""
    sides = [side for relation in statement.relations for side in relation.sides]
    return [part.divisor for part in parts(*sides) if isinstance(part, Quotient)]
