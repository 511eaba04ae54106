"""Makes a learner's lesson. Whatever goes wrong with an interactive one, they get the standard."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from typing import TYPE_CHECKING

from wellposed.client import AsyncClient
from wellposed_runtime.database import Database
from wellposed_runtime.models.failures import Failure, ModelFailed
from wellposed_tutor.guard import Screened, lessons
from wellposed_tutor.path.atoms import Atom
from wellposed_tutor.path.lessons import balance, content, lines, standard, worked
from wellposed_tutor.path.lessons.boards import Board
from wellposed_tutor.path.lessons.framing import Framing, frame
from wellposed_tutor.path.lessons.standard import Example, Lesson
from wellposed_tutor.people.store import StoredLearner

if TYPE_CHECKING:
    from wellposed_runtime.models.client import Model

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Visit:
    """A learner in an atom that is open to them."""

    learner: StoredLearner
    atom: Atom
    which: content.Which
    language: str
    own: frozenset[str]
    """The fingerprints of their own problems."""


Theme = Callable[[Visit, Example], Awaitable[Screened | None]]
"""Gives the story to show above an example, as plain text, or None to leave it neutral."""
Opening = Callable[[Visit, Sequence[Example]], Awaitable[Screened | None]]
"""Likewise, gives an analogy to open the lesson that has these examples."""


@dataclass(frozen=True)
class Page:
    html: Screened
    interactive: bool
    text: Screened


@cache
def proposal(atom: str, statement: str) -> Board:
    answers = worked.stored(statement).item.answers
    if content.board(atom) == "lines":
        return lines.propose(statement, answers)
    return balance.propose(statement, Fraction(answers[0]))


@dataclass(frozen=True)
class Maker:
    database: Database
    peers: AsyncClient
    model: Model | None = None
    theme: Theme | None = None
    opening: Opening | None = None
    seconds: float = 6
    """How long a learner is kept waiting for an interactive lesson, or for stories."""

    async def page(self, visit: Visit, interactive: bool) -> Page:
        named = (visit.atom.id, visit.which, visit.language, visit.own)
        lesson = standard.lesson(*named)
        stories = await self._stories(visit, lesson.examples)
        analogy = await self._analogy(visit, lesson.examples)
        text = lessons.text(*named, stories, analogy)
        render = partial(lessons.page, *named, stories=stories, analogy=analogy)
        if interactive and lesson.examples:
            try:
                async with asyncio.timeout(self.seconds):
                    boards = await self._boards(lesson)
                    framing = await self._framing(lesson, unless_resting=True)
                html = await asyncio.to_thread(render, boards=boards, framing=framing.text)
                return Page(html, interactive=True, text=text)
            except Exception as error:
                _note("lesson fell back", error)
        return Page(await asyncio.to_thread(render), False, text)

    async def prepare(self, lesson: Lesson) -> bool:
        """Whether any part of it had still to be made."""
        boards, framing = await self._boards(lesson), await self._framing(lesson)
        return not (framing.reused and all(board.reused for board in boards))

    async def _boards(self, lesson: Lesson) -> list[lessons.Confirmed]:
        # One at a time, so that what was confirmed before a timeout is kept.
        confirmed = []
        for example in lesson.examples:
            board = await asyncio.to_thread(proposal, lesson.atom, example.statement)
            confirmed.append(await lessons.confirm(board, self.database, self.peers))
        return confirmed

    async def _framing(self, lesson: Lesson, unless_resting: bool = False) -> Framing:
        if self.model is None:
            return Framing()
        try:
            return await frame(lesson.explanation.idea, lesson.language, self.model, self.database)
        except ModelFailed as error:
            # A model that is known to be away must not keep everyone from playing.
            if unless_resting and error.failure in (Failure.BUSY, Failure.RESTING):
                return Framing()
            raise

    async def _stories(self, visit: Visit, examples: Sequence[Example]) -> dict[str, Screened]:
        if self.theme is None:
            return {}
        try:
            async with asyncio.timeout(self.seconds):
                told = {each.statement: await self.theme(visit, each) for each in examples}
        except Exception as error:
            _note("lesson left neutral", error)
            return {}
        return {statement: story for statement, story in told.items() if story}

    async def _analogy(self, visit: Visit, examples: Sequence[Example]) -> Screened | None:
        try:
            async with asyncio.timeout(self.seconds):
                return await self.opening(visit, examples) if self.opening else None
        except Exception as error:
            _note("lesson left neutral", error)
            return None


def _note(event: str, error: Exception) -> None:
    log.warning(event, extra={"reason": type(error).__name__})
