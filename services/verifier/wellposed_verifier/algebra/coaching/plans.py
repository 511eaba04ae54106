"""The next move from a line, on one of its relations, and no further."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Final

from wellposed_verifier.algebra.coaching import balancing, cases, factoring, spans
from wellposed_verifier.algebra.coaching.given import Given, Progress
from wellposed_verifier.algebra.coaching.lines import (
    KEPT,
    clauses_of,
    is_solved,
    is_within,
    replaced,
    solved_set,
)
from wellposed_verifier.algebra.coaching.tasks import Cut, Form, Task, piece, single
from wellposed_verifier.algebra.explaining import relations, systems
from wellposed_verifier.algebra.explaining.clause import Clause
from wellposed_verifier.algebra.explaining.moves import (
    ALWAYS,
    NEVER,
    Kind,
    NoMethodError,
    Rewrite,
    Step,
)
from wellposed_verifier.algebra.explaining.spelling import spell, spell_set
from wellposed_verifier.kernel.answers import same_set

_CUTS: Final = {**balancing.CUTS, **factoring.CUTS, **cases.CUTS}
TAKING: Final = ("take-part", "take-equation")
"""A sentence can say "your line" only of the relation that the learner wrote last."""


@dataclass(frozen=True, slots=True)
class Plan:
    cut: Cut
    part: int
    """The relation that the move works on, or 0 for the whole line."""
    result: str
    """What that becomes."""


def plan_for(given: Given, progress: Progress) -> Plan | None:
    """None if the line is the answer. Raises one of `REFUSALS` if the method has no way on."""
    return _plan(given, progress.lines[-1], progress.method, progress.focus)


@lru_cache(maxsize=KEPT)
def _plan(given: Given, line: str, method: Kind | None, focus: int) -> Plan | None:
    if line in (NEVER, ALWAYS):
        kept = line if given.is_system else _answer(given)
        return Plan(_in_a_system(cases.conclusion(line == ALWAYS), given), 0, kept)
    decimal = "." in given.problem.text + line
    clauses = clauses_of(line, decimal, method)
    if given.is_system:
        return _for_system(given, clauses, focus)
    for part, clause in sorted(enumerate(clauses, 1), key=lambda pair: pair[0] != focus):
        if not is_solved(clause) and (rewrite := relations.next_move(clause)):
            plan = _on_one(clause, rewrite, part if len(clauses) > 1 else 0)
            before, after = solved_set(clause.text), solved_set(plan.result)
            widens = clause.obstacles and clause.is_equation and is_within(before, after)
            if not (widens or same_set(before, after)):
                raise NoMethodError(f"the kernel does not confirm the move {rewrite.kind}")
            return plan if plan.part in (0, focus) else _taken_first(plan, "take-part")
    found = solved_set(line)
    listed = len(clauses) == line.count(" or ") + 1
    if not listed or (len(clauses) > len(found) and not all(c.is_equation for c in clauses)):
        together = spell_set(found, given.problem.letters, decimal)
        return Plan(single("unite" if listed else "intersect"), 0, together)
    if same_set(found, given.problem.answers):
        return None
    return Plan(cases.check(found, given.problem.answers), 0, _answer(given))


def after(given: Given, line: str, part: int, text: str) -> str:
    """The line, with `text` in the place of one relation."""
    if not given.is_system or not part:
        return replaced(line, part, text)
    return "; ".join(text if n == part else row for n, row in enumerate(line.split("; "), 1))


def _answer(given: Given) -> str:
    return spell_set(given.problem.answers, given.problem.letters, "." in given.problem.text)


def _on_one(clause: Clause, rewrite: Rewrite, part: int) -> Plan:
    rewrite = factoring.middle_term_first(clause, balancing.one_term_at_a_time(clause, rewrite))
    cutter = _CUTS.get(rewrite.kind)
    return Plan(cutter(clause, rewrite) if cutter else single(rewrite.kind), part, rewrite.text)


def _taken_first(plan: Plan, kind: str) -> Plan:
    return replace(plan, cut=Cut(plan.cut.move, (Task(kind),), compound=True))


def _in_a_system(cut: Cut, given: Given) -> Cut:
    last = Task("conclude-system")
    return Cut(last, (*cut.pieces[:-1], last)) if given.is_system else cut


def _for_system(given: Given, rows: tuple[Clause, ...], focus: int) -> Plan | None:
    for part, row in enumerate(rows, 1):
        if not row.letters:
            holds = bool(solved_set(row.text))
            if not holds or len(given.problem.answers) > 1:
                cut = _in_a_system(cases.conclusion(holds), given)
                return Plan(cut, part, ALWAYS if holds else NEVER)
    values = {row.letters[0] for row in rows if is_solved(row)}
    if len(values) == len(given.problem.letters) and given.problem.answers:
        return None
    step = systems.next_step(list(rows), given.problem.clauses)
    if step is None:
        return Plan(single("conclude-system"), 0, ALWAYS)
    move = step.moves[0]
    if step.kind == Kind.ALWAYS_TRUE:
        return Plan(single("drop-equation"), 0, step.line)
    row, result = rows[move.part - 1], step.line.split("; ")[move.part - 1]
    if step.kind in (Kind.ELIMINATE, Kind.SUBSTITUTE):
        plan = Plan(_with_another(step, result), move.part, result)
    elif step.kind == Kind.MULTIPLY and (other := _partner(rows, step)):
        cut = balancing.multiplied(row, rows[other - 1], move.operands[0], other)
        plan = Plan(cut, move.part, result)
    else:
        plan = _on_one(row, Rewrite(step.kind, result, move.operands), move.part)
        plan = plan if move.part == focus else _taken_first(plan, "take-equation")
    new = clauses_of(plan.result)
    if not spans.are_equivalent([*rows[: move.part - 1], *new, *rows[move.part :]], rows):
        raise NoMethodError(f"the move {step.kind} changes the system's solutions")
    return plan


def _partner(rows: tuple[Clause, ...], step: Step) -> int:
    """The equation that one is being scaled to match, or 0 if it is scaled for its own sake."""
    move = step.moves[0]
    row = rows[move.part - 1]
    if len(row.letters) < 2 or len(row.terms[0]) < 2 or not move.operands[0].isdigit():
        return 0
    if len(step.moves) > 1:
        return step.moves[1].part
    following = systems.next_step(list(clauses_of(step.line)), [])
    if not following or following.kind != Kind.ELIMINATE:
        return 0
    pair = {following.moves[0].part, following.moves[0].source}
    return (pair - {move.part}).pop() if move.part in pair else 0


def _with_another(step: Step, result: str) -> Cut:
    move = step.moves[0]
    letter = move.operands[:1]
    if step.kind == Kind.SUBSTITUTE:
        first = Task("what-it-equals", letter, move.source, Form.ANY, move.operands[1:])
        return Cut(Task("substitute", letter, move.source), (first, Task("put-in", letter)))
    verb = "add" if move.operands[1] == "1" else "subtract"
    left, right = map(spell, clauses_of(result)[0].sides)
    pieces = (
        piece(f"{verb}-left-sides", left, source=move.source),
        piece(f"{verb}-right-sides", right, source=move.source),
        Task("write-in-place"),
    )
    return Cut(Task(f"{verb}-equations", letter, move.source), pieces)
