"""A logistic model: each feature times its weight, summed, is the log of the odds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import tanh
from operator import mul

from wellposed_tutor.path.estimate import features
from wellposed_tutor.path.estimate.features import FEATURES, Log, Past, Vector

HIGH_ENOUGH = 0.8
"""The chance that mastery asks for."""
LONG_RUN = 20


@dataclass(frozen=True)
class Model:
    decay: float
    """What an answer still counts for in the recent features, after one more answer."""
    weights: Vector
    """For any skill that has none of its own."""
    skills: Mapping[str, Vector] = field(default_factory=dict)


def vector(weights: Mapping[str, float]) -> Vector:
    return tuple(weights.get(name, 0.0) for name in FEATURES)


# Only recent answers on the skill count, so five right in a row pass 0.8 after any start, however
# bad, and success elsewhere never stands in for this skill.
DEFAULT = Model(0.7, vector({"base": -0.5, "recent_right": 0.8, "recent_wrong": -0.4}))


def chance(model: Model, skill: str, history: Iterable[tuple[str, bool]]) -> float:
    """The chance of a right answer, given the learner's (skill, correct) rows, oldest first.

    >>> [round(chance(DEFAULT, "a", [("a", True)] * n), 2) for n in range(6)]
    [0.38, 0.57, 0.7, 0.78, 0.82, 0.85]
    >>> round(chance(DEFAULT, "a", [("a", True)] * 5 + [("a", False)] * 2), 2)
    0.48
    """
    past = Past(model.decay)
    for earlier, correct in history:
        past.add(earlier, correct)
    return _chance(model, skill, past.features(skill))


def predict(model: Model, log: Log) -> list[float]:
    """Each row's `chance`, given the same learner's earlier rows."""
    chances = [0.0] * len(log.skills)
    for row, values in features.of_rows(log, model.decay):
        chances[row] = _chance(model, log.skills[row], values)
    return chances


def out_of_reach(model: Model) -> list[str]:
    """The skills on which a flawless new learner never gets high enough. "" stands for the rest.

    >>> out_of_reach(DEFAULT), out_of_reach(Model(0.7, vector({"base": 1})))
    ([], [''])
    """
    flawless = Log([0] * (LONG_RUN + 1), [""] * (LONG_RUN + 1), [True] * (LONG_RUN + 1))
    run = [values for _, values in features.of_rows(flawless, model.decay)]
    return [
        skill
        for skill in ("", *model.skills)
        if all(_chance(model, skill, values) < HIGH_ENOUGH for values in run)
    ]


def _chance(model: Model, skill: str, values: Vector) -> float:
    score: float = sum(map(mul, model.skills.get(skill, model.weights), values))
    # This is 1 / (1 + exp(-score)), in a form that cannot overflow.
    return (1 + tanh(score / 2)) / 2
