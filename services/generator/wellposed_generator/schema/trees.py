"""A template's mathematics, as a tree."""

from dataclasses import dataclass

from wellposed_generator.schema.errors import Position
from wellposed_generator.schema.expressions import Expression


@dataclass(frozen=True, slots=True)
class Atom:
    """A number, a letter or `inf`, as it was written."""

    text: str


@dataclass(frozen=True, slots=True)
class Hole:
    """The value of the template's expression with this index."""

    index: int


@dataclass(frozen=True, slots=True)
class Bars:
    """An absolute value."""

    inside: "Node"


@dataclass(frozen=True, slots=True)
class Root:
    """A square root, unless it has an index."""

    inside: "Node"
    index: "Node | None" = None


@dataclass(frozen=True, slots=True)
class Power:
    base: "Node"
    exponent: "Node"


@dataclass(frozen=True, slots=True)
class Product:
    """Factors, each after "*" or "/"."""

    factors: tuple[tuple[str, "Node"], ...]


@dataclass(frozen=True, slots=True)
class Sum:
    """Terms, each after "+" or "-"."""

    terms: tuple[tuple[str, "Node"], ...]


Node = Atom | Hole | Bars | Root | Power | Product | Sum


@dataclass(frozen=True, slots=True)
class Template:
    # Mathematics, and the punctuation around it as it is printed.
    parts: tuple[Node | str, ...]
    holes: tuple[Expression, ...]
    # The indices of the holes that are printed as decimals.
    decimals: frozenset[int]
    # In alphabetical order.
    letters: tuple[str, ...]
    at: Position
    # What follows its `when`, if it has one.
    condition: Expression | None = None
