"""Sets the prices that `choosing` uses. Give it statements, one a line, and it rewrites them.

A price rises while its way to guess beats chance by more than the allowance, and falls otherwise.
That is dual ascent for the problem: most slips, given that no way to guess gains.
"""

import json
import sys
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Final

import numpy as np

from wellposed_verifier.algebra.options.choosing import NOISE, PRICES
from wellposed_verifier.algebra.options.slates import COUNTS, Pool, Problem, pool, slates, study
from wellposed_verifier.algebra.options.tells import CERTAIN

_ALLOWANCE: Final = 0.005
_QUESTIONS: Final = 900
_ROUNDS: Final = 500
_BATCH: Final = 100
_RATE: Final = 400


def fit(pools: Sequence[Pool], count: int) -> list[int]:
    """The price of each way to guess, for questions with so many options from such pools."""
    dice = Random(count)
    offered = [(each.worth, each.scores) for each in (slates(p, count, dice) for p in pools)]
    worth, scores = (np.stack(column) for column in zip(*offered, strict=True))
    random = np.random.default_rng(0)
    prices = np.zeros(scores.shape[2], np.float32)
    history = []
    for turn in range(_ROUNDS):
        batch = random.integers(len(worth), size=_BATCH)
        gains = scores[batch].astype(np.float32) / CERTAIN
        merit = worth[batch] + random.random(worth[batch].shape) * NOISE - gains @ prices
        excess = gains[np.arange(_BATCH), merit.argmax(axis=1)].mean(axis=0) - _ALLOWANCE
        prices = np.maximum(0, prices + _RATE / (1 + turn / 40) * excess, dtype=np.float32)
        history.append(prices)
    return [round(float(price)) for price in np.mean(history[_ROUNDS // 2 :], axis=0)]


def table(statements: Iterable[str]) -> str:
    groups: dict[str, list[Problem]] = {}
    for problem in map(study, statements):
        groups.setdefault(problem.group, []).append(problem)
    rows = []
    for group, problems in sorted(groups.items()):
        repeated = islice(cycle(problems), max(_QUESTIONS, len(problems)))
        pools = [pool(problem, Random(seed)) for seed, problem in enumerate(repeated)]
        for count in COUNTS:
            prices = json.dumps(fit(pools, count), separators=(",", ":"))
            rows.append(f'"{group}: {count}": {prices}')
    return "{\n" + ",\n".join(rows) + "\n}\n"


if __name__ == "__main__":
    Path(__file__).with_name(PRICES).write_text(table(sys.stdin.read().splitlines()))
