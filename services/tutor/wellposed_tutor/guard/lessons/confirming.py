"""Has the verifier confirm a board, once for all replicas."""

import asyncio
import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import InitVar, dataclass
from functools import lru_cache
from typing import Any, final

from sqlalchemy import Connection, select

from wellposed.client import AsyncClient
from wellposed_runtime import sql
from wellposed_runtime.database import Database
from wellposed_tutor.guard.lessons import claims, layout
from wellposed_tutor.guard.passes import Unscreened
from wellposed_tutor.guard.stamp import STAMP, Stamp
from wellposed_tutor.path.lessons import worked
from wellposed_tutor.path.lessons.boards import Board
from wellposed_tutor.path.lessons.tables import boards


@final
@dataclass(frozen=True)
class Confirmed:
    """A board whose every state and move the verifier has confirmed."""

    stamp: InitVar[Stamp]
    statement: str
    data: Mapping[str, Any]
    texts: Sequence[str]
    mathml: Sequence[str]
    reused: bool

    def __post_init__(self, stamp: Stamp) -> None:
        if stamp is not STAMP:
            raise Unscreened("only the guard can confirm a board")


async def confirm(board: Board, database: Database, peers: AsyncClient) -> Confirmed:
    """Raises `NotVerified`. The verifier is asked only if it has never confirmed this board."""
    digest, laid = await asyncio.to_thread(_described, board)
    mathml = await database.read(_stored, digest)
    reused = mathml is not None
    if mathml is None:
        answers = worked.stored(board.statement).item.answers
        await worked.verify(await asyncio.to_thread(claims.of, board, answers), peers)
        formulas = await worked.typeset(laid.texts, peers)
        mathml = [formulas[text].mathml for text in laid.texts]
        await database.write(_store, digest, mathml)
    return Confirmed(STAMP, board.statement, laid.data, laid.texts, mathml, reused)


@lru_cache(maxsize=128)
def _described(board: Board) -> tuple[str, layout.Layout]:
    """The hash is of all that is shown, so no release can reuse another's different board."""
    laid = layout.of(board, worked.stored(board.statement).item.answers)
    whole = json.dumps([board.statement, laid.data, laid.texts])
    return hashlib.sha256(whole.encode()).hexdigest(), laid


def _stored(connection: Connection, digest: str) -> list[str] | None:
    found = connection.scalar(select(boards.c.formulas).filter_by(digest=digest))
    return None if found is None else list(json.loads(found))


def _store(connection: Connection, digest: str, mathml: Sequence[str]) -> None:
    row = sql.insert(connection, boards).values(digest=digest, formulas=json.dumps(mathml))
    connection.execute(row.on_conflict_do_nothing())
