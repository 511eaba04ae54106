"""Who gets an assignment, what the due time does, and what the teacher sees."""

import time

import pytest

from support.calls import all_pages, refused
from support.school import (
    AFTER_DUE,
    AT_ONCE,
    CHOICE,
    FILL,
    TEST,
    in_seconds,
    right,
    slipped,
    words,
)
from wellposed.v1 import assignment_pb2, people_pb2
from wellposed.v1 import attempt_pb2 as pb
from wellposed.v1.class_set_pb2 import DeleteClassSetRequest

HOUR = 3600


def states(summary):
    return {report.learner: report.attempt.state for report in summary.reports}


def test_each_learner_gets_their_own_sheet_marked_by_itself(school):
    ada, ben, sheetless = school.join(), school.join(), school.join()
    class_set = school.class_set([ben, ada, school.learner()])
    assignment = school.assign(class_set, due_time=in_seconds(HOUR), request_id=class_set.name)
    school.client.class_sets.DeleteClassSet(DeleteClassSetRequest(name=class_set.name))
    repeat = school.assign(class_set, due_time=assignment.due_time, request_id=class_set.name)
    assert repeat == assignment
    [listed] = ada.list().attempts
    assert (listed.source, listed.title) == (assignment.name, "Large roots")
    assert (listed.state, listed.due_time) == (pb.ATTEMPT_STATE_NOT_STARTED, assignment.due_time)
    assert not ada.get(listed).questions
    with refused("ATTEMPT_NOT_STARTED"):
        ada.submit(listed)
    with refused("ASSIGNMENT_NOT_FOUND"):
        sheetless.start(assignment)

    attempt, items = ada.start(assignment), class_set.sheets[1].paper.items
    assert [words(q.prompt) for q in attempt.questions] == [f"Solve {i.statement}" for i in items]
    first, *others = (line.question for line in school.report(attempt).questions)
    assert ada.do(assignment, slipped(first), *map(right, others)).score == 2
    assert not ada.list(unsubmitted_only=True).attempts
    found = school.summary(assignment)
    assert states(found) == {
        ada.name: pb.ATTEMPT_STATE_SUBMITTED,
        ben.name: pb.ATTEMPT_STATE_NOT_STARTED,
    }
    assert list(found.left_out) == [sheetless.name]
    assert [each.mistake for each in found.summary.mistakes] == ["moved-without-sign-change"]


def test_newcomers_get_it_and_leavers_lose_it_when_it_is_synced(school):
    stayer, finisher, leaver = school.join(), school.join(), school.join()
    assignment = school.assign(school.quiz())
    finisher.do(assignment)
    leaver.start(assignment)
    school.seat([stayer])
    newcomer = school.join()
    assert leaver.list().attempts and not newcomer.list().attempts
    assert list(school.summary(assignment).left_out) == [newcomer.name]
    assert school.sync(assignment) == assignment_pb2.SyncAssignmentResponse(
        added=[newcomer.name], removed=[leaver.name]
    )
    assert school.sync(assignment) == assignment_pb2.SyncAssignmentResponse()
    assert states(school.summary(assignment)).keys() == {stayer.name, finisher.name, newcomer.name}


def test_a_newcomer_to_a_class_set_needs_a_sheet_from_another(local_school):
    school = local_school
    first = school.class_set([school.join()])
    assignment = school.assign(first, kinds=[CHOICE, FILL])
    school.client.class_sets.DeleteClassSet(DeleteClassSetRequest(name=first.name))
    newcomer = school.join()
    assert list(school.sync(assignment).left_out) == [newcomer.name]
    with refused("CLASS_SET_NOT_FOUND"):
        school.sync(assignment, class_set=first.name)
    school.sync(assignment, class_set=school.class_set([newcomer]).name)
    assert [q.kind for q in newcomer.start(assignment).questions] == [CHOICE, FILL, CHOICE]


def test_homework_is_taken_late_and_its_review_waits_for_the_due_time(school):
    early, late = school.join(), school.join()
    assignment = school.assign(school.quiz(), due_time=in_seconds(HOUR), review_policy=AFTER_DUE)
    done = early.do(assignment)
    with refused("REVIEW_NOT_RELEASED"):
        early.review(done)
    due = done.submit_time.ToMicroseconds() + 1
    school.change(assignment, due_time={"seconds": due // 10**6, "nanos": due % 10**6 * 1000})
    assert early.review(done).questions[0].answer and not early.get(done).late
    with refused("REVIEW_NOT_RELEASED"):
        late.review(late.start(assignment))
    assert late.do(assignment).late


def test_a_test_closes_and_what_was_saved_is_submitted(school):
    slow, absent, quiz = school.join(), school.join(), school.quiz()
    assignment = school.assign(quiz, TEST, due_time=in_seconds(HOUR))
    attempt = slow.type(slow.start(assignment), quiz.questions[0].item.answers[0], "3 +")
    school.change(assignment, due_time=in_seconds(-1))
    with pytest.raises(Exception, match=r"closed|has been submitted"):
        slow.save(attempt, right(quiz.questions[2]))
    while not (report := school.report(attempt)).attempt.HasField("score"):
        time.sleep(0.1)
    assert (report.attempt.score, report.automatic, report.attempt.late) == (1, True, False)
    assert [line.outcome for line in report.questions] == ["equal", "unreadable", "blank"]
    with refused("TEST_CLOSED"):
        absent.start(assignment)
    [missed] = absent.list().attempts
    assert missed.state == pb.ATTEMPT_STATE_MISSED and not absent.get(missed).questions
    school.change(assignment, due_time=in_seconds(HOUR))
    assert absent.do(assignment, right(quiz.questions[0])).score == 1


def test_a_direct_attempt_is_no_way_to_the_review_of_an_assigned_quiz(school):
    quiz = school.quiz(review_policy=AT_ONCE)
    before, during, after = school.join(), school.join(), school.join()
    finished, begun = before.do(quiz), during.save(during.start(quiz), right(quiz.questions[0]))
    assignment = school.assign(quiz, TEST, review_policy=pb.REVIEW_POLICY_SCORE_ONLY)
    with refused("QUIZ_ASSIGNED") as caught:
        after.start(quiz)
    assert caught.value.metadata["assignment"] == assignment.name
    taken_over = during.start(assignment)
    assert (taken_over.name, taken_over.questions) == (begun.name, begun.questions)
    assert before.do(assignment).name != finished.name
    for learner, attempt in ((before, finished), (during, during.submit(begun))):
        with refused("REVIEW_NOT_RELEASED"):
            learner.review(attempt)
        with refused("QUIZ_ASSIGNED"):
            learner.start(quiz)


@pytest.mark.parametrize(
    ("fields", "saying"),
    [
        ({"mode": 0}, "homework or test"),
        ({"due_time": {"seconds": 1}}, "in the past"),
        ({"due_time": {"seconds": 2**62}}, "Timestamp"),
        ({"review_policy": AFTER_DUE}, "needs a due_time"),
        ({"kinds": [CHOICE]}, "fixed"),
    ],
)
def test_bad_terms_are_refused_with_their_cause(local_school, fields, saying):
    local_school.join()
    with refused("INVALID_ARGUMENT", saying):
        local_school.assign(local_school.quiz(), **fields)


def test_only_published_work_is_assigned_and_only_to_somebody(school):
    with refused("CLASS_NOT_FOUND"):
        school.assign(school.quiz())
    school.join()
    with refused("QUIZ_NOT_PUBLISHED"):
        school.assign(school.draft())
    with refused("NOBODY_TO_ASSIGN", "learners/{id}"):
        school.assign(school.class_set([school.learner()]))
    made = [school.assign(school.quiz(), title=title) for title in ("One", "Two")]
    request = assignment_pb2.ListAssignmentsRequest(school_class=school.name, page_size=1)
    assert all_pages(school.client.assignments.ListAssignments, request, "assignments") == made


def test_marks_outlive_their_class_and_go_with_their_learner(school):
    kept, erased, people = school.join(), school.join(), school.client.people
    assignment = school.assign(school.class_set([kept, erased]))
    kept.do(assignment)
    gone = erased.do(assignment)
    people.DeleteLearner(people_pb2.DeleteLearnerRequest(name=erased.name))
    people.DeleteClass(people_pb2.DeleteClassRequest(name=school.name))
    assert states(school.summary(assignment)) == {kept.name: pb.ATTEMPT_STATE_SUBMITTED}
    with refused("ATTEMPT_NOT_FOUND"):
        school.report(gone)
