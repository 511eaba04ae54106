"""Submits an attempt, once.

The verifier marks outside any transaction. The marks are then committed under the attempt's lock,
and only if nothing was saved or submitted meanwhile. Otherwise it all starts again.
"""

import asyncio
import logging
from collections.abc import Sequence

from sqlalchemy import Connection, select

from wellposed.client import AsyncClient, WellposedError
from wellposed.v1 import attempt_pb2 as pb
from wellposed.v1.events_pb2 import AttemptSubmitted
from wellposed_runtime import caller, clock, request_ids
from wellposed_runtime.database import Database
from wellposed_runtime.errors import GaveUp, ServiceError
from wellposed_tutor.path import progress
from wellposed_tutor.people import store as people
from wellposed_tutor.quizzes import attempt_rules, attempt_store, marking
from wellposed_tutor.quizzes.attempt_rules import Slot
from wellposed_tutor.quizzes.attempt_store import Work
from wellposed_tutor.quizzes.marking import Mark
from wellposed_tutor.quizzes.tables import attempts
from wellposed_tutor.records import store as records
from wellposed_tutor.records.observation import Observation
from wellposed_tutor.storage import outbox

log = logging.getLogger(__name__)

_TRIES = 5
_PAUSE_SECONDS = 1
_CLOSED_AT_ONCE = 200


async def submit(database: Database, peers: AsyncClient, request: pb.SubmitAttemptRequest) -> Work:
    """Submit the calling learner's attempt."""
    request_ids.check_form(request.request_id)
    for _ in range(_TRIES):
        work, now = await database.read(attempt_store.own, request.name), clock.now()
        if attempt_rules.is_repeat(work.head, request.request_id):
            return work
        attempt_rules.require_under_way(work.head, now)
        if not work.head.closed_at(now):
            attempt_rules.require_clear(work.slots)
        marks = await _mark(peers, work)
        if done := await database.write(_commit, work, marks, request.request_id, automatic=False):
            return done
    raise GaveUp("ATTEMPT_BUSY", "responses kept changing while they were marked: submit again")


async def close_tests(database: Database, peers: AsyncClient) -> None:
    """Until cancelled, submit the started tests whose time is up. Every replica may."""
    while True:
        await asyncio.sleep(_PAUSE_SECONDS)
        try:
            overdue = await database.read(_overdue)
        except ServiceError as error:
            log.debug("tests wait to be closed", extra={"reason": error.reason})
            continue
        for tenant, name in overdue:
            with caller.acting_for(tenant):
                await _close(database, peers, name)


async def _close(database: Database, peers: AsyncClient, name: str) -> None:
    """An attempt that fails is tried again in the next round, and stops no other."""
    try:
        work = await database.read(attempt_store.anyones, name)
        if not work.head.submitted:
            await database.write(_commit, work, await _mark(peers, work), "", automatic=True)
    except (ServiceError, WellposedError) as error:
        log.warning("a test waits to be closed", extra={"attempt": name, "reason": error.reason})
    except Exception:
        log.exception("closing a test failed", extra={"attempt": name})


def _overdue(connection: Connection) -> list[tuple[str, str]]:
    query = select(attempts.c.tenant, attempts.c.name).where(attempts.c.due_time <= clock.now())
    query = query.filter_by(state=pb.ATTEMPT_STATE_STARTED, mode=pb.WORK_MODE_TEST)
    rows = connection.execute(query.order_by(attempts.c.due_time).limit(_CLOSED_AT_ONCE))
    return [(row.tenant, row.name) for row in rows]


async def _mark(peers: AsyncClient, work: Work) -> list[Mark]:
    responses = {slot.number: slot.response for slot in work.slots if slot.response}
    questions = [slot.question for slot in work.slots]
    return await marking.mark(peers, questions, responses, work.learner.locale)


def _commit(
    connection: Connection, work: Work, marks: Sequence[Mark], request_id: str, *, automatic: bool
) -> Work | None:
    """The submitted attempt, or None if it is no longer the one that was marked."""
    # Deleting a learner takes their row and then their attempts, so we keep to that order.
    people.learner_by_id(connection, work.head.learner_id)
    head, now = attempt_store.named(connection, work.head.name, lock=True), clock.now()
    reopened = automatic and not head.closed_at(now)
    if head.submitted or head.revision != work.head.revision or reopened:
        return None
    if not automatic:
        progress.note_activity(connection, head.learner_id)
    # Read again, for a hint may have been taken since the marking began.
    slots = attempt_store.anyones(connection, head.name).slots
    marks = [
        Mark(False, marking.GUESSED) if slot.guessed and mark.correct else mark
        for slot, mark in zip(slots, marks, strict=True)
    ]
    score = sum(mark.correct for mark in marks)
    attempt_store.change_slots(connection, head, dict(enumerate(map(vars, marks), 1)))
    attempt_store.change(
        connection,
        head,
        state=pb.ATTEMPT_STATE_SUBMITTED,
        submit_time=now,
        request_id=request_id,
        score=score,
        automatic=automatic,
    )
    done = attempt_store.anyones(connection, head.name)
    observed = [
        _observation(slot, mark, head.source, now)
        for slot, mark in zip(done.slots, marks, strict=True)
    ]
    records.add(connection, head.learner_id, observed)
    progress.settle_schemas(connection, head.learner_id, {each.schema_name for each in observed})
    event = AttemptSubmitted(
        attempt=head.name,
        learner=done.learner.name,
        source=head.source,
        score=score,
        question_count=head.question_count,
        late=done.head.late,
        automatic=automatic,
    )
    outbox.add(connection, event)
    return done


def _observation(slot: Slot, mark: Mark, source: str, now: int) -> Observation:
    question = slot.question
    return Observation(
        schema_name=question.schema_name,
        fingerprint=question.item.fingerprint,
        level=question.item.level,
        kind=pb.QuestionKind.Name(question.shown.kind).removeprefix("QUESTION_KIND_").lower(),
        answered=slot.response is not None,
        correct=mark.correct,
        mistake=mark.mistake,
        hints=slot.hints,
        stage=slot.stage,
        time=now,
        source=source,
    )
