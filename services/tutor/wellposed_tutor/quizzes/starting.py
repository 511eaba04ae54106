"""Starts a learner's one attempt at an assignment or a quiz."""

from sqlalchemy import Connection

from wellposed.v1 import attempt_pb2 as pb
from wellposed_runtime import clock
from wellposed_runtime.errors import NotFound, Refused, invalid
from wellposed_runtime.resources import checked_name
from wellposed_tutor.path import progress
from wellposed_tutor.people import store as people
from wellposed_tutor.quizzes import attempt_rules, attempt_store, quiz_store
from wellposed_tutor.quizzes.attempt_store import Terms, Work
from wellposed_tutor.quizzes.tables import attempts


def start(connection: Connection, source: str) -> Work:
    collection = source.partition("/")[0]
    if collection not in ("assignments", "quizzes"):
        raise invalid('source must be "assignments/{id}" or "quizzes/{id}"')
    source, learner = checked_name(collection, source), people.calling_learner(connection)
    if collection == "quizzes":
        _add_direct(connection, source, learner.id)
    theirs = attempts.c.learner_id == learner.id
    head = attempt_store.find(connection, theirs, attempts.c.source == source, lock=True)
    if head is None:
        raise NotFound("ASSIGNMENT_NOT_FOUND", f"there is no assignment {source}")
    now = clock.now()
    if head.state_at(now) == pb.ATTEMPT_STATE_MISSED:
        raise attempt_rules.closed()
    if head.state == pb.ATTEMPT_STATE_NOT_STARTED:
        attempt_store.change(connection, head, state=pb.ATTEMPT_STATE_STARTED, start_time=now)
    progress.note_activity(connection, learner.id)
    return attempt_store.own(connection, head.name)


def _add_direct(connection: Connection, name: str, learner_id: int) -> None:
    # Assigning holds the quiz too, so it cannot come between the check and the new attempt.
    quiz = quiz_store.find(connection, name, lock="shared")
    if not quiz.published:
        raise quiz_store.not_found(name)
    assigned = attempt_store.find(
        connection,
        attempts.c.learner_id == learner_id,
        attempts.c.quiz_id == quiz.id,
        attempts.c.assignment_id.is_not(None),
    )
    if assigned:
        message = f"this quiz is assigned to you: start {assigned.source}"
        raise Refused("QUIZ_ASSIGNED", message, assignment=assigned.source)
    terms = Terms(
        source=name,
        assignment_id=None,
        quiz_id=quiz.id,
        title=quiz.message.title,
        mode=pb.WORK_MODE_TEST,
        review_policy=quiz.message.review_policy,
        due_time=None,
    )
    attempt_store.add(connection, terms, {learner_id: quiz.message.questions})
