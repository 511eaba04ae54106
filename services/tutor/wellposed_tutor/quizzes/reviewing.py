"""Releases a review. An answer is in the learner's ledger before anything can show it."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from wellposed.client import AsyncClient, WellposedError
from wellposed.solutions import steps
from wellposed.v1 import attempt_pb2 as pb
from wellposed.v1.explaining_pb2 import ExplainRequest
from wellposed.v1.ledger_pb2 import AddEntriesRequest, CreateLedgerRequest, Entry
from wellposed_runtime import clock
from wellposed_runtime.database import Database
from wellposed_runtime.errors import Refused
from wellposed_tutor.quizzes import attempt_store, learner_view, spans
from wellposed_tutor.quizzes.attempt_rules import Slot
from wellposed_tutor.quizzes.attempt_store import Work
from wellposed_tutor.quizzes.tables import attempts, slots


async def review(database: Database, peers: AsyncClient, name: str) -> pb.ReleasedReview:
    work, released = await database.read(_released, name)
    rows = [steps.question(slot.question.item) for slot in released]
    solutions = (await peers.algebra.Explain(ExplainRequest(rows=rows))).solutions
    explanations = {
        slot.number: learner_view.explain(slot.question.item, found.steps, work.learner.language)
        for slot, found in zip(released, solutions, strict=True)
    }
    lines = (line for each in explanations.values() for line in each.lines)
    formulas = await spans.typeset(peers, lines)
    await _record(peers, work.learner.ledger, released)
    return learner_view.review(work, explanations, formulas)


def _released(connection: Connection, name: str) -> tuple[Work, list[Slot]]:
    """The attempt, and those of its questions that give no other attempt's answer away."""
    work = attempt_store.own(connection, name)
    if not work.head.review_released_at(clock.now()):
        raise Refused("REVIEW_NOT_RELEASED", "this attempt's review has not been released")
    query = select(slots.c.fingerprint).join(attempts)
    query = query.where(
        attempts.c.learner_id == work.head.learner_id,
        attempts.c.state != pb.ATTEMPT_STATE_SUBMITTED,
    )
    pending = set(connection.scalars(query))
    return work, [slot for slot in work.slots if slot.question.item.fingerprint not in pending]


async def _record(peers: AsyncClient, ledger: str, released: Sequence[Slot]) -> None:
    entries = [Entry(fingerprint=slot.question.item.fingerprint) for slot in released]
    request = AddEntriesRequest(ledger=ledger, entries=entries)
    try:
        await peers.ledgers.AddEntries(request)
    except WellposedError as error:
        if error.reason != "LEDGER_NOT_FOUND":
            raise
        await _create(peers, ledger)
        await peers.ledgers.AddEntries(request)


async def _create(peers: AsyncClient, ledger: str) -> None:
    try:
        await peers.ledgers.CreateLedger(CreateLedgerRequest(name=ledger))
    except WellposedError as error:
        if error.reason != "LEDGER_EXISTS":
            raise
