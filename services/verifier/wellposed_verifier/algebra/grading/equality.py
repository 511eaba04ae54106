"""Whether two expressions are equal wherever both are defined."""

import math
import random
from collections.abc import Callable, Iterator, Mapping
from typing import Final, Literal, TypeAlias

from wellposed_verifier.algebra.grading.reasons import Reason
from wellposed_verifier.algebra.ratios import NotRationalError, Polynomial, Ring, cleared
from wellposed_verifier.algebra.trees import substituted
from wellposed_verifier.kernel import multivariate, polynomial, real
from wellposed_verifier.kernel.evaluation import evaluate
from wellposed_verifier.kernel.limits import Budget, UndecidableError, UndefinedError
from wellposed_verifier.kernel.multivariate import Terms
from wellposed_verifier.kernel.real import Number
from wellposed_verifier.kernel.roots import real_roots
from wellposed_verifier.kernel.tree import Absolute, Node, Power, Product, Quotient, Root, parts

Ask: TypeAlias = Callable[[Literal["equal", "irreducible"], list[Node]], bool]
"""Puts a question to SymPy. To "equal", False means only that it found no proof."""

_SAMPLES: Final = 40
_EASY_INDEX: Final = 4


def compare_expressions(key: Node, response: Node, letters: frozenset[str], ask: Ask) -> Reason:
    ring = Ring(letters)
    try:
        given = ring.expand(response)
        theirs, ring.divisors = ring.divisors, []
        wanted = ring.expand(key)
    except NotRationalError:
        return _compare_radicals(key, response, sorted(letters), ask)
    if not ring.same(given, wanted):
        return "not-equal"
    return "equal" if same_zeros(ring, theirs, ring.divisors) else "equal-where-defined"


def same_zeros(ring: Ring, first: list[Polynomial], second: list[Polynomial]) -> bool:
    """Whether two lists of divisors are known to exclude the same points."""
    if first == second:
        return True
    ours, theirs = ([whole[0] for p in ps if (whole := cleared(p))] for ps in (first, second))
    if len(ours) + len(theirs) < len(first) + len(second):
        return False
    try:
        return all(_is_covered(p, theirs, ring) for p in ours) and all(
            _is_covered(p, ours, ring) for p in theirs
        )
    except UndecidableError:
        return False


def _is_covered(p: Terms, others: list[Terms], ring: Ring) -> bool:
    for other in others:
        while any(shared := multivariate.gcd(p, other, ring.budget)):
            p = multivariate.divide(p, shared, ring.budget)
    if not any(p) or len(ring.places) > 1:
        return not any(p)
    dense = [each.get(0, 0) for each in multivariate.coefficients(p, 0)]
    return not real_roots(polynomial.primitive(dense), ring.budget)


def _compare_radicals(key: Node, response: Node, letters: list[str], ask: Ask) -> Reason:
    """One exact difference at a point proves them unequal. Agreement at points proves nothing."""
    agreed, lopsided = 0, False
    budget = Budget()
    # At a perfect power, high roots are rational, which keeps them within the budget.
    index = math.lcm(_index(key), _index(response))
    for point in _points(letters, [key, response]):
        if index > _EASY_INDEX:
            point = {letter: _raised(value, index) for letter, value in point.items()}
        wanted, given = _value(key, point, budget), _value(response, point, budget)
        if wanted is None or given is None:
            lopsided |= wanted is not given
        elif real.compare(wanted, given, budget):
            return "not-equal"
        else:
            agreed += 1
    # With next to no point in common, as for √x and √-x, "equal where defined" would be empty.
    if agreed < 3 or (key != response and not ask("equal", [key, response])):
        return "undecided"
    return "equal-where-defined" if lopsided else "equal"


def _index(node: Node) -> int:
    """A power of the letters under which each root that holds only a letter comes out."""
    indexes = []
    for part in parts(node):
        index = 1
        while isinstance(part, Root):
            index, part = index * part.index, part.inner
        indexes.append(index if isinstance(part, str) else 1)
    return math.lcm(*indexes)


def _raised(value: Node, index: int) -> Node:
    """A power that keeps the sign."""
    return Product([value, Power(Absolute(value), index - 1)], starred=True)


def _points(letters: list[str], nodes: list[Node]) -> Iterator[dict[str, Node]]:
    """Always the same points: either side of each number in the text, and far out."""
    numbers = sorted({part for part in parts(*nodes) if isinstance(part, int) and part < 10**6})
    far = 7 * max([10, *numbers]) ** 2
    sizes = [2, 3, 5, 7, far, 0, 1, *(n + step for n in numbers[-4:] for step in (-1, 1))]
    values: list[Node] = [sign * size for size in dict.fromkeys(sizes) for sign in (1, -1)]
    values = [value for value in values if value != 0] + [0]
    values += [Quotient(top, bottom) for top, bottom in ((1, 2), (-1, 2), (1, far), (-1, far))]
    if len(letters) == 1:
        yield from ({letters[0]: value} for value in values)
        return
    chance = random.Random(0)
    for count in range(_SAMPLES):
        pool = values if count % 4 else values[:10:2]
        yield {letter: chance.choice(pool) for letter in letters}


def _value(node: Node, point: Mapping[str, Node], budget: Budget) -> Number | None:
    try:
        return evaluate(substituted(node, point), None, budget)
    except UndefinedError:
        return None
