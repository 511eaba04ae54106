"""What working asks of `Ring`: whether two sides multiply out alike, and to what."""

from fractions import Fraction
from string import ascii_letters
from typing import Final

from wellposed_verifier.algebra.ratios import NotRationalError, Ratio, Ring, cleared
from wellposed_verifier.algebra.trees import letters_of
from wellposed_verifier.kernel import multivariate
from wellposed_verifier.kernel.tree import Absolute, Node, Root, parts

CONSTANT: Final = 0
"""The monomial with no letter."""
_PLACES: Final = Ring(ascii_letters).places


class _Opaque(Ring):
    """Takes each root or pair of bars for one more letter."""

    def __init__(self, *nodes: Node) -> None:
        super().__init__(letters_of(*nodes))
        self.met: list[tuple[int, Ratio, str]] = []

    def irrational(self, node: Node) -> Ratio:
        assert isinstance(node, Root | Absolute)
        index, inner = node.index if isinstance(node, Root) else 0, self.expand(node.inner)
        for earlier, inside, name in self.met:
            if earlier == index and self.same(inside, inner):
                return self.expand(name)
        name = f"#{len(self.met)}"
        self.places[name] = len(self.places)
        self.met.append((index, inner, name))
        return self.expand(name)


def plain(*nodes: Node) -> bool:
    return not any(isinstance(part, (Root, Absolute)) for part in parts(*nodes))


def equal(first: Node, second: Node) -> bool:
    """Say whether two expressions multiply out alike. If not, they differ only if both are `plain`.

    >>> from wellposed_verifier.algebra.working.lines import parse
    >>> equal(*parse("a*b/b + sqrt(2a) = sqrt(a + a) + a").sides)
    True
    """
    ring = _Opaque(first, second)
    return ring.same(ring.expand(first), ring.expand(second))


def monomial(letter: str) -> int:
    """Where `polynomial` puts the coefficient of a letter."""
    return next(iter(multivariate.variable(_PLACES[letter])))


def polynomial(node: Node) -> dict[int, Fraction] | None:
    """The coefficient of each monomial, or None if it is no polynomial over the rationals."""
    ring = Ring(())
    ring.places = _PLACES
    try:
        top, bottom, _ = ring.expand(node)
    except NotRationalError:
        return None
    above, below = cleared(top), cleared(bottom)
    if not above or not below or any(bottom):
        return None
    divisor = below[0][CONSTANT] * above[1]
    return {power: Fraction(value * below[1], divisor) for power, value in above[0].items()}
