"""Whether a response that equals the key is also in the form that was asked for."""

from typing import Literal, TypeAlias

from wellposed_verifier.algebra.claims import Claim
from wellposed_verifier.algebra.grading import forms
from wellposed_verifier.algebra.grading.conditions import (
    is_system,
    subject,
)
from wellposed_verifier.algebra.grading.equality import Ask
from wellposed_verifier.algebra.grading.factors import is_factored
from wellposed_verifier.algebra.grading.questions import Key
from wellposed_verifier.algebra.grading.readings import (
    Conditions,
    Expression,
    Reading,
)
from wellposed_verifier.algebra.grading.reasons import UnclearError

Form: TypeAlias = Literal["", "solved", "lowest-terms", "factored", "expanded"]


def has_form(key: Key, given: Reading, form: Form, ask: Ask) -> bool:
    if isinstance(given, Claim):
        if form == "factored":
            return all(is_factored(tree, frozenset(), ask) for _, tree in given.written)
        return _has_finished_values(given, form)
    if isinstance(given, Expression):
        if isinstance(key.reading, Claim) and form != "factored":
            return False
        sides = [given.tree]
    else:
        if form in ("solved", "lowest-terms") and not _has_subject(key, given):
            return False
        sides = [side for relation in given.relations for side in relation.sides]
    if form == "factored":
        return all(isinstance(s, int) or is_factored(s, given.letters, ask) for s in sides)
    if form == "expanded":
        return all(map(forms.is_expanded, sides))
    if not all(map(forms.is_collected, sides)):
        return False
    if form == "lowest-terms":
        return all(forms.is_reduced(side, given.letters) for side in sides)
    # No more is asked than the key itself does, which may be (x - 1)^2 + 2.
    wanted = key.reading
    if isinstance(wanted, Expression) and forms.is_simplified(wanted.tree, wanted.letters):
        return all(forms.is_simplified(side, given.letters) for side in sides)
    return True


def _has_finished_values(given: Claim, form: Form) -> bool:
    if not all(forms.is_finished_value(*value) for value in given.written):
        return False
    if form == "lowest-terms":
        return all(forms.is_reduced_value(*value) for value in given.written)
    if any(forms.may_be_a_division(*value) for value in given.written):
        raise UnclearError("ambiguous", "a form like 21/3 may be a division to do: work it out")
    return True


def _has_subject(key: Key, given: Conditions) -> bool:
    """Whether a formula is solved for the letter that the key is solved for."""
    if not isinstance(key.reading, Conditions) or len(key.reading.letters) == 1:
        return False
    wanted = subject(key.reading)
    names = key.question.names
    letter = names[0] if len(names) == 1 else wanted and wanted[0]
    if not letter:
        # A key like 2x + y = 7 has no subject to ask for.
        return not is_system(key.reading)
    return subject(given, letter) is not None
