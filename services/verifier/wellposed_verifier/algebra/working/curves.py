"""Checks working on two equations in two unknowns that are not both linear.

The system is solved by substitution. As in a linear one, a line may show only a part, so it must
hold at every solution. One that settles its letters must have no more.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import permutations, product
from typing import TypeAlias

from wellposed_verifier.algebra.claims import Question
from wellposed_verifier.algebra.tokens import UnreadableError
from wellposed_verifier.algebra.trees import substituted
from wellposed_verifier.algebra.values import MisshapenError
from wellposed_verifier.algebra.working.findings import Finding, at_line
from wellposed_verifier.algebra.working.lines import Line, mapped, parse, solve
from wellposed_verifier.algebra.working.naming import results, very_line
from wellposed_verifier.algebra.working.polynomials import CONSTANT, equal, polynomial
from wellposed_verifier.algebra.working.reading import read_answer, read_line
from wellposed_verifier.kernel.answers import Answer, Interval, Point, same_set
from wellposed_verifier.kernel.evaluation import evaluate
from wellposed_verifier.kernel.limits import Budget, UndecidableError, UndefinedError
from wellposed_verifier.kernel.real import compare, is_written
from wellposed_verifier.kernel.tree import Negative, Node, Product, Quotient, Relation, Sum

Values: TypeAlias = dict[str, Node]
"""A solution: the number that each letter stands for."""


def check_curves(
    statement: Line, letters: Mapping[str, str], lines: list[tuple[int, str]]
) -> Finding:
    with at_line(lines[0][0]):
        points = _solutions(statement)
    before = statement
    for place, (index, text) in enumerate(lines[1:], 2):
        with at_line(index):
            try:
                line = _read(text, letters, points)
            except MisshapenError as error:
                return Finding(index, None, str(error))
            if line is None:
                continue
            held = [_holds(line, point) for point in points]
            if not all(held):
                if any(held) and place < len(lines):
                    raise UndecidableError(
                        "it may follow one solution, and leave another for later"
                    )
                mistake = "root-lost" if any(held) else very_line(results(before), line)
                return Finding(index, mistake, "it loses a solution of the system")
            if _has_more(line, points):
                alone = len(line.letters) == 1 and line.letters == before.letters
                if alone and _is_polynomial(before) and not _has_more(before, points):
                    return Finding(index, None, "it has a solution that the line before lacks")
                raise UndecidableError("it has solutions that the system lacks, perhaps for now")
            before = line
    return Finding()


def _read(text: str, letters: Mapping[str, str], points: list[Values]) -> Line | None:
    """None for a right list of all the solutions. A wrong one raises `MisshapenError`."""
    try:
        line = read_line(text, letters)
    except UnreadableError as error:
        return _listed(text, letters, points, error)
    if not line.is_equations:
        raise UndecidableError("several unknowns are checked only in a system of equations")
    if len(line.relations) > len(line.letters) > 1 and not line.either:
        raise UndecidableError("it may list several solutions: write each as a pair, (1, 2)")
    # x = 2, x = 3 lists alternatives.
    return Line(line.relations, either=True) if len(line.letters) == 1 else line


def _listed(
    text: str, letters: Mapping[str, str], points: list[Values], error: UnreadableError
) -> Line | None:
    for name, letter in letters.items():
        if not any(other in text for other in letters if other != name) and name in text:
            answers = read_answer(text, Question((name,), several=True)).answers or []
            return parse(" or ".join(f"{letter} = {answer}" for answer in answers))
    try:
        claimed = read_answer(text, Question(tuple(letters))).answers
    except (UnreadableError, MisshapenError):
        raise error from None
    if claimed is None or not same_set(claimed, _points(points, list(letters.values()))):
        raise MisshapenError("it is not the list of the system's solutions")
    return None


def _has_more(line: Line, points: list[Values]) -> bool:
    """Whether a line that settles its letters gives them a value that no solution has."""
    if len(line.letters) == 1:
        ours = [evaluate(point[line.letters[0]], None, Budget()) for point in points]
        return not same_set(solve(line).answers, [*ours])
    if len(line.relations) == 1 or line.either:
        # Anything holds at every solution of a system that has none.
        return not points
    return not same_set(_points(_solutions(line), line.letters), _points(points, line.letters))


def _is_polynomial(line: Line) -> bool:
    return all(polynomial(side) is not None for side in line.sides)


def _points(points: list[Values], letters: list[str]) -> list[Answer]:
    return [Point(tuple(evaluate(p[x], None, Budget()) for x in letters)) for p in points]


def _holds(line: Line, point: Values) -> bool:
    def holds(relation: Relation) -> bool:
        budget = Budget()
        try:
            left, right = (evaluate(substituted(s, point), None, budget) for s in relation.sides)
        except UndefinedError:
            return False
        return not compare(left, right, budget)

    return (any if line.either else all)(map(holds, line.relations))


def _solutions(system: Line) -> list[Values]:
    if system.is_equations and not system.either and len(system.relations) == 2:
        for letter, value, other in _substitutions(system):
            (free,) = set(system.letters) - {letter}
            roots = solve(
                Line((mapped(other, partial(substituted, values={letter: value})),))
            ).answers
            found: list[Values] = []
            for root in roots:
                if isinstance(root, Interval | Point) or not is_written(root):
                    raise UndecidableError("the system's solutions cannot be listed")
                known = {free: parse(f"{root} = 0").sides[0]}
                found.append(known | {letter: substituted(value, known)})
            return [point for point in found if _holds(system, point)]
    raise UndecidableError(
        "a system is checked if it is linear, or is two equations of which one gives an unknown"
    )


def _substitutions(system: Line) -> Iterator[tuple[str, Node, Relation]]:
    """Each letter that an equation has only as a number times it, its value, and the other one."""
    for (one, other), letter in product(permutations(system.relations), system.letters):
        gap = Sum([one.sides[0], Negative(one.sides[1])])
        rest, step = substituted(gap, {letter: 0}), substituted(gap, {letter: 1})
        slope = Sum([step, Negative(rest)])
        if len(system.letters) == 2 and polynomial(gap) is not None:
            is_number = list(polynomial(slope) or ()) == [CONSTANT]
            if is_number and equal(gap, Sum([Product([slope, letter], True), rest])):
                free = dict.fromkeys(system.letters, 0)
                yield letter, Quotient(Negative(rest), substituted(slope, free)), other
