"""HintService. It is served through the guard's outlet."""

from collections.abc import AsyncIterator
from typing import TypeVar

from wellposed.v1 import hint_pb2 as pb
from wellposed_runtime import clock
from wellposed_runtime.errors import invalid
from wellposed_tutor.guard import Sealed, seal
from wellposed_tutor.hints import ladder, opening, phrases, rules, store
from wellposed_tutor.hints.dialogue import Dialogue
from wellposed_tutor.hints.tutoring import Outcome, Tutoring

Opened = TypeVar("Opened", pb.OpenDialogueResponse, pb.ConverseResponse)
Replied = TypeVar("Replied", pb.TakeTurnResponse, pb.ConverseResponse)


class Hints:
    def __init__(self, tutoring: Tutoring) -> None:
        self._tutoring = tutoring

    async def Converse(
        self, requests: AsyncIterator[pb.ConverseRequest], _: object
    ) -> AsyncIterator[Sealed[pb.ConverseResponse]]:
        dialogue, away = None, 0
        async for request in requests:
            if request.WhichOneof("message") != ("turn" if dialogue else "open"):
                raise invalid("a stream takes `open` first, and after that only turns")
            if dialogue is None:
                dialogue = await self._open(request.open)
                yield await self._greeting(dialogue, pb.ConverseResponse())
                continue
            if request.turn.dialogue not in ("", dialogue.name):
                raise invalid("a stream is for one dialogue")
            outcome = await self._tutoring.take(dialogue, request.turn, away)
            dialogue, away = outcome.dialogue, away + outcome.unchecked
            yield _replied(outcome, pb.ConverseResponse())

    async def OpenDialogue(
        self, request: pb.OpenDialogueRequest, _: object
    ) -> Sealed[pb.OpenDialogueResponse]:
        return await self._greeting(await self._open(request), pb.OpenDialogueResponse())

    async def TakeTurn(self, request: pb.TakeTurnRequest, _: object) -> Sealed[pb.TakeTurnResponse]:
        dialogue = await self._tutoring.database.read(store.resume, request.dialogue)
        outcome = await self._tutoring.take(dialogue, request, clock.now() // clock.SECOND)
        return _replied(outcome, pb.TakeTurnResponse())

    async def _open(self, request: pb.OpenDialogueRequest) -> Dialogue:
        return await opening.open_dialogue(request, self._tutoring.database, self._tutoring.peers)

    async def _greeting(self, dialogue: Dialogue, response: Opened) -> Sealed[Opened]:
        key = "welcome-back" if dialogue.history else "welcome"
        if dialogue.standing.rung is ladder.Rung.SOLVED:
            key = "solved-already"
        welcome = phrases.book(dialogue.language)[key][0]
        earlier = [each.reply for each in dialogue.history]
        greeting, *replies = await self._tutoring.passed(dialogue, welcome, *earlier)
        _describe(dialogue, response, ladder.STAGES[dialogue.standing.rung], greeting.text)
        for each, reply in zip(dialogue.history, replies, strict=True):
            response.history.add(said=each.said, reply=pb.Reply(stage=each.stage, text=reply.text))
        return seal(response, greeting, *replies)


def _replied(outcome: Outcome, response: Replied) -> Sealed[Replied]:
    _describe(outcome.dialogue, response, outcome.stage, outcome.reply.text)
    response.reply.unchecked = outcome.unchecked
    return seal(response, outcome.reply)


def _describe(
    dialogue: Dialogue,
    response: pb.OpenDialogueResponse | pb.TakeTurnResponse | pb.ConverseResponse,
    stage: pb.Stage.ValueType,
    text: str,
) -> None:
    standing, shown = dialogue.standing, response.dialogue
    shown.name, shown.language = dialogue.name, dialogue.language
    shown.statement = dialogue.problem.statement
    shown.turn_count, shown.hint_count = standing.turns, standing.hints
    shown.credit = rules.credit(standing)
    response.reply.stage, response.reply.text = stage, text
    if (left := standing.paused_until - clock.now()) > 0 and not shown.credit:
        response.reply.pause.FromSeconds(-(-left // clock.SECOND))
