"""A learner's or a class's ledger is the assembler's to keep, and goes with its owner."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from wellposed.client import AsyncClient, WellposedError
from wellposed.v1.ledger_pb2 import DeleteLedgerRequest
from wellposed_runtime.database import Database
from wellposed_runtime.errors import NotFound
from wellposed_tutor.people import store


async def delete(peers: AsyncClient, ledger: str) -> None:
    """Whether or not it exists."""
    try:
        await peers.ledgers.DeleteLedger(DeleteLedgerRequest(name=ledger))
    except WellposedError as error:
        if error.reason != "LEDGER_NOT_FOUND":
            raise


@asynccontextmanager
async def writing(database: Database, peers: AsyncClient, ledger: str) -> AsyncIterator[None]:
    """Around work that records in the calling learner's ledger, and so may make it.

    If they were erased meanwhile, that has brought their ledger back, and it goes again.
    """
    try:
        yield
    finally:
        try:
            await database.read(store.calling_learner)
        except NotFound:
            await delete(peers, ledger)
            raise
