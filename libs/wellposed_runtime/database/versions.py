"""Whether this program can use a store, and bringing a store up to date.

A store records its revision, and the oldest revision whose programs can still use it. Migrations
only add, so they leave that second number alone: old pods run beside new ones, and a rollback
needs no change to the store.
"""

import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import sqlalchemy as sa


class Unreadable(Exception):
    """The store is not one that this program can use. It has not been changed."""


@dataclass(frozen=True)
class Layout:
    """One service's tables, as this program knows them. All their names begin with its own."""

    service: str
    metadata: sa.MetaData
    revision: int
    migrations: Path

    @cached_property
    def version(self) -> sa.Table:
        """Alembic's table, as Alembic defines it."""
        name = f"{self.service}_version"
        column = sa.Column("version_num", sa.String(32), nullable=False)
        key = sa.PrimaryKeyConstraint("version_num", name=f"{name}_pkc")
        return sa.Table(name, sa.MetaData(), column, key)

    @cached_property
    def readers(self) -> sa.Table:
        oldest = sa.Column("oldest", sa.Integer, nullable=False)
        return sa.Table(f"{self.service}_readers", sa.MetaData(), oldest)


def revision_of(connection: sa.Connection, layout: Layout) -> int:
    """The store's revision, or 0 if it is empty. Raises Unreadable."""
    tables = set(sa.inspect(connection).get_table_names())
    bookkeeping = {layout.version.name, layout.readers.name}
    if not tables & (bookkeeping | layout.metadata.tables.keys()):
        return 0
    revision = connection.scalar(sa.select(layout.version)) if bookkeeping <= tables else None
    if not (isinstance(revision, str) and revision.isdecimal() and int(revision)):
        raise Unreadable(f"the {layout.service}'s tables have no revision that this program knows")
    oldest = connection.scalar(sa.select(layout.readers))
    if not isinstance(oldest, int) or oldest > layout.revision:
        raise Unreadable(
            f"the {layout.service}'s tables are of revision {int(revision)}, which needs a newer "
            f"wellposed; this one knows revision {layout.revision}"
        )
    if int(revision) >= layout.revision and (missing := layout.metadata.tables.keys() - tables):
        raise Unreadable(f"the table {min(missing)} is missing")
    return int(revision)


def refuse_strangers(connection: sa.Connection, layout: Layout) -> None:
    """Raises Unreadable if the database has tables, and none of them is this service's."""
    tables = sa.inspect(connection).get_table_names()
    if tables and not any(name.startswith(f"{layout.service}_") for name in tables):
        raise Unreadable(f"it is no {layout.service}'s store, and holds the table {min(tables)}")


def migrate(connection: sa.Connection, layout: Layout) -> int:
    """Create or upgrade the tables, and return the revision that they had."""
    if connection.dialect.name == "postgresql":
        key = zlib.crc32(f"wellposed {layout.service}".encode())
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(key)))
    before = revision_of(connection, layout)
    if before == 0:
        layout.metadata.create_all(connection, checkfirst=False)
        for table, value in ((layout.version, f"{layout.revision:04}"), (layout.readers, 1)):
            table.create(connection)
            connection.execute(table.insert().values((value,)))
    elif before < layout.revision:
        run_migrations(connection, layout, layout.revision)
    return before


def run_migrations(connection: sa.Connection, layout: Layout, revision: int) -> None:
    """Alembic takes half a second to load, so only an upgrade does."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection, "table": layout.version.name})
    folders = {
        "script_location": Path(__file__).with_name("migrating"),
        "version_locations": layout.migrations,
    }
    for name, folder in folders.items():
        config.set_main_option(name, str(folder).replace("%", "%%"))
    config.set_main_option("path_separator", "newline")
    command.upgrade(config, f"{revision:04}")
