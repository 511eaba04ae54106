"""Judges a line of a linear system. A learner may write only the equations that have changed."""

from dataclasses import replace

from wellposed_verifier.algebra.coaching import spans
from wellposed_verifier.algebra.coaching.given import Given, Progress
from wellposed_verifier.algebra.coaching.likeness import is_one_move_from, same_sides
from wellposed_verifier.algebra.coaching.lines import clauses_of, is_solved
from wellposed_verifier.algebra.coaching.plans import Plan, after
from wellposed_verifier.algebra.coaching.verdicts import Finding, Verdict, moved_on
from wellposed_verifier.algebra.explaining.clause import Clause


def judge(given: Given, progress: Progress, plan: Plan, text: str) -> Verdict:
    new, rows = clauses_of(text), list(clauses_of(progress.lines[-1]))
    if " or " in text or not all(row.is_equation and not row.obstacles for row in new):
        return Verdict(Finding.UNCLEAR)
    if not spans.follow_from(new, rows):
        return Verdict(Finding.WRONG)
    expected = clauses_of(plan.result)[0]
    derived = all(
        same_sides(row, expected) or any(is_one_move_from(row, old) for old in rows) for row in new
    )
    known, taken = sum(map(is_solved, rows)), {n for n, row in enumerate(rows) if row in new}
    for row in new:
        if row not in rows and (place := _place(row, rows, taken, plan, expected)) is not None:
            rows[place] = row
            taken.add(place)
    line = "; ".join(row.text for row in rows)
    if line == progress.lines[-1]:
        return Verdict(Finding.NO_CHANGE if new[0].difference else Finding.WRONG)
    focus = taken.pop() + 1 if len(taken) == 1 else 0
    return _noting_values(moved_on(given, progress, line, focus, derived), known)


def in_place(given: Given, progress: Progress, part: int, text: str, derived: bool) -> Verdict:
    line = progress.lines[-1]
    verdict = moved_on(given, progress, after(given, line, part, text), part, derived)
    return _noting_values(verdict, sum(map(is_solved, clauses_of(line))))


def _noting_values(verdict: Verdict, known: int) -> Verdict:
    if verdict.finding is not Finding.RIGHT_LINE or not verdict.progress:
        return verdict
    more = sum(map(is_solved, clauses_of(verdict.progress.lines[-1]))) > known
    return replace(verdict, finding=Finding.PARTLY_SOLVED) if more else verdict


def _place(
    new: Clause, rows: list[Clause], taken: set[int], plan: Plan, expected: Clause
) -> int | None:
    """The equation that a new one stands in for, so that the system keeps its solutions."""

    def unlikeliness(place: int) -> tuple[bool, bool, bool, int]:
        row = rows[place]
        planned = place + 1 == plan.part
        return (
            not (planned and spans.are_equivalent([new], [expected])),
            not spans.are_equivalent([new], [row]),
            not planned,
            -len(row.letters),
        )

    for place in sorted(set(range(len(rows))) - taken, key=unlikeliness):
        changed = [*rows[:place], new, *rows[place + 1 :]]
        if not is_solved(rows[place]) and spans.are_equivalent(changed, rows):
            return place
    return None
