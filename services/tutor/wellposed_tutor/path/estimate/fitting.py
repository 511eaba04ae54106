"""Fit a model to a log: logistic regression, with each skill's weights pulled to shared ones.

A skill with few rows so behaves like the average skill, and a short log like the built-in model.
The loss is convex, so it has one minimum, which Newton's method finds with no random start.
"""

from array import array
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wellposed_runtime.errors import Invalid
from wellposed_tutor.path.estimate import features
from wellposed_tutor.path.estimate.features import FEATURES, Log, Vector
from wellposed_tutor.path.estimate.model import DEFAULT, Model

Floats = NDArray[np.float64]

# Each is 1 over the variance that is expected. Skills differ more in how hard they are than in
# how they are learned.
_PULL_TO_SHARED = np.array([2.0 if name == "base" else 20.0 for name in FEATURES])
_PULL_TO_DEFAULT = 5.0
_DEFAULT = np.array(DEFAULT.weights)
_MOST_STEPS = 50
_SETTLED = 1e-6
# More would predict no better, and would show how a machine's linear algebra rounds.
_DECIMALS = 4


@dataclass(frozen=True)
class _Rows:
    """One skill's rows."""

    values: Floats
    outcomes: Floats


def fit(log: Log) -> Model:
    if all(log.correct) or not any(log.correct):
        raise Invalid("LOG_INVALID", "a model needs both right and wrong answers to fit to")
    by_skill = _by_skill(log)
    skills = list(by_skill.values())
    # A row for each skill, and last the shared weights.
    weights = np.tile(_DEFAULT, (len(skills) + 1, 1))
    loss = _loss(skills, weights)
    for _ in range(_MOST_STEPS):
        step = _newton(skills, weights) - weights
        # Far from the minimum, a whole step can overshoot it.
        while (after := _loss(skills, weights + step)) > loss and np.abs(step).max() > _SETTLED:
            step /= 2
        weights, loss = weights + step, after
        if np.abs(step).max() <= _SETTLED:
            break
    *own, shared = map(_rounded, weights)
    return Model(DEFAULT.decay, shared, dict(zip(by_skill, own, strict=True)))


def _by_skill(log: Log) -> dict[str, _Rows]:
    # Packed, a million rows take 100 MB. As tuples they would take four times that.
    packed: defaultdict[str, array[float]] = defaultdict(lambda: array("d"))
    for row, values in features.of_rows(log, DEFAULT.decay):
        packed[log.skills[row]].extend((*values, log.correct[row]))
    tables = {
        skill: np.frombuffer(packed[skill]).reshape(-1, len(FEATURES) + 1) for skill in packed
    }
    return {skill: _Rows(tables[skill][:, :-1], tables[skill][:, -1]) for skill in sorted(tables)}


def _loss(skills: list[_Rows], weights: Floats) -> float:
    """Minus the log of the likelihood, plus the two pulls."""
    own, shared = weights[:-1], weights[-1]
    total = (_PULL_TO_SHARED * (own - shared) ** 2).sum() / 2
    total += (_PULL_TO_DEFAULT * (shared - _DEFAULT) ** 2).sum() / 2
    for rows, its in zip(skills, own, strict=True):
        scores = rows.values @ its
        total += (np.logaddexp(0, scores) - rows.outcomes * scores).sum()
    return float(total)


def _newton(skills: list[_Rows], weights: Floats) -> Floats:
    """The minimum of the loss's quadratic approximation at these weights.

    Skills meet only in the shared weights. So each skill's best weights are `alone + follow @
    shared`, from a small system of its own, and that leaves one small system for `shared`.
    """
    pull = np.diag(_PULL_TO_SHARED)
    curvatures, targets = [], []
    for rows, its in zip(skills, weights[:-1], strict=True):
        chances = (1 + np.tanh(rows.values @ its / 2)) / 2
        curvature = (rows.values.T * (chances * (1 - chances))) @ rows.values
        curvatures.append(curvature + pull)
        targets.append(curvature @ its + (rows.outcomes - chances) @ rows.values)
    inverses = np.linalg.inv(curvatures)
    alone, follow = np.einsum("kij,kj->ki", inverses, targets), inverses @ pull
    identity = np.eye(len(FEATURES))
    shared = np.linalg.solve(
        _PULL_TO_DEFAULT * identity + pull @ (identity - follow).sum(axis=0),
        _PULL_TO_DEFAULT * _DEFAULT + pull @ alone.sum(axis=0),
    )
    return np.vstack([alone + follow @ shared, shared])


def _rounded(weights: Floats) -> Vector:
    # Adding zero turns -0.0 into 0.0.
    return tuple(round(float(weight), _DECIMALS) + 0.0 for weight in weights)
