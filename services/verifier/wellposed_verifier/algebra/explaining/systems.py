"""Linear systems: substitute where an unknown stands alone, and otherwise eliminate."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import permutations

from wellposed_verifier.algebra.explaining import balancing, denominators, relations
from wellposed_verifier.algebra.explaining.clause import Clause
from wellposed_verifier.algebra.explaining.moves import (
    ALWAYS,
    NEVER,
    Kind,
    Move,
    Rewrite,
    Step,
)
from wellposed_verifier.algebra.explaining.spelling import spell
from wellposed_verifier.algebra.explaining.terms import Term, descending
from wellposed_verifier.kernel import tree
from wellposed_verifier.kernel.real import ONE
from wellposed_verifier.kernel.surd import Surd, rational


def next_step(rows: list[Clause], given: list[Clause]) -> Step | None:
    """The next step, or None once each equation gives one unknown, in terms of any free ones.

    `given` holds the problem's own equations.
    """
    if [row.text for row in rows] in ([NEVER], [ALWAYS]):
        return None
    for place, row in enumerate(rows):
        if not row.letters:
            kind = row.settled().kind
            rest = "; ".join(other.text for other in rows if other is not row) or ALWAYS
            return Step(kind, (Move((), place + 1),), NEVER if kind == Kind.NO_SOLUTION else rest)
    # An equation in one unknown is finished before anything else is begun.
    for place, row in enumerate(rows):
        if len(row.letters) == 1 and (rewrite := relations.next_move(row)):
            return _on_one(rows, place, rewrite)
    several = [place for place, row in enumerate(rows) if len(row.letters) > 1]
    open_rows = [place for place in several if _subject(rows[place]) is None]
    return (
        _first(rows, open_rows, _tidy)
        or _substitute(rows)
        or _first(rows, several, _tidy_value)
        or _first(rows, open_rows, lambda row: _divide_out(row, given, len(open_rows) == 1))
        or _first(rows, open_rows, _arrange)
        or _eliminate_or_isolate(rows, open_rows, given)
    )


def _first(
    rows: list[Clause], places: list[int], rule: Callable[[Clause], Rewrite | None]
) -> Step | None:
    for place in places:
        if rewrite := rule(rows[place]):
            return _on_one(rows, place, rewrite)
    return None


def _divide_out(row: Clause, given: list[Clause], last: bool) -> Rewrite | None:
    """Whoever has made `3x = 20 - 5y` is on the way to substituting for x."""
    left, right = row.terms
    if len(left) != 1 or not left[0].factors or any(t.factors == left[0].factors for t in right):
        return None
    if not last and any(other.text == row.text for other in given):
        return None
    by = left[0].number
    if by.c > 1 or by.b or len(right) == 1 or all((t.number / by).c == 1 for t in right):
        return balancing.divide(row, row.terms, by)
    above = row.side(balancing.in_order([right if by.a > 0 else [-term for term in right]])[0])
    return Rewrite(Kind.DIVIDE, f"{left[0].factors[0]} = ({above})/{abs(by.a)}", (str(by),))


def _eliminate_or_isolate(
    rows: list[Clause], places: list[int], given: list[Clause]
) -> Step | None:
    if choices := list(_eliminations(rows, places)):
        return _eliminate(rows, min(choices, key=lambda choice: choice.effort), given)
    # There are too few equations, so each gives its first unknown in terms of the others.
    return _first(rows, places, _isolate_first)


def _isolate_first(row: Clause) -> Rewrite | None:
    return balancing.isolate(row, row.terms, lambda term: term.factors == (row.letters[0],))


def _line(rows: list[Clause], changes: dict[int, str]) -> str:
    return "; ".join(changes.get(place, row.text) for place, row in enumerate(rows))


def _on_one(rows: list[Clause], place: int, rewrite: Rewrite) -> Step:
    move = Move(rewrite.operands, place + 1)
    return Step(rewrite.kind, (move,), _line(rows, {place: rewrite.text}))


def _tidy(row: Clause) -> Rewrite | None:
    return denominators.clear(row) if denominators.worth_clearing(row) else balancing.tidy(row)


def _tidy_value(row: Clause) -> Rewrite | None:
    """Tidy what an unknown equals, unless it is one plain fraction, as in `x = (1 - y)/2`."""
    match row.sides[1]:
        case tree.Quotient(tree.Brackets(above), int()):
            if not balancing.tidy(replace(row, sides=[row.sides[0], above])):
                return None
    return balancing.tidy(row)


def _subject(row: Clause) -> str | None:
    """The unknown that an equation such as `y = 2x + 1` gives."""
    left, right = row.sides
    return left if isinstance(left, str) and left not in tree.parts(right) else None


def _substitute(rows: list[Clause]) -> Step | None:
    for source in sorted(range(len(rows)), key=lambda place: len(rows[place].letters)):
        letter = _subject(rows[source])
        targets = [i for i, row in enumerate(rows) if i != source and letter in row.letters]
        if letter is None or not targets:
            continue
        value = rows[source].sides[1]
        changes = {i: _replaced(rows[i], letter, value) for i in targets}
        moves = tuple(Move((letter, spell(value)), i + 1, source + 1) for i in targets)
        return Step(Kind.SUBSTITUTE, moves, _line(rows, changes))
    return None


def _replaced(row: Clause, letter: str, value: tree.Node) -> str:
    sides = [spell(side) for side in row.sides]
    return " = ".join(spell(value) if s == letter else _inserted(s, letter, value) for s in sides)


def _inserted(text: str, letter: str, value: tree.Node) -> str:
    bare = isinstance(value, (int, str, tree.Decimal))
    inserted = spell(value) if bare else f"({spell(value)})"
    times = "*" if bare or not tree.holds_letter(value) else ""
    pattern = rf"([0-9)]?)(?<![A-Za-z]){letter}(?![A-Za-z])"
    return re.sub(pattern, lambda found: (found[1] and found[1] + times) + inserted, text)


def _arrange(row: Clause) -> Rewrite | None:
    """Bring the unknowns to the left, and the number to the right."""
    left, right = row.terms
    if isinstance(row.sides[1], str) and row.sides[1] not in tree.parts(row.sides[0]):
        return balancing.swap(row)
    strays = [term for term in right if term.factors] + [t for t in left if not t.factors]
    strays = descending(strays)
    return balancing.subtract(row, row.terms, strays) if strays else None


@dataclass(frozen=True, slots=True)
class _Elimination:
    target: int
    source: int
    letter: str
    ratio: Surd
    """The target's coefficient of the letter over the source's."""
    effort: tuple[int, ...]


def _eliminations(rows: list[Clause], places: list[int]) -> Iterator[_Elimination]:
    numbers = {
        place: {t.factors[0]: t.number for t in rows[place].difference if t.factors}
        for place in places
    }
    for source, target in permutations(places, 2):
        ours, theirs = numbers[target], numbers[source]
        for letter in sorted(ours.keys() & theirs.keys()):
            ratio = ours[letter] / theirs[letter]
            if ratio.b:
                continue
            left = ours.keys() | theirs.keys()
            left -= {x for x in ours.keys() & theirs.keys() if ours[x] == ratio * theirs[x]}
            # Two equations in the same unknowns are the way to an equation in fewer.
            paired = any(left == numbers[place].keys() for place in places if place != target)
            scaled = (abs(ratio.a) > 1) + (ratio.c > 1)
            size = sum(abs(x.a) for x in theirs.values())
            gain = len(ours) - len(left)
            effort = (len(left), not paired, -gain, scaled, abs(ratio.a) * ratio.c, ratio.a > 0)
            if gain > 0 or (gain == 0 and paired):
                yield _Elimination(target, source, letter, ratio, (*effort, size))


def _eliminate(rows: list[Clause], choice: _Elimination, given: list[Clause]) -> Step:
    target, source = rows[choice.target], rows[choice.source]
    scales = {choice.target: choice.ratio.c, choice.source: abs(choice.ratio.a)}
    if scales := {place: n for place, n in sorted(scales.items()) if n > 1}:
        changes = {
            place: rows[place].with_sides(_scaled(rows[place], rational(n, 1)))
            for place, n in scales.items()
        }
        moves = tuple(Move((str(n),), place + 1) for place, n in scales.items())
        return Step(Kind.MULTIPLY, moves, _line(rows, changes))
    sign = -ONE if choice.ratio == ONE else ONE
    sides = [descending(a + b) for a, b in zip(target.terms, _scaled(source, sign), strict=True)]
    move = Move((choice.letter, str(sign)), choice.target + 1, choice.source + 1)
    changes = {choice.target: target.with_sides(sides)}
    # Substituting back is easier in the equation as it was before it was multiplied.
    if choice.source < len(given) and _is_multiple(source, given[choice.source]):
        changes[choice.source] = given[choice.source].text
    return Step(Kind.ELIMINATE, (move,), _line(rows, changes))


def _is_multiple(row: Clause, other: Clause) -> bool:
    if _tidy(other) or not other.terms[0] or not other.terms[0][0].factors:
        return False
    return _scaled(other, row.terms[0][0].number / other.terms[0][0].number) == row.terms


def _scaled(row: Clause, by: Surd) -> list[list[Term]]:
    return [[term.scaled(by) for term in side] for side in row.terms]
