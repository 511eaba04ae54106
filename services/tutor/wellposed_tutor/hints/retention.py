"""Empties dialogues that nobody has spoken in for as long as the operator keeps them."""

from sqlalchemy import Connection

from wellposed_runtime import clock, expiry
from wellposed_runtime.database import Database
from wellposed_tutor.hints import store

_LONGEST_ROUND = 600 * clock.SECOND


async def run(database: Database, days: float) -> None:
    """Until cancelled."""
    kept = round(days * clock.DAY)

    def sweep(connection: Connection) -> None:
        store.expire(connection, before=clock.now() - kept)

    await expiry.keep_sweeping(database, sweep, min(kept, _LONGEST_ROUND) / clock.SECOND)
