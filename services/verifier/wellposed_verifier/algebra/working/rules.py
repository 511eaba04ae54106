"""The faulty rules, by name. Each gives the lines that a learner who made that slip would write.

A rule is a pure function. It does not ask whether its result is wrong: by chance, a slip can leave
the solutions as they were.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Final, TypeAlias

from wellposed_verifier.algebra.trees import bare
from wellposed_verifier.algebra.working import expression_slips, relation_slips, system_slips
from wellposed_verifier.algebra.working.lines import Line, equation, parse, rewritten, solve
from wellposed_verifier.algebra.working.terms import side, term, terms
from wellposed_verifier.kernel.answers import Interval, Point
from wellposed_verifier.kernel.real import is_written
from wellposed_verifier.kernel.tree import Absolute, Node, Power, Relation, Root

Rule: TypeAlias = Callable[[Line], Iterator[Line]]


def wrong_lines(name: str, line: Line) -> list[Line]:
    """What one rule makes of a line, without repeats.

    >>> print(*wrong_lines("partial-distribution", parse("4(x + 3) = 20")), sep=" | ")
    4x + 3 = 20 | x + 12 = 20
    """
    found = {str(wrong): wrong for wrong in RULES[name](line)}
    found.pop(str(line), None)
    return list(found.values())


def _on_relations(slip: Callable[[Relation], Iterator[Relation]]) -> Rule:
    def rule(line: Line) -> Iterator[Line]:
        relations = line.relations
        for place, relation in enumerate(relations):
            for wrong in slip(relation) if relation.signs else ():
                yield Line((*relations[:place], wrong, *relations[place + 1 :]), line.either)

    return rule


def _on_parts(slip: Callable[[Node], Iterator[Node]]) -> Rule:
    def rule(line: Line) -> Iterator[Line]:
        relations = line.relations
        for place, relation in enumerate(relations):
            sides = relation.sides
            for here, node in enumerate(sides):
                for changed in rewritten(node, slip):
                    wrong = Relation([*sides[:here], changed, *sides[here + 1 :]], relation.signs)
                    yield Line((*relations[:place], wrong, *relations[place + 1 :]), line.either)

    return rule


def _both(first: Rule, second: Rule) -> Rule:
    def rule(line: Line) -> Iterator[Line]:
        yield from first(line)
        yield from second(line)

    return rule


def _twice(slip: Rule) -> Rule:
    """A learner who misreads one pair of brackets tends to misread the next in the same way."""

    def rule(line: Line) -> Iterator[Line]:
        once = list(slip(line))
        yield from once
        for wrong in once:
            yield from slip(wrong)

    return rule


def _root_lost(line: Line) -> Iterator[Line]:
    """x^2 = 49 becomes x = 7, and x^2 = 5x becomes x = 5."""
    if not line.is_equations or len(line.letters) != 1:
        return
    roots = solve(line).answers
    if len(roots) < 2 or any(isinstance(root, Interval) for root in roots):
        return
    for place in range(len(line.relations)) if line.either else ():
        yield Line((*line.relations[:place], *line.relations[place + 1 :]), either=True)
    match [bare(node) for node in line.sides]:
        case [Absolute(inner), other] | [other, Absolute(inner)]:
            yield Line((equation(inner, other),))
        case [Power(base, 2), other] if not term(other).factors:
            root = expression_slips.square_root(term(other))
            yield Line((equation(bare(base), side([root]) if root else Root(other)),))
        case [product, 0] if len(row := terms(product)) == 1 and len(row[0].factors) > 1:
            yield from (Line((equation(factor, 0),)) for factor in row[0].factors)
    if not all(isinstance(root, Interval | Point) or is_written(root) for root in roots):
        return
    # Every run of neighbours, and all but one.
    kept = [roots[start:end] for end in range(len(roots) + 1) for start in range(end)]
    kept += [[*roots[:place], *roots[place + 1 :]] for place in range(len(roots))]
    for some in kept:
        if len(some) < len(roots):
            yield parse(" or ".join(f"{line.letters[0]} = {root}" for root in some))


# These work on two equations at once.
SYSTEM_RULES: Final[Mapping[str, Rule]] = {
    "elimination-sign-error": system_slips.elimination_sign_error,
    "substitution-without-brackets": system_slips.substitution_without_brackets,
    "values-swapped": system_slips.values_swapped,
    "wrong-unknown-substituted": system_slips.wrong_unknown_substituted,
}

# Where two rules give the same line, the earlier names it.
RULES: Final[Mapping[str, Rule]] = {
    "root-lost": _root_lost,
    "inequality-not-flipped": _on_relations(relation_slips.inequality_not_flipped),
    "square-of-sum": _both(
        _on_parts(expression_slips.square_of_sum),
        _on_relations(relation_slips.squared_term_by_term),
    ),
    "minus-not-distributed": _twice(_on_parts(expression_slips.minus_not_distributed)),
    "partial-distribution": _twice(_on_parts(expression_slips.partial_distribution)),
    "moved-without-sign-change": _on_relations(relation_slips.moved_without_sign_change),
    "sign-dropped": _both(
        _on_parts(expression_slips.sign_dropped), _on_relations(relation_slips.sign_dropped)
    ),
    "inverted-division": _on_relations(relation_slips.inverted_division),
    "one-side-only": _on_relations(relation_slips.one_side_only),
    "wrong-inverse": _on_relations(relation_slips.wrong_inverse),
    "term-not-scaled": _on_relations(relation_slips.term_not_scaled),
    "unlike-terms-combined": _on_parts(expression_slips.unlike_terms_combined),
    **SYSTEM_RULES,
}
