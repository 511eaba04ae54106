"""Feed queued batches to a verifier, which itself knows nothing of the bus."""

import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from wellposed.client import Unreachable
from wellposed.v1.events_pb2 import CandidatesJudged, CandidatesProposed
from wellposed.v1.verifier_pb2 import VerifyRequest, VerifyResponse
from wellposed_runtime import caller
from wellposed_runtime.bus import Bus, Consumer, Queue, batch_key
from wellposed_runtime.errors import Unavailable

if TYPE_CHECKING:
    from wellposed_cli.host.metrics import Metrics

log = logging.getLogger(__name__)

Verify = Callable[[VerifyRequest], Awaitable[VerifyResponse]]


def consumer(bus: Bus, verify: Verify, metrics: "Metrics | None") -> Consumer:
    async def handle(payload: bytes) -> None:
        proposed = CandidatesProposed.FromString(payload)
        try:
            with caller.acting_for(proposed.batch.tenant):
                found = await verify(VerifyRequest(items=proposed.items))
                log.info(
                    "batch judged",
                    extra={"pool": proposed.batch.pool, "batch": proposed.batch.number},
                )
        except Unreachable as error:
            raise Unavailable("PEER_UNAVAILABLE", str(error), service="verifier") from error
        if metrics:
            metrics.count_verdicts(found)
        await send(
            CandidatesJudged(
                batch=proposed.batch,
                items=proposed.items,
                judgements=found.judgements,
                verifier=found.verifier,
            )
        )

    async def give_up(payload: bytes, cause: str) -> None:
        batch = CandidatesProposed.FromString(payload).batch
        await send(CandidatesJudged(batch=batch, failure=f"it cannot be judged: {cause}"))

    async def send(judged: CandidatesJudged) -> None:
        await bus.send(Queue.JUDGED, batch_key(judged.batch), judged.SerializeToString())

    return Consumer(handle, give_up)
