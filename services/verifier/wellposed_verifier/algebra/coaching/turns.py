"""Judges one turn of a learner's, claim by claim."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Final

from wellposed_verifier.algebra.coaching import one_unknown, pieces, systems
from wellposed_verifier.algebra.coaching.given import Given, Progress
from wellposed_verifier.algebra.coaching.hearing import Claim, Sort, is_asking, truth_in
from wellposed_verifier.algebra.coaching.likeness import is_finished, same, same_sides
from wellposed_verifier.algebra.coaching.lines import clauses_of, is_solved, solved_set
from wellposed_verifier.algebra.coaching.plans import TAKING, Plan, plan_for
from wellposed_verifier.algebra.coaching.reading import Said, read_claim
from wellposed_verifier.algebra.coaching.tasks import Form
from wellposed_verifier.algebra.coaching.verdicts import Finding, Verdict, moved_on
from wellposed_verifier.algebra.explaining.moves import ALWAYS, NEVER, REFUSALS
from wellposed_verifier.algebra.explaining.spelling import spell
from wellposed_verifier.kernel.answers import Interval, same_set
from wellposed_verifier.kernel.tree import holds_letter, parts

MAX_CLAIMS: Final = 20
_MOST_MOVES: Final = 150
_LAST_MOVES: Final = ("check", "conclude", "conclude-system")
_FAILURES: Final = (Finding.WRONG, Finding.WRONG_PIECE, Finding.UNCLEAR)


def judge(
    given: Given,
    progress: Progress,
    text: str,
    claims: Sequence[Claim],
    *,
    asked: bool = False,
    decimal_comma: bool = False,
) -> Verdict:
    """`claims` are those of the text. `asked` says whether the next piece was asked for."""
    try:
        plan = plan_for(given, progress)
        if plan is None:
            return Verdict(Finding.NO_CHANGE if claims else Finding.WORDS)
        task = plan.cut.pieces[min(progress.done, len(plan.cut.pieces) - 1)]
        listening = task.form is Form.TRUTH and (asked or task.kind == "true-or-false")
        if listening and (truth := truth_in(text, asked)) is not None:
            right = str(truth) in task.wanted
            return pieces.done(given, progress, plan) if right else Verdict(Finding.WRONG_PIECE)
        if not claims or len(claims) > MAX_CLAIMS:
            return Verdict(Finding.UNCLEAR if claims else Finding.WORDS)
        # All is read before any is judged, so that being unclear does not depend on being right.
        said = [(claim.line, read_claim(claim, given, decimal_comma)) for claim in claims]
        return _in_order(given, progress, _values_together(said, given), asked, is_asking(text))
    except REFUSALS:
        return Verdict(Finding.UNCLEAR)


def rehearse(given: Given, progress: Progress) -> bool:
    """Whether the moves lead to the end. It leaves their plans cached, for the turns to come."""
    in_place = systems.in_place if given.is_system else one_unknown.in_place
    for _ in range(_MOST_MOVES):
        plan = plan_for(given, progress)
        if plan is None or plan.cut.move.kind in _LAST_MOVES:
            return True
        if plan.cut.pieces[0].kind in TAKING:
            verdict = moved_on(given, progress, progress.lines[-1], plan.part, True)
        else:
            verdict = in_place(given, progress, plan.part, plan.result, True)
        if not verdict.progress:
            return False
        progress = verdict.progress
    return False


def _values_together(said: list[tuple[int, Said]], given: Given) -> list[tuple[int, Said]]:
    """Finished values on lines of their own are one list, and not a try each."""

    def is_single(each: Said) -> bool:
        if each.sort is not Sort.MATHEMATICS or " or " in each.line or " = " not in each.line:
            return False
        return all(map(is_solved, clauses_of(each.line)))

    if len(said) == 1:
        return said
    merged: list[tuple[int, Said]] = []
    for single, group in groupby(said, key=lambda pair: is_single(pair[1])):
        run = list(group)
        if single and len(run) > 1:
            joiner = "; " if given.is_system else " or "
            line = joiner.join(dict.fromkeys(each.line for _, each in run))
            bare = tuple(node for _, each in run for node in each.bare)
            run = [(run[0][0], Said(Sort.MATHEMATICS, line, bare if len(bare) >= len(run) else ()))]
        merged += run
    return merged


def _in_order(
    given: Given, start: Progress, said: list[tuple[int, Said]], asked: bool, asking: bool
) -> Verdict:
    progress, best = start, Verdict(Finding.NO_CHANGE)
    before_values: Progress | None = None
    derived, values = True, sum(each.is_value for _, each in said)
    for number, each in said:
        if each.is_value and before_values is None:
            before_values = progress
        if best.finding is Finding.SOLVED and not each.is_value:
            continue
        verdict = _one(given, progress, each, asked and len(said) == 1, asking or values > 1)
        if verdict.finding in _FAILURES:
            # Which of several values is the wrong one is not told, nor are the right ones kept.
            kept = before_values or progress
            several = said[0][0] != said[-1][0] and before_values is None
            return replace(
                verdict,
                progress=None if kept is start else kept,
                is_value=before_values is not None and verdict.finding is not Finding.UNCLEAR,
                line_number=number if several and verdict.finding is not Finding.UNCLEAR else 0,
            )
        if verdict.finding is Finding.SOLVED:
            best = verdict
        elif verdict.finding is not Finding.NO_CHANGE and best.finding is not Finding.SOLVED:
            progress, best = verdict.progress or progress, verdict
        derived &= verdict.derived or verdict.finding is Finding.NO_CHANGE
    reached = best.progress if best.finding is Finding.SOLVED else progress
    return replace(
        best,
        progress=None if reached is start else reached,
        derived=derived and best.derived,
        is_value=before_values is not None,
    )


def _one(given: Given, progress: Progress, said: Said, asked: bool, asking: bool) -> Verdict:
    plan = plan_for(given, progress)
    assert plan
    if said.sort is Sort.REJECTION:
        if given.is_system:
            return Verdict(Finding.UNCLEAR)
        return one_unknown.reject(given, progress, plan, said.line)
    if said.sort is not Sort.MATHEMATICS:
        return _set_in_words(given, progress, plan, said)
    if said.labels:
        return pieces.labelled(given, progress, said)
    task = plan.cut.pieces[min(progress.done, len(plan.cut.pieces) - 1)]
    wants_result = asked and task.form in (*pieces.EXPRESSIONS, Form.NUMBERS)
    unasked = not said.is_value and task.form is not Form.NUMBERS and said.line != plan.result
    fits = pieces.fits(task, said) if asked or unasked else False
    # An identity such as 3 = 3 can be the next line as well as a calculation.
    if fits and (said.bare or task.form not in pieces.EXPRESSIONS or said.line != plan.result):
        return pieces.done(given, progress, plan, said.line if task.form is Form.RELATION else "")
    if said.bare:
        verdict = _bare(given, progress, plan, said)
        # The usual slip with the two numbers is to get both signs wrong, which gives the roots.
        if wants_result and (verdict.finding is not Finding.SOLVED or task.kind == "two-numbers"):
            return Verdict(Finding.NO_CHANGE if fits is None else Finding.WRONG_PIECE)
        return Verdict(Finding.WRONG) if verdict.finding is Finding.WRONG else verdict
    verdict = _line(given, progress, plan, said.line)
    if verdict.finding is not Finding.WRONG:
        return verdict
    if said.is_value and asking:
        return Verdict(Finding.WRONG)
    suspect = progress.lines[-1], said.line, plan.result
    return verdict if verdict.mistake else replace(verdict, suspect=suspect)


def _set_in_words(given: Given, progress: Progress, plan: Plan, said: Said) -> Verdict:
    answers = given.problem.answers
    if given.is_system:
        right = not answers if said.sort is Sort.NONE else len(answers) > 1
    elif said.sort is Sort.MANY and not given.is_equation:
        return Verdict(Finding.UNCLEAR)
    else:
        right = same_set(answers, [] if said.sort is Sort.NONE else [Interval(None, None)])
    derived = plan.result == said.line
    if right:
        return Verdict(Finding.SOLVED, derived=derived)
    if derived and plan.part and not given.is_system:
        return one_unknown.in_place(given, progress, plan.part, said.line, True)
    return Verdict(Finding.WRONG)


def _bare(given: Given, progress: Progress, plan: Plan, said: Said) -> Verdict:
    """Numbers are tried as the answer, and an expression is half a line."""
    line = said.line
    if given.is_system and len(said.bare) == 1 and said.is_value and plan.part:
        letters = clauses_of(progress.lines[-1])[plan.part - 1].letters
        line = f"{letters[0]} = {spell(said.bare[0])}" if len(letters) == 1 else ""
    return _line(given, progress, plan, line) if line else Verdict(Finding.UNCLEAR)


def _line(given: Given, progress: Progress, plan: Plan, text: str) -> Verdict:
    in_place = systems.in_place if given.is_system else one_unknown.in_place
    line, new = progress.lines[-1], clauses_of(text)
    old = clauses_of(line)
    expected = clauses_of(plan.result)
    is_last = plan.cut.move.kind in _LAST_MOVES
    if text == plan.result and not is_last and (new[0].letters or text not in (NEVER, ALWAYS)):
        return in_place(given, progress, plan.part, text, True)
    if len(new) == 1 and plan.cut.pieces[0].kind in TAKING:
        for part, clause in enumerate(old, 1):
            chosen = part == plan.part if given.is_system else not is_solved(clause)
            if chosen and clause.text == text:
                return moved_on(given, progress, line, part, True)
    repeats = any(text == clause.text for clause in old if not is_solved(clause))
    repeats = repeats or any(new == clauses_of(each) for each in progress.lines)
    # To list the candidates again, when they should be checked, is to insist on them.
    if repeats and not (plan.cut.move.kind == "check" and all(map(is_solved, new))):
        return Verdict(Finding.NO_CHANGE)
    is_next = len(new) == len(expected) == 1 and not is_last and same_sides(new[0], expected[0])
    if is_next and not new[0].letters:
        return in_place(given, progress, plan.part, text, True)
    if not is_next and (verdict := _on_the_side(line, text, plan)):
        return verdict
    return (systems.judge if given.is_system else one_unknown.judge)(given, progress, plan, text)


def _on_the_side(line: str, text: str, plan: Plan) -> Verdict | None:
    """Arithmetic, or a part of the line multiplied out, is no claim about the unknown."""
    new = clauses_of(text)
    if not any(clause.letters for clause in new):
        plain = all(is_finished(side) for clause in new for side in clause.sides)
        if plain:
            return Verdict(Finding.WORDS) if plan.cut.move.kind == "check" else None
        return Verdict(Finding.RIGHT_PIECE if solved_set(text) else Finding.WRONG_PIECE)
    if len(new) > 1 or not new[0].is_equation:
        return None
    left, right = new[0].sides
    clauses = clauses_of(line)
    is_part = any(left == node for clause in clauses for node in parts(*clause.sides))
    is_whole = any(same_sides(new[0], clause) for clause in clauses)
    if is_part and not is_whole and holds_letter(left) and left != right and same(left, right):
        return Verdict(Finding.RIGHT_PIECE, derived=True)
    return None
