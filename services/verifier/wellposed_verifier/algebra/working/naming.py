"""Names a mistake, by finding the faulty rule whose result is most like the learner's line."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import islice, tee
from typing import Final, TypeAlias

from wellposed_verifier.algebra.working.lines import TURNED, Line
from wellposed_verifier.algebra.working.polynomials import equal, polynomial
from wellposed_verifier.algebra.working.rules import RULES, Rule
from wellposed_verifier.algebra.working.terms import terms
from wellposed_verifier.kernel.limits import MalformedError, UndecidableError
from wellposed_verifier.kernel.tree import Negative, Node, Relation, Sum, parts

Results: TypeAlias = Iterable[tuple[str, Line]]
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
    nearest: Results | None = None
    for source in sources:
        found, again = tee(source)
        if written and (name := very_line(found, written)):
            return name
        nearest = again if nearest is None else nearest
    nearest = list(nearest or [])
    for matches in (_rearranges_to(written), same_solutions):
        if names := _fitting(nearest, matches):
            # A lost root is seen in the solutions themselves, and so is a turned inequality.
            # Most slips with a sign can be mimicked by dropping one.
            names = names & _SEEN_IN_SOLUTIONS or names - {"sign-dropped"} or names
            return names.pop() if len(names) == 1 else None
    return None


def results(source: Line, rules: Mapping[str, Rule] = RULES) -> Results:
    """What each rule makes of a line, within the limits. A rule is run only when it is reached."""
    if sum(1 for _ in parts(*source.sides)) <= _MOST_PARTS:
        for name, rule in rules.items():
            try:
                distinct = {str(line): line for line in islice(rule(source), _MOST_RESULTS)}
            except (MalformedError, UndecidableError):
                continue
            yield from ((name, line) for line in distinct.values())


def very_line(found: Results, written: Line) -> str | None:
    """Name the first rule that gives the line, side for side."""
    for form, lines in zip((_sorted_terms, polynomial), tee(found), strict=True):
        same = _alike_in(form)
        for name, line in lines:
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
    # Each node is kept too, so that no other takes its id.
    known: dict[int, tuple[object, Node]] = {}

    def same(first: Node, second: Node) -> bool:
        for node in (first, second):
            if id(node) not in known:
                known[id(node)] = form(node), node
        one, other = known[id(first)][0], known[id(second)][0]
        return equal(first, second) if one is None or other is None else one == other

    return same


def _sorted_terms(side: Node) -> object:
    return sorted((each.coefficient.as_integer_ratio(), each.kind) for each in terms(side))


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


def _rearranges_to(written: Line | None) -> Callable[[Line], bool]:
    """Whether moving terms across, rightly, turns a line into the written one."""
    wanted, same = written and _gathered(written), _alike_in(polynomial)
    return lambda line: bool(
        wanted and (found := _gathered(line)) and _same_line(found, wanted, same)
    )


def _gathered(line: Line) -> Line | None:
    relations = []
    for relation in line.relations:
        if len(relation.sides) != 2:
            return None
        difference = Sum([relation.sides[0], Negative(relation.sides[1])])
        relations.append(Relation([difference, Negative(difference)], relation.signs))
    return Line(tuple(relations), line.either)
