"""What a learner may know, and how likely each possibility is after their answers.

A state is the set of atoms that a learner knows, with a bit for each place in teaching order. Its
start is the first atom that it lacks. The states are all the sets that respect the prerequisites,
and each of those with one atom forgotten.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log2
from typing import Final

from wellposed_tutor.path.atoms import AtomMap

SLIP: Final = 0.1
GUESS: Final = 0.04
# "No solution" and "every number" are each right for a good share of these problems.
GUESS_BY_ATOM: Final = {"how-many-solutions": 0.25}

_SKIP: Final = 0.25
"""Most learners are taught in about this order, so each atom passed over makes a state rarer."""
_FORGOTTEN: Final = 0.25
"""The share of learners who are expected to have forgotten an atom."""


@dataclass(frozen=True)
class Beliefs:
    ids: tuple[str, ...]
    states: tuple[int, ...]
    starts: tuple[int, ...]
    chances: tuple[float, ...]
    """Of each state. They add up to one."""
    evidence: float = 1.0
    """How likely the answers so far were, from a learner who tried."""

    @classmethod
    def at_first(cls, atoms: AtomMap) -> "Beliefs":
        prior = _prior(atoms)
        starts = tuple(map(_start, prior))
        return cls(tuple(atom.id for atom in atoms), tuple(prior), starts, tuple(prior.values()))

    def after(self, atom_id: str, right: bool) -> "Beliefs":
        joint = self._joint(atom_id, right)
        total = sum(joint)
        chances = tuple(each / total for each in joint)
        return Beliefs(self.ids, self.states, self.starts, chances, self.evidence * total)

    def knows(self, atom_id: str) -> float:
        bit = 1 << self.ids.index(atom_id)
        return sum(p for state, p in zip(self.states, self.chances, strict=True) if state & bit)

    def start_chances(self) -> list[float]:
        """For each place, and last for a learner who knows everything."""
        return self._by_start(self.chances)

    def information(self, atom_id: str) -> tuple[float, float]:
        """The bits that an answer on this atom should give: on the start, and on the state."""
        starts, right = self.start_chances(), self._by_start(self._joint(atom_id, True))
        wrong = [all_of_it - some for all_of_it, some in zip(starts, right, strict=True)]
        surprise, known = _coin(sum(right)), self.knows(atom_id)
        noise = known * _coin(SLIP) + (1 - known) * _coin(guess(atom_id))
        return surprise + _entropy(starts) - _entropy(right + wrong), surprise - noise

    def _joint(self, atom_id: str, right: bool) -> list[float]:
        bit, lucky = 1 << self.ids.index(atom_id), guess(atom_id)
        known, unknown = (1 - SLIP, lucky) if right else (SLIP, 1 - lucky)
        pairs = zip(self.states, self.chances, strict=True)
        return [p * (known if state & bit else unknown) for state, p in pairs]

    def _by_start(self, chances: Sequence[float]) -> list[float]:
        sums = [0.0] * (len(self.ids) + 1)
        for start, p in zip(self.starts, chances, strict=True):
            sums[start] += p
        return sums


def guess(atom_id: str) -> float:
    return GUESS_BY_ATOM.get(atom_id, GUESS)


def _prior(atoms: AtomMap) -> dict[int, float]:
    """Every number of atoms learned is as likely as any other."""
    bits = {atom.id: 1 << place for place, atom in enumerate(atoms)}
    orderly = [0]
    for atom in atoms:
        needed = sum(bits[each] for each in atom.prerequisites)
        orderly += [state | bits[atom.id] for state in orderly if state & needed == needed]
    weights = {state: _SKIP ** (state.bit_length() - state.bit_count()) for state in orderly}
    by_size: defaultdict[int, float] = defaultdict(float)
    for state, weight in weights.items():
        by_size[state.bit_count()] += weight
    prior: defaultdict[int, float] = defaultdict(float)
    for state, weight in weights.items():
        chance = weight / by_size[state.bit_count()] / len(by_size)
        prior[state] += chance * (1 - _FORGOTTEN)
        forgetful = [state ^ bit for bit in bits.values() if state & bit] or [state]
        for each in forgetful:
            prior[each] += chance * _FORGOTTEN / len(forgetful)
    return prior


def _start(state: int) -> int:
    """
    >>> [_start(state) for state in (0b0, 0b1, 0b1011, 0b1111)]
    [0, 1, 2, 4]
    """
    return (~state & (state + 1)).bit_length() - 1


def _entropy(chances: Iterable[float]) -> float:
    return -sum(p * log2(p) for p in chances if p > 0)


def _coin(chance: float) -> float:
    return _entropy((chance, 1 - chance))
