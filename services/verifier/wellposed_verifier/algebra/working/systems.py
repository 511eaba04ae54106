"""Checks working on linear equations in several unknowns.

A line may show the whole system, which must keep its solutions. Or it may show less, such as one
derived equation or one value, while the rest stays on the page. Then it must follow from the
system.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from typing import Final, TypeAlias

from wellposed_verifier.algebra.claims import Question
from wellposed_verifier.algebra.tokens import UnreadableError
from wellposed_verifier.algebra.values import MisshapenError
from wellposed_verifier.algebra.working.findings import Finding, at_line
from wellposed_verifier.algebra.working.lines import Line, parse
from wellposed_verifier.algebra.working.naming import Results, name_mistake, results, very_line
from wellposed_verifier.algebra.working.polynomials import CONSTANT, monomial, polynomial
from wellposed_verifier.algebra.working.reading import read_answer, read_line
from wellposed_verifier.algebra.working.rules import RULES, SYSTEM_RULES
from wellposed_verifier.kernel.answers import Point
from wellposed_verifier.kernel.limits import MalformedError, UndecidableError, check_digits
from wellposed_verifier.kernel.tree import Negative, Relation, Sum

Row: TypeAlias = list[Fraction]
"""Each letter's coefficient in left minus right, and then the constant."""

_MOST_UNKNOWNS: Final = 12
_RECALLED: Final = 6


class _System:
    """The rows of some equations, reduced so that equal systems have equal rows."""

    def __init__(self, line: Line, letters: list[str]) -> None:
        if line.either or not line.is_equations:
            raise UndecidableError("several unknowns are checked only in a system of equations")
        self.letters = letters
        self.rows: dict[int, Row] = {}
        for relation in line.relations:
            row = self._remainder(relation)
            pivot = next((place for place, entry in enumerate(row) if entry), None)
            if pivot is not None:
                row = [entry / row[pivot] for entry in row]
                self.rows = {n: _less(other, row, pivot) for n, other in self.rows.items()}
                self.rows[pivot] = row

    @property
    def inconsistent(self) -> bool:
        return len(self.letters) in self.rows

    def same_solutions(self, other: "_System") -> bool:
        return (self.inconsistent and other.inconsistent) or self.rows == other.rows

    def underived(self, line: Line) -> Line:
        """The equations that no sum of multiples of ours gives."""
        return Line(tuple(each for each in line.relations if any(self._remainder(each))))

    def _remainder(self, relation: Relation) -> Row:
        left, right = relation.sides
        terms = polynomial(Sum([left, Negative(right)]))
        columns = [*map(monomial, self.letters), CONSTANT]
        if terms is None or not set(terms) <= set(columns):
            raise UndecidableError("it is not linear with rational coefficients, as the system is")
        row = [terms.get(column, Fraction(0)) for column in columns]
        for pivot, other in self.rows.items():
            row = _less(row, other, pivot)
        return row


def _less(row: Row, other: Row, pivot: int) -> Row:
    result = [entry - row[pivot] * taken for entry, taken in zip(row, other, strict=True)]
    check_digits([whole for entry in result for whole in entry.as_integer_ratio()])
    return result


def is_linear(statement: Line) -> bool:
    """Whether it is equations of the first degree, with rational coefficients."""
    if statement.either or not statement.is_equations:
        return False
    columns = {*map(monomial, statement.letters), CONSTANT}
    rows = (polynomial(Sum([r.sides[0], Negative(r.sides[1])])) for r in statement.relations)
    return all(row is not None and set(row) <= columns for row in rows)


def check_system(
    statement: Line, letters: Mapping[str, str], lines: list[tuple[int, str]]
) -> Finding:
    with at_line(lines[0][0]):
        if len(letters) > _MOST_UNKNOWNS:
            raise UndecidableError(f"it is past the limit of {_MOST_UNKNOWNS} unknowns")
        system = _System(statement, statement.letters)
    seen = [statement]
    for index, text in lines[1:]:
        with at_line(index):
            try:
                line = _read(text, letters, system)
            except MisshapenError as error:
                return Finding(index, None, str(error))
            if line is None:
                continue
            shown = _System(line, system.letters)
            if (faulty := system.underived(line)).relations:
                mistake = _name(faulty, seen, system)
                unfinished = len(statement.relations) < len(letters) and len(seen) == 1
                if unfinished and not mistake and index < lines[-1][0]:
                    raise UndecidableError(
                        "it may be a step, or more of the problem: put a system on one line, with ;"
                    )
                return Finding(index, mistake, "it does not follow from the equations before")
            if _stands_alone(line, statement, system) and not system.same_solutions(shown):
                mistake = very_line(results(seen[-1]), line)
                return Finding(index, mistake, "it has solutions that the system lacks")
            if system.inconsistent and not shown.inconsistent:
                _refuse_unless_copied(line, seen, system)
            seen.append(line)
    return Finding()


def _read(text: str, letters: Mapping[str, str], system: _System) -> Line | None:
    """None for a right conclusion that is no equation. A wrong one raises `MisshapenError`."""
    try:
        return read_line(text, letters)
    except UnreadableError as error:
        try:
            answers = read_answer(text, Question(tuple(letters))).answers
        except (UnreadableError, MisshapenError):
            raise error from None
    if answers is None:
        if system.inconsistent or len(system.rows) == len(letters):
            raise MisshapenError("the system does not have infinitely many solutions")
    elif not answers:
        if not system.inconsistent:
            raise MisshapenError("the system has a solution")
    elif len(answers) > 1 or not isinstance(answers[0], Point):
        raise UndecidableError("a linear system is checked against one point only")
    else:
        pairs = zip(letters.values(), answers[0].values, strict=True)
        return parse("; ".join(f"{letter} = {value}" for letter, value in pairs))
    return None


def _stands_alone(line: Line, statement: Line, system: _System) -> bool:
    """Whether a line is meant to replace the whole system."""
    if len(statement.relations) == 1:
        return True
    if not line.letters:
        return system.inconsistent
    equations = sum(bool(Line((each,)).letters) for each in line.relations)
    enough = equations >= min(len(statement.relations), len(system.letters))
    return enough and line.letters == system.letters


def _refuse_unless_copied(line: Line, seen: list[Line], system: _System) -> None:
    """Anything follows from a contradiction, so a part must come from equations that agree."""
    sound = [
        _System(Line(some), system.letters)
        for earlier in {str(each): each for each in (seen[0], *seen[-_RECALLED:])}.values()
        for size in (1, 2)
        for some in combinations(earlier.relations[:_RECALLED], size)
    ]
    left = line
    for part in sound:
        if not part.inconsistent:
            left = part.underived(left)
    if left.relations:
        raise UndecidableError(
            "the system has no solution, so only a line that shows all of it can be checked"
        )


def _name(faulty: Line, seen: list[Line], system: _System) -> str | None:
    written = _System(faulty, system.letters)

    def same_solutions(line: Line) -> bool:
        return not written.inconsistent and _System(line, system.letters).rows == written.rows

    return name_mistake(_sources(seen, system), faulty, same_solutions)


def _sources(seen: list[Line], system: _System) -> Iterator[Results]:
    """Equations further up the page are still in use, alone or two at a time."""
    recent = [each for line in seen[::-1] for each in line.relations]
    page = list({str(Line((each,))): each for each in recent}.values())
    last = seen[-1].relations[:_RECALLED]
    above = [each for each in (*page[:_RECALLED], *seen[0].relations) if each not in last]
    alone = {name: rule for name, rule in RULES.items() if name not in SYSTEM_RULES}
    for relations in (last, above):
        found = [result for each in relations for result in results(Line((each,)), alone)]
        together = [last] if relations is last else combinations((*last, *above), 2)
        if relations is above and len(seen[0].relations) > 2:
            together = [*together, seen[0].relations]
        found += [result for some in together for result in results(Line(some), SYSTEM_RULES)]
        yield list(_faulty_parts(found, system))


def _faulty_parts(found: Results, system: _System) -> Iterator[tuple[str, Line]]:
    """What is right in a line need not match."""
    for name, line in found:
        with suppress(MalformedError, UndecidableError):
            faulty = system.underived(line) if len(line.relations) > 1 else line
            if faulty.relations:
                yield name, faulty
