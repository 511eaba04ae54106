"""Give a service its database."""

import importlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from wellposed_cli.exits import BadInput
from wellposed_runtime.database import Database, Layout, Unreadable, engines
from wellposed_runtime.errors import ServiceError, Unavailable


def layout_of(service: str) -> Layout:
    layout: Layout = importlib.import_module(f"wellposed_{service}.tables").layout
    return layout


@asynccontextmanager
async def database_of(
    service: str, place: str | Path, *, durable: bool = True
) -> AsyncIterator[Database]:
    """`place` is a database's URL, or a folder for SQLite files. Opening it is the caller's job."""
    if isinstance(place, Path):
        place.mkdir(parents=True, exist_ok=True, mode=0o700)
        # A file each, so that one service's long write does not hold up another's.
        engine = engines.sqlite(place / f"{service}.db", durable=durable)
    else:
        try:
            engine = engines.from_url(place)
        except ValueError as error:
            raise BadInput(str(error)) from None
    database = Database(engine, layout_of(service))
    try:
        yield database
    except Unavailable:
        raise
    except (Unreadable, ServiceError) as error:
        raise BadInput(f"{engine.url.database}: {error}; nothing was changed") from None
    finally:
        await database.close()
