"""TeachBackService. It is served through the guard's outlet."""

import asyncio
from typing import Final

from wellposed.client import AsyncClient
from wellposed.v1 import teach_back_pb2 as pb
from wellposed.v1.working_pb2 import CheckWorkingRequest, Working
from wellposed_runtime.database import Database
from wellposed_runtime.errors import Exists, GaveUp, invalid
from wellposed_runtime.request_ids import check_form
from wellposed_tutor.guard import Gate, Screened, Sealed, seal
from wellposed_tutor.hints import intents
from wellposed_tutor.hints.voice import Voice
from wellposed_tutor.languages import checked_language
from wellposed_tutor.path import atoms
from wellposed_tutor.path.explaining import (
    claims,
    classmate,
    content,
    examples,
    lesson_texts,
    reading,
    store,
)
from wellposed_tutor.path.explaining.classmate import Maths, State
from wellposed_tutor.path.explaining.judge import Finding, Kind, judge
from wellposed_tutor.path.explaining.listening import Listener
from wellposed_tutor.path.explaining.store import Conversation, Turn

MAX_CHARACTERS: Final = 2000
_MOST_RACES: Final = 5
_NOT_CHECKED: Final = (Kind.DISTRESS, Kind.PASTED, Kind.KEYWORDS)
# The rules may take an explanation in unusual words for any of these.
_WORTH_ASKING: Final = (Kind.EXPLANATION, Kind.STUCK, Kind.OFF_TOPIC)


class TeachBacks:
    def __init__(self, database: Database, peers: AsyncClient, voice: Voice | None = None) -> None:
        self._database = database
        self._peers = peers
        self._listener = Listener(voice) if voice else None

    async def OpenTeachBack(
        self, request: pb.OpenTeachBackRequest, _: object
    ) -> Sealed[pb.OpenTeachBackResponse]:
        checked_language(request.language)
        atom = atoms.load().named(request.atom)
        found = await self._database.write(store.begin, atom, request.language)
        response = pb.OpenTeachBackResponse(teach_back=_shown(found), turns=map(_turn, found.turns))
        return seal(response, *map(_passed, found.turns))

    async def TellClassmate(
        self, request: pb.TellClassmateRequest, _: object
    ) -> Sealed[pb.TellClassmateResponse]:
        check_form(request.request_id)
        if not request.text.strip() or len(request.text) > MAX_CHARACTERS:
            raise invalid(f"the text must have from 1 to {MAX_CHARACTERS:,} characters")
        atom = atoms.load().named(request.atom)
        for _ in range(_MOST_RACES):
            before = await self._database.read(store.resume, atom)
            if first := _first(before, request):
                return _told(before, first)
            after = await self._take(before, request)
            if await self._database.write(store.save, after):
                return _told(after, after.turns[-1])
        raise GaveUp("DIALOGUE_BUSY", "too many turns are being taken in this conversation at once")

    async def _take(self, before: Conversation, request: pb.TellClassmateRequest) -> Conversation:
        said, atom, language = request.text, before.atom.id, before.language
        found, workings = await asyncio.to_thread(_read, before, said)
        maths = Maths.NONE
        if before.standing.state == State.OPEN:
            maths = await self._checked(before, workings)
            if maths is Maths.RIGHT:
                found = found.with_ideas(examples.ideas_in(workings, atom))
            if maths is not Maths.WRONG:
                found = await self._with_model(before, found, said)
        standing, reply = classmate.take(atom, before.standing, found, maths, language)
        spoken = None
        if self._listener and reply.question:
            recent = [turn.reply for turn in before.turns]
            spoken = await self._listener.reword(reply, atom, language, recent)
        text = spoken.text if spoken else reply.text
        return before.after(
            standing, Turn(request.request_id, said, text, maths is Maths.SET_ASIDE)
        )

    async def _checked(self, conversation: Conversation, workings: list[list[str]]) -> Maths:
        if not workings:
            return Maths.NONE
        work = await self._database.read(store.open_work, conversation.learner.id)
        if work.is_touched_by(workings):
            return Maths.SET_ASIDE
        request = CheckWorkingRequest(workings=[Working(lines=lines) for lines in workings])
        results = (await self._peers.algebra.CheckWorking(request)).results
        if any(result.HasField("first_error") for result in results):
            return Maths.WRONG
        return Maths.NONE if any(result.error for result in results) else Maths.RIGHT

    async def _with_model(self, conversation: Conversation, found: Finding, said: str) -> Finding:
        known = found.ideas.union(conversation.standing.shown)
        missing = [idea for idea in content.ideas_of(conversation.atom.id) if idea not in known]
        if not (self._listener and missing) or found.kind not in _WORTH_ASKING:
            return found
        if found.misconceptions or intents.hear(said).intent is intents.Intent.AUTHORITY:
            return found
        learner = conversation.learner.message
        private = (learner.name.partition("/")[2], learner.display_name)
        more = await self._listener.recognise(found.own, missing, private)
        return found.with_ideas(more)


def _read(conversation: Conversation, said: str) -> tuple[Finding, list[list[str]]]:
    atom = conversation.atom.id
    lesson = lesson_texts.shown_about(atom, reading.language_of(said))
    # A model's rewordings are in no file.
    replies = (turn.reply for turn in conversation.turns)
    earlier = conversation.turns[-1].said if conversation.turns else ""
    found = judge(atom, said, (*lesson, *replies), conversation.standing.asked, earlier)
    return found, [] if found.kind in _NOT_CHECKED else claims.workings(said, atom)


def _first(conversation: Conversation, request: pb.TellClassmateRequest) -> Turn | None:
    for turn in conversation.turns if request.request_id else ():
        if turn.request_id == request.request_id:
            if turn.said != request.text:
                raise Exists("REQUEST_ID_REUSED", "this request_id was used for another turn")
            return turn
    return None


def _told(conversation: Conversation, turn: Turn) -> Sealed[pb.TellClassmateResponse]:
    response = pb.TellClassmateResponse(teach_back=_shown(conversation), turn=_turn(turn))
    return seal(response, _passed(turn))


def _passed(turn: Turn) -> Screened:
    """A stored reply is our own words, or a model's that passed the blind check when it came."""
    return Gate.prose(turn.reply)


def _turn(turn: Turn) -> pb.TeachBackTurn:
    return pb.TeachBackTurn(said=turn.said, reply=turn.reply, maths_set_aside=turn.set_aside)


def _shown(conversation: Conversation) -> pb.TeachBack:
    return pb.TeachBack(
        atom=conversation.atom.name,
        language=conversation.language,
        state=pb.TeachBack.State.Value(f"STATE_{conversation.standing.state.upper()}"),
        idea_count=len(content.ideas_of(conversation.atom.id)),
        shown_count=len(conversation.standing.shown),
    )
