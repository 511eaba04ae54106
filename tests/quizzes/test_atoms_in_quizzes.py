"""Quizzes from atoms, and what homework does to a learner's map."""

from collections import Counter

import pytest

from support.calls import refused
from support.practice import Pupil
from support.school import SCHEMA, words
from wellposed.v1 import class_set_pb2, path_pb2
from wellposed.v1 import quiz_pb2 as pb
from wellposed.v1.paper_pb2 import Quotas

ADD, MULTIPLY = "atoms/one-step-add", "atoms/one-step-multiply"


def create(school, **fields):
    return school.client.quizzes.CreateQuiz(pb.CreateQuizRequest(**fields)).quiz


def do(school, pupil, work):
    attempt = pupil.learner.start(school.assign(work))
    questions = [each.question for each in school.report(attempt).questions]
    pupil.learner.submit(pupil.learner.type(attempt, *(q.item.answers[0] for q in questions)))
    return questions


def moved(pupil):
    return {
        atom: 5 - each.problems_needed
        for atom, each in pupil.standings().items()
        if each.status != path_pb2.ATOM_STATUS_NOT_STARTED
    }


def test_homework_made_from_atoms_moves_each_on_the_map(school):
    pupil, asked = Pupil(school), {"atoms": [ADD, MULTIPLY], "count": 6, "language": "zh"}
    quiz = create(school, **asked, request_id=school.name)
    assert quiz == create(school, **asked, request_id=school.name)
    assert quiz.title == "用加减法解一步方程 · 用乘除法解一步方程" and not quiz.paper
    assert all(words(q.shown.prompt).startswith("解方程") for q in quiz.questions)
    school.client.quizzes.PublishQuiz(pb.PublishQuizRequest(name=quiz.name))
    do(school, pupil, quiz)
    assert moved(pupil) == {"one-step-add": 3, "one-step-multiply": 3}


@pytest.mark.parametrize("as_class_set", [False, True])
def test_each_question_from_several_schemas_counts_for_its_own(local_school, as_class_set):
    school, client, pupil = local_school, local_school.client, Pupil(local_school)
    pools = [client.generate("one_step_add").pool, school.pool, client.generate("brackets").pool]
    if as_class_set:
        request = class_set_pb2.CreateClassSetRequest(
            pools=pools, quotas=Quotas(count=6), pupils=[{"pupil": pupil.learner.name}]
        )
        work = client.class_sets.CreateClassSet(request).class_set
    else:
        work = school.quiz(client.assemble(pools, count=6))
    told_by_sight = Counter(
        (q.schema_name, "(" in q.item.statement, len(q.item.answers[0]) == 5)
        for q in do(school, pupil, work)
    )
    assert told_by_sight == {
        ("one_step_add", False, False): 2,
        ("large_roots", False, True): 2,
        ("brackets", True, False): 2,
    }
    assert moved(pupil) == {"one-step-add": 2, "brackets": 2}


def test_an_authors_schema_with_a_bundled_name_counts_for_no_atom(local_school):
    school, pupil = local_school, Pupil(local_school)
    paper = school.client.make_paper(
        [SCHEMA.replace("large_roots", "two_step"), "two_step"], count=4
    )
    questions = do(school, pupil, school.quiz(paper))
    assert Counter(q.schema_name for q in questions) == {"own/two_step": 2, "two_step": 2}
    assert moved(pupil) == {"two-step": 2}


@pytest.mark.parametrize(
    ("fields", "reason", "saying"),
    [
        ({"atoms": [ADD], "count": 1, "paper": "papers/1"}, "INVALID_ARGUMENT", "not both"),
        ({"paper": "papers/1", "count": 1}, "INVALID_ARGUMENT", "no atom"),
        ({"atoms": [ADD, MULTIPLY], "count": 1}, "INVALID_ARGUMENT", "from 2"),
        ({"atoms": [ADD, ADD], "count": 2}, "INVALID_ARGUMENT", "twice"),
        ({"atoms": [ADD], "count": 1, "language": "fr"}, "INVALID_ARGUMENT", "en, zh"),
        ({"atoms": ["atoms/calculus"], "count": 1}, "ATOM_NOT_FOUND", "calculus"),
        ({"atoms": [ADD], "count": 1000}, "NO_SUCH_PAPER", "822"),
    ],
)
def test_a_quiz_that_atoms_cannot_give_is_refused_with_the_cause(
    local_school, fields, reason, saying
):
    with refused(reason, saying):
        create(local_school, **fields)
