"""Migrations, and what a program does with a store of another age, on both databases."""

import asyncio
import dataclasses
import sqlite3
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from support.programs import eventually
from wellposed.v1.events_pb2 import PoolCompleted
from wellposed_assembler import tables
from wellposed_cli.host.settings import STORING
from wellposed_cli.host.stores import layout_of
from wellposed_runtime import caller, clock, expiry
from wellposed_runtime.database import Database, Unreadable, engines, versions
from wellposed_runtime.errors import Unavailable

ADD_A_COLUMN = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "{:04}", "{:04}"

def upgrade():
    op.add_column("assembler_ledgers", sa.Column("note", sa.Text))
"""


@pytest.fixture(params=["sqlite", "postgresql"])
def new_engine(request, tmp_path):
    made = []

    def make():
        if request.param == "sqlite":
            made.append(engines.sqlite(tmp_path / f"{len(made)}.db", durable=False))
        else:
            made.append(engines.from_url(request.getfixturevalue("postgres").new_database()))
        return made[-1]

    yield make
    for engine in made:
        engine.dispose()


@pytest.fixture
def next_release(tmp_path):
    """The assembler's layout, one migration later."""
    layout, folder = tables.layout, tmp_path / "migrations"
    folder.mkdir()
    for path in layout.migrations.glob("r*.py"):
        (folder / path.name).write_text(path.read_text())
    (folder / "next.py").write_text(ADD_A_COLUMN.format(layout.revision + 1, layout.revision))
    return dataclasses.replace(layout, revision=layout.revision + 1, migrations=folder)


def shape(connection):
    inspector = sa.inspect(connection)
    return {
        table: (
            {(c["name"], str(c["type"]), c["nullable"]) for c in inspector.get_columns(table)},
            inspector.get_pk_constraint(table)["constrained_columns"],
            inspector.get_table_options(table) if connection.dialect.name == "sqlite" else None,
        )
        for table in inspector.get_table_names()
    }


def add_ledger(connection, name):
    connection.execute(tables.ledgers.insert().values(tenant="t", name=name, create_time=1))


@pytest.mark.parametrize("service", STORING)
def test_migrations_and_table_definitions_agree(new_engine, service):
    layout = layout_of(service)
    assert len(list(layout.migrations.glob("r*.py"))) == layout.revision
    with new_engine().begin() as migrated, new_engine().begin() as created:
        versions.run_migrations(migrated, layout, layout.revision)
        versions.migrate(created, layout)
        assert shape(migrated) == shape(created)
        assert versions.revision_of(migrated, layout) == layout.revision
        migrated.execute(sa.schema.DropTable(layout.readers))
        context = MigrationContext.configure(migrated, opts={"version_table": layout.version.name})
        assert compare_metadata(context, layout.metadata) == []


@pytest.mark.parametrize("service", STORING)
def test_each_migration_only_adds_what_an_older_program_can_ignore(new_engine, service):
    layout, before = layout_of(service), {}
    with new_engine().begin() as connection:
        for revision in range(1, layout.revision + 1):
            versions.run_migrations(connection, layout, revision)
            after = shape(connection)
            for table, (columns, *keys) in before.items():
                assert columns <= after[table][0] and keys == list(after[table][1:])
                assert all(nullable for *_, nullable in after[table][0] - columns)
            assert connection.scalar(sa.select(layout.readers)) == 1
            before = after


async def test_an_upgrade_keeps_the_rows_and_the_older_program_still_works(
    new_engine, next_release
):
    engine = new_engine()
    old, new = Database(engine, tables.layout), Database(engine, next_release)
    await old.migrate()
    await old.write(add_ledger, "before")
    with pytest.raises(Unavailable, match="wellposed migrate"):
        await new.write(add_ledger, "too early")
    revision = tables.layout.revision
    assert [await new.migrate(), await new.migrate()] == [revision, revision + 1]
    rolled_back = Database(engine, tables.layout)
    await rolled_back.migrate()
    await rolled_back.write(add_ledger, "after")
    query = sa.text("SELECT name, note FROM assembler_ledgers ORDER BY id")
    assert await new.read(lambda c: c.execute(query).all()) == [("before", None), ("after", None)]


async def test_several_migrations_at_once_do_the_work_once(new_engine):
    engine = new_engine()
    found = await asyncio.gather(*(Database(engine, tables.layout).migrate() for _ in range(4)))
    assert sorted(found) == [0] + [tables.layout.revision] * 3


@pytest.mark.parametrize(
    ("change", "saying"),
    [
        ("UPDATE assembler_readers SET oldest = 99", "needs a newer"),
        ("UPDATE assembler_version SET version_num = 'f00d'", "no revision"),
        ("DROP TABLE assembler_version", "no revision"),
        ("DROP TABLE assembler_papers", "assembler_papers is missing"),
    ],
)
async def test_a_store_that_cannot_be_read_is_refused_untouched(new_engine, change, saying):
    engine = new_engine()
    with engine.begin() as connection:
        versions.migrate(connection, tables.layout)
        connection.execute(sa.text(change))
        before = shape(connection)
    database = Database(engine, tables.layout)
    with pytest.raises(Unreadable, match=saying):
        await database.open()
    with pytest.raises(Unavailable, match=saying):
        await database.write(add_ledger, "never")
    with engine.begin() as connection:
        assert shape(connection) == before


@pytest.mark.parametrize("kind", ["text", "foreign"])
def test_a_command_leaves_a_file_that_is_not_its_store_as_it_is(run, kind):
    path = Path("assembler.db")
    if kind == "text":
        path.write_text("marks for 9B\n" * 100)
    else:
        with sqlite3.connect(path) as foreign:
            foreign.execute("CREATE TABLE assembler_pools (x)")
    before = path.read_bytes()
    assert "assembler.db" in run("check", "--schema", "rational", "--data", ".", status=2).stderr
    assert path.read_bytes() == before


def test_the_migrate_command_is_safe_to_repeat(run, postgres):
    settings = {"WELLPOSED_DATABASE_URL": postgres.new_database()}
    assert run("migrate", env=settings).stdout.count("migrated to") == len(STORING)
    assert run("migrate", env=settings).stdout.count("up to date") == len(STORING)


async def test_old_request_ids_and_unsent_events_expire(new_engine, monkeypatch):
    def add(connection):
        request = dataclasses.make_dataclass("Request", [])()
        request.request_id, request.SerializeToString = str(clock.now()), lambda **_: b""
        tables.request_ids.claim(connection, request, "papers/1")
        tables.outbox.add(connection, PoolCompleted())

    def times():
        with engine.connect() as connection:
            return [connection.scalars(sa.select(t.c.create_time)).all() for t in expiring]

    engine, expiring = new_engine(), (tables.request_ids.table, tables.outbox.table)
    database = Database(engine, tables.layout)
    await database.migrate()
    with caller.acting_for("school"):
        for day in (0, 2, 8):
            monkeypatch.setattr(clock, "now", lambda day=day: day * clock.DAY)
            await database.write(add)
    sweeping = asyncio.create_task(expiry.run(database, *expiring))
    await asyncio.to_thread(eventually, lambda: len(times()[0]) < 3)
    sweeping.cancel()
    assert [sorted(found) for found in times()] == [[2 * clock.DAY, 8 * clock.DAY]] * 2
