"""The gate. It takes no settings, and what it cannot check does not pass."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, final

from wellposed.client import AsyncClient
from wellposed.v1.screening_pb2 import ScreenHintRequest, ScreenRow
from wellposed_runtime.sql import chunks
from wellposed_tutor.guard import fixed
from wellposed_tutor.guard.passes import Screened
from wellposed_tutor.guard.stamp import STAMP

log = logging.getLogger(__name__)

_AT_ONCE: Final = 1000


@dataclass(frozen=True)
class Secret:
    """What a text must not give away. If `answer` is empty, the verifier finds it."""

    problem: str
    answer: str = ""


@final
class Gate:
    def __init__(self, peers: AsyncClient) -> None:
        self._verifier = peers.algebra

    async def screen(self, texts: Sequence[tuple[Secret, str]]) -> list[Screened | None]:
        """Each text that passes, and None for each that is stopped.

        Raises if the verifier cannot be reached.
        """
        passed: list[Screened | None] = []
        for some in chunks(texts, _AT_ONCE):
            rows = [ScreenRow(problem=s.problem, answer=s.answer, message=text) for s, text in some]
            results = (await self._verifier.ScreenHint(ScreenHintRequest(rows=rows))).results
            passed += [
                Screened(STAMP, text) if result.safe else None
                for (_, text), result in zip(some, results, strict=True)
            ]
        return passed

    @staticmethod
    def instead(occasion: fixed.Occasion, language: str, turn: int = 0) -> Screened:
        """A fixed sentence, which is about no problem."""
        sentences = fixed.SENTENCES[occasion][language]
        return Screened(STAMP, sentences[turn % len(sentences)])
