"""A learner's or a class's ledger is the assembler's to keep, and goes with its owner."""

from wellposed.client import AsyncClient, WellposedError
from wellposed.v1.ledger_pb2 import DeleteLedgerRequest


async def delete(peers: AsyncClient, ledger: str) -> None:
    """Whether or not it exists."""
    try:
        await peers.ledgers.DeleteLedger(DeleteLedgerRequest(name=ledger))
    except WellposedError as error:
        if error.reason != "LEDGER_NOT_FOUND":
            raise
