"""A request's ledgers: waiting for them, opening them, and asking what they hold."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from wellposed.v1.assembler_pb2 import LedgerUse
from wellposed_assembler.ledgers import store
from wellposed_runtime import caller, clock
from wellposed_runtime.errors import NotFound
from wellposed_runtime.resources import checked_name

_EVER = -(2**63)


@dataclass(frozen=True)
class OpenLedger:
    id: int
    since: int
    """The time from which its entries count."""
    use: LedgerUse


class Turns:
    """Requests for one ledger queue here.

    In the database, each would hold one of the few connections that every other ledger needs.
    """

    def __init__(self) -> None:
        self._locks = WeakValueDictionary[tuple[str, str], asyncio.Lock]()

    @contextlib.asynccontextmanager
    async def at(self, uses: Iterable[LedgerUse]) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as held:
            for name in sorted({use.name for use in uses}):
                lock = self._locks.setdefault((caller.tenant(), name), asyncio.Lock())
                await held.enter_async_context(lock)
            yield


def open_all(
    connection: Connection, owners: Sequence[Iterable[LedgerUse]], *, preview: bool
) -> list[list[OpenLedger]]:
    """Each owner's ledgers, locked unless for a preview."""
    opened: list[list[OpenLedger]] = [[] for _ in owners]
    named = [(owner, use) for owner, uses in enumerate(owners) for use in uses]
    # Locking in one order keeps two requests from waiting for each other.
    for owner, use in sorted(named, key=lambda pair: checked_name("ledgers", pair[1].name)):
        if (ledger_id := _open(connection, use, preview)) is not None:
            opened[owner].append(OpenLedger(ledger_id, _since(use), use))
    return opened


def who_has_met(
    connection: Connection, owners: Sequence[Iterable[OpenLedger]], keys: Sequence[str]
) -> dict[str, set[int]]:
    """For those of the keys that a ledger excludes, the indexes of the owners of such ledgers."""
    readers: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for owner, ledgers in enumerate(owners):
        for ledger in ledgers:
            readers[ledger.id].append((owner, ledger.since))
    met: dict[str, set[int]] = {}
    for ledger_id, key, time in store.entries_among(connection, list(readers), keys):
        for owner, since in readers[ledger_id]:
            if time >= since:
                met.setdefault(key, set()).add(owner)
    return met


def _open(connection: Connection, use: LedgerUse, preview: bool) -> int | None:
    if use.read_only:
        return store.find(connection, use.name, lock=not preview)
    if not preview:
        return store.find_or_create(connection, use.name)
    with contextlib.suppress(NotFound):
        return store.find(connection, use.name)
    return None


def _since(use: LedgerUse) -> int:
    if not use.HasField("max_age"):
        return _EVER
    return max(clock.now() - use.max_age.ToMicroseconds(), _EVER)
