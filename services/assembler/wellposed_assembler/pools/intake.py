"""Take judged batches off the bus."""

import logging

from wellposed.v1.events_pb2 import Batch, CandidatesJudged
from wellposed_assembler.pools import filling
from wellposed_runtime import caller
from wellposed_runtime.bus import Consumer
from wellposed_runtime.changes import Changes
from wellposed_runtime.database import Database

log = logging.getLogger(__name__)


def consumer(database: Database, changes: Changes) -> Consumer:
    async def handle(payload: bytes) -> None:
        judged = CandidatesJudged.FromString(payload)
        if judged.failure:
            return await fail(judged.batch, judged.failure)
        with caller.acting_for(judged.batch.tenant):
            await database.write(filling.store_batch, judged, payload)
            log.info(
                "batch received", extra={"pool": judged.batch.pool, "batch": judged.batch.number}
            )
        return changes.notify(judged.batch.pool)

    async def give_up(payload: bytes, cause: str) -> None:
        await fail(CandidatesJudged.FromString(payload).batch, f"it cannot be stored: {cause}")

    async def fail(batch: Batch, cause: str) -> None:
        with caller.acting_for(batch.tenant):
            await database.write(filling.fail_batch, batch, cause)
            log.warning("batch failed", extra={"pool": batch.pool, "batch": batch.number})
        changes.notify(batch.pool)

    return Consumer(handle, give_up)
