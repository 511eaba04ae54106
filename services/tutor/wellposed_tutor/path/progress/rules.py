"""The mastery rule, and the locks that follow from it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Final

from wellposed_runtime.clock import DAY
from wellposed_tutor.path.atoms import Atom, AtomMap
from wellposed_tutor.path.estimate import HIGH_ENOUGH, Model, chance
from wellposed_tutor.records.observation import Observation

RIGHT_ANSWERS: Final = 5
WEAK_BELOW: Final = 0.5
WEAK_AFTER: Final = 3
"""Fewer answers than this say too little to call an atom weak, or to clear it."""
TYPED: Final = "fill"


class Status(StrEnum):
    NOT_STARTED = "not-started"
    IN_PROGRESS = "in-progress"
    MASTERED = "mastered"


class Way(StrEnum):
    PRACTICE = "practice"
    DIAGNOSIS = "diagnosis"


@dataclass(frozen=True)
class Milestones:
    """What is stored about one learner and one atom."""

    begin_time: int | None = None
    explain_time: int | None = None
    master_time: int | None = None
    way: Way | None = None
    found_weak: bool = False


@dataclass(frozen=True)
class Needs:
    """What mastery still needs. It is false when that is nothing."""

    right_answers: int = 0
    higher_estimate: bool = False
    explanation: bool = False

    def __bool__(self) -> bool:
        return self.right_answers > 0 or self.higher_estimate or self.explanation


@dataclass(frozen=True)
class AtomState:
    atom: Atom
    status: Status
    missing: tuple[str, ...]
    """The ids of the prerequisites that keep it locked."""
    begin_time: int | None
    master_time: int | None
    way: Way | None
    weak: bool
    """Recent answers on it go badly, mastered or not, or a diagnosis found it wanting."""
    estimate: float
    """The chance that the next answer is right without help."""
    answers: int
    """How many answers the estimate rests on. A diagnosis leaves none."""
    needs: Needs

    @property
    def locked(self) -> bool:
        return bool(self.missing)

    @property
    def mastered(self) -> bool:
        return self.status is Status.MASTERED


class Evidence:
    """A learning record, as the mastery rule reads it."""

    def __init__(self, atoms: AtomMap, record: Iterable[Observation]) -> None:
        self.history: list[tuple[str, bool]] = []
        solved: set[tuple[str, str]] = set()
        for line in _fresh(record):
            atom = atoms.of_schema(line.schema_name)
            if atom is None:
                continue
            right = line.correct and not line.hints
            self.history.append((atom.id, right))
            if right and line.kind == TYPED:
                solved.add((atom.id, line.fingerprint))
        self.answers = Counter(atom_id for atom_id, _ in self.history)
        self.solved = Counter(atom_id for atom_id, _ in solved)


def state(
    atom: Atom, stored: Mapping[str, Milestones], evidence: Evidence, model: Model
) -> AtomState:
    own = stored.get(atom.id, Milestones())
    estimate, answers = chance(model, atom.id, evidence.history), evidence.answers[atom.id]
    if own.master_time is not None:
        status, needs = Status.MASTERED, Needs()
    else:
        status = Status.IN_PROGRESS if answers or own.begin_time is not None else Status.NOT_STARTED
        short = max(0, RIGHT_ANSWERS - evidence.solved[atom.id])
        needs = Needs(short, estimate < HIGH_ENOUGH, own.explain_time is None)
    if answers >= WEAK_AFTER:
        weak = estimate < WEAK_BELOW
    else:
        weak = own.found_weak and status is not Status.MASTERED and not evidence.solved[atom.id]
    return AtomState(
        atom=atom,
        status=status,
        missing=missing(atom, stored),
        begin_time=own.begin_time,
        master_time=own.master_time,
        way=own.way,
        weak=weak,
        estimate=estimate,
        answers=answers,
        needs=needs,
    )


def missing(atom: Atom, stored: Mapping[str, Milestones]) -> tuple[str, ...]:
    """The prerequisites that lock the atom. Nothing locks one that is mastered."""
    mastered = {atom_id for atom_id, own in stored.items() if own.master_time is not None}
    if atom.id in mastered:
        return ()
    return tuple(each for each in atom.prerequisites if each not in mastered)


def next_atom(states: Mapping[str, AtomState]) -> Atom | None:
    """The first open atom that is in progress, or else the first open one. None at the end."""
    ahead = [each for each in states.values() if not (each.mastered or each.locked)]
    begun = [each for each in ahead if each.status is Status.IN_PROGRESS]
    return (begun or ahead)[0].atom if ahead else None


def _fresh(record: Iterable[Observation]) -> Iterator[Observation]:
    """Without problems met again within a day, whose answers may simply be remembered."""
    last: dict[str, int] = {}
    for line in record:
        if line.fingerprint not in last or line.time - last[line.fingerprint] >= DAY:
            yield line
        last[line.fingerprint] = line.time
