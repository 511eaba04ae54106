"""The sign chart, which solves any inequality: find the critical points, and test between them."""

from itertools import pairwise

from wellposed_verifier.algebra.explaining.cases import solutions
from wellposed_verifier.algebra.explaining.clause import Clause
from wellposed_verifier.algebra.explaining.moves import Kind, Rewrite
from wellposed_verifier.algebra.explaining.spelling import spell, spell_set
from wellposed_verifier.kernel import tree
from wellposed_verifier.kernel.answers import Interval, Point
from wellposed_verifier.kernel.limits import Budget
from wellposed_verifier.kernel.real import Number, in_order


def sign_chart(clause: Clause) -> Rewrite:
    points = tuple(map(clause.number, critical_points(clause)))
    text = spell_set(solutions(clause.text), clause.letters, clause.decimal)
    return Rewrite(Kind.SIGN_CHART, text, points)


def critical_points(clause: Clause) -> list[Number]:
    """Where two sides are equal, and where one stops being defined."""
    equations = [f"{spell(left)} = {spell(right)}" for left, right in pairwise(clause.sides)]
    for node in clause.obstacles:
        if not isinstance(node, tree.Absolute):
            edge = node.divisor if isinstance(node, tree.Quotient) else node.inner
            equations.append(f"{spell(edge)} = 0")
    points: list[Number] = []
    for answer in solutions(" or ".join(equations)):
        if isinstance(answer, Interval):
            points += [end for end in (answer.low, answer.high) if end is not None]
        elif not isinstance(answer, Point):
            points.append(answer)
    return in_order(points, Budget())
