"""Assignments in SQL. Giving one to a learner makes their attempt, not yet started."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, delete, select, update

from wellposed.v1 import assignment_pb2 as pb
from wellposed.v1.attempt_pb2 import ATTEMPT_STATE_SUBMITTED, REVIEW_POLICY_SCORE_ONLY
from wellposed.v1.quiz_pb2 import QuizQuestion
from wellposed_runtime import caller, clock, paging
from wellposed_runtime.errors import NotFound, Refused
from wellposed_runtime.resources import checked_name, new_name
from wellposed_tutor.people import names
from wellposed_tutor.people import store as people
from wellposed_tutor.people.store import StoredLearner
from wellposed_tutor.people.tables import classes, learners, members
from wellposed_tutor.quizzes import attempt_store, quiz_store, terms
from wellposed_tutor.quizzes.attempt_store import Terms
from wellposed_tutor.quizzes.tables import assignments, attempts
from wellposed_tutor.storage import request_ids

Sheets = Mapping[str, Sequence[QuizQuestion]]
"""The questions made from a class set, by learner. Empty for an assignment of a quiz."""


@dataclass(frozen=True)
class StoredAssignment:
    id: int
    quiz_id: int | None
    message: pb.ClassAssignment

    @property
    def terms(self) -> Terms:
        given = self.message
        return Terms(
            source=given.name,
            assignment_id=self.id,
            quiz_id=self.quiz_id,
            title=given.title,
            mode=given.mode,
            review_policy=given.review_policy,
            due_time=clock.moment(given.due_time) if given.HasField("due_time") else None,
        )


def find(connection: Connection, name: str, *, lock: bool = False) -> StoredAssignment:
    name = checked_name("assignments", name)
    query = select(assignments).filter_by(tenant=caller.tenant(), name=name)
    row = connection.execute(query.with_for_update() if lock else query).one_or_none()
    if row is None:
        raise NotFound("ASSIGNMENT_NOT_FOUND", f"there is no assignment {name}")
    return StoredAssignment(row.id, row.quiz_id, pb.ClassAssignment.FromString(row.record))


def create(
    connection: Connection,
    request: pb.CreateAssignmentRequest,
    new: pb.ClassAssignment,
    sheets: Sheets,
) -> pb.CreateAssignmentResponse:
    new.name, now = new_name("assignments"), clock.now()
    if first := request_ids.claim(connection, request, new.name):
        return as_created(connection, first)
    new.create_time.CopyFrom(clock.timestamp(now))
    roster = _roster(connection, new.school_class)
    quiz_id = _take_from_quiz(connection, new) if new.HasField("quiz") else None
    new.review_policy = new.review_policy or REVIEW_POLICY_SCORE_ONLY
    terms.check_assignment(new)
    row = assignments.insert().values(
        tenant=caller.tenant(),
        name=new.name,
        create_time=now,
        school_class=new.school_class,
        quiz_id=quiz_id,
        record=new.SerializeToString(),
    )
    assignment_id = connection.execute(row.returning(assignments.c.id)).scalar_one()
    if not _give(connection, StoredAssignment(assignment_id, quiz_id, new), roster, sheets):
        cause = 'no sheet\'s pupil is a member, as "learners/{id}"' if roster else "it is empty"
        raise Refused("NOBODY_TO_ASSIGN", f"nobody in {new.school_class} would get it: {cause}")
    return as_created(connection, new.name)


def as_created(connection: Connection, name: str) -> pb.CreateAssignmentResponse:
    stored = find(connection, name)
    return pb.CreateAssignmentResponse(
        assignment=stored.message, left_out=left_out(connection, stored)
    )


def left_out(connection: Connection, stored: StoredAssignment) -> list[str]:
    """The members of its class who do not have it: nobody, once the class is gone."""
    holders = select(attempts.c.learner_id).filter_by(assignment_id=stored.id)
    query = select(learners.c.name).select_from(learners.join(members).join(classes))
    query = query.where(
        classes.c.tenant == caller.tenant(),
        classes.c.name == stored.message.school_class,
        learners.c.id.not_in(holders),
    )
    return sorted(connection.scalars(query))


def edit(connection: Connection, request: pb.UpdateAssignmentRequest) -> pb.ClassAssignment:
    stored = find(connection, request.name, lock=True)
    changed = stored.message
    changed.title = request.title or changed.title
    changed.review_policy = request.review_policy or changed.review_policy
    if request.HasField("due_time"):
        changed.due_time.CopyFrom(clock.timestamp(clock.moment(request.due_time)))
    terms.check_assignment(changed)
    record = changed.SerializeToString()
    connection.execute(update(assignments).filter_by(id=stored.id).values(record=record))
    theirs = update(attempts).filter_by(assignment_id=stored.id)
    connection.execute(theirs.values(vars(stored.terms)))
    return changed


def sync(connection: Connection, name: str, sheets: Sheets) -> pb.SyncAssignmentResponse:
    stored = find(connection, name, lock=True)
    roster = _roster(connection, stored.message.school_class)
    missing = set(left_out(connection, stored))
    added = _give(connection, stored, [m for m in roster if m.message.name in missing], sheets)
    leavers = delete(attempts).where(
        attempts.c.assignment_id == stored.id,
        attempts.c.state != ATTEMPT_STATE_SUBMITTED,
        attempts.c.learner_id.not_in([member.id for member in roster]),
    )
    gone = connection.scalars(leavers.returning(attempts.c.learner_id)).all()
    removed = connection.scalars(select(learners.c.name).where(learners.c.id.in_(gone)))
    return pb.SyncAssignmentResponse(
        added=added, removed=sorted(removed), left_out=sorted(missing - set(added))
    )


def remove(connection: Connection, name: str) -> None:
    connection.execute(delete(assignments).filter_by(id=find(connection, name, lock=True).id))


def list_assignments(
    connection: Connection, request: pb.ListAssignmentsRequest
) -> pb.ListAssignmentsResponse:
    query = select(assignments).filter_by(tenant=caller.tenant())
    if request.school_class:
        query = query.filter_by(school_class=names.checked("classes", request.school_class))
    order = [assignments.c.create_time, assignments.c.name]
    rows, token = paging.page(connection, query, order, request)
    found = [pb.ClassAssignment.FromString(row.record) for row in rows]
    return pb.ListAssignmentsResponse(assignments=found, next_page_token=token)


def _roster(connection: Connection, school_class: str) -> list[StoredLearner]:
    return people.members_of(connection, people.school_class(connection, school_class).id)


def _take_from_quiz(connection: Connection, new: pb.ClassAssignment) -> int:
    quiz = quiz_store.find(connection, new.quiz, lock="alone")
    if not quiz.published:
        raise Refused("QUIZ_NOT_PUBLISHED", f"{new.quiz} is a draft: publish it first")
    new.title = new.title or quiz.message.title
    new.review_policy = new.review_policy or quiz.message.review_policy
    return quiz.id


def _give(
    connection: Connection, stored: StoredAssignment, to: Sequence[StoredLearner], sheets: Sheets
) -> list[str]:
    """The names of those who could be given it."""
    if stored.quiz_id:
        quiz = quiz_store.find(connection, stored.message.quiz, lock="alone").message
        sheets = {learner.message.name: quiz.questions for learner in to}
        _take_over_direct_attempts(connection, stored, [learner.id for learner in to])
    to = [learner for learner in to if learner.message.name in sheets]
    attempt_store.add(connection, stored.terms, {each.id: sheets[each.message.name] for each in to})
    return [learner.message.name for learner in to]


def _take_over_direct_attempts(
    connection: Connection, stored: StoredAssignment, learner_ids: Sequence[int]
) -> None:
    """An open one becomes the assigned attempt, and a submitted one loses its review.

    In that order, so that one which is being submitted just now meets one of the two.
    """
    direct = update(attempts).where(
        attempts.c.learner_id.in_(learner_ids), attempts.c.source == stored.message.quiz
    )
    still_open = direct.where(attempts.c.state != ATTEMPT_STATE_SUBMITTED)
    connection.execute(still_open.values(vars(stored.terms)))
    connection.execute(direct.values(review_policy=REVIEW_POLICY_SCORE_ONLY))
