"""Lets a model write the opening of a lesson. It sees nothing of a learner, and no number."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from sqlalchemy import Connection, select

from wellposed_runtime import sql
from wellposed_runtime.database import Database
from wellposed_runtime.models import prompts
from wellposed_tutor.guard import Gate, Screened, blind
from wellposed_tutor.languages import SPACE
from wellposed_tutor.path.lessons import content
from wellposed_tutor.path.lessons.tables import framings

if TYPE_CHECKING:
    from wellposed_runtime.models.client import Model

_VERSION: Final = 1
_MOST_TOKENS: Final = 100


@dataclass(frozen=True)
class Framing:
    text: Screened | None = None
    """The model's opening, and then the idea. None leaves our own words in place."""
    reused: bool = True


async def frame(idea: str, language: str, model: Model, database: Database) -> Framing:
    """Raises `ModelFailed`. A stored reply goes through the gate again each time."""
    hidden = blind.Hidden(idea, language, ("x", "y"))
    welcome = content.page_words(language)["welcome"]
    ours = Gate.prose(welcome + SPACE[language] + idea)

    def screened(reply: str) -> Screened | None:
        try:
            return Gate.answered(ours, hidden, reply, ())
        except blind.Dropped:
            return None

    prompt = prompts.load(f"{__package__}.prompts", f"frame.{language}", _VERSION)
    digest = hashlib.sha256(json.dumps([prompt.name, idea]).encode()).hexdigest()
    if (stored := await database.read(_stored, digest)) is not None:
        return Framing(screened(stored))
    reply = await model.complete(prompt.render(idea=hidden.gist(idea)), _MOST_TOKENS)
    text = screened(reply)
    await database.write(_store, digest, reply if text else "")
    return Framing(text, reused=False)


def _stored(connection: Connection, digest: str) -> str | None:
    reply: str | None = connection.scalar(select(framings.c.reply).filter_by(digest=digest))
    return reply


def _store(connection: Connection, digest: str, reply: str) -> None:
    row = sql.insert(connection, framings).values(digest=digest, reply=reply)
    connection.execute(row.on_conflict_do_nothing())
