"""Give a service its database."""

import importlib
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from wellposed_cli.exits import BadInput
from wellposed_runtime.database import Database, Layout, Unreadable, engines
from wellposed_runtime.errors import Overloaded, ServiceError, Unavailable


def layout_of(service: str) -> Layout:
    layout: Layout = importlib.import_module(f"wellposed_{service}.tables").layout
    return layout


@asynccontextmanager
async def database_of(
    service: str, place: str | Path, *, durable: bool = True
) -> AsyncIterator[Database]:
    """`place` is a database's URL, or a folder for SQLite files. Opening it is the caller's job."""
    if isinstance(place, Path):
        if place.is_file():
            raise BadInput(f"{place} is a file, and the stores need a folder")
        place.mkdir(parents=True, exist_ok=True, mode=0o700)
        # A file each, so that one service's long write does not hold up another's.
        file = place / f"{service}.db"
        # SQLite would only say that it cannot open the file.
        for path in (place, file):
            if path.exists() and not os.access(path, os.W_OK):
                raise BadInput(f"{path} is read-only, so the {service} cannot keep its store there")
        engine = engines.sqlite(file, durable=durable)
    else:
        try:
            engine = engines.from_url(place)
        except ValueError as error:
            raise BadInput(str(error)) from None
    database = Database(engine, layout_of(service), alone=isinstance(place, Path))
    try:
        yield database
    except (Unreadable, ServiceError) as error:
        if isinstance(error, Unavailable) and not isinstance(error, Overloaded):
            raise
        raise BadInput(f"{engine.url.database}: {error}; nothing was changed") from None
    finally:
        await database.close()
