"""Feed queued batches to a verifier, which itself knows nothing of the bus."""

import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from wellposed.client import Unreachable
from wellposed.v1.events_pb2 import CandidatesJudged, CandidatesProposed
from wellposed.v1.item_pb2 import VERDICT_UNDECIDABLE
from wellposed.v1.verifier_pb2 import Judgement, VerifyRequest, VerifyResponse
from wellposed_runtime import caller
from wellposed_runtime.bus import MAX_PAYLOAD, Bus, Consumer, Queue, parts
from wellposed_runtime.errors import Unavailable

if TYPE_CHECKING:
    from wellposed_cli.host.metrics import Metrics

log = logging.getLogger(__name__)

# The other half of a message is more than the largest item that a schema can make.
MAX_JUDGEMENT_BYTES = MAX_PAYLOAD // 2

Verify = Callable[[VerifyRequest], Awaitable[VerifyResponse]]


def consumer(bus: Bus, verify: Verify, metrics: "Metrics | None") -> Consumer:
    async def handle(payload: bytes) -> None:
        # Read as the message that it is to become, its items need not be copied there.
        judged = CandidatesJudged.FromString(payload)
        batch = judged.batch
        try:
            with caller.acting_for(batch.tenant):
                found = await verify(VerifyRequest(items=judged.items))
                log.info("batch judged", extra={"pool": batch.pool, "batch": batch.number})
        except Unreachable as error:
            raise Unavailable("PEER_UNAVAILABLE", str(error), service="verifier") from error
        _refuse_oversized(found)
        if metrics:
            metrics.count_verdicts(found)
        judged.judgements.extend(found.judgements)
        judged.verifier = found.verifier
        await parts.send(bus, Queue.JUDGED, judged)

    async def give_up(payload: bytes, cause: str) -> None:
        batch = CandidatesProposed.FromString(payload).batch
        failed = CandidatesJudged(batch=batch, failure=f"it cannot be judged: {cause}")
        await parts.send(bus, Queue.JUDGED, failed)

    return Consumer(handle, give_up)


def _refuse_oversized(found: VerifyResponse) -> None:
    """A judgement that no message could carry costs its own item, and not the whole job."""
    if found.ByteSize() > MAX_JUDGEMENT_BYTES:
        for judgement in found.judgements:
            if judgement.ByteSize() > MAX_JUDGEMENT_BYTES:
                detail = f"its judgement is over the limit of {MAX_JUDGEMENT_BYTES:,} bytes"
                judgement.CopyFrom(Judgement(verdict=VERDICT_UNDECIDABLE, detail=detail))
