"""Hints on homework, and the learning record."""

import pytest

from support.calls import refused
from support.school import AT_ONCE, CHOICE, FILL, slipped
from wellposed.v1.assignment_pb2 import DeleteAssignmentRequest
from wellposed.v1.people_pb2 import DeleteLearnerRequest
from wellposed_runtime import caller
from wellposed_tutor.people import store as people
from wellposed_tutor.records import store as records


@pytest.fixture
def become(database, tenant):
    """Makes the learner the caller, and gives their id."""

    async def become(learner):
        caller.current.set(caller.Caller(tenant, learner.subject, caller.Role.LEARNER))
        return (await database.read(people.calling_learner)).id

    return become


async def test_help_and_marks_reach_the_summary_and_a_record_that_goes_only_with_the_learner(
    cluster_school, database, become
):
    school, learner = cluster_school, cluster_school.join()
    quiz = school.quiz(kinds=[FILL, CHOICE])
    assignment = school.assign(quiz)
    attempt, learner_id = learner.start(assignment), await become(learner)
    learner.talk(learner.question(attempt, 1), "1")
    learner.talk(quiz.questions[1].item.statement, "help", "help", "help")
    done = learner.do(assignment, slipped(quiz.questions[0]), quiz.questions[1].key)
    # After submission, help changes no mark and is not kept.
    learner.talk(learner.question(attempt, 3), "I give up")

    found = school.summary(assignment)
    assert (found.reports[0].hints, found.reports[0].furthest_stage) == (4, "question")
    assert [question.helped for question in found.summary.questions] == [1, 1, 0]
    school.client.assignments.DeleteAssignment(DeleteAssignmentRequest(name=assignment.name))
    rows = await database.read(records.of_learner, learner_id)
    assert [(r.kind, r.answered, r.correct, r.mistake, r.hints, r.stage) for r in rows] == [
        ("fill", True, False, "moved-without-sign-change", 1, "error"),
        ("choice", True, True, "", 3, "question"),
        ("fill", False, False, "", 0, ""),
    ]
    assert [row.fingerprint for row in rows] == [q.item.fingerprint for q in quiz.questions]
    assert {(row.schema_name, row.source, row.time) for row in rows} == {
        ("large_roots", assignment.name, done.submit_time.ToMicroseconds())
    }
    school.client.people.DeleteLearner(DeleteLearnerRequest(name=learner.name))
    assert await database.read(records.of_learner, learner_id) == []


def test_a_hint_dialogue_shows_no_question_before_its_attempt_is_started(local_school):
    learner = local_school.join()
    assignment = local_school.assign(local_school.quiz())
    question = learner.question(learner.list().attempts[0], 1)
    with refused("ATTEMPT_NOT_STARTED"):
        learner.talk(question)
    learner.start(assignment)
    assert learner.talk(question)[0].statement


def test_a_review_says_why_a_guessed_answer_earned_nothing(local_school):
    learner, quiz = local_school.join(), local_school.quiz(review_policy=AT_ONCE)
    attempt = learner.start(local_school.assign(quiz))
    answers = [question.item.answers[0] for question in quiz.questions]
    learner.talk(learner.question(attempt, 1), "1", "2", "3", answers[0])
    review = learner.review(learner.submit(learner.type(attempt, *answers[:2], "1")))
    assert [(q.correct, q.guessed) for q in review.questions] == [
        (False, True),
        (True, False),
        (False, False),
    ]
