"""A learner's map, as the contract has it."""

from collections.abc import Mapping
from functools import cache
from typing import Final

from wellposed.v1 import path_pb2 as pb
from wellposed_runtime import clock
from wellposed_tutor.guard import Gate, Screened
from wellposed_tutor.path import atoms
from wellposed_tutor.path.atoms import Atom
from wellposed_tutor.path.progress.rules import AtomState, Status, Way, next_atom

_STATUSES: Final = {
    Status.NOT_STARTED: pb.ATOM_STATUS_NOT_STARTED,
    Status.IN_PROGRESS: pb.ATOM_STATUS_IN_PROGRESS,
    Status.MASTERED: pb.ATOM_STATUS_MASTERED,
}


def atom_message(atom: Atom, language: str) -> pb.Atom:
    return pb.Atom(
        name=atom.name,
        title=atom.title[language],
        can_do=atom.can_do[language],
        prerequisites=[atoms.load()[each].name for each in atom.prerequisites],
        grade=atom.grade,
        difficulty=atom.difficulty,
        common_core=atom.common_core,
        china=atom.china,
        schemas=atom.schemas,
    )


def standing(state: AtomState, language: str) -> pb.AtomStanding:
    return pb.AtomStanding(
        atom=atom_message(state.atom, language),
        status=_STATUSES[state.status],
        locked=state.locked,
        locked_by=[atoms.load()[each].name for each in state.missing],
        master_time=None if state.master_time is None else clock.timestamp(state.master_time),
        by_diagnosis=state.way is Way.DIAGNOSIS,
        weak=state.weak,
        # Its further digits would spell out which answers of an unreleased quiz were right.
        estimate=int(state.estimate * 10) / 10 if state.answers else None,
        problems_needed=state.needs.right_answers,
        higher_estimate_needed=state.needs.higher_estimate,
        explanation_needed=state.needs.explanation,
    )


def learner_map(states: Mapping[str, AtomState], language: str) -> pb.LearnerMap:
    ahead = next_atom(states)
    return pb.LearnerMap(
        standings=[standing(state, language) for state in states.values()],
        next_atom=ahead.name if ahead else "",
    )


@cache
def passed(language: str) -> tuple[Screened, ...]:
    """Every text of the map's that is not a code."""
    texts = (text for atom in atoms.load() for text in (atom.title, atom.can_do))
    return tuple(Gate.prose(text[language]) for text in texts)
