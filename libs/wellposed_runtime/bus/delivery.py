"""What becomes of a message in a worker's hands, on either bus."""

import asyncio
import logging
import traceback
from collections.abc import Awaitable, Callable

from wellposed_runtime.bus import MAX_DELIVERIES, Consumer
from wellposed_runtime.errors import Unavailable

log = logging.getLogger(__name__)

_PAUSE_SECONDS = 0.5
_RETRY_SECONDS = 0.05


async def deliver(consumer: Consumer, payload: bytes) -> bool:
    """Finish with the message. False if it was given up.

    Failures are retried and counted here, because a broker's count also rises with every
    restart, which is no fault of the message.
    """
    for attempt in range(1, MAX_DELIVERIES + 1):
        try:
            await _patiently(lambda: consumer.handle(payload))
            return True
        except Exception as error:
            log.warning("message failed", extra={"attempt": attempt, **_facts(error)})
            cause = f"{type(error).__name__}: {error}"[:500]
        await asyncio.sleep(_RETRY_SECONDS)
    await give_up(consumer, payload, cause)
    return False


async def give_up(consumer: Consumer, payload: bytes, cause: str) -> None:
    try:
        await _patiently(lambda: consumer.give_up(payload, cause))
        log.error("message given up")
    except Exception as error:
        log.error("message dropped", extra=_facts(error))


async def _patiently(work: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            return await work()
        except Unavailable:
            await asyncio.sleep(_PAUSE_SECONDS)


def _facts(error: Exception) -> dict[str, str]:
    # Not the error's own text, which may quote the payload, answers and all.
    stack = "".join(traceback.format_tb(error.__traceback__))
    return {"error": type(error).__name__, "raised_at": stack}
