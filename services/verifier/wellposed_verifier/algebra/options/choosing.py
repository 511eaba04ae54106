"""Chooses a question's options: as many slips as can be had without the key standing out.

No single question can be fair to every tell, since some option must be the smallest. So each way to
guess has a price, and the slate is taken whose slips are worth most after paying for what the
guessers would earn on it. `fitting` sets the prices so that over many items none of them gains.
"""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import combinations
from random import Random
from typing import Final

import numpy as np

from wellposed_verifier.algebra.options.slates import (
    NoOptionsError,
    Pool,
    Problem,
    dice_for,
    pool,
    slates,
)
from wellposed_verifier.algebra.options.solution_sets import Option
from wellposed_verifier.algebra.options.tells import CERTAIN, Table
from wellposed_verifier.kernel.answers import same_set

PRICES: Final = "prices.json"
NOISE: Final = 60
"""Up to this much is added to a slate's worth at random, so that no fixed pattern wins."""


@dataclass(frozen=True, slots=True)
class Question:
    options: list[Option]
    key: int
    claim: Option
    claim_is_true: bool


def choose(problem: Problem, seed: int, count: int) -> Question:
    choices = pool(problem, dice_for(problem.statement, seed, "pool"))
    dice = dice_for(problem.statement, seed, "choice")
    shown = sorted(_best(problem, choices, count, dice), key=lambda _: dice.random())
    # If neither of two options stands out, one of them alone does not show whether it is true.
    dice = dice_for(problem.statement, seed, "claim")
    is_true = dice.random() < 0.5
    claim = problem.key if is_true else _best(problem, choices, 2, dice)[1]
    return Question(shown, shown.index(problem.key), claim, is_true)


def _best(problem: Problem, choices: Pool, count: int, dice: Random) -> list[Option]:
    if len(choices.options) >= count:
        offered = slates(choices, count, dice)
        noise = np.array([int(dice.random() * NOISE) for _ in offered.worth])
        merit = (offered.worth + noise) * CERTAIN - offered.scores @ _prices(problem.group, count)
        for row in offered.rows[np.argsort(-merit, kind="stable")]:
            slate = [choices.options[place] for place in row]
            if not any(same_set([*a.answers], [*b.answers]) for a, b in combinations(slate, 2)):
                return slate
    raise NoOptionsError(f"there are not {count} different options")


@cache
def _prices(group: str, count: int) -> Table:
    return np.array(
        json.loads(files(__package__).joinpath(PRICES).read_text())[f"{group}: {count}"]
    )
