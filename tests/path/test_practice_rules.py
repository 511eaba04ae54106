"""The way out, the level of the next problem, and the words that go with them."""

import tomllib
from importlib.resources import files
from itertools import groupby, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wellposed.v1.item_pb2 import Item
from wellposed_tutor.guard import Gate
from wellposed_tutor.path import atoms
from wellposed_tutor.path.estimate import DEFAULT
from wellposed_tutor.path.practice import choosing, content, way_out
from wellposed_tutor.path.practice.past import Past, Remedy, Result
from wellposed_tutor.path.practice.way_out import Course
from wellposed_tutor.path.progress import rules

MAP = atoms.load()
EXPLANATION, PROBLEMS, PREREQUISITE, BACK = Remedy


def states(mastered):
    stored = dict.fromkeys(mastered, rules.Milestones(master_time=1))
    return {atom.id: rules.state(atom, stored, rules.Evidence(MAP, []), DEFAULT) for atom in MAP}


ALL_OPEN = states(atom.id for atom in MAP)


def simulate(atom_id, answers, mistake="", known=ALL_OPEN):
    history = []
    for right in answers:
        course = way_out.course(MAP[atom_id], history, known)
        level = choosing.levels(course, history)[0]
        result, slip = (Result.UNAIDED, "") if right else (Result.HELPED, mistake)
        history.append(Past(course.atom.id, level, "", course.remedy, result, slip))
    return history


def remedies(history):
    return [each.remedy for each in history if each.remedy]


def spells(history):
    return [each.atom for each in history if each.remedy is PREREQUISITE]


@pytest.mark.parametrize("atom", list(MAP), ids=lambda atom: atom.id)
def test_a_learner_who_always_fails_gets_each_remedy_in_turn(atom):
    history = simulate(atom.id, [False] * 120)
    turn = list(Remedy) if atom.prerequisites else [EXPLANATION, PROBLEMS]
    assert remedies(history) == (turn * 20)[:39]
    assert [n for n, each in enumerate(history) if each.remedy] == list(range(3, 120, 3))
    away = [
        len(list(run)) for atom_id, run in groupby(p.atom for p in history) if atom_id != atom.id
    ]
    assert away == [way_out.SPELL] * len(spells(history))


@settings(max_examples=100, deadline=None)
@given(
    st.sampled_from([atom.id for atom in MAP]), st.lists(st.booleans(), min_size=30, max_size=60)
)
def test_whatever_the_answers_no_remedy_comes_twice_running_and_every_spell_ends(atom_id, answers):
    history = simulate(atom_id, answers)
    for one, other in pairwise(remedies(history)):
        assert one is not other and (one is PREREQUISITE) == (other is BACK)
    for start in range(len(history) - way_out.SPELL):
        stretch = history[start : start + way_out.SPELL + 1]
        assert any(each.atom == atom_id for each in stretch)
        assert any(each.right or each.remedy for each in stretch)


def test_a_learner_who_gets_every_other_problem_right_is_left_to_practise():
    assert remedies(simulate("two-step", [False, True] * 20)) == []


def test_a_remedy_that_works_is_not_followed_by_another():
    assert remedies(simulate("two-step", [False] * 3 + [True] * 9)) == [EXPLANATION]


def test_two_right_answers_end_a_spell():
    history = simulate("two-step", [False] * 9 + [True] * 3)
    assert [each.remedy for each in history[9:]] == [PREREQUISITE, None, BACK]


@pytest.mark.parametrize(
    ("atom", "mistake", "taught"),
    [
        ("two-step", "moved-without-sign-change", "one-step-add"),
        ("two-step", "inverted-division", "one-step-multiply"),
        ("brackets-both-sides", "partial-distribution", "brackets"),
        ("system-scaling", "elimination-sign-error", "system-elimination"),
        ("system-elimination", "elimination-sign-error", "like-terms"),
        ("brackets", "partial-distribution", "like-terms"),
        ("system-scaling", "", "system-elimination"),
    ],
)
def test_the_spell_is_on_what_the_mistakes_point_to_or_else_the_nearest(atom, mistake, taught):
    assert spells(simulate(atom, [False] * 10, mistake)) == [taught]


def test_a_prerequisite_that_did_not_help_gives_way_to_another():
    history = simulate("two-step", [False] * 36, "inverted-division")
    assert spells(history) == ["one-step-multiply", "one-step-add", "one-step-multiply"]


def test_a_spell_is_never_on_a_locked_atom():
    known = states(["like-terms"])
    assert spells(simulate("like-terms", [False] * 10, "inverted-division", known)) == [
        "one-step-add"
    ]


def test_the_level_rises_after_two_right_and_falls_after_a_miss():
    history = simulate("two-step", [True] * 9 + [False, True, False, True, True, True])
    assert [each.level for each in history] == [1, 1, 2, 2, 3, 3, 4, 4, 4, 4, 3, 3, 2, 2, 3]


def test_other_problems_are_the_easiest_that_do_not_look_like_the_last():
    alike, harder, easy = (
        Item(statement=text, level=level)
        for text, level in (("x + 4 = 9", 1), ("x - 4 = 9", 2), ("4 + x = 9", 1))
    )
    history = [Past("one-step-add", 1, choosing.shape("x + 12 = 15"), None, Result.SKIPPED)]
    eased, usual = Course(MAP["one-step-add"], eased=True), Course(MAP["one-step-add"])
    assert choosing.best([alike, harder, easy], eased, history) == easy
    assert choosing.best([alike, harder], eased, history) == harder
    assert choosing.best([harder, alike], usual, history) == alike


def test_every_step_has_its_own_words_in_each_language():
    steps = ["explain", "mastered", *Remedy]
    for language in ("en", "zh"):
        said = {content.advice(s, language, again=again) for s in steps for again in (False, True)}
        assert len({Gate.prose(text).text for text in said}) == len(steps) + 3


def test_mistakes_have_names_that_the_tutor_knows_and_point_to_atoms():
    def load(path):
        return tomllib.loads((files("wellposed_tutor") / path).read_text("utf-8"))

    pointers = load("path/practice/mistakes.toml")
    assert pointers.keys() <= load("hints/wording/en/mistakes.toml")["mistake"].keys()
    assert {each for ids in pointers.values() for each in ids} <= ALL_OPEN.keys()
