"""Grades values and expressions that hold π.

π is the root of no polynomial, so sums, products and quotients are equal at π exactly if they are
equal with π as a letter. That does not hold under roots or bars, which need its size and sign.
"""

import re
from collections.abc import Collection
from typing import Final

from wellposed_verifier.algebra.claims import Claim
from wellposed_verifier.algebra.expressions import both_signs
from wellposed_verifier.algebra.grading.equality import Ask, compare_expressions
from wellposed_verifier.algebra.grading.readings import Expression, expression_of
from wellposed_verifier.algebra.grading.reasons import Reason
from wellposed_verifier.algebra.grading.solutions import Tolerance, compare_solutions
from wellposed_verifier.algebra.scanning import tokenise
from wellposed_verifier.algebra.tokens import (
    DecimalMark,
    UnreadableError,
    enclosed,
    split,
)
from wellposed_verifier.algebra.trees import substituted
from wellposed_verifier.kernel.evaluation import evaluate
from wellposed_verifier.kernel.limits import Budget
from wellposed_verifier.kernel.tree import Absolute, Decimal, Root, parts

PI: Final = re.compile(r"π|\\pi(?![A-Za-z])|(?<![A-Za-z])(?:pi|Pi|PI)(?![A-Za-z])")
_PLACES: Final = "1415926535897932384626433832795028841971693993751"
_BOUNDS: Final = (Decimal("3", f"{_PLACES}0"), Decimal("3", f"{_PLACES}1"))
_MOST_VALUES: Final = 12


def read_values(
    text: str, letters: Collection[str], mark: DecimalMark
) -> tuple[list[Expression], set[str]]:
    """A list of values, and the letters that it gives them to."""
    tokens = tokenise(PI.sub("π", text.removeprefix("=")), {"π", *letters}, mark)
    if enclosed(tokens) and tokens[0].kind == "{":
        tokens = tokens[1:-1]
    values: list[Expression] = []
    named: set[str] = set()
    for part in split(tokens, {",", ";", "or", "and"})[0]:
        if [token.kind for token in part[:2]] == ["name", "="] and part[0].text != "π":
            named.add(part[0].text[0].lower())
            part = part[2:]
        values += map(expression_of, both_signs(part))
    if len(named) > 1 or len(values) > _MOST_VALUES:
        raise UnreadableError(f"with π, only up to {_MOST_VALUES} values of one letter are read")
    return values, named


def compare_values(
    wanted: list[Expression], given: list[Expression], tolerance: Tolerance | None, ask: Ask
) -> Reason:
    letters = frozenset().union(*(each.letters for each in (*wanted, *given)))
    table = [[compare_expressions(w.tree, g.tree, letters, ask) for w in wanted] for g in given]
    equal = [[reason.startswith("equal") for reason in row] for row in table]
    within, covers = all(map(any, equal)), all(map(any, zip(*equal, strict=True)))
    if within and covers:
        return "equal-where-defined" if table == [["equal-where-defined"]] else "equal"
    everything = parts(*(each.tree for each in (*wanted, *given)))
    inside = [part.inner for part in everything if isinstance(part, Root | Absolute)]
    if "π" in parts(*inside) or any("undecided" in row for row in table):
        return "undecided"
    if letters <= {"π"}:
        # They differ. Bounds on π tell whether that is by rounding, or within the tolerance.
        low, high = (compare_solutions(_at(wanted, b), _at(given, b), tolerance) for b in _BOUNDS)
        return low if low == high != "equal" else "undecided" if tolerance else "rounded"
    return "incomplete" if within else "extra-values" if covers else "not-equal"


def _at(values: list[Expression], pi: Decimal) -> Claim:
    numbers = [evaluate(substituted(each.tree, {"π": pi}), None, Budget()) for each in values]
    decimals = (part for each in values for part in parts(each.tree) if isinstance(part, Decimal))
    return Claim([*numbers], decimals=tuple(f"{d.whole}.{d.places}" for d in decimals))
