"""Have a sealed pool certified again, and withdraw the items that now fail.

The pool stays in use meanwhile. It changes in one transaction at the end, or not at all.
"""

from collections.abc import AsyncIterator, Mapping

from sqlalchemy import Connection

from wellposed import papers
from wellposed.client import AsyncClient
from wellposed.names import FAMILY_NAMES
from wellposed.v1.assembler_pb2 import RecertifyPoolResponse
from wellposed.v1.events_pb2 import CandidatesJudged
from wellposed.v1.item_pb2 import VERDICT_UNDECIDABLE, VERDICT_WELL_POSED
from wellposed.v1.pool_pb2 import Pool
from wellposed.v1.verifier_pb2 import DescribeRequest, Judgement, VerifyRequest
from wellposed_assembler.pools import contents, filling, records
from wellposed_runtime.database import Database
from wellposed_runtime.errors import Refused


async def recertify(
    name: str, database: Database, peers: AsyncClient
) -> AsyncIterator[RecertifyPoolResponse]:
    pool = (await database.read(records.find_sealed, name)).pool
    described = await peers.verifier.Describe(DescribeRequest())
    if pool.schema.family not in described.families:
        # It would find every item undecidable, and that says nothing against them.
        message = f"{described.verifier} does not support {FAMILY_NAMES[pool.schema.family]} items"
        raise Refused("FAMILY_NOT_SUPPORTED", message)
    failed: dict[int, Judgement] = {}
    verifiers, done = set[str](), 0
    while done < pool.report.candidates:
        judged = await database.read(_batch, name, done)
        places = [
            position
            for position, judgement in enumerate(judged.judgements, done)
            if judgement.verdict == VERDICT_WELL_POSED
        ]
        items = [contents.certified(judged, position) for position in places]
        found = await peers.verifier.Verify(VerifyRequest(items=items))
        verifiers.add(found.verifier)
        for failure in papers.failures(items, found.judgements):
            verdict = found.judgements[failure.number - 1].verdict
            failed[places[failure.number - 1]] = Judgement(
                verdict=VERDICT_UNDECIDABLE if verdict == VERDICT_WELL_POSED else verdict,
                detail=f"withdrawn by {found.verifier}: {failure.detail}",
            )
        done += len(judged.items)
        yield RecertifyPoolResponse(done=done, withdrawn=len(failed))
    pool = await database.write(_withdraw, name, failed, verifiers)
    yield RecertifyPoolResponse(done=done, withdrawn=len(failed), pool=pool)


def _batch(connection: Connection, name: str, position: int) -> CandidatesJudged:
    return contents.batch_with(connection, records.find_sealed(connection, name).id, position)


def _withdraw(
    connection: Connection, name: str, failed: Mapping[int, Judgement], verifiers: set[str]
) -> Pool:
    record = records.find_sealed(connection, name, "update")
    filling.note_verifiers(record.pool, verifiers)
    if failed:
        filling.rejudge(connection, record, failed)
    records.save(connection, record)
    return record.pool
