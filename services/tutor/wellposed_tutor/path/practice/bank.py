"""The item bank: an atom's pools, as one learner has used them."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache
from typing import Final

from wellposed.client import AsyncClient, NoSuchPaper, async_pages
from wellposed.v1.assembler_pb2 import GetPoolRequest
from wellposed.v1.item_pb2 import Item
from wellposed.v1.ledger_pb2 import AddEntriesRequest, Entry, ListEntriesRequest
from wellposed.v1.people_pb2 import Learner
from wellposed_runtime import caller, clock
from wellposed_runtime.errors import Refused
from wellposed_tutor.path import pools
from wellposed_tutor.path.atoms import Atom
from wellposed_tutor.path.lessons import standard
from wellposed_tutor.path.practice.store import Elsewhere

_HANDFUL: Final = 12
_examples: Final = cache(standard.example_fingerprints)


async def candidates(
    peers: AsyncClient, atom: Atom, learner: Learner, elsewhere: Elsewhere, levels: Sequence[int]
) -> list[Item]:
    """Some items that the learner has never met, or else the one that they met longest ago.

    The caller records the one that it takes.
    """
    barred = elsewhere.in_use | _examples()
    for count in (_HANDFUL, 1):
        with suppress(NoSuchPaper):
            return await pools.draw(
                peers,
                atom,
                count,
                learner.ledger,
                barred.union(elsewhere.met),
                levels,
                preview=True,
                language=learner.language,
            )
    await _catch_up(peers, learner.ledger, elsewhere)
    if item := await _oldest(peers, atom, learner, barred):
        return [item]
    raise Refused("NO_PROBLEM_FREE", f"every problem of {atom.name} is in your open work")


async def _catch_up(peers: AsyncClient, ledger: str, elsewhere: Elsewhere) -> None:
    """Quizzes record nothing in a ledger, but their items must wait their turn like the rest."""
    await pools.record(peers, ledger, [])
    entries = [
        Entry(fingerprint=fingerprint, record_time=clock.timestamp(time))
        for fingerprint, time in elsewhere.met.items()
    ]
    await peers.ledgers.AddEntries(AddEntriesRequest(ledger=ledger, entries=entries))


async def _oldest(
    peers: AsyncClient, atom: Atom, learner: Learner, barred: Collection[str]
) -> Item | None:
    async def find(names: Sequence[str]) -> Item | None:
        request = ListEntriesRequest(ledger=learner.ledger, pools=names, oldest_first=True)
        async for page in async_pages(peers.ledgers.ListEntries, request):
            for entry in page.entries:
                if entry.fingerprint not in barred:
                    item = await pools.item(peers, atom, entry.fingerprint)
                    return item and await _worded(peers, item, names[0], learner.language)
        return None

    return await pools.using(peers, [atom], find)


async def _worded(peers: AsyncClient, item: Item, pool: str, language: str) -> Item:
    with caller.acting_for(caller.SHARED_TENANT):
        schema = (await peers.pools.GetPool(GetPoolRequest(name=pool))).pool.schema
    item.prompt = schema.translations[language].prompt or item.prompt
    return item
