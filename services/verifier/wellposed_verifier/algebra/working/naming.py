"""Names a mistake, by finding the faulty rule whose result is most like the learner's line."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Final, TypeAlias

from wellposed_verifier.algebra.working.lines import TURNED, Line
from wellposed_verifier.algebra.working.polynomials import equal, polynomial
from wellposed_verifier.algebra.working.rules import RULES, Rule
from wellposed_verifier.algebra.working.terms import terms
from wellposed_verifier.kernel.limits import MalformedError, UndecidableError
from wellposed_verifier.kernel.tree import Negative, Node, Relation, Sum, parts

Results: TypeAlias = list[tuple[str, Line]]
"""Wrong lines, each with the name of the rule that gave it."""

# Rules multiply with the size of a line, and no school exercise comes near these.
_MOST_PARTS: Final = 70
_MOST_RESULTS: Final = 250
_SEEN_IN_SOLUTIONS: Final = {"root-lost", "inequality-not-flipped"}


def name_mistake(
    sources: Iterable[Results], written: Line | None, same_solutions: Callable[[Line], bool]
) -> str | None:
    """Name the rule that gives what was written, from the results for each line, nearest first.

    The very line is the best match, then the line with its sides multiplied out. After those come
    matches that skip a step, which happen by chance too: they count only from the nearest line, and
    only if one rule alone fits.
    """
    nearest = None
    for found in sources:
        if written and (name := very_line(found, written)):
            return name
        nearest = found if nearest is None else nearest
    for matches in (lambda line: _rearranged(line, written), same_solutions):
        if names := _fitting(nearest or [], matches):
            # A lost root is seen in the solutions themselves, and so is a turned inequality.
            # Most slips with a sign can be mimicked by dropping one.
            names = names & _SEEN_IN_SOLUTIONS or names - {"sign-dropped"} or names
            return names.pop() if len(names) == 1 else None
    return None


def results(source: Line, rules: Mapping[str, Rule] = RULES) -> Results:
    """What each rule makes of a line, as far as the limits allow."""
    found: Results = []
    if sum(1 for _ in parts(*source.sides)) <= _MOST_PARTS:
        for name, rule in rules.items():
            with suppress(MalformedError, UndecidableError):
                distinct = {str(line): line for line in islice(rule(source), _MOST_RESULTS)}
                found += [(name, line) for line in distinct.values()]
    return found


def very_line(found: Results, written: Line) -> str | None:
    """Name the first rule that gives the line, side for side."""
    for same in (_alike_in(_sorted_terms), _alike_in(polynomial)):
        for name, line in found:
            with suppress(MalformedError, UndecidableError):
                if _same_line(line, written, same):
                    return name
    return None


def _fitting(found: Results, matches: Callable[[Line], bool]) -> set[str]:
    names: set[str] = set()
    for name, line in found:
        try:
            if name not in names and matches(line):
                names.add(name)
        except (MalformedError, UndecidableError):
            continue
    return names


def _alike_in(form: Callable[[Node], object]) -> Callable[[Node, Node], bool]:
    """Compare sides by a form, which is None if they have none. Most recur, so it is kept."""
    known: dict[int, object] = {}

    def same(first: Node, second: Node) -> bool:
        for node in (first, second):
            if id(node) not in known:
                known[id(node)] = form(node)
        one, other = known[id(first)], known[id(second)]
        return equal(first, second) if one is None or other is None else one == other

    return same


def _sorted_terms(side: Node) -> object:
    return sorted((each.coefficient, each.kind) for each in terms(side))


def _same_line(first: Line, second: Line, same: Callable[[Node, Node], bool]) -> bool:
    """The order of the relations is free, and so is the way round in which each is written."""

    def alike(one: Relation, other: Relation) -> bool:
        turned = [TURNED[sign] for sign in reversed(other.signs)]
        return (one.signs == other.signs and all(map(same, one.sides, other.sides))) or (
            one.signs == turned and all(map(same, one.sides, reversed(other.sides)))
        )

    if len(first.relations) > 1 and first.either != second.either:
        return False
    return all(
        all(any(alike(one, other) for other in theirs.relations) for one in ours.relations)
        for ours, theirs in ((first, second), (second, first))
    )


def _rearranged(line: Line, written: Line | None) -> bool:
    """Whether moving terms across, rightly, turns one into the other."""
    if written is None or any(len(r.sides) != 2 for r in (*line.relations, *written.relations)):
        return False

    def gathered(each: Line) -> Line:
        relations = []
        for relation in each.relations:
            left, right = relation.sides
            difference = Sum([left, Negative(right)])
            relations.append(Relation([difference, Negative(difference)], relation.signs))
        return Line(tuple(relations), each.either)

    return _same_line(gathered(line), gathered(written), equal)
