"""Which atom to ask about, when to stop, and what the answers show."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Final

from wellposed_runtime.clock import SECOND
from wellposed_tutor.path.atoms import AtomMap
from wellposed_tutor.path.diagnosis.beliefs import Beliefs

MOST_QUESTIONS: Final = 12
FEWEST_QUESTIONS: Final = 5
TOO_QUICK: Final = 4 * SECOND

_SURE: Final = 0.95
_MASTERED: Final = 0.6
"""Above a half, since skipping an atom wrongly costs a child more than meeting it again."""
_STATE_WEIGHT: Final = 0.1
"""What knowing the rest of the map is worth, beside knowing where to start."""
_CARELESS_ANSWERS: Final = 3
_ERRATIC_ODDS: Final = 20


@dataclass(frozen=True)
class Answer:
    atom: str
    right: bool
    text: str
    """Empty if the learner said that they did not know."""
    duration: int


class Doubt(StrEnum):
    RUSHED = "rushed"
    RANDOM = "random"


@dataclass(frozen=True)
class Finding:
    mastered: tuple[str, ...] = ()
    weak: tuple[str, ...] = ()
    doubt: Doubt | None = None
    """Why the answers are not trusted. Then nothing is found mastered or weak."""


def next_atom(atoms: AtomMap, answers: Sequence[Answer]) -> str | None:
    """The id of the atom whose answer should tell the most, or None if enough is known."""
    if len(answers) >= MOST_QUESTIONS:
        return None
    beliefs = _beliefs(atoms, answers)
    if len(answers) >= FEWEST_QUESTIONS and max(beliefs.chances) >= _SURE:
        return None

    def worth(atom_id: str) -> float:
        on_start, on_state = beliefs.information(atom_id)
        return on_start + _STATE_WEIGHT * on_state

    return max(beliefs.ids, key=worth)


def finding(atoms: AtomMap, answers: Sequence[Answer]) -> Finding:
    """An atom that was missed is weak only if it was within reach. Beyond that it is just new."""
    beliefs = _beliefs(atoms, answers)
    if doubt := _doubt(answers, beliefs):
        return Finding(doubt=doubt)
    mastered = tuple(atom.id for atom in atoms if beliefs.knows(atom.id) >= _MASTERED)
    missed = {answer.atom for answer in answers if not answer.right}
    within_reach = (atom.id for atom in atoms if set(atom.prerequisites) <= set(mastered))
    weak = tuple(each for each in within_reach if each in missed and each not in mastered)
    return Finding(mastered, weak)


def _doubt(answers: Sequence[Answer], beliefs: Beliefs) -> Doubt | None:
    """Only wrong answers can be careless: speed alone is no fault, and nor is not knowing."""
    wrong = [answer for answer in answers if answer.text and not answer.right]
    enough = max(_CARELESS_ANSWERS, 2 * sum(answer.right for answer in answers) + 1)
    if sum(answer.duration < TOO_QUICK for answer in wrong) >= enough:
        return Doubt.RUSHED
    texts = ["".join(answer.text.split()) for answer in wrong]
    if max(map(texts.count, texts), default=0) >= enough:
        return Doubt.RANDOM
    # Right and wrong with no regard to the map: a tossed coin explains that far better.
    return Doubt.RANDOM if 0.5 ** len(answers) > _ERRATIC_ODDS * beliefs.evidence else None


def _beliefs(atoms: AtomMap, answers: Sequence[Answer]) -> Beliefs:
    beliefs = _at_first(atoms)
    for answer in answers:
        beliefs = beliefs.after(answer.atom, answer.right)
    return beliefs


_at_first: Final = cache(Beliefs.at_first)
