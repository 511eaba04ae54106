"""How well the diagnosis places simulated learners. docs/diagnosis.md defines the figures.

The learners are made by a process of their own, and not drawn from the diagnosis's prior. Their
slips and guesses are written here too, so that they do not follow its settings.
"""

import random
import statistics
from dataclasses import dataclass
from functools import cache
from math import sqrt

from wellposed_runtime.clock import SECOND
from wellposed_tutor.path import atoms
from wellposed_tutor.path.diagnosis import rules
from wellposed_tutor.path.diagnosis.rules import Answer

LEARNERS = 10_000
SLIP = 0.1
GUESS, GUESS_OF_THREE = 0.03, 1 / 3
MIX = {"in order": 0.4, "ragged": 0.45, "with a gap": 0.15}

MAP = atoms.load()
IDS = [atom.id for atom in MAP]


@dataclass(frozen=True)
class Placing:
    known: frozenset[str]
    found: rules.Finding
    questions: int

    @property
    def start_within_one(self) -> bool:
        return abs(start(self.known) - start(self.found.mastered)) <= 1

    @property
    def map_within_one(self) -> bool:
        return len(self.known ^ set(self.found.mastered)) <= 1


def start(known) -> int:
    return next((place for place, each in enumerate(IDS) if each not in known), len(IDS))


def learner(chance: random.Random, kind: str) -> frozenset[str]:
    """What someone knows who has learned any number of atoms, each when it was open to them."""
    known: list[str] = []
    for _ in range(chance.randint(2 if kind == "with a gap" else 0, len(IDS))):
        ready = [a.id for a in MAP if a.id not in known and set(a.prerequisites) <= set(known)]
        strays = kind != "in order" and chance.random() < 0.3
        known.append(chance.choice(ready) if strays else ready[0])
    if kind == "with a gap":
        # Always an atom that another of theirs stands on, so the order really is broken.
        known.remove(chance.choice(sorted({p for each in known for p in MAP[each].prerequisites})))
    return frozenset(known)


def sit(answer) -> tuple[rules.Finding, int]:
    """`answer` takes an atom's id, and gives whether it was right, the text and the seconds."""
    answers: list[Answer] = []
    while atom := _next_atom(tuple((each.atom, each.right) for each in answers)):
        right, text, seconds = answer(atom)
        answers.append(Answer(atom, right, text, int(seconds * SECOND)))
    return rules.finding(MAP, answers), len(answers)


@cache
def _next_atom(marks: tuple[tuple[str, bool], ...]) -> str | None:
    return rules.next_atom(MAP, [Answer(atom, right, "", 0) for atom, right in marks])


def guesses_right(chance: random.Random, atom: str) -> bool:
    return chance.random() < (GUESS_OF_THREE if atom == "how-many-solutions" else GUESS)


def place(chance: random.Random, kind: str | None = None, quick: bool = False) -> Placing:
    """A quick learner answers what they know in two seconds, slips and all."""
    known = learner(chance, kind or chance.choices(list(MIX), list(MIX.values()))[0])

    def answer(atom: str) -> tuple[bool, str, float]:
        right = chance.random() >= SLIP if atom in known else guesses_right(chance, atom)
        return right, str(chance.randint(-20, 20)), 2 if quick and atom in known else 40

    return Placing(known, *sit(answer))


def careless(chance: random.Random) -> dict:
    def typing(seconds: float):
        return lambda atom: (guesses_right(chance, atom), str(chance.randint(-9, 9)), seconds)

    return {
        "any number, at once": typing(2),
        "any number, slowly": typing(20),
        "one number, slowly": lambda atom: (chance.random() < GUESS, "1", 20),
        "right by a coin's toss": lambda atom: (chance.random() < 0.5, str(chance.random()), 20),
    }


def share(outcomes: list[bool]) -> str:
    """With the margin of a 95% interval."""
    mean = statistics.fmean(outcomes)
    return f"{mean:.1%} ± {1.96 * sqrt(mean * (1 - mean) / len(outcomes)):.1%}"


def main() -> None:
    chance = random.Random(2022)
    groups = {"the mix": {}, **{kind: {"kind": kind} for kind in MIX}, "quick": {"quick": True}}
    for name, options in groups.items():
        count = LEARNERS if name == "the mix" else LEARNERS // 5
        placed = [place(chance, **options) for _ in range(count)]
        skipped = statistics.fmean(len(set(p.found.mastered) - p.known) for p in placed)
        print(
            f"{name} ({count:,}): start within one {share([p.start_within_one for p in placed])}, "
            f"map within one {share([p.map_within_one for p in placed])}, "
            f"doubted {share([p.found.doubt is not None for p in placed])}, "
            f"{skipped:.2f} atoms wrongly mastered, "
            f"{statistics.fmean(p.questions for p in placed):.1f} questions"
        )
    for name, answer in careless(chance).items():
        found = [sit(answer)[0] for _ in range(LEARNERS // 5)]
        print(
            f"{name}: doubted {share([each.doubt is not None for each in found])}, "
            f"sent to the first atom {share([start(each.mastered) == 0 for each in found])}"
        )


if __name__ == "__main__":
    main()
