"""Releases a review. An answer is in the learner's ledger before anything can show it."""

from sqlalchemy import Connection

from wellposed.client import AsyncClient
from wellposed.solutions import steps
from wellposed.v1 import attempt_pb2 as pb
from wellposed.v1.explaining_pb2 import ExplainRequest
from wellposed_runtime import clock
from wellposed_runtime.database import Database
from wellposed_runtime.errors import Refused
from wellposed_tutor.path import pools
from wellposed_tutor.people import ledgers
from wellposed_tutor.quizzes import attempt_store, hint_support, learner_view, spans
from wellposed_tutor.quizzes.attempt_rules import Slot
from wellposed_tutor.quizzes.attempt_store import Work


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
    async with ledgers.writing(database, peers, work.learner.ledger):
        await pools.record(peers, work.learner.ledger, (slot.question.item for slot in released))
    return learner_view.review(work, explanations, formulas)


def _released(connection: Connection, name: str) -> tuple[Work, list[Slot]]:
    """The attempt, and those of its questions that give no open question's answer away."""
    work = attempt_store.own(connection, name)
    if not work.head.review_released_at(clock.now()):
        raise Refused("REVIEW_NOT_RELEASED", "this attempt's review has not been released")
    pending = hint_support.unsubmitted(connection, work.head.learner_id)
    return work, [slot for slot in work.slots if slot.question.item.fingerprint not in pending]
