"""Which schema each item of a paper came from, as the learning record should name it.

The record's lines count toward an atom by their schema's name, and any author can give a schema any
name. But a pool is named by a hash of its schema, which tells the bundled one from a namesake.
"""

from collections.abc import Sequence
from typing import Final

from wellposed.client import AsyncClient
from wellposed.v1.paper_pb2 import Paper
from wellposed_tutor.path import atoms, pools

_OWN: Final = "own/"


async def schema_names(peers: AsyncClient, paper: Paper) -> list[str]:
    """One for each item. A paper that was stored without its origins has only its own name."""
    names = [_not_an_atoms(paper.schema_name)] * len(paper.items)
    for origin in paper.origins:
        atom = atoms.load().of_schema(origin.schema_name)
        bundled = atom and origin.pool in await pools.using(peers, [atom], _as_they_are)
        for number in origin.item_numbers:
            names[number - 1] = origin.schema_name if bundled else _not_an_atoms(origin.schema_name)
    return names


def _not_an_atoms(schema_name: str) -> str:
    return _OWN + schema_name if atoms.load().of_schema(schema_name) else schema_name


async def _as_they_are(names: Sequence[str]) -> Sequence[str]:
    return names
