"""Class sets in a store that was made before there were any, on both databases."""

import pytest
import sqlalchemy as sa

from support.calls import prints
from wellposed.client import Addresses, Client
from wellposed.v1.class_set_pb2 import ClassSet, CreateClassSetRequest, Pupil, Sheet
from wellposed.v1.events_pb2 import ClassSetAssembled
from wellposed.v1.paper_pb2 import Quotas
from wellposed_assembler import tables
from wellposed_assembler.class_sets import store
from wellposed_cli.host.embedded import embedded
from wellposed_cli.host.settings import Settings
from wellposed_runtime import caller
from wellposed_runtime.database import engines, versions
from wellposed_runtime.outbox import Outbox


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_store_of_the_first_revision_keeps_its_rows_and_takes_sets(
    kind, request, tmp_path, monkeypatch
):
    if kind == "sqlite":
        engine = engines.sqlite(tmp_path / "old.db", durable=False)
    else:
        engine = engines.from_url(request.getfixturevalue("postgres").new_database())
    monkeypatch.setattr(caller, "tenant", lambda: "school")
    made = ClassSet(name="classSets/a", title="Week 1", sheets=[Sheet(pupil="ada")])
    with engine.begin() as connection:
        versions.run_migrations(connection, tables.layout, 1)
        assert not sa.inspect(connection).has_table(tables.class_sets.name)
        connection.execute(tables.ledgers.insert().values(tenant="t", name="old", create_time=1))
    with engine.begin() as connection:
        assert versions.migrate(connection, tables.layout) == 1
        store.add(connection, made)
        assert store.get(connection, made.name) == made
        assert connection.scalars(sa.select(tables.ledgers.c.name)).all() == ["old"]
    engine.dispose()


def test_a_stored_set_puts_one_event_in_the_outbox_and_a_preview_none(tmp_path, monkeypatch):
    async def stay(*_):
        """Nothing is announced, so the rows stay to be read."""

    monkeypatch.setattr(Outbox, "relay", stay)
    settings = Settings(("generator", "assembler", "verifier"), Addresses(), None, None, tmp_path)
    with embedded(settings) as address, Client(address) as client:
        request = CreateClassSetRequest(
            pools=[client.generate("quadratic").pool],
            pupils=[Pupil(pupil=key, ledgers=[{"name": f"ledgers/{key}"}]) for key in "ab"],
            quotas=Quotas(count=3),
            ledgers=[{"name": "ledgers/class"}],
            preview=True,
        )
        client.class_sets.CreateClassSet(request)
        request.preview = False
        made = client.class_sets.CreateClassSet(request).class_set
    [file] = [path for path in tmp_path.glob("assembler*") if "-" not in path.name]
    engine = engines.sqlite(file, durable=False)
    with engine.begin() as connection:
        query = sa.select(tables.outbox.table.c.payload).filter_by(kind="class_set_assembled")
        [payload] = connection.scalars(query)
    engine.dispose()
    event = ClassSetAssembled.FromString(payload)
    assert (event.class_set, event.ledgers) == (made.name, ["ledgers/class"])
    assert (event.sheet_count, event.items_per_sheet) == (2, 3)
    assert not any(text.encode() in payload for text in prints(made.sheets[0].paper))
