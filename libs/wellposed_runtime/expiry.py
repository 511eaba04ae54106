"""Delete rows that are only needed for a while."""

import asyncio
import logging
from collections.abc import Callable

import sqlalchemy as sa

from wellposed_runtime import clock
from wellposed_runtime.database import Database
from wellposed_runtime.errors import ServiceError

log = logging.getLogger(__name__)

KEPT = 7 * clock.DAY
_ROUND_SECONDS = 600


async def run(database: Database, *tables: sa.Table) -> None:
    """Until cancelled. Each table has a `create_time`."""

    def sweep(connection: sa.Connection) -> None:
        for table in tables:
            connection.execute(table.delete().where(table.c.create_time < clock.now() - KEPT))

    await keep_sweeping(database, sweep)


async def keep_sweeping(
    database: Database, sweep: Callable[[sa.Connection], None], seconds: float = _ROUND_SECONDS
) -> None:
    while True:
        try:
            await database.write(sweep)
        except ServiceError as error:
            log.debug("expiry put off", extra={"reason": error.reason})
        await asyncio.sleep(seconds)
