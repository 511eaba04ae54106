"""The way out for a learner who keeps failing an atom.

The remedies come in turn, and each gets a fair trial before the next. Every path through here ends
in an atom to draw a problem from, so there is no dead end.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Final

from wellposed_tutor.path.atoms import Atom
from wellposed_tutor.path.practice import content
from wellposed_tutor.path.practice.past import Past, Remedy
from wellposed_tutor.path.progress import AtomState

MISSES: Final = 3
AMONG: Final = 4
"""So many misses among so many of the latest problems, all since the last remedy, is failing."""
SPELL: Final = 3
"""The problems of a spell on a prerequisite, unless the first two are right."""

_TURNS: Final = (Remedy.OTHER_EXPLANATION, Remedy.OTHER_PROBLEMS, Remedy.PREREQUISITE)


@dataclass(frozen=True)
class Course:
    """Where the next problem comes from."""

    atom: Atom
    remedy: Remedy | None = None
    """The one that begins with it."""
    eased: bool = False
    """Whether it must be easy, and unlike the one before."""


def course(atom: Atom, history: Sequence[Past], states: Mapping[str, AtomState]) -> Course:
    """`history` is this learner's practice of the atom, oldest first."""
    trial = _since(history, *Remedy)
    current = trial[0].remedy if trial else None
    if current is Remedy.PREREQUISITE:
        done = len(trial) >= SPELL or [each.right for each in trial] == [True, True]
        earlier = states.get(trial[0].atom)
        return Course(atom, Remedy.BACK) if done or not earlier else Course(earlier.atom)
    if sum(not each.right for each in trial[-AMONG:]) < MISSES:
        return Course(atom, eased=current is Remedy.OTHER_PROBLEMS and len(trial) < MISSES)
    remedy = _TURNS[(_TURNS.index(current) + 1) % len(_TURNS)] if current in _TURNS else _TURNS[0]
    if remedy is not Remedy.PREREQUISITE:
        return Course(atom, remedy, eased=remedy is Remedy.OTHER_PROBLEMS)
    below = _prerequisite(atom, history, states)
    return Course(below, remedy) if below else Course(atom, _TURNS[0])


def times_given(remedy: Remedy, history: Sequence[Past]) -> int:
    return sum(each.remedy is remedy for each in history)


def _prerequisite(
    atom: Atom, history: Sequence[Past], states: Mapping[str, AtomState]
) -> Atom | None:
    """The one that most mistakes since the last spell point to; then the nearest, and weakest.

    The last spell's has not helped, so any other comes before it.
    """
    distances = _below(atom, states)
    pointed = Counter(
        taught
        for each in _since(history, Remedy.BACK)
        for taught in [a for a in content.taught_in(each.mistake) if a in distances][:1]
    )
    last = [each.atom for each in history if each.remedy is Remedy.PREREQUISITE][-1:]

    def rank(atom_id: str) -> tuple[bool, int, int, float]:
        return atom_id in last, -pointed[atom_id], distances[atom_id], states[atom_id].estimate

    best = min((each for each in distances if not states[each].locked), key=rank, default=None)
    return states[best].atom if best else None


def _below(atom: Atom, states: Mapping[str, AtomState]) -> dict[str, int]:
    """Every atom that this one stands on, with how far below it is."""
    distances = dict.fromkeys(atom.prerequisites, 1)
    waiting = list(distances)
    for above in waiting:
        for each in states[above].atom.prerequisites:
            if each not in distances:
                distances[each] = distances[above] + 1
                waiting.append(each)
    return distances


def _since(history: Sequence[Past], *remedies: Remedy) -> Sequence[Past]:
    """From the problem with which the latest of these remedies began."""
    starts = [place for place, each in enumerate(history) if each.remedy in remedies]
    return history[starts[-1] :] if starts else history
