"""Works through a batch in turns, each in a thread.

A batch of hard rows thus keeps no thread from other calls, and ends with its caller.
"""

import asyncio
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Final, TypeVar

import grpc
from google.protobuf.message import Message

from wellposed_verifier.batches import refuse_too_many

_Row = TypeVar("_Row")
_Response = TypeVar("_Response", bound=Message)

_SECONDS: Final = 0.05


async def in_turns(
    answer_all: Callable[[Iterable[_Row]], _Response],
    rows: Sequence[_Row],
    context: grpc.aio.ServicerContext[Any, Any],
) -> _Response:
    """What `answer_all` would give for all the rows at once."""
    await refuse_too_many(len(rows), context)
    pending = list(reversed(rows))
    response = await asyncio.to_thread(answer_all, turn(pending))
    while pending:
        response.MergeFrom(await asyncio.to_thread(answer_all, turn(pending)))
    return response


def turn(pending: list[_Row]) -> Iterator[_Row]:
    """Take a row from the end of the list, and more until the time is up."""
    end = time.monotonic() + _SECONDS
    while pending:
        yield pending.pop()
        if time.monotonic() > end:
            return
