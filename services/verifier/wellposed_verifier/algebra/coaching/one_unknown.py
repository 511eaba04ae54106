"""Judges a line in one unknown.

A verdict tells whether this one try is right, and nothing more. So a line that holds the solutions
among other values, or within bounds, fares as one that misses them.
"""

from dataclasses import replace

from wellposed_verifier.algebra.coaching.given import Given, Progress
from wellposed_verifier.algebra.coaching.likeness import is_one_move_from, same_sides
from wellposed_verifier.algebra.coaching.lines import (
    clauses_of,
    gives_value,
    is_solved,
    is_within,
    replaced,
    solved_set,
)
from wellposed_verifier.algebra.coaching.plans import Plan
from wellposed_verifier.algebra.coaching.verdicts import Finding, Verdict, moved_on
from wellposed_verifier.algebra.explaining.cases import joined, split
from wellposed_verifier.algebra.explaining.spelling import spell_set
from wellposed_verifier.kernel.answers import Answer, Interval, same_set


def judge(given: Given, progress: Progress, plan: Plan, text: str) -> Verdict:
    if given.is_equation and not all(clause.is_equation for clause in clauses_of(text)):
        if verdict := _conditions(given, text):
            return verdict
        if "bars" not in given.problem.statement.places and " = " in text:
            text = joined([r for r in case if " = " in r] for case in split(text))
    if text == progress.lines[-1] and not _is_checking(plan):
        return Verdict(Finding.NO_CHANGE)
    if _is_too_clever(given, progress, plan, text):
        return Verdict(Finding.UNCLEAR)
    found, answers = solved_set(text), given.problem.answers
    derived = _is_derived(progress, plan, text)
    is_answer = same_set(found, answers)
    # While other candidates are in play, the one that is a solution is only a case like them.
    if (not is_answer or given.problem.has_candidates) and (
        verdict := _one_part(given, progress, plan, text, derived)
    ):
        return verdict
    if is_answer and same_set(solved_set(last := text.rpartition(" or ")[2]), found):
        # In "3x = 21, x = 7" the comma parts two steps.
        text = last
    listing = all(map(is_solved, clauses_of(text)))
    if is_answer and (not listing or is_within(_found(progress), answers) or _is_checking(plan)):
        if listing and len(split(text)[0]) == 2 and _is_bounded(found):
            return Verdict(Finding.SOLVED, None, derived)
        return moved_on(given, progress, text, 0, derived)
    if (
        listing
        and _is_checking(plan)
        and found
        and is_within(found, solved_set(progress.lines[-1]))
    ):
        if not is_within(found, answers):
            return Verdict(Finding.WRONG, mistake="candidate-kept")
    elif given.problem.has_candidates and _lists_candidates(given, found):
        return moved_on(given, progress, text, 0, derived)
    if verdict := _some(given, progress, plan, text, derived):
        return verdict
    if given.problem.is_boundary(text):
        return Verdict(Finding.RIGHT_PIECE, derived=not listing)
    return Verdict(Finding.WRONG)


def reject(given: Given, progress: Progress, plan: Plan, text: str) -> Verdict:
    """Only a value that the learner has listed can be thrown out: any other would be a probe."""
    value = solved_set(text)
    listed = [x for c in clauses_of(progress.lines[-1]) if is_solved(c) for x in solved_set(c.text)]
    if not given.problem.has_candidates or not is_within(value, listed):
        return Verdict(Finding.UNCLEAR)
    if is_within(value, given.problem.answers):
        return Verdict(Finding.WRONG_PIECE)
    cases = split(progress.lines[-1])
    rest = [case for case in cases if not same_set(solved_set(" and ".join(case)), value)]
    if not rest:
        return Verdict(Finding.RIGHT_PIECE, replace(progress, done=len(plan.cut.pieces) - 1), True)
    return moved_on(given, replace(progress, found=()), joined(rest), 0, True)


def _lists_candidates(given: Given, found: list[Answer]) -> bool:
    answers = given.problem.answers
    more = is_within(answers, found) and not is_within(found, answers)
    return more and is_within(found, given.candidates)


def _is_checking(plan: Plan) -> bool:
    return plan.cut.move.kind == "check"


def _is_bounded(found: list[Answer]) -> bool:
    return len(found) == 1 and isinstance(x := found[0], Interval) and None not in (x.low, x.high)


def _found(progress: Progress) -> list[Answer]:
    return [x for text in progress.found for x in solved_set(text)]


def _conditions(given: Given, text: str) -> Verdict | None:
    """For inequalities in the working of an equation. None if the line can be judged."""
    clauses = clauses_of(text)
    bars = "bars" in given.problem.statement.places
    if not any(clause.is_equation for clause in clauses):
        found = solved_set(text)
        if (bars or given.domains) and found and same_set(found, given.problem.answers):
            return None
        if any(same_set(found, domain) for domain in given.domains):
            return Verdict(Finding.NO_CHANGE)
        return Verdict(Finding.WRONG if bars else Finding.UNCLEAR)
    ends = [
        end
        for clause in clauses
        for x in solved_set(clause.text)
        if not clause.is_equation and isinstance(x, Interval)
        for end in (x.low, x.high)
        if end is not None
    ]
    alone = any(all(" = " not in r for r in case) for case in split(text))
    fair = is_within(ends, given.edges) if bars else not alone
    return None if fair else Verdict(Finding.UNCLEAR)


def _is_too_clever(given: Given, progress: Progress, plan: Plan, text: str) -> bool:
    """A root or a bound that is tacked on to a right line asks where the answer lies."""
    new, old = clauses_of(text), clauses_of(progress.lines[-1])
    if not given.problem.statement.places and any("sqrt" in c.text and c.obstacles for c in new):
        return not any("^" in clause.text for clause in old)
    if given.is_equation or given.problem.statement.places or all(map(gives_value, new)):
        return False
    links = max(sum(len(c.signs) for c in each) for each in (old, given.problem.clauses))
    return "^" not in given.problem.text and sum(len(c.signs) for c in new) > links


def _is_derived(progress: Progress, plan: Plan, text: str) -> bool:
    old, expected = clauses_of(progress.lines[-1]), clauses_of(plan.result)
    return all(
        any(same_sides(clause, other) for other in expected)
        or any(is_one_move_from(clause, other) for other in old)
        for clause in clauses_of(text)
    )


def _one_part(
    given: Given, progress: Progress, plan: Plan, text: str, derived: bool
) -> Verdict | None:
    """A learner may write just the case, or the inequality, that they are working on."""
    line, found = progress.lines[-1], solved_set(text)
    clauses = clauses_of(line)
    if len(clauses) < 2 or (len(clauses_of(text)) > 1 and same_set(found, solved_set(line))):
        return None
    for part, clause in sorted(enumerate(clauses, 1), key=lambda pair: pair[0] != plan.part):
        aims = [clause.text, plan.result] if part == plan.part else [clause.text]
        if not is_solved(clause) and any(same_set(found, solved_set(aim)) for aim in aims):
            return in_place(given, progress, part, text, derived)
    return None


def in_place(given: Given, progress: Progress, part: int, text: str, derived: bool) -> Verdict:
    """The verdict on a right rewriting of one part."""
    line = replaced(progress.lines[-1], part, text)
    texts = [clause.text for clause in clauses_of(line)]
    verdict = moved_on(
        given, progress, line, texts.index(text) + 1 if text in texts else 0, derived
    )
    if verdict.finding is Finding.SOLVED or not verdict.progress or " or " not in line:
        return verdict
    if " and " in line or not all(map(is_solved, clauses_of(text))) or not solved_set(text):
        return verdict
    return _gathered(given, verdict.progress, [text], derived)


def _some(given: Given, progress: Progress, plan: Plan, text: str, derived: bool) -> Verdict | None:
    """Some of the solutions, each of them whole: a part of a range is no part of the answer."""
    found, line = solved_set(text), progress.lines[-1]
    wanted = given.problem.answers if _is_checking(plan) else solved_set(line)
    if not found or not all(any(same_set([x], [y]) for y in wanted) for x in found):
        return None
    if not all(map(is_solved, clauses_of(text))):
        return Verdict(Finding.RIGHT_PIECE, derived=derived)
    if _is_checking(plan):
        checked = replace(progress, found=(*progress.found, text))
        if is_within(wanted, _found(checked)) and is_within(_found(checked), wanted):
            return Verdict(Finding.SOLVED, None, derived)
        return Verdict(Finding.PARTLY_SOLVED, checked, derived)
    if is_within(found, _found(progress)):
        return Verdict(Finding.NO_CHANGE)
    return _gathered(given, progress, [text], derived)


def _gathered(given: Given, progress: Progress, texts: list[str], derived: bool) -> Verdict:
    progress = replace(progress, found=tuple(dict.fromkeys((*progress.found, *texts))))
    line = progress.lines[-1]
    wanted = solved_set(line)
    solved = [x for c in clauses_of(line) if is_solved(c) for x in solved_set(c.text)]
    if is_within(wanted, _found(progress) + ([] if " and " in line else solved)):
        listed = spell_set(wanted, given.problem.letters, "." in given.problem.text)
        return moved_on(given, replace(progress, found=()), listed, 0, derived)
    sure = not given.needs_check and same_set(wanted, given.problem.answers)
    return Verdict(Finding.PARTLY_SOLVED if sure else Finding.RIGHT_LINE, progress, derived)
