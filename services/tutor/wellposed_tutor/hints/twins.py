"""Worked examples for a learner who cannot do even a small step."""

from collections.abc import Collection, Sequence

from wellposed.client import AsyncClient
from wellposed.solutions import steps
from wellposed.v1.coaching_pb2 import MakeTwinsRequest, Position, Twin
from wellposed.v1.item_pb2 import Item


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
    return "\n".join(f"  {row}" for row in (_joined(working.statement), *rows))


def _joined(pieces: Sequence[steps.Piece]) -> str:
    return " ".join("".join(piece.text for piece in pieces).split())
