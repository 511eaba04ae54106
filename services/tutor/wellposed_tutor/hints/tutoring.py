"""Takes a turn: asks the verifier, applies the rules, passes the gate, and stores the outcome.

Nothing is sent before it is stored, and a turn is stored only over the state that it saw. So two
streams on one dialogue cannot get two verdicts for one try, or hints that do not count.
"""

import asyncio
import logging
import zlib
from dataclasses import dataclass, replace
from typing import Final

from wellposed.client import AsyncClient, Unreachable
from wellposed.v1.coaching_pb2 import CoachRequest, CoachResponse
from wellposed.v1.hint_pb2 import Stage, TakeTurnRequest
from wellposed_runtime import clock
from wellposed_runtime.database import Database
from wellposed_runtime.errors import Exists, GaveUp, Overloaded, Unavailable
from wellposed_runtime.request_ids import check_form
from wellposed_tutor.guard import Gate, Screened
from wellposed_tutor.guard.fixed import Occasion
from wellposed_tutor.hints import guessing, intents, ladder, phrases, rules, store, twins, voice
from wellposed_tutor.hints.dialogue import KEPT_TURNS, Dialogue, Exchange
from wellposed_tutor.hints.intents import Intent
from wellposed_tutor.hints.phrases import Draft, Phrase, Script
from wellposed_tutor.people import store as people
from wellposed_tutor.quizzes import hint_support

log = logging.getLogger(__name__)

MAX_CHARACTERS: Final = 2000
_MOST_RACES: Final = 20
# What these hold of mathematics is no claim of the learner's.
_NOT_CHECKED: Final = (Intent.DISTRESS, Intent.SUM)


@dataclass(frozen=True)
class Outcome:
    dialogue: Dialogue
    stage: Stage.ValueType
    reply: Screened
    unchecked: bool = False


@dataclass(frozen=True)
class Tutoring:
    database: Database
    peers: AsyncClient
    gate: Gate
    most_rounds: int
    speaker: voice.Voice | None = None

    async def take(self, dialogue: Dialogue, request: TakeTurnRequest, away: int = 0) -> Outcome:
        """`dialogue` may be out of date. `away` varies the reply while a service is away."""
        check_form(request.request_id)
        try:
            for _ in range(_MOST_RACES):
                if outcome := await self._try(dialogue, request):
                    return outcome
                dialogue = await self.database.read(store.resume, dialogue.name)
        except (Unreachable, Unavailable) as error:
            # A caller must be told to slow down, or that the disk is full, and not only the child.
            if error.code is Overloaded.code:
                raise
            log.warning("turn not checked", extra={"reason": error.reason})
            reply = Gate.instead(Occasion.AWAY, dialogue.language, away)
            return Outcome(dialogue, ladder.STAGES[dialogue.standing.rung], reply, unchecked=True)
        raise GaveUp("DIALOGUE_BUSY", "too many turns are being taken in this dialogue at once")

    async def passed(self, dialogue: Dialogue, *texts: str) -> list[Screened]:
        """Each text, or a fixed sentence in the place of one that is stopped."""
        found = await self.gate.screen([(dialogue.secret, text) for text in texts])
        return [each or self._stopped(dialogue) for each in found]

    async def _try(self, before: Dialogue, request: TakeTurnRequest) -> Outcome | None:
        said = request.text[: MAX_CHARACTERS + 1]
        for first in before.history if request.request_id else ():
            if first.request_id == request.request_id:
                if first.said != said:
                    raise Exists("REQUEST_ID_REUSED", "this request_id was used for another turn")
                (again,) = await self.passed(before, first.reply)
                return Outcome(before, first.stage, again)
        after, script = await self._judged(before, said)
        draft, reply = await self._worded(after, script)
        spoken = draft and await self._spoken(after, script, draft, reply, said)
        stage = ladder.STAGES[after.standing.rung]
        reworded = spoken.text if spoken else ""
        history = (*before.history, Exchange(request.request_id, said, stage, reply.text, reworded))
        after = replace(after, history=history[-KEPT_TURNS:], version=before.version + 1)
        now = clock.now()
        saved = await self.database.write(store.save, before.standing, after)
        after = replace(after, turn_time=now)
        return Outcome(after, stage, spoken or reply) if saved else None

    async def _judged(self, dialogue: Dialogue, said: str) -> tuple[Dialogue, Script]:
        standing = dialogue.standing
        if len(said) > MAX_CHARACTERS:
            return dialogue, Script((Phrase("too-long"),), ())
        heard = intents.hear(said)
        coached = CoachResponse(finding=CoachResponse.FINDING_WORDS)
        if heard.intent not in _NOT_CHECKED:
            coached = await self.peers.algebra.Coach(
                CoachRequest(
                    position=dialogue.position,
                    text=said,
                    locale=dialogue.locale,
                    piece_asked=standing.rung in ladder.ASKS_FOR_A_PIECE,
                )
            )
        if guessing.may_be_a_guess(coached):
            whose = dialogue.learner_id, dialogue.problem.fingerprint, dialogue.name
            _, *others = await self.database.read(store.standings, *whose) or [standing]
            standing = rules.among(standing, others)
        now = clock.now()
        wait = standing.paused_until - now
        if 0 < wait <= guessing.LONGEST_WAIT and guessing.may_be_a_guess(coached):
            await asyncio.sleep(wait / clock.SECOND)
            now += wait
        repeated = any(_same(said, each.said) for each in dialogue.history[-1:])
        turn = rules.Turn(heard, coached, repeated, now)
        standing, position, script = rules.take(standing, dialogue.position, turn, self.most_rounds)
        return replace(dialogue, standing=standing, position=position), script

    async def _worded(self, dialogue: Dialogue, script: Script) -> tuple[Draft | None, Screened]:
        examples = []
        if dialogue.standing.rung is ladder.Rung.TWIN and script.body:
            taken = await self.database.read(hint_support.assigned, dialogue.learner_id)
            seed = zlib.crc32(f"{dialogue.problem.statement} {dialogue.standing.turns}".encode())
            examples = await twins.worked(
                dialogue.position, seed, taken, dialogue.language, self.peers
            )
        problems = await self.database.read(store.count_others, dialogue) if script.praises else 0
        earlier = [each.reworded or each.reply for each in dialogue.history]
        unknowns = dialogue.position.unknowns
        drafts = [
            phrases.draft(script, dialogue.language, unknowns, earlier, example, problems)
            for example in (*examples, "")
        ]
        found = await self.gate.screen([(dialogue.secret, each.text) for each in drafts])
        for draft, screened in zip(drafts, found, strict=True):
            if screened:
                return draft, screened
        return None, self._stopped(dialogue)

    async def _spoken(
        self, dialogue: Dialogue, script: Script, draft: Draft, hint: Screened, said: str
    ) -> Screened | None:
        if self.speaker is None or not voice.may_speak(dialogue, script):
            return None
        learner = (await self.database.read(people.calling_learner)).message
        private = (learner.name.partition("/")[2], learner.display_name)
        return await self.speaker.speak(dialogue, script, draft, hint, voice.Said(said, private))

    def _stopped(self, dialogue: Dialogue) -> Screened:
        log.warning("hint stopped")
        return Gate.instead(Occasion.STOPPED, dialogue.language, dialogue.standing.turns)


def _same(one: str, other: str) -> bool:
    return "".join(one.split()).casefold() == "".join(other.split()).casefold()
