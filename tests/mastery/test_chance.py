import math
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wellposed_tutor.path.estimate import DEFAULT, HIGH_ENOUGH, Model, chance
from wellposed_tutor.path.estimate.features import FEATURES, Log, Past
from wellposed_tutor.path.estimate.model import out_of_reach, predict, vector

# No weight is zero, so a leak into any feature would show.
MODEL = Model(
    0.6, tuple(0.1 + n / 50 for n in range(len(FEATURES))), {"a": (-0.1,) * len(FEATURES)}
)
ANSWERS = st.lists(st.tuples(st.sampled_from("abc"), st.booleans()), max_size=40)
ROWS = st.lists(st.tuples(st.integers(0, 2), st.sampled_from("abc"), st.booleans()), max_size=20)
patient = settings(deadline=None, max_examples=60)


def predicted(rows):
    return predict(MODEL, Log(*([row[column] for row in rows] for column in range(3))))


def test_the_features_are_those_of_the_worked_example():
    past = Past(0.7)
    for answer in [("a", True), ("b", False), ("b", True), ("b", True)]:
        past.add(*answer)
    assert dict(zip(FEATURES, past.features("b"), strict=True)) == pytest.approx(
        {
            "base": 1,
            "first": 0,
            "again": 1,
            "streak": 0,
            "right": math.log(3),
            "wrong": math.log(2),
            "recent_right": 1.7,
            "recent_wrong": 0.49,
            "overall_right": math.log(4),
            "overall_wrong": math.log(2),
            "overall_recent_right": 2.043,
            "overall_recent_wrong": 0.49,
        }
    )
    assert chance(DEFAULT, "b", [("a", 1), ("b", 0), ("b", 1), ("b", 1)]) == pytest.approx(
        1 / (1 + math.exp(-0.664))
    )


@pytest.mark.parametrize(
    ("history", "flags"),
    [("", "first"), ("b", "first"), ("aa", "again"), ("aabab", "streak"), ("aaaAaa", "again")],
)
def test_the_flags(history, flags):
    past = Past(0.7)
    for letter in history:
        past.add(letter.lower(), letter.islower())
    values = dict(zip(FEATURES, past.features("a"), strict=True))
    assert [name for name in ("first", "again", "streak") if values[name]] == [flags]


@patient
@given(ROWS)
def test_a_prediction_is_the_chance_given_the_learners_earlier_rows(rows):
    assert predicted(rows) == [
        chance(MODEL, skill, [row[1:] for row in rows[:at] if row[0] == learner])
        for at, (learner, skill, _) in enumerate(rows)
    ]


@patient
@given(ROWS, ROWS)
def test_no_later_row_other_learner_or_own_outcome_changes_a_prediction(before, after):
    alone = predicted([*(row for row in before if row[0] == 0), (0, "a", True)])[-1]
    assert predicted([*before, (0, "a", False), *after])[len(before)] == alone


@patient
@given(ANSWERS)
def test_five_right_answers_are_enough_after_any_start(history):
    start = [("a", False)] * 100 + history
    assert chance(DEFAULT, "a", start + [("a", True)] * 5) > HIGH_ENOUGH


@patient
@given(ANSWERS)
def test_two_misses_undo_any_run(history):
    assert chance(DEFAULT, "a", [("a", True)] * 100 + history + [("a", False)] * 2) < 0.55


def test_three_right_answers_are_too_few_however_well_other_skills_went():
    assert chance(DEFAULT, "a", [("b", True)] * 50 + [("a", True)] * 3) < HIGH_ENOUGH


def test_a_new_skill_gets_the_shared_weights():
    model = Model(0.7, vector({"base": math.log(3)}), {"a": vector({"base": -math.log(4)})})
    assert [chance(model, skill, []) for skill in "az"] == pytest.approx([0.2, 0.75])


def test_extreme_weights_do_not_overflow():
    models = [Model(0.7, (weight,) * len(FEATURES)) for weight in (-1000, 1000)]
    assert [chance(model, "a", []) for model in models] == [0, 1]


def test_a_skill_that_no_run_masters_is_found():
    skills = {"slow": vector({"right": 0.5}), "never": vector({"right": 0.4})}
    assert out_of_reach(Model(0.7, DEFAULT.weights, skills)) == ["never"]


def test_only_fitting_loads_numpy():
    code = "import sys, wellposed_tutor.path.estimate.servicer; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
