"""Names a mistake, by finding the faulty rule whose result is most like the learner's line."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Final

from wellposed_verifier.algebra.working.lines import TURNED, Line
from wellposed_verifier.algebra.working.polynomials import equal
from wellposed_verifier.algebra.working.rules import RULES
from wellposed_verifier.algebra.working.terms import terms
from wellposed_verifier.kernel.limits import MalformedError, UndecidableError
from wellposed_verifier.kernel.tree import Negative, Node, Relation, Sum, parts

# Rules multiply with the size of a line, and no school exercise comes near these.
_MOST_PARTS: Final = 120
_MOST_RESULTS: Final = 150
_SEEN_IN_SOLUTIONS: Final = {"root-lost", "inequality-not-flipped"}


def name_mistake(
    sources: Sequence[Line],
    written: Line | None,
    same_solutions: Callable[[Line], bool],
    faulty_part: Callable[[Line], Line] = lambda line: line,
) -> str | None:
    """Name the rule that turns one of the sources, the nearest first, into what was written.

    The very line is the best match, then the line with its sides multiplied out. After those come
    matches that skip a step, which happen by chance too: they count only if one rule alone fits.
    `faulty_part` leaves out of a line what is right, and so need not match.
    """
    results = [list(_results(source, faulty_part)) for source in sources]
    if written and (name := _very_line(results, written)):
        return name
    for matches in (lambda line: _rearranged(line, written), same_solutions):
        for found in results:
            if names := _fitting(found, matches):
                # A lost root is seen in the solutions themselves, and so is a turned inequality.
                # Most slips with a sign can be mimicked by dropping one.
                names = names & _SEEN_IN_SOLUTIONS or names - {"sign-dropped"} or names
                return names.pop() if len(names) == 1 else None
    return None


def rule_that_gives(source: Line, written: Line) -> str | None:
    """Name the rule that gives the very line, side for side."""
    return _very_line([list(_results(source, lambda line: line))], written)


def _very_line(results: list[list[tuple[str, Line]]], written: Line) -> str | None:
    for found in results:
        for same in (_same_terms, equal):
            for name, line in found:
                with suppress(MalformedError, UndecidableError):
                    if _same_line(line, written, same):
                        return name
    return None


def _results(source: Line, faulty_part: Callable[[Line], Line]) -> Iterator[tuple[str, Line]]:
    if sum(1 for _ in parts(*source.sides)) > _MOST_PARTS:
        return
    for name, rule in RULES.items():
        with suppress(MalformedError, UndecidableError):
            for line in {str(r): r for r in islice(rule(source), _MOST_RESULTS)}.values():
                with suppress(MalformedError, UndecidableError):
                    if (faulty := faulty_part(line)).relations:
                        yield name, faulty


def _fitting(results: list[tuple[str, Line]], matches: Callable[[Line], bool]) -> set[str]:
    names: set[str] = set()
    for name, line in results:
        try:
            if name not in names and matches(line):
                names.add(name)
        except (MalformedError, UndecidableError):
            continue
    return names


def _same_terms(first: Node, second: Node) -> bool:
    one, other = (sorted((t.coefficient, t.kind) for t in terms(n)) for n in (first, second))
    return one == other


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
