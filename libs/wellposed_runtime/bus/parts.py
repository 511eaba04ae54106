"""Send a batch of candidates, in as many parts as the bus's limit calls for."""

from typing import TypeVar

from wellposed.v1.events_pb2 import CandidatesJudged, CandidatesProposed
from wellposed_runtime.bus import MAX_PAYLOAD, Bus, Queue, batch_key

Candidates = TypeVar("Candidates", CandidatesProposed, CandidatesJudged)


async def send(bus: Bus, queue: Queue, message: Candidates) -> None:
    """Raises Unavailable, or TooLarge if a single item cannot be sent."""
    payload, count = message.SerializeToString(), len(message.items)
    if len(payload) <= MAX_PAYLOAD or count <= 1:
        await bus.send(queue, batch_key(message.batch), payload)
    else:
        await send(bus, queue, cut(message, 0, count // 2))
        await send(bus, queue, cut(message, count // 2, count))


def cut(message: Candidates, start: int, stop: int) -> Candidates:
    """The part that holds these of the message's items."""
    part = type(message)(batch=message.batch, items=message.items[start:stop])
    if isinstance(part, CandidatesJudged) and isinstance(message, CandidatesJudged):
        part.judgements.extend(message.judgements[start:stop])
        part.verifier = message.verifier
    part.batch.first_position += start
    part.batch.items_before += start
    part.batch.items_after += len(message.items) - stop
    return part
