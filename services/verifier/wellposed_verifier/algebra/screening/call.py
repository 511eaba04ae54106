"""The call ScreenHint."""

import asyncio
import re
from collections.abc import Sequence
from typing import Any

import grpc

from wellposed.v1.screening_pb2 import ScreenHintRequest, ScreenHintResponse, ScreenRow
from wellposed_verifier.algebra.grading import chinese, english
from wellposed_verifier.algebra.solving import solve
from wellposed_verifier.algebra.statements import translate
from wellposed_verifier.algebra.tokens import UnreadableError
from wellposed_verifier.batches import refuse_too_many

_HARMLESS = re.compile(
    r"(?:subtract|add|by|product is|sum is|减去|加上|乘|除以) *-?[\d/]+|\^2|4ac|2a|"
    r"(?:one|each) side|(?:side|equal to) zero|two \w+|half of|右边等于 0|两[边个]|一[边步次起想个]",
    re.IGNORECASE,
)


async def screen_hint(
    request: ScreenHintRequest, context: grpc.aio.ServicerContext[Any, Any]
) -> ScreenHintResponse:
    await refuse_too_many(len(request.rows), context)
    return await asyncio.to_thread(screen_all, request.rows)


def screen_all(rows: Sequence[ScreenRow]) -> ScreenHintResponse:
    """Screen each by itself. It blocks: call it off the event loop."""
    response = ScreenHintResponse()
    for row in rows:
        try:
            answer = row.answer or str(list(map(str, solve(translate(row.problem)).answers or [])))
            rest = _HARMLESS.sub(" ", row.message.replace(row.problem, " "))
            said = re.findall(r"\d+", chinese.with_digits(english.with_digits(rest)))
        except UnreadableError as error:
            response.results.add(error=str(error))
            continue
        leaks = bool(set(said) & set(re.findall(r"\d+", answer)))
        response.results.add(safe=not leaks, reason="it states the answer" if leaks else "")
    return response
