"""Chooses the next step for a whole line in one unknown, which may be several relations."""

from itertools import product
from typing import Final

from wellposed_verifier.algebra.explaining import relations
from wellposed_verifier.algebra.explaining.cases import joined, solutions, split
from wellposed_verifier.algebra.explaining.clause import Clause, read_clause
from wellposed_verifier.algebra.explaining.moves import Kind, Move, NoMethodError, Rewrite, Step
from wellposed_verifier.algebra.explaining.spelling import spell_set

_MAX_CASES: Final = 24
# These come first, so that cases reach the same shape and can then move together.
_TIDYING: Final = (Kind.NO_SOLUTION, Kind.ALWAYS_TRUE, Kind.EXPAND, Kind.COLLECT, Kind.SIMPLIFY)


def next_step(line: str, letter: str, decimal: bool, prefer: Kind | None) -> Step | None:
    """The next step, not yet checked, or None if the line states its solutions."""
    cases = [[read_clause(text, decimal, prefer) for text in case] for case in split(line)]
    clauses = [clause for case in cases for clause in case]
    rewrites = [relations.next_move(clause) for clause in clauses]
    ready = [rewrite for rewrite in rewrites if rewrite]
    if not ready:
        return _combine(cases, letter, decimal)
    conditions = len(clauses) > len(cases)
    kind = min(ready, key=lambda rewrite: _lateness(rewrite, conditions)).kind
    # Cases that are ready for the same kind of move take it together, as on a blackboard.
    chosen = {i: r for i, r in enumerate(rewrites) if r and r.kind == kind}
    texts = (chosen[i].text if i in chosen else clause.text for i, clause in enumerate(clauses))
    results: list[list[str]] = []
    for case in cases:
        for choice in product(*[split(next(texts)) for _ in case]):
            results.append([part for parts in choice for part in parts])
            if len(results) > _MAX_CASES:
                raise NoMethodError(f"the method needs over {_MAX_CASES} cases")
    moves = tuple(Move(r.operands, i + 1 if len(clauses) > 1 else 0) for i, r in chosen.items())
    return Step(kind, moves, joined(results, "; " if ";" in line else " and "))


def _lateness(rewrite: Rewrite, conditions: bool) -> tuple[bool, bool]:
    """To split a case copies its conditions, so they are solved first."""
    return conditions and " or " in rewrite.text, rewrite.kind not in _TIDYING


def _combine(cases: list[list[Clause]], letter: str, decimal: bool) -> Step | None:
    """Bring solved relations together, unless they already are as few as can be."""
    texts = [" and ".join(clause.text for clause in case) for case in cases]
    if any(len(case) > 1 for case in cases):
        sets = [spell_set(solutions(text), letter, decimal) for text in texts]
        return Step(Kind.INTERSECT, (Move(),), joined([text] for text in sets))
    if len(cases) == 1 and len(cases[0][0].sides) == 2:
        return None
    answers = solutions(" or ".join(texts))
    if len(answers) == len(cases):
        return None
    kind = Kind.UNITE if len(cases) > 1 else Kind.INTERSECT
    return Step(kind, (Move(),), spell_set(answers, letter, decimal))
