"""The diagnosis's choices and findings, on the benchmark's simulated learners."""

import importlib.util
import random
from pathlib import Path

import pytest

from wellposed_tutor.path.diagnosis import rules, words
from wellposed_tutor.path.diagnosis.rules import Answer, Doubt, Finding

_spec = importlib.util.spec_from_file_location(
    "simulated", Path(__file__).parents[2] / "benchmarks" / "diagnosis.py"
)
simulated = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(simulated)
MAP, IDS = simulated.MAP, simulated.IDS


@pytest.mark.slow
def test_twelve_questions_place_nine_in_ten_learners_within_one_atom():
    chance = random.Random(1)
    placed = [simulated.place(chance) for _ in range(1500)]
    assert max(each.questions for each in placed) <= 12
    assert sum(each.start_within_one for each in placed) >= 0.9 * len(placed)
    assert sum(each.map_within_one for each in placed) >= 0.9 * len(placed)


def test_a_right_answer_leads_further_along_the_map_and_a_wrong_one_back():
    first = rules.next_atom(MAP, [])
    back, on = (rules.next_atom(MAP, [Answer(first, right, "1", 0)]) for right in (False, True))
    assert IDS.index(back) < IDS.index(first) < IDS.index(on)


@pytest.mark.parametrize("count", range(len(IDS) + 1))
def test_a_quick_learner_who_never_slips_is_placed_exactly(count):
    found, _ = simulated.sit(lambda atom: (True, "7", 1) if atom in IDS[:count] else (False, "", 1))
    assert (found.mastered, found.doubt) == (tuple(IDS[:count]), None)
    assert found.weak[:1] == tuple(IDS[count : count + 1])


def test_a_beginner_is_not_made_to_fail_twelve_times():
    found, questions = simulated.sit(lambda _: (False, "", 1))
    assert found == Finding(weak=("one-step-add",)) and questions <= 6


def test_rushed_or_repeated_answers_are_not_trusted_though_one_is_lucky():
    chance = random.Random(3)

    def finding(text, seconds):
        luck = iter([True])
        return simulated.sit(lambda _: (next(luck, False), text(), seconds))[0]

    assert finding(lambda: str(chance.random()), 1) == Finding(doubt=Doubt.RUSHED)
    assert finding(lambda: "1", 30) == Finding(doubt=Doubt.RANDOM)
    assert finding(lambda: str(chance.random()), 30).doubt is None


def test_answers_with_no_regard_to_the_map_are_not_trusted():
    answers = [Answer(atom, atom in IDS[-4:], atom, 10**8) for atom in IDS[:4] + IDS[-4:]]
    assert rules.finding(MAP, answers) == Finding(doubt=Doubt.RANDOM)


@pytest.mark.parametrize("text", ["idk", "I do not know.", "Haven't learned this yet", "不知道。"])
def test_not_knowing_may_be_typed(text):
    assert words.means_dont_know(text)
