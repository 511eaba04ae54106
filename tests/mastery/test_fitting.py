import math
import random
from statistics import fmean

import numpy as np
import pytest

from wellposed_runtime.errors import Invalid
from wellposed_tutor.path.estimate import DEFAULT, Model, chance, features
from wellposed_tutor.path.estimate.features import FEATURES, Log
from wellposed_tutor.path.estimate.fitting import fit
from wellposed_tutor.path.estimate.model import predict, vector


@pytest.fixture(scope="module")
def log(simulate):
    return simulate(300, seed=1)


@pytest.fixture(scope="module")
def model(log):
    return fit(log)


def surprise(model, log):
    pairs = zip(predict(model, log), log.correct, strict=True)
    return fmean(-math.log(p if correct else 1 - p) for p, correct in pairs)


def test_it_predicts_other_learners_better_than_the_default(model, simulate):
    others = simulate(300, seed=2)
    assert surprise(model, others) < surprise(DEFAULT, others) - 0.02
    assert fmean(predict(model, others)) == pytest.approx(fmean(others.correct), abs=0.02)


def test_it_finds_which_skills_are_hard_and_takes_a_new_one_as_average(model):
    easy, new, hard = (chance(model, skill, []) for skill in ("easy", "new", "hard"))
    assert easy > new + 0.1 > hard + 0.2


def test_it_recovers_the_model_that_made_the_answers():
    true = Model(DEFAULT.decay, vector({"base": 0.5, "recent_right": 0.3, "wrong": -0.5}))
    draw = random.Random(3)
    log = Log([], [], [])
    for learner in range(1000):
        history = []
        for skill in draw.choices("ab", k=15):
            history.append((skill, draw.random() < chance(true, skill, history)))
            log.learners.append(learner)
            log.skills.append(skill)
            log.correct.append(history[-1][1])
    assert np.abs(np.subtract(predict(fit(log), log), predict(true, log))).mean() < 0.02


def test_the_fit_is_the_minimum_that_the_docs_describe(model, log):
    pull = np.array([2] + [20] * (len(FEATURES) - 1))
    pulls = {skill: pull * np.subtract(own, model.weights) for skill, own in model.skills.items()}
    slopes = {skill: each.copy() for skill, each in pulls.items()}
    chances = predict(model, log)
    for row, values in features.of_rows(log, model.decay):
        slopes[log.skills[row]] += (chances[row] - log.correct[row]) * np.array(values)
    # The weights are rounded, so the slopes are only near zero.
    assert np.abs(list(slopes.values())).max() < 0.5
    to_default = 5 * np.subtract(model.weights, DEFAULT.weights)
    assert sum(pulls.values()) == pytest.approx(to_default, abs=0.01)


def test_only_the_order_within_a_learner_matters(model, log):
    order = sorted(range(len(log.learners)), key=lambda row: -log.learners[row])
    columns = (log.learners, log.skills, log.correct)
    assert fit(Log(*([column[row] for row in order] for column in columns))) == model == fit(log)


def test_a_tiny_log_stays_near_the_default():
    model = fit(Log([0, 0], ["a", "a"], [False, True]))
    assert model.weights == pytest.approx(DEFAULT.weights, abs=0.2)


def test_answers_that_defy_the_default_still_give_a_sound_fit():
    turns = [row % 2 == 0 for row in range(4000)]
    log = Log([0] * 8000, ["turns"] * 4000 + ["never"] * 4000, turns + [False] * 4000)
    assert surprise(fit(log), log) < 0.1


@pytest.mark.parametrize("correct", [[], [True, True], [False]])
def test_it_needs_both_outcomes(correct):
    with pytest.raises(Invalid, match="both right and wrong"):
        fit(Log([0] * len(correct), ["a"] * len(correct), correct))
