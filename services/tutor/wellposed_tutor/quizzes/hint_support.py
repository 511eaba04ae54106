"""What hints need to know of a learner's attempts, and what they leave in them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select

from wellposed.v1 import attempt_pb2 as pb
from wellposed.v1.item_pb2 import Item
from wellposed_runtime import clock
from wellposed_runtime.errors import Refused, invalid
from wellposed_tutor.quizzes import attempt_store
from wellposed_tutor.quizzes.attempt_rules import Head
from wellposed_tutor.quizzes.tables import attempts, slots
from wellposed_tutor.records.observation import furthest

OpenSlot = Row[*tuple[Any, ...]]


@dataclass(frozen=True)
class Fingerprints:
    in_open_tests: frozenset[str]
    """Assigned as a test, even a missed one, or begun as a direct quiz, and not submitted."""
    assigned: frozenset[str]
    """In any attempt of the learner's, submitted or not. It includes the former."""


@dataclass(frozen=True)
class AssignedItem:
    item: Item
    schema_name: str
    kind: pb.QuestionKind.ValueType
    mode: pb.WorkMode.ValueType
    state: pb.AttemptState.ValueType
    """Unless it is started or submitted, the learner has not been shown the statement."""


def fingerprints(connection: Connection, learner_id: int) -> Fingerprints:
    """One query, by two indexes."""
    is_open = (attempts.c.mode == pb.WORK_MODE_TEST) & (
        attempts.c.state != pb.ATTEMPT_STATE_SUBMITTED
    )
    query = select(slots.c.fingerprint, is_open).join(attempts)
    rows = connection.execute(query.where(attempts.c.learner_id == learner_id)).all()
    return Fingerprints(
        frozenset(fingerprint for fingerprint, in_open_test in rows if in_open_test),
        frozenset(fingerprint for fingerprint, _ in rows),
    )


def item_of(connection: Connection, attempt: str, number: int) -> AssignedItem:
    """The item behind a question of the calling learner's own attempt."""
    head, _ = attempt_store.own_head(connection, attempt)
    _check_number(head, number)
    question = attempt_store.questions_of(connection, head)[number - 1]
    return AssignedItem(
        question.item,
        question.schema_name,
        question.shown.kind,
        head.mode,
        head.state_at(clock.now()),
    )


def record_help(connection: Connection, attempt: str, number: int, hints: int, stage: str) -> None:
    """Note the help that the calling learner has had on a question, in a transaction that writes.

    `hints` is the count so far, and `stage` one of the learning record's STAGES. Neither ever goes
    down, so a repeat is harmless. Help after submission changed no mark, and is not kept.
    """
    head, _ = attempt_store.own_head(connection, attempt, lock=True)
    _check_number(head, number)
    if head.submitted:
        return
    query = select(slots.c.hints, slots.c.stage).filter_by(attempt_id=head.id, number=number)
    before = connection.execute(query).one()
    after = {"hints": max(hints, before.hints), "stage": furthest([stage, before.stage])}
    attempt_store.change_slots(connection, head, {number: after})


def _check_number(head: Head, number: int) -> None:
    if not 1 <= number <= head.question_count:
        raise invalid(f"there is no question {number}: they go from 1 to {head.question_count}")


_OPEN = (
    select(slots.c.attempt_id, slots.c.number, slots.c.stage, attempts.c.mode)
    .join(attempts)
    .where(attempts.c.learner_id == bindparam("learner"))
    .where(attempts.c.state != pb.ATTEMPT_STATE_SUBMITTED)
    .where(slots.c.fingerprint == bindparam("fingerprint"))
)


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
