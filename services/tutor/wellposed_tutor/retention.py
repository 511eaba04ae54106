"""Empties the conversations that nobody has spoken in for as long as the operator keeps them."""

from sqlalchemy import Connection

from wellposed_runtime import clock, expiry
from wellposed_runtime.database import Database
from wellposed_tutor.hints import store as dialogues
from wellposed_tutor.path.explaining import store as teach_backs

_LONGEST_ROUND = 600 * clock.SECOND


async def run(database: Database, days: float) -> None:
    """Until cancelled."""
    kept = round(days * clock.DAY)

    def sweep(connection: Connection) -> None:
        for store in (dialogues, teach_backs):
            store.expire(connection, before=clock.now() - kept)

    await expiry.keep_sweeping(database, sweep, min(kept, _LONGEST_ROUND) / clock.SECOND)
