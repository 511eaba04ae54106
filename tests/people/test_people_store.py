"""What other subjects rely on, and what happens in races and failures, on both databases."""

import asyncio
import random
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import grpc
import pytest
import sqlalchemy as sa

from support.programs import eventually
from wellposed.client import Unreachable, WellposedError
from wellposed.v1 import people_pb2 as pb
from wellposed_runtime import caller
from wellposed_runtime.caller import Caller, Role
from wellposed_runtime.database import Database, engines
from wellposed_runtime.errors import Denied, NotFound
from wellposed_tutor.people import classes, learners, links, store
from wellposed_tutor.people.servicer import People
from wellposed_tutor.tables import layout

ADA, BO, MUM, SEVEN = "learners/ada", "learners/bo", "parents/mum", "classes/7b"
on_postgresql = pytest.mark.parametrize("url", ["postgresql"], indirect=True)


@contextmanager
def called_by(role, subject, tenant="school"):
    token = caller.current.set(Caller(tenant, subject, Role(role)))
    try:
        yield
    finally:
        caller.current.reset(token)


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/tutor.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
async def replicas(url):
    """Two replicas' views of one small school. The test is called by its admin."""
    one, other = (Database(engines.from_url(url), layout) for _ in range(2))
    await one.migrate()
    with called_by("admin", "office"):
        await one.write(learners.save, pb.SaveLearnersRequest(learners=[{"name": BO}]))
        await one.write(learners.save, pb.SaveLearnersRequest(learners=[{"name": ADA}]))
        seven = {"name": SEVEN, "learners": [BO, ADA]}
        await one.write(classes.save, pb.SaveClassesRequest(classes=[seven]))
        link = {"parent": MUM, "learner": ADA, "contact": {"email": "mum@example.org"}}
        await one.write(links.save, pb.SaveParentLinksRequest(parent_links=[link]))
        yield one, other
    await one.close()
    await other.close()


@pytest.fixture
def database(replicas):
    return replicas[0]


@pytest.mark.parametrize("transaction", ["read", "write"])
async def test_every_way_of_finding_a_learner_gives_the_same(database, transaction):
    run = getattr(database, transaction)
    ada, seven = await run(store.learner, ADA), await run(store.school_class, SEVEN)
    assert await run(store.learner_by_id, ada.id) == ada
    assert await run(store.members_of, seven.id) == [ada, await run(store.learner, BO)]
    assert seven.message.learners == [ADA, BO]
    with called_by("learner", "ada"):
        assert await run(store.calling_learner) == ada
    with called_by("parent", "mum"):
        assert await run(store.child_of_caller, ADA) == ada


async def test_nobody_is_found_from_another_tenant_or_role(database):
    ada = await database.read(store.learner, ADA)
    seven = await database.read(store.school_class, SEVEN)
    with called_by("learner", "ada", "other"):
        assert await database.read(store.members_of, seven.id) == []
        for lookup in ([store.calling_learner], [store.learner_by_id, ada.id]):
            with pytest.raises(NotFound):
                await database.read(*lookup)
    with called_by("parent", "mum", "other"), pytest.raises(NotFound):
        await database.read(store.child_of_caller, ADA)
    with called_by("parent", "ada"), pytest.raises(Denied):
        await database.read(store.calling_learner)
    with called_by("learner", "mum"), pytest.raises(Denied):
        await database.read(store.child_of_caller, ADA)


async def test_an_unlinked_child_looks_like_a_missing_one_at_once_on_every_replica(replicas):
    one, other = replicas

    async def seen():
        with called_by("parent", "mum"):
            try:
                return (await other.read(store.child_of_caller, ADA)).message.name
            except NotFound as error:
                return error.reason, str(error), error.metadata

    assert await seen() == ADA
    await one.write(links.remove, pb.DeleteParentLinkRequest(parent=MUM, learner=ADA))
    unlinked = await seen()
    await one.write(learners.remove, ADA)
    assert unlinked == await seen() != ADA


def test_whatever_refers_to_a_learner_goes_with_them():
    columns = [c for t in layout.metadata.tables.values() for c in t.c if "learner" in c.name]
    assert columns
    for column in columns:
        owners = [(key.target_fullname, key.ondelete) for key in column.foreign_keys]
        assert owners == [("tutor_learners.id", "CASCADE")], column


class Assembler:
    """Holds Ada's ledger, and is away for one call."""

    def __init__(self, away_for):
        self.ledgers, self._away_for, self._calls = {f"ledgers/{ADA}"}, away_for, 0

    async def ErasePupil(self, request):
        assert request.pupil == ADA

    async def DeleteLedger(self, request):
        self._calls += 1
        if self._calls == self._away_for:
            raise Unreachable("assembler", "it is away")
        if request.name not in self.ledgers:
            raise WellposedError(grpc.StatusCode.NOT_FOUND, "LEDGER_NOT_FOUND", "")
        self.ledgers.remove(request.name)
        if self._calls == 1:
            # As a submission that was under way would.
            self.ledgers.add(request.name)


def everything_stored(connection):
    return str([connection.execute(sa.select(t)).all() for t in layout.metadata.tables.values()])


@pytest.mark.parametrize("away_for", [None, 1, 2])
async def test_an_erasure_is_finished_by_repeating_it_wherever_it_stopped(database, away_for):
    assembler = Assembler(away_for)
    people = People(database, SimpleNamespace(ledgers=assembler, class_sets=assembler))
    request = pb.DeleteLearnerRequest(name=ADA)
    if away_for:
        with pytest.raises(Unreachable):
            await people.DeleteLearner(request, None)
    if away_for == 2:
        with pytest.raises(NotFound):
            await people.DeleteLearner(request, None)
    else:
        assert "mum@example.org" in await database.read(everything_stored)
        await people.DeleteLearner(request, None)
    left = await database.read(everything_stored)
    assert not assembler.ledgers
    assert BO in left and "ada" not in left and "mum" not in left


@on_postgresql
async def test_overlapping_batches_neither_deadlock_nor_lose_a_field(replicas):
    values = {"display_name": "A", "language": "zh", "locale": "de", "time_zone": "Asia/Tokyo"}
    for turn in range(3):
        names = [f"learners/{turn}-{number}" for number in range(200)]
        writes = []
        for number, (field, value) in enumerate(values.items()):
            random.Random(number).shuffle(names)
            request = pb.SaveLearnersRequest(learners=[{"name": n, field: value} for n in names])
            writes.append(replicas[number % 2].write(learners.save, request))
        await asyncio.gather(*writes)
    page = await replicas[0].read(learners.page, pb.ListLearnersRequest(page_size=1000))
    new = [learner for learner in page.learners if learner.name not in (ADA, BO)]
    assert len(new) == 600
    assert all({field: getattr(learner, field) for field in values} == values for learner in new)


@on_postgresql
async def test_of_rosters_that_race_one_wins_whole(replicas):
    rosters = [[f"learners/{batch}-{number}" for number in range(10)] for batch in range(8)]
    everyone = [{"name": name} for roster in rosters for name in roster]
    await replicas[0].write(learners.save, pb.SaveLearnersRequest(learners=everyone))
    names, writes = [f"classes/{number}" for number in range(20)], []
    for number, roster in enumerate(rosters):
        random.Random(number).shuffle(names)
        request = pb.SaveClassesRequest(classes=[{"name": n, "learners": roster} for n in names])
        writes.append(replicas[number % 2].write(classes.save, request))
    await asyncio.gather(*writes)
    page = await replicas[0].read(classes.page, pb.ListClassesRequest())
    [winner] = {tuple(each.learners) for each in page.classes if each.name != SEVEN}
    assert list(winner) in rosters


@on_postgresql
async def test_a_learner_found_for_writing_can_be_updated_but_their_erasure_waits(replicas, url):
    one, other = replicas
    found, go_on = threading.Event(), threading.Event()

    def link_slowly(connection):
        store.learner(connection, BO)
        found.set()
        go_on.wait(60)
        link = {"parent": MUM, "learner": BO}
        links.save(connection, pb.SaveParentLinksRequest(parent_links=[link]))

    def someone_waits():
        with watcher.connect() as connection:
            return connection.scalar(sa.text("SELECT count(*) FROM pg_locks WHERE NOT granted"))

    watcher = engines.from_url(url)
    linking = asyncio.create_task(one.write(link_slowly))
    try:
        await asyncio.to_thread(found.wait, 60)
        renamed = pb.SaveLearnersRequest(learners=[{"name": BO, "display_name": "Bo"}])
        await other.write(learners.save, renamed)
        assert not linking.done()
        erasing = asyncio.create_task(other.write(learners.remove, BO))
        await asyncio.to_thread(eventually, someone_waits)
    finally:
        go_on.set()
        watcher.dispose()
    await asyncio.gather(linking, erasing)
    assert BO not in await one.read(everything_stored)
