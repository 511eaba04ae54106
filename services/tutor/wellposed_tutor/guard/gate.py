"""The gate. It takes no settings, and what it cannot check does not pass."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Final, final

from wellposed.client import AsyncClient
from wellposed.v1.screening_pb2 import ScreenHintRequest, ScreenRow
from wellposed_runtime.sql import chunks
from wellposed_runtime.verifier_calls import ROWS_AT_ONCE
from wellposed_tutor.guard import blind, fixed, labels
from wellposed_tutor.guard.passes import Screened, Unscreened
from wellposed_tutor.guard.stamp import STAMP

_NUMBER: Final = re.compile(r"[0-9]+(?:\.[0-9]+)?")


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
        for some in chunks(texts, ROWS_AT_ONCE):
            rows = [ScreenRow(problem=s.problem, answer=s.answer, message=text) for s, text in some]
            results = (await self._verifier.ScreenHint(ScreenHintRequest(rows=rows))).results
            passed += [
                Screened(STAMP, text) if result.safe else None
                for (_, text), result in zip(some, results, strict=True)
            ]
        return passed

    async def stories(self, texts: Sequence[tuple[Secret, str]]) -> list[Screened | None]:
        """As `screen`, for texts that tell their problem in words, with the problem's numbers.

        Those numbers are blanked for the check. Otherwise a story that is missing would tell the
        learner that one of them is the answer.
        """
        blanked = [(secret, _without_given(text, secret.problem)) for secret, text in texts]
        return [
            Screened(STAMP, text) if passed and not labels.states_a_value(text) else None
            for (_, text), passed in zip(texts, await self.screen(blanked), strict=True)
        ]

    @staticmethod
    def reworded(hint: Screened, body: blind.Hidden, reply: str, recent: Sequence[str]) -> Screened:
        """The hint, with a model's reply in the place of its body. Raises `blind.Dropped`.

        A model's text never meets the check that knows the answer. If it did, a learner who got
        the model to name a value would learn from the outcome whether that value is right.
        """
        lead, text = _lead(hint, body), blind.reworded(reply, body)
        return Screened(STAMP, lead + blind.fresh(text, recent))

    @staticmethod
    def answered(hint: Screened, body: blind.Hidden, reply: str, recent: Sequence[str]) -> Screened:
        """The hint, with a model's reply in the place of its lead. Raises `blind.Dropped`."""
        lead, text = _lead(hint, body), blind.answered(reply, body)
        space = lead[len(lead.rstrip()) :]
        return Screened(STAMP, blind.fresh(text, recent) + space + body.body)

    @staticmethod
    def label(text: str) -> Screened:
        """A title or the like. One that states a value is left out."""
        return Screened(STAMP, "" if labels.states_a_value(text) else text)

    @staticmethod
    def prose(text: str) -> Screened:
        """Our own words about no one problem. With a digit in them, they need another check."""
        if any(map(str.isdigit, text)) or labels.states_a_value(text):
            raise Unscreened("prose holds a number")
        return Screened(STAMP, text)

    @staticmethod
    def instead(occasion: fixed.Occasion, language: str, turn: int = 0) -> Screened:
        """A fixed sentence, which is about no problem."""
        sentences = fixed.SENTENCES[occasion][language]
        return Screened(STAMP, sentences[turn % len(sentences)])


def _without_given(text: str, statement: str) -> str:
    """
    >>> _without_given("She has 5, pays 2.50 and wins 7.", "5x + 2.5 = 37.5")
    'She has n, pays n and wins 7.'
    """
    given = set(map(Decimal, _NUMBER.findall(statement)))
    return _NUMBER.sub(lambda number: "n" if Decimal(number[0]) in given else number[0], text)


def _lead(hint: Screened, body: blind.Hidden) -> str:
    if type(hint) is not Screened or not hint.text.endswith(body.body):
        raise Unscreened("placeholders can be filled only from a hint that has passed the gate")
    return hint.text.removesuffix(body.body)
