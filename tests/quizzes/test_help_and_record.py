"""What hints read and write, and the learning record."""

import pytest

from support.school import CHOICE, FILL, HOMEWORK, TEST, slipped
from wellposed.v1 import attempt_pb2 as pb
from wellposed.v1.assignment_pb2 import DeleteAssignmentRequest
from wellposed.v1.people_pb2 import DeleteLearnerRequest
from wellposed_runtime import caller
from wellposed_runtime.errors import Invalid, NotFound
from wellposed_tutor.people import store as people
from wellposed_tutor.quizzes import hint_support
from wellposed_tutor.records import store as records


def prints(*quizzes):
    return {question.item.fingerprint for quiz in quizzes for question in quiz.questions}


@pytest.fixture
def become(database, tenant):
    """Makes the learner the caller, and gives their id."""

    async def become(learner):
        caller.current.set(caller.Caller(tenant, learner.subject, caller.Role.LEARNER))
        return (await database.read(people.calling_learner)).id

    return become


async def test_open_tests_are_those_assigned_or_begun_directly_until_submitted(
    cluster_school, database, become
):
    school, learner = cluster_school, cluster_school.join()
    homework, test, direct, others = (
        school.quiz(school.paper(ledgers=["ledgers/apart"])) for _ in range(4)
    )
    school.assign(homework)
    assignment = school.assign(test, TEST)
    learner.start(direct)
    school.learner().start(others)
    learner_id = await become(learner)
    found = await database.read(hint_support.fingerprints, learner_id)
    assert found == hint_support.Fingerprints(prints(test, direct), prints(homework, test, direct))
    learner.do(assignment)
    after = await database.read(hint_support.fingerprints, learner_id)
    assert after == hint_support.Fingerprints(prints(direct), found.assigned)


async def test_the_item_behind_a_question_is_found_for_its_learner_alone(
    cluster_school, database, become
):
    school, learner = cluster_school, cluster_school.join()
    class_set = school.class_set([learner])
    attempt = learner.start(school.assign(class_set))
    await become(learner)
    found = await database.read(hint_support.item_of, attempt.name, 3)
    assert found.item == class_set.sheets[0].paper.items[2]
    assert (found.mode, found.state) == (HOMEWORK, pb.ATTEMPT_STATE_STARTED)
    with pytest.raises(Invalid):
        await database.read(hint_support.item_of, attempt.name, 0)
    await become(school.learner())
    with pytest.raises(NotFound):
        await database.read(hint_support.item_of, attempt.name, 3)


async def test_help_and_marks_reach_the_summary_and_a_record_that_goes_only_with_the_learner(
    cluster_school, database, become
):
    school, learner = cluster_school, cluster_school.join()
    quiz = school.quiz(kinds=[FILL, CHOICE])
    assignment = school.assign(quiz)
    attempt, learner_id = learner.start(assignment), await become(learner)
    for help_taken in [(1, 1, "error"), (2, 3, "question"), (2, 2, "direction")]:
        await database.write(hint_support.record_help, attempt.name, *help_taken)
    done = learner.do(assignment, slipped(quiz.questions[0]), quiz.questions[1].key)
    await database.write(hint_support.record_help, attempt.name, 3, 1, "small-step")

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
