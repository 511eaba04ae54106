"""Judges a try at a piece of a move, and calculations on the side."""

from dataclasses import replace
from typing import Final

from wellposed_verifier.algebra.coaching.given import Given, Progress
from wellposed_verifier.algebra.coaching.likeness import is_as_short, is_finished, same, same_sides
from wellposed_verifier.algebra.coaching.lines import clauses_of, gives_value
from wellposed_verifier.algebra.coaching.plans import Plan, after, plan_for
from wellposed_verifier.algebra.coaching.reading import Said
from wellposed_verifier.algebra.coaching.tasks import Form, Task
from wellposed_verifier.algebra.coaching.verdicts import Finding, Verdict, moved_on
from wellposed_verifier.algebra.explaining.moves import Kind
from wellposed_verifier.algebra.explaining.spelling import read, spell
from wellposed_verifier.algebra.trees import bare
from wellposed_verifier.kernel import tree

EXPRESSIONS: Final = (Form.WORKED, Form.WHOLE, Form.PRODUCT, Form.ANY)
_OF_THE_UNKNOWN: Final = ("what-it-equals", "find-zero")
_LABELS: Final = {"a": "coefficient-a", "b": "coefficient-b", "c": "coefficient-c"}


def done(given: Given, progress: Progress, plan: Plan, written: str = "") -> Verdict:
    """The verdict on a right piece. The last one, if it is a case, completes the line.

    `written` is that case as the learner has it, which is what the next hint must be about.
    """
    if progress.done + 1 < len(plan.cut.pieces):
        return Verdict(Finding.RIGHT_PIECE, replace(progress, done=progress.done + 1), True)
    wanted = plan.cut.pieces[-1].wanted[0]
    last = written or wanted
    result = " or ".join(last if case == wanted else case for case in plan.result.split(" or "))
    line = after(given, progress.lines[-1], plan.part, result)
    texts = [clause.text for clause in clauses_of(line)]
    return moved_on(given, progress, line, texts.index(last) + 1 if last in texts else 0, True)


def fits(task: Task, said: Said) -> bool | None:
    """Whether it is the piece's result. None if it has the right value, but is not worked out."""
    if task.form is Form.RELATION:
        clauses = () if said.bare else clauses_of(said.line)
        return len(clauses) == 1 and same_sides(clauses[0], clauses_of(task.wanted[0])[0])
    if task.form is Form.NUMBERS:
        given, wanted = _numbers(said), [read(text) for text in task.wanted]
        pairs = ((given, wanted), (wanted, given))
        return all(any(same(a, b) for b in other) for one, other in pairs for a in one)
    if task.form not in EXPRESSIONS or (node := _result(said, task)) is None:
        return False
    for expected in map(read, task.wanted):
        if same(node, expected):
            return _has_form(node, expected, task) or None
    return False


def _numbers(said: Said) -> list[tree.Node]:
    if said.bare:
        return list(said.bare)
    clauses = clauses_of(said.line)
    if not all(clause.is_equation and gives_value(clause) for clause in clauses):
        return []
    return [side for clause in clauses for side in clause.sides if not isinstance(side, str)]


def _result(said: Said, task: Task) -> tree.Node | None:
    """A bare expression, or the end of a calculation such as `26 - 5 = 21`."""
    if said.bare:
        return said.bare[0] if len(said.bare) == 1 else None
    clauses = clauses_of(said.line)
    if task.kind in _OF_THE_UNKNOWN and len(clauses) == 1 and isinstance(clauses[0].sides[0], str):
        return clauses[0].sides[1] if clauses[0].is_equation else None
    if all(clause.is_equation and same(*clause.sides) for clause in clauses):
        return clauses[-1].sides[1]
    return None


def _has_form(node: tree.Node, wanted: tree.Node, task: Task) -> bool:
    if not tree.holds_letter(wanted):
        # The root of 12 may be left as it is for now, but not that of 25.
        surd = task.kind == "square-root" and "sqrt" in spell(wanted)
        return not tree.holds_letter(node) and (surd or is_finished(node))
    match task.form:
        case Form.WORKED:
            return is_as_short(node, wanted)
        case Form.WHOLE:
            return "/" not in spell(node) or "/" in spell(wanted)
        case Form.PRODUCT:
            return "(" in spell(node) or spell(wanted).lstrip("-")[0] == "("
        case _:
            return not any(map(_is_undone, tree.parts(node)))


def _is_undone(node: tree.Node) -> bool:
    """Whether a root has only had an exponent written after it."""
    return isinstance(node, tree.Power) and isinstance(bare(node.base), tree.Root)


def labelled(given: Given, progress: Progress, said: Said) -> Verdict:
    """Whoever names a, b, c or the discriminant is going by the formula."""
    begun = progress.method == Kind.QUADRATIC_FORMULA
    turned = progress if begun else replace(progress, method=Kind.QUADRATIC_FORMULA, done=0)
    plan = plan_for(given, turned)
    kinds = [task.kind for task in plan.cut.pieces] if plan else []
    if not plan or "discriminant" not in kinds:
        return Verdict(Finding.UNCLEAR)
    places = [kinds.index(_LABELS.get(label, "discriminant")) for label in said.labels]
    for place, node in zip(places, said.bare, strict=True):
        if not same(node, read(plan.cut.pieces[place].wanted[0])):
            return Verdict(Finding.WRONG_PIECE)
    return Verdict(Finding.RIGHT_PIECE, replace(turned, done=max(places) + 1), True)
