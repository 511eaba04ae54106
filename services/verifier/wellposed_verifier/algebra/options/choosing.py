"""Chooses a question's options: as many slips as can be had without the key standing out.

No single question can be fair to every tell, since some option must be the smallest. So each way to
guess has a price, and a slate's merit is the worth of its slips, less the price of what guessers
would earn on it. `fitting` sets the prices so that over many items they gain next to nothing.
"""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import combinations
from math import log
from random import Random
from typing import Final

import numpy as np

from wellposed_verifier.algebra.options.problems import NoOptionsError, Problem
from wellposed_verifier.algebra.options.slates import Pool, dice_for, pool, random_table, slates
from wellposed_verifier.algebra.options.solution_sets import Option
from wellposed_verifier.algebra.options.tells import CERTAIN, Table, joint_scores, scores
from wellposed_verifier.kernel.answers import same_set

PRICES: Final = "prices.json"
ODDS_UNIT: Final = 100
"""So much more merit makes a slate e times as likely."""
# The best slate after adding Gumbel noise is a draw with those odds.
_NOISE: Final = np.array([round(-ODDS_UNIT * log(-log((n + 0.5) / 4096))) for n in range(4096)])


@dataclass(frozen=True, slots=True)
class Prices:
    """Of picking and avoiding by each tell, and of going by some pairs of tells."""

    single: Table
    pairs: Table
    joint: Table


@dataclass(frozen=True, slots=True)
class Question:
    options: list[Option]
    key: int
    claim: Option
    claim_is_true: bool


def choose(problem: Problem, seed: int, count: int) -> Question:
    """Options in the order to show, and a claim. The kernel confirms that no two are one set."""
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
        prices = _prices(problem.group, count)
        cost = scores(offered.marks) @ prices.single
        cost += joint_scores(offered.marks, prices.pairs) @ prices.joint
        noise = _NOISE[random_table(cost.shape, dice) % len(_NOISE)]
        merit = (offered.worth + noise) * CERTAIN - cost
        for row in offered.rows[np.argsort(-merit, kind="stable")]:
            slate = [choices.options[place] for place in row]
            if not any(same_set([*a.answers], [*b.answers]) for a, b in combinations(slate, 2)):
                return slate
    raise NoOptionsError(f"there are not {count} different options")


@cache
def _prices(group: str, count: int) -> Prices:
    found = json.loads(files(__package__).joinpath(PRICES).read_text())[f"{group}: {count}"]
    return Prices(**{name: np.array(numbers, np.int64) for name, numbers in found.items()})
