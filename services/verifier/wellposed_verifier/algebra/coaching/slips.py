"""Says where a wrong line went wrong, from the line before it and never from the answer."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Final

from wellposed_verifier.algebra.coaching.likeness import is_one_move_from, same
from wellposed_verifier.algebra.coaching.lines import clauses_of, gives_value
from wellposed_verifier.algebra.coaching.verdicts import Verdict
from wellposed_verifier.algebra.explaining.clause import Clause
from wellposed_verifier.algebra.explaining.moves import REFUSALS
from wellposed_verifier.algebra.working.lines import Line, parse
from wellposed_verifier.algebra.working.naming import Results, results, very_line
from wellposed_verifier.algebra.working.rules import RULES

# These two start from the solutions, so to name them would say that a value is nearly right.
_RULES: Final = {
    name: rule for name, rule in RULES.items() if name not in ("root-lost", "values-swapped")
}


def diagnosed(verdict: Verdict) -> Verdict:
    """It tries every faulty rule, which takes milliseconds: call it off the event loop."""
    if not verdict.suspect:
        return verdict
    before, written, expected = verdict.suspect
    old, new = clauses_of(before), clauses_of(written)
    mistake = ""
    with suppress(*REFUSALS):
        mistake = very_line(_results(before, len(new) < len(old)), parse(written)) or ""
    if not mistake and any(map(gives_value, new)):
        return verdict
    if len(new) > 1:
        return replace(verdict, mistake=mistake, part=_part(old, new))
    return replace(verdict, mistake=mistake, place=_place(new[0], clauses_of(expected)[0]))


@lru_cache(maxsize=1024)
def _results(line: str, singly: bool) -> Results:
    """`singly` is for a learner who writes only the relation that they are working on."""
    source = parse(line)
    found = list(results(source, _RULES))
    if not singly:
        return found
    return [
        (name, Line((relation,)))
        for name, wrong in found
        for relation in wrong.relations
        if relation not in source.relations
    ]


def _part(old: Sequence[Clause], new: Sequence[Clause]) -> int:
    if len(old) != len(new) or any(map(gives_value, new)):
        return 0
    odd = [n for n, pair in enumerate(zip(new, old, strict=True), 1) if not is_one_move_from(*pair)]
    return odd[0] if len(odd) == 1 else 0


def _place(written: Clause, aim: Clause) -> str:
    if not len(written.sides) == len(aim.sides) == 2:
        return ""
    agreement = (*map(same, written.sides, aim.sides), written.signs == aim.signs)
    if agreement.count(False) != 1:
        return ""
    return ("left", "right", "sign")[agreement.index(False)]
