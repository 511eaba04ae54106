"""Sets the prices that `choosing` uses. Give it statements, one a line, and it rewrites them.

The prices are the Lagrange multipliers of a convex problem: as many slips and as much variety as
can be had, given that no way to guess does better or worse than chance. Held to single tells alone,
the choice would hide the key from each and show it to two at once. So the pairs of tells that still
find it get prices too, in stages.
"""

import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Final

import numpy as np

from wellposed_verifier.algebra.options.choosing import ODDS_UNIT, PRICES, Prices
from wellposed_verifier.algebra.options.problems import Problem, study
from wellposed_verifier.algebra.options.slates import COUNTS, Pool, pool, slates
from wellposed_verifier.algebra.options.tells import CERTAIN, Table, joint_scores, scores, signed

_QUESTIONS: Final = 1200
_STAGES: Final = 4
_NEW_PAIRS: Final = 25
_DRAWS: Final = 4
# A way to guess is left to gain this much for each unit of its price, which keeps prices modest.
_SLACK: Final = 0.001
_JOINT_SLACK: Final = 0.003


def fit(pools: Sequence[Pool], count: int) -> Prices:
    """The prices for questions with so many options from such pools."""
    dice, random = Random(count), np.random.default_rng(count)
    offered = [slates(each, count, dice) for each in pools]
    worth = np.stack([each.worth for each in offered]) / ODDS_UNIT
    gains = np.stack([scores(each.marks) for each in offered])
    singles = gains.shape[2]
    prices = _settle(worth, gains, np.zeros(singles), singles, 5, random)
    pairs = np.zeros((0, 2), np.int64)
    for _ in range(_STAGES):
        taken = _drawn(_merit(worth, gains, prices), random)
        shown = [each.marks[:, rows] for each, rows in zip(offered, taken, strict=True)]
        new = _best_pairs(np.concatenate(shown, axis=1))
        joint = np.stack([joint_scores(each.marks, new) for each in offered])
        gains, pairs = np.concatenate([gains, joint], axis=2), np.concatenate([pairs, new])
        prices = _settle(
            worth, gains, np.concatenate([prices, np.zeros(len(new))]), singles, 2, random
        )
    whole = (_settle(worth, gains, prices, singles, 2, random) * ODDS_UNIT).round().astype(np.int64)
    return Prices(whole[:singles], pairs, whole[singles:])


def _merit(worth: Table, gains: Table, prices: Table) -> Table:
    """For each question, the logarithm of the odds that `choosing` takes each slate."""
    return np.asarray(worth - np.einsum("qsw,w->qs", gains, prices.astype(np.float32)) / CERTAIN)


def _drawn(merit: Table, random: np.random.Generator) -> Table:
    return np.asarray((merit + random.gumbel(size=(_DRAWS, *merit.shape))).argmax(axis=2).T)


def _settle(
    worth: Table, gains: Table, prices: Table, singles: int, steps: int, random: np.random.Generator
) -> Table:
    """Newton's method, with the curvature taken from a few draws for each question."""

    slack = np.where(np.arange(len(prices)) < singles, _SLACK, _JOINT_SLACK)

    def loss(merit: Table, prices: Table) -> float:
        return float(np.logaddexp.reduce(merit, axis=1).mean() + slack @ prices**2 / 2)

    merit = _merit(worth, gains, prices)
    for _ in range(steps):
        chances = np.exp(merit - np.logaddexp.reduce(merit, axis=1, keepdims=True))
        expected = np.einsum("qs,qsw->qw", chances.astype(np.float32), gains) / CERTAIN
        drawn = np.take_along_axis(gains, _drawn(merit, random)[:, :, None], axis=1)
        spread = (drawn / np.float32(CERTAIN) - expected[:, None]).reshape(-1, len(prices))
        curvature = spread.T @ spread / len(spread) + np.diag(slack)
        step = np.linalg.solve(curvature, expected.mean(axis=0) - slack * prices)
        change = _merit(0 * worth, gains, step)
        size = min((1, 0.5, 0.25, 0.1), key=lambda t: loss(merit + t * change, prices + t * step))
        merit, prices = merit + size * change, prices + size * step
    return prices


def _best_pairs(marked: Table) -> Table:
    """The pairs of tells that most favour the key in these questions, no tell used twice."""
    held = signed(marked).astype(np.float32)
    together = np.stack([option.T @ option for option in held])
    mean = together.mean(axis=0)
    edge = (together[0] - mean) / np.sqrt(mean + held.shape[1] / 20)
    pairs = []
    for _ in range(_NEW_PAIRS):
        pair = list(np.unravel_index(edge.argmax(), edge.shape))
        edge[pair], edge[:, pair] = 0, 0
        pairs.append(pair)
    return np.array(pairs)


def table(statements: Iterable[str]) -> str:
    """The text of the prices' file, with a line for each group and number of options."""
    groups: dict[str, list[Problem]] = {}
    for problem in map(study, statements):
        groups.setdefault(problem.group, []).append(problem)
    rows = []
    for group, problems in sorted(groups.items()):
        repeated = islice(cycle(problems), max(_QUESTIONS, len(problems)))
        pools = [pool(problem, Random(seed)) for seed, problem in enumerate(repeated)]
        for count in COUNTS:
            found = {name: x.tolist() for name, x in asdict(fit(pools, count)).items()}
            prices = json.dumps(found, separators=(",", ":"))
            rows.append(f'"{group}: {count}": {prices}')
    return "{\n" + ",\n".join(rows) + "\n}\n"


if __name__ == "__main__":
    Path(__file__).with_name(PRICES).write_text(table(sys.stdin.read().splitlines()))
