"""The atoms' pools. The tutor has them made when they are first needed, once for all tenants.

Replicas need not agree on who does it: a pool's name is a hash of its input, and equal jobs share
their work. The pools belong to the shared tenant, and ledgers to each learner's own.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle, islice
from typing import Final, TypeVar
from weakref import WeakKeyDictionary

from wellposed.client import AsyncClient, WellposedError
from wellposed.v1.assembler_pb2 import CreatePaperRequest, GetItemRequest, LedgerUse
from wellposed.v1.item_pb2 import Item
from wellposed.v1.ledger_pb2 import AddEntriesRequest, CreateLedgerRequest, Entry
from wellposed.v1.paper_pb2 import Quotas
from wellposed_runtime import caller
from wellposed_runtime.errors import Unavailable
from wellposed_tutor.path.atoms import Atom

T = TypeVar("T")

_WAIT_SECONDS: Final = 20
_jobs: Final = WeakKeyDictionary[AsyncClient, dict[str, asyncio.Task[str]]]()


async def draw(
    peers: AsyncClient,
    atom: Atom,
    count: int,
    ledger: str | None = None,
    exclude: Iterable[str] = (),
    levels: Sequence[int] = (),
    preview: bool = False,
    *,
    language: str = "",
    seed: int | None = None,
) -> list[Item]:
    """Items that are neither in the ledger nor among the excluded fingerprints, easiest first.

    They are recorded in the ledger, unless this is a preview. `levels` share the count evenly, and
    are only a wish: if they have run out, any level will do. So `NoSuchPaper` means that the atom
    has too few items left.
    """
    request = CreatePaperRequest(
        ledgers=[LedgerUse(name=ledger)] if ledger else [],
        exclude_fingerprints=sorted(exclude),
        language=language,
        seed=seed,
        # A stored paper for each question would bury a school's own papers and events.
        preview=True,
    )

    async def assemble(pools: Sequence[str], quotas: Quotas) -> list[Item]:
        request.pools[:] = pools
        request.quotas.CopyFrom(quotas)
        return list((await peers.assembler.CreatePaper(request)).paper.items)

    async def choose(pools: Sequence[str]) -> list[Item]:
        if levels:
            with _ignoring("NO_SUCH_PAPER"):
                return await assemble(pools, Quotas(levels=Counter(islice(cycle(levels), count))))
        return await assemble(pools, Quotas(count=count))

    items = await using(peers, [atom], choose)
    if ledger and not preview:
        await record(peers, ledger, items)
    return items


async def record(peers: AsyncClient, ledger: str, items: Iterable[Item]) -> None:
    """Note in a ledger of the calling tenant's that its learner has met these items."""
    entries = [Entry(fingerprint=item.fingerprint) for item in items]
    request = AddEntriesRequest(ledger=ledger, entries=entries)
    with _ignoring("LEDGER_NOT_FOUND"):
        await peers.ledgers.AddEntries(request)
        return
    with _ignoring("LEDGER_EXISTS"):
        await peers.ledgers.CreateLedger(CreateLedgerRequest(name=ledger))
    await peers.ledgers.AddEntries(request)


async def item(peers: AsyncClient, atom: Atom, fingerprint: str) -> Item | None:
    """The atom's item with this fingerprint, worded in English, if it has one."""

    async def find(pools: Sequence[str]) -> Item | None:
        for pool in pools:
            with _ignoring("ITEM_NOT_FOUND"), caller.acting_for(caller.SHARED_TENANT):
                request = GetItemRequest(pool=pool, fingerprint=fingerprint)
                return (await peers.pools.GetItem(request)).item
        return None

    return await using(peers, [atom], find)


async def using(
    peers: AsyncClient, atoms: Sequence[Atom], work: Callable[[Sequence[str]], Awaitable[T]]
) -> T:
    """Do something with the names of the atoms' pools, which our CreatePaper takes in any tenant.

    Pools that have gone since they were made are made again.
    """
    schemas = [schema for atom in atoms for schema in atom.schemas]
    with _ignoring("POOL_NOT_FOUND", "POOL_NOT_SEALED"):
        return await work([await _pool(peers, schema) for schema in schemas])
    for schema in schemas:
        _jobs[peers].pop(schema, None)
    return await work([await _pool(peers, schema) for schema in schemas])


async def _pool(peers: AsyncClient, schema: str) -> str:
    jobs = _jobs.setdefault(peers, {})
    job = jobs.get(schema)
    if job is None or (job.done() and (job.cancelled() or job.exception())):
        job = jobs[schema] = asyncio.create_task(_make(peers, schema))
    # The job goes on when a learner stops waiting, so that trying again starts no second one.
    if not job.done():
        await asyncio.wait([job], timeout=_WAIT_SECONDS)
    if not job.done():
        message = f"the problems of {schema} are still being made"
        raise Unavailable("POOL_NOT_READY", message, service="generator")
    return job.result()


async def _make(peers: AsyncClient, schema: str) -> str:
    with caller.acting_for(caller.SHARED_TENANT):
        return (await peers.generate(schema)).pool


@contextmanager
def _ignoring(*reasons: str) -> Iterator[None]:
    try:
        yield
    except WellposedError as error:
        if error.reason not in reasons:
            raise
