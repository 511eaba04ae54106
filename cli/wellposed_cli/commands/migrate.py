"""`wellposed migrate`."""

import time
from pathlib import Path

from wellposed_cli import options
from wellposed_cli.exits import BadInput

_PATIENCE_SECONDS = 30


def migrate(database_url: options.DatabaseUrl = None, data: options.Data = None) -> None:
    """Create or upgrade the services' tables. It is safe to repeat, and while services run.

    SQLite needs no such step: it is migrated when it is opened.
    """
    import asyncio

    place = database_url or data
    if place is None or (database_url and data):
        raise BadInput("give either WELLPOSED_DATABASE_URL or --data")
    asyncio.run(_migrate(place, time.monotonic() + _PATIENCE_SECONDS))


async def _migrate(place: str | Path, deadline: float) -> None:
    import asyncio

    from wellposed.client import Unreachable
    from wellposed_cli.host.settings import STORING
    from wellposed_cli.host.stores import database_of, layout_of
    from wellposed_runtime.errors import Unavailable

    async def each(check_only: bool) -> None:
        for service in STORING:
            async with database_of(service, place) as database:
                if check_only:
                    await database.revision()
                    continue
                before, now = await database.migrate(), layout_of(service).revision
                news = f"migrated to revision {now}" if before < now else "up to date"
                print(f"{service}: {news}")

    while True:
        try:
            # If one service's tables cannot be read, no other's are changed.
            await each(check_only=True)
            return await each(check_only=False)
        except Unavailable as error:
            if time.monotonic() > deadline:
                raise Unreachable("database", str(error)) from None
            await asyncio.sleep(1)
