"""What hints need to know of a learner's attempts, and what they leave in them."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, bindparam, literal, null, select

from wellposed.v1 import attempt_pb2 as pb
from wellposed.v1.item_pb2 import Item
from wellposed_runtime.errors import Refused, invalid
from wellposed_tutor.path.diagnosis.tables import diagnoses
from wellposed_tutor.path.practice.tables import practice_problems
from wellposed_tutor.quizzes import attempt_rules, attempt_store
from wellposed_tutor.quizzes.tables import attempts, slots
from wellposed_tutor.records.observation import furthest

OpenSlot = Row[*tuple[Any, ...]]

_OPEN = (
    select(slots.c.attempt_id, slots.c.number, slots.c.stage, attempts.c.mode)
    .join(attempts)
    .where(attempts.c.learner_id == bindparam("learner"))
    .where(attempts.c.state != pb.ATTEMPT_STATE_SUBMITTED)
    .where(slots.c.fingerprint == bindparam("fingerprint"))
    .union_all(
        # The open question of a diagnosis counts as one in a test.
        select(null(), null(), null(), literal(pb.WORK_MODE_TEST))
        .where(diagnoses.c.learner_id == bindparam("learner"))
        .where(diagnoses.c.fingerprint == bindparam("fingerprint"))
    )
)


def assigned(connection: Connection, learner_id: int) -> frozenset[str]:
    """The fingerprints in any attempt of the learner's, submitted or not, or being asked."""
    query = select(slots.c.fingerprint).join(attempts).where(attempts.c.learner_id == learner_id)
    asked = select(diagnoses.c.fingerprint).filter_by(learner_id=learner_id, finding=None)
    practised = select(practice_problems.c.fingerprint).filter_by(
        learner_id=learner_id, result=None
    )
    return frozenset(connection.scalars(query.union_all(asked, practised)))


def unsubmitted(connection: Connection, learner_id: int) -> frozenset[str]:
    """The fingerprints in the learner's open tests and homework, and in an open diagnosis."""
    query = select(slots.c.fingerprint).join(attempts).where(attempts.c.learner_id == learner_id)
    query = query.where(attempts.c.state != pb.ATTEMPT_STATE_SUBMITTED)
    asked = select(diagnoses.c.fingerprint).filter_by(learner_id=learner_id, finding=None)
    return frozenset(connection.scalars(query.union_all(asked)))


def item_of(connection: Connection, attempt: str, number: int) -> Item:
    """The item behind a question of the calling learner's own attempt."""
    head, _ = attempt_store.own_head(connection, attempt)
    attempt_rules.require_started(head)
    if not 1 <= number <= head.question_count:
        raise invalid(f"there is no question {number}: they go from 1 to {head.question_count}")
    return attempt_store.questions_of(connection, head)[number - 1].item


def open_homework(connection: Connection, learner_id: int, fingerprint: str) -> Sequence[OpenSlot]:
    """The learner's unsubmitted questions on this problem. It refuses if one is in a test."""
    found = connection.execute(_OPEN, {"learner": learner_id, "fingerprint": fingerprint}).all()
    if any(slot.mode == pb.WORK_MODE_TEST for slot in found):
        raise Refused("HINTS_NOT_ALLOWED", "this problem is in a test that is still open")
    return found


def add_help(
    connection: Connection, homework: Sequence[OpenSlot], hints: int, stage: str, guessed: bool
) -> None:
    """Count so many more hints. `stage` is one of the learning record's STAGES."""
    for slot in homework if hints or guessed else ():
        change = slots.update().filter_by(attempt_id=slot.attempt_id, number=slot.number)
        change = change.values(hints=slots.c.hints + hints, stage=furthest([stage, slot.stage]))
        connection.execute(change.values(guessed=True) if guessed else change)
