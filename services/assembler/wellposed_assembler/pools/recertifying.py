"""Have a sealed pool certified again, and withdraw the items that now fail.

The pool stays in use meanwhile. It changes in one transaction at the end, or not at all. Each
step's findings are stored, so that any replica can go on after a broken stream.
"""

import hashlib
import json
from collections.abc import AsyncIterator, Mapping

from sqlalchemy import Connection, select

from wellposed import papers
from wellposed.client import AsyncClient
from wellposed.names import FAMILY_NAMES
from wellposed.v1.assembler_pb2 import RecertifyPoolResponse as Progress
from wellposed.v1.events_pb2 import CandidatesJudged
from wellposed.v1.item_pb2 import VERDICT_UNDECIDABLE, VERDICT_WELL_POSED
from wellposed.v1.verifier_pb2 import DescribeRequest, Judgement, VerifyRequest, VerifyResponse
from wellposed_assembler.pools import contents, filling, records
from wellposed_assembler.tables import rechecks
from wellposed_runtime.database import Database
from wellposed_runtime.errors import Refused


async def recertify(name: str, database: Database, peers: AsyncClient) -> AsyncIterator[Progress]:
    pool = (await database.read(records.find_sealed, name)).pool
    described = await peers.verifier.Describe(DescribeRequest())
    if pool.schema.family not in described.families:
        # It would find every item undecidable, and that says nothing against them.
        message = f"{described.verifier} does not support {FAMILY_NAMES[pool.schema.family]} items"
        raise Refused("FAMILY_NOT_SUPPORTED", message)
    verifier = hashlib.sha256(described.SerializeToString()).hexdigest()
    progress = await database.read(_resume, name, verifier)
    while not progress.HasField("pool"):
        if progress.done < pool.report.candidates:
            judged = await database.read(_batch, name, progress.done)
            judge, failed = await _judge_again(judged, peers)
            span = contents.span_of(judged)
            progress = await database.write(_note, name, verifier, span, judge, failed)
        else:
            progress = await database.write(_withdraw, name, verifier)
        yield progress


async def _judge_again(
    judged: CandidatesJudged, peers: AsyncClient
) -> tuple[str, dict[int, Judgement]]:
    """Who judged, and new judgements for the positions that fail."""
    places = [
        position
        for position, judgement in enumerate(judged.judgements, judged.batch.first_position)
        if judgement.verdict == VERDICT_WELL_POSED
    ]
    items = [contents.certified(judged, position) for position in places]
    found = await peers.verifier.Verify(VerifyRequest(items=items))
    failed: dict[int, Judgement] = {}
    for failure in papers.failures(items, found.judgements):
        verdict = found.judgements[failure.number - 1].verdict
        failed[places[failure.number - 1]] = Judgement(
            verdict=VERDICT_UNDECIDABLE if verdict == VERDICT_WELL_POSED else verdict,
            detail=f"withdrawn by {found.verifier}: {failure.detail}",
        )
    return found.verifier, failed


def _resume(connection: Connection, name: str, verifier: str) -> Progress:
    return _progress(connection, records.find_sealed(connection, name).id, verifier)


def _progress(connection: Connection, pool_id: int, verifier: str) -> Progress:
    query = select(rechecks.c.done, rechecks.c.withdrawn).order_by(rechecks.c.done.desc())
    last = connection.execute(query.filter_by(pool_id=pool_id, verifier=verifier).limit(1)).first()
    return Progress(done=last.done, withdrawn=last.withdrawn) if last else Progress()


def _batch(connection: Connection, name: str, position: int) -> CandidatesJudged:
    return contents.batch_with(connection, records.find_sealed(connection, name).id, position)


def _note(
    connection: Connection,
    name: str,
    verifier: str,
    span: range,
    judge: str,
    failed: Mapping[int, Judgement],
) -> Progress:
    """Store a step, unless another call has come further or has finished meanwhile."""
    pool_id = records.find_sealed(connection, name, "update").id
    progress = _progress(connection, pool_id, verifier)
    if progress.done == span.start:
        progress = Progress(done=span.stop, withdrawn=progress.withdrawn + len(failed))
        failures = VerifyResponse(verifier=judge, judgements=failed.values())
        step = rechecks.insert().values(
            pool_id=pool_id,
            verifier=verifier,
            done=progress.done,
            withdrawn=progress.withdrawn,
            failures=failures.SerializeToString(),
            positions=json.dumps(list(failed)),
        )
        connection.execute(step)
    return progress


def _withdraw(connection: Connection, name: str, verifier: str) -> Progress:
    record = records.find_sealed(connection, name, "update")
    progress = _progress(connection, record.id, verifier)
    if progress.done < record.pool.report.candidates:
        # Another call finished first, and took the steps with it.
        return progress
    failed: dict[int, Judgement] = {}
    steps = select(rechecks).filter_by(pool_id=record.id, verifier=verifier)
    for step in connection.execute(steps):
        failures = VerifyResponse.FromString(step.failures)
        failed.update(zip(json.loads(step.positions), failures.judgements, strict=True))
        filling.note_verifiers(record.pool, {failures.verifier})
    connection.execute(rechecks.delete().filter_by(pool_id=record.id))
    if failed:
        filling.rejudge(connection, record, failed)
    records.save(connection, record)
    progress.pool.CopyFrom(record.pool)
    return progress
