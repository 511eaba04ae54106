"""Worked examples for a learner who cannot do even a small step."""

import re
from collections.abc import Collection, Sequence
from string import ascii_uppercase
from typing import Final

from wellposed.client import AsyncClient
from wellposed.solutions import steps
from wellposed.v1.coaching_pb2 import MakeTwinsRequest, Position, Twin
from wellposed.v1.item_pb2 import Item

_NUMBERED: Final = re.compile(r"\((\d)\)")


async def worked(
    position: Position, seed: int, assigned: Collection[str], language: str, peers: AsyncClient
) -> list[str]:
    """A few to choose from, none of them an item that is assigned to the learner."""
    request = MakeTwinsRequest(position=position, seed=seed, exclude_fingerprints=sorted(assigned))
    twins = (await peers.algebra.MakeTwins(request)).twins
    return [_text(twin, language) for twin in twins if twin.fingerprint not in assigned]


def _text(twin: Twin, language: str) -> str:
    item = Item(statement=twin.statement, unknowns=twin.unknowns)
    working = steps.working(item, twin.steps, language)
    colon = "：" if language == "zh" else ": "
    rows = [f"{_joined(row.move)}{colon}{_joined(row.line)}" for row in working.rows]
    given = [_joined(working.statement)]
    if len(twin.unknowns) > 1:
        given = [f"{_label(n)} {row}" for n, row in enumerate(twin.statement.split("; "), 1)]
    return "\n".join(f"  {row}" for row in (*given, *rows))


def _joined(pieces: Sequence[steps.Piece]) -> str:
    texts = (
        piece.text if piece.formula else _NUMBERED.sub(lambda n: _label(int(n[1])), piece.text)
        for piece in pieces
    )
    return " ".join("".join(texts).split())


def _label(number: int) -> str:
    """A letter, since an equation's number could be a value of the learner's answer."""
    return f"[{ascii_uppercase[number - 1]}]"
