"""What becomes of one delivery of a message, on either bus."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from wellposed_runtime.bus import MAX_DELIVERIES, Consumer
from wellposed_runtime.errors import Unavailable

log = logging.getLogger(__name__)

_PAUSE_SECONDS = 0.5


async def deliver(consumer: Consumer, payload: bytes, delivery: int) -> bool:
    """Whether the message is finished with. `delivery` counts from 1."""
    # A message can only get past the last delivery by killing whoever took it.
    cause = "its worker died each time"
    if delivery <= MAX_DELIVERIES:
        try:
            await _patiently(lambda: consumer.handle(payload))
            return True
        except Exception as error:
            log.warning("message failed", extra={"delivery": delivery}, exc_info=True)
            if delivery < MAX_DELIVERIES:
                return False
            cause = f"{type(error).__name__}: {error}"[:500]
    try:
        await _patiently(lambda: consumer.give_up(payload, cause))
    except Exception:
        log.exception("message dropped")
    return True


async def _patiently(work: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            return await work()
        except Unavailable:
            await asyncio.sleep(_PAUSE_SECONDS)
