"""The mastery rule."""

from dataclasses import replace

import pytest

from wellposed_runtime.clock import DAY
from wellposed_tutor.path import atoms
from wellposed_tutor.path.estimate import DEFAULT, Model
from wellposed_tutor.path.estimate.model import vector
from wellposed_tutor.path.progress import Needs, Status, next_atom, rules
from wellposed_tutor.path.progress.rules import Evidence, Milestones
from wellposed_tutor.records.observation import Observation

MAP = atoms.load()
RIGHT = Observation("one_step_add", "", 1, "fill", True, True, "", 0, "", 0, "quizzes/1")
EXPLAINED, MASTERED = Milestones(explain_time=1), Milestones(master_time=1)


def lines(count, first=0, **changes):
    return [replace(RIGHT, **{"fingerprint": f"p{first + n}"} | changes) for n in range(count)]


def states(record, stored, model=DEFAULT):
    return {atom.id: rules.state(atom, stored, Evidence(MAP, record), model) for atom in MAP}


def first(record, own=EXPLAINED, model=DEFAULT):
    return states(record, {"one-step-add": own}, model)["one-step-add"]


def test_mastery_needs_right_answers_a_high_estimate_and_an_explanation():
    assert not first(lines(5)).needs
    assert first(lines(4)).needs == Needs(right_answers=1)
    assert first(lines(5), Milestones()).needs == Needs(explanation=True)
    assert first(lines(5) + lines(2, 5, correct=False)).needs == Needs(higher_estimate=True)
    strict = Model(0.7, vector({"base": -3, "recent_right": 0.8}))
    assert first(lines(5), model=strict).needs == Needs(higher_estimate=True)


@pytest.mark.parametrize(
    "changes",
    [
        {"hints": 1, "stage": "direction"},
        {"kind": "choice"},
        {"kind": "judge"},
        {"correct": False},
        {"schema_name": "two_step"},
        {"schema_name": "one_step_add+two_step"},
    ],
)
def test_only_typed_unaided_right_answers_on_the_atom_count(changes):
    assert first(lines(9, **changes)).needs.right_answers == 5


def test_one_problem_counts_once_however_often_it_is_solved():
    daily = [replace(RIGHT, fingerprint="p", time=day * DAY) for day in range(9)]
    assert first(daily).needs == Needs(right_answers=4)


def test_a_problem_that_was_missed_counts_only_after_a_day():
    missed = lines(5, correct=False)
    assert first(missed + lines(5, time=DAY - 1)).needs == Needs(5, higher_estimate=True)
    assert not first(missed + lines(5, time=DAY)).needs


def test_an_atom_is_weak_while_answers_go_badly_even_after_mastery():
    assert [first(lines(n, correct=False)).weak for n in (2, 3)] == [False, True]
    slipping = first(lines(3, correct=False), MASTERED)
    assert slipping.weak and slipping.status is Status.MASTERED


def test_what_a_diagnosis_found_weak_is_so_until_a_problem_is_solved_without_help():
    records = [[], lines(2, correct=False), lines(1, hints=1), lines(1)]
    found = Milestones(found_weak=True)
    assert [first(record, found).weak for record in records] == [True, True, True, False]


def test_an_atom_is_locked_until_all_its_prerequisites_are_mastered():
    def missing(*mastered):
        return states([], dict.fromkeys(mastered, MASTERED))["brackets-both-sides"].missing

    assert missing() == ("both-sides", "brackets")
    assert missing("brackets") == ("both-sides",)
    assert missing("brackets", "both-sides") == missing("brackets-both-sides") == ()


def test_the_next_atom_is_one_that_was_begun_or_else_the_first_that_is_open():
    ids = [atom.id for atom in MAP]
    stored, begun = dict.fromkeys(ids[:3], MASTERED), Milestones(begin_time=1)
    assert next_atom(states([], stored | {"system-scaling": begun})).id == ids[3]
    assert next_atom(states([], stored | {"decimals": begun})).id == "decimals"
    assert next_atom(states([], dict.fromkeys(ids, MASTERED))) is None
