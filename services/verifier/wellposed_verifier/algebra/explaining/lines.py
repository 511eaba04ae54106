"""Chooses the next step for a whole line, which may be several relations."""

from wellposed_verifier.algebra.explaining import relations, systems
from wellposed_verifier.algebra.explaining.clause import Clause, solutions
from wellposed_verifier.algebra.explaining.moves import (
    ALWAYS,
    NEVER,
    Kind,
    Move,
    NoMethodError,
    Step,
)
from wellposed_verifier.algebra.explaining.spelling import spell_set
from wellposed_verifier.kernel.parser import parse_statement
from wellposed_verifier.kernel.tree import Statement


def next_step(line: str, problem: Statement, decimal: bool, prefer: Kind | None) -> Step | None:
    """The next step, not yet checked, or None if the line states its solutions."""
    statement = parse_statement(line)
    clauses = [Clause(r.sides, r.signs, decimal, prefer) for r in statement.relations]
    if len(statement.letters) > 1:
        given = [Clause(r.sides, r.signs, decimal) for r in problem.relations]
        return systems.next_step(clauses, given)
    rewrites = [relations.next_move(clause) for clause in clauses]
    kinds = [rewrite.kind for rewrite in rewrites if rewrite]
    if not kinds:
        return _combine(line, clauses, statement.joiner, statement.letters)
    # Cases that are ready for the same kind of move take it together, as on a blackboard.
    chosen = {i: r for i, r in enumerate(rewrites) if r and r.kind == kinds[0]}
    texts = [chosen[i].text if i in chosen else clause.text for i, clause in enumerate(clauses)]
    moves = tuple(Move(r.operands, i + 1 if statement.joiner else 0) for i, r in chosen.items())
    return Step(kinds[0], moves, _joined(texts, statement.joiner))


def _joined(texts: list[str], joiner: str) -> str:
    either = joiner == "or" or (not joiner and " or " in texts[0])
    ours, other = (" or ", " and ") if either else (" and ", " or ")
    if any(other in text for text in texts):
        raise NoMethodError("the next line would need both 'and' and 'or'")
    decisive, idle = (ALWAYS, NEVER) if either else (NEVER, ALWAYS)
    parts = dict.fromkeys(part for text in texts for part in text.split(ours) if part != idle)
    if decisive in parts:
        return decisive
    return ("; " if joiner == ";" else ours).join(parts) or idle


def _combine(line: str, clauses: list[Clause], joiner: str, letters: list[str]) -> Step | None:
    """Bring solved relations together, unless they already are as few as can be."""
    if len(clauses) == 1 and len(clauses[0].sides) == 2:
        return None
    answers = solutions(line)
    text = spell_set(answers, letters, clauses[0].decimal)
    if joiner in ("", "or") and len(answers) == len(clauses):
        return None
    return Step(Kind.UNITE if joiner == "or" else Kind.INTERSECT, (Move(),), text)
