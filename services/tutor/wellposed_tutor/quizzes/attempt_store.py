"""Attempts in SQL. Whoever changes an attempt or its slots holds the attempt's row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, select, update

from wellposed.v1 import attempt_pb2 as pb
from wellposed.v1.people_pb2 import Learner
from wellposed.v1.quiz_pb2 import Quiz, QuizQuestion
from wellposed_runtime import caller, clock, paging
from wellposed_runtime.errors import NotFound
from wellposed_runtime.resources import checked_name, new_name
from wellposed_runtime.sql import bulk_insert, insert
from wellposed_tutor.path import progress
from wellposed_tutor.people import store as people
from wellposed_tutor.quizzes import attempt_rules
from wellposed_tutor.quizzes.attempt_rules import Head, Slot
from wellposed_tutor.quizzes.marking import Mark
from wellposed_tutor.quizzes.tables import attempts, quizzes, slots

HEADS = select(*(attempts.c[field.name] for field in fields(Head)))
BY_AGE = [attempts.c.create_time, attempts.c.name]


@dataclass(frozen=True)
class Work:
    """A whole attempt, keys and all, and whose it is."""

    head: Head
    slots: Sequence[Slot]
    learner: Learner


@dataclass(frozen=True)
class Terms:
    """What the attempts at one assignment, or the direct ones at one quiz, have in common."""

    source: str
    assignment_id: int | None
    quiz_id: int | None
    title: str
    mode: pb.WorkMode.ValueType
    review_policy: pb.ReviewPolicy.ValueType
    due_time: int | None


def add(connection: Connection, terms: Terms, sheets: Mapping[int, Sequence[QuizQuestion]]) -> None:
    """An attempt for each learner, by their id, who has none from this source yet."""
    shared = {"tenant": caller.tenant(), "create_time": clock.now(), **vars(terms)}
    shared |= {"state": pb.ATTEMPT_STATE_NOT_STARTED, "revision": 0}
    rows = [
        {
            **shared,
            "name": new_name("attempts"),
            "learner_id": learner_id,
            "question_count": len(questions),
            "sheet": None if terms.quiz_id else Quiz(questions=questions).SerializeToString(),
        }
        for learner_id, questions in sheets.items()
    ]
    if not rows:
        return
    new = insert(connection, attempts).values(rows).on_conflict_do_nothing()
    places = [
        (made.id, question.shown.number, question.item.fingerprint)
        for made in connection.execute(new.returning(attempts.c.id, attempts.c.learner_id))
        for question in sheets[made.learner_id]
    ]
    columns = ["attempt_id", "number", "fingerprint"]
    connection.execute(bulk_insert(connection, slots, columns, places, hints=0, stage=""))


def head_of(row: Row[*tuple[Any, ...]]) -> Head:
    return Head(*row[: len(fields(Head))])


def find(connection: Connection, *where: ColumnElement[bool], lock: bool = False) -> Head | None:
    query = HEADS.where(attempts.c.tenant == caller.tenant(), *where)
    row = connection.execute(query.with_for_update() if lock else query).first()
    return head_of(row) if row else None


def named(
    connection: Connection, name: str, *where: ColumnElement[bool], lock: bool = False
) -> Head:
    name = checked_name("attempts", name)
    if head := find(connection, attempts.c.name == name, *where, lock=lock):
        return head
    raise NotFound("ATTEMPT_NOT_FOUND", f"there is no attempt {name}")


def own_head(connection: Connection, name: str, *, lock: bool = False) -> tuple[Head, Learner]:
    """A learner cannot tell someone else's attempt from one that does not exist."""
    learner = people.calling_learner(connection)
    return named(connection, name, attempts.c.learner_id == learner.id, lock=lock), learner.message


def own(connection: Connection, name: str) -> Work:
    head, learner = own_head(connection, name)
    return Work(head, slots_of(connection, head), learner)


def anyones(connection: Connection, name: str) -> Work:
    head = named(connection, name)
    learner = people.learner_by_id(connection, head.learner_id)
    return Work(head, slots_of(connection, head), learner.message)


def own_page(connection: Connection, request: pb.ListAttemptsRequest) -> tuple[list[Head], str]:
    query = HEADS.add_columns(attempts.c.create_time)
    query = query.where(attempts.c.learner_id == people.calling_learner(connection).id)
    if request.unsubmitted_only:
        query = query.where(attempts.c.state != pb.ATTEMPT_STATE_SUBMITTED)
    rows, token = paging.page(connection, query, BY_AGE, request)
    return [head_of(row) for row in rows], token


def questions_of(connection: Connection, head: Head) -> Sequence[QuizQuestion]:
    query = select(func.coalesce(attempts.c.sheet, quizzes.c.body))
    query = query.select_from(attempts.outerjoin(quizzes)).where(attempts.c.id == head.id)
    body = connection.scalar(query)
    if body is None:
        raise _just_deleted(head)
    return Quiz.FromString(body).questions


def slots_of(connection: Connection, head: Head) -> list[Slot]:
    questions = questions_of(connection, head)
    query = select(slots).filter_by(attempt_id=head.id).order_by(slots.c.number)
    rows = connection.execute(query).all()
    if not rows:
        raise _just_deleted(head)
    return [
        Slot(
            question,
            pb.LearnerResponse.FromString(row.response) if row.response else None,
            bool(row.unclear),
            row.hints,
            row.stage,
            Mark(row.correct, row.outcome, row.mistake) if row.outcome else None,
            bool(row.guessed),
        )
        for question, row in zip(questions, rows, strict=True)
    ]


def change(connection: Connection, head: Head, **values: object) -> None:
    connection.execute(update(attempts).filter_by(id=head.id).values(**values))


def change_slots(
    connection: Connection, head: Head, values: Mapping[int, Mapping[str, object]]
) -> None:
    """Give the slots with these numbers their new values."""
    if values:
        each = update(slots).filter_by(attempt_id=head.id, number=bindparam("place"))
        connection.execute(each, [{"place": number, **new} for number, new in values.items()])


def save(
    connection: Connection,
    name: str,
    responses: Mapping[int, pb.LearnerResponse | None],
    unclear: set[int],
) -> Work:
    head, _ = own_head(connection, name, lock=True)
    attempt_rules.require_saveable(head, clock.now())
    progress.note_activity(connection, head.learner_id)
    values = {
        number: {"response": new.SerializeToString() if new else None, "unclear": number in unclear}
        for number, new in responses.items()
    }
    change_slots(connection, head, values)
    change(connection, head, revision=head.revision + 1)
    return own(connection, name)


def _just_deleted(head: Head) -> NotFound:
    """On PostgreSQL, a read sees what was committed between its statements."""
    return NotFound("ATTEMPT_NOT_FOUND", f"there is no attempt {head.name}")
