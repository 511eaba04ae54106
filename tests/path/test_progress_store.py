"""Recorded mastery, time spent and outcomes, on both databases."""

import asyncio
from types import SimpleNamespace

import pytest
import sqlalchemy as sa

from wellposed.v1.events_pb2 import AtomMastered
from wellposed.v1.people_pb2 import SaveLearnersRequest
from wellposed_runtime import caller, clock
from wellposed_runtime.clock import DAY
from wellposed_runtime.database import Database, engines
from wellposed_runtime.errors import Refused
from wellposed_tutor.path import atoms, progress
from wellposed_tutor.path.progress import Status, Way, outcomes
from wellposed_tutor.path.progress.activity import MINUTE
from wellposed_tutor.people import learners
from wellposed_tutor.people import store as people
from wellposed_tutor.records import store as records
from wellposed_tutor.records.observation import Observation
from wellposed_tutor.storage import outbox
from wellposed_tutor.tables import layout

FIRST, SECOND, THIRD, *_ = atoms.load()
START = 20_000 * DAY


@pytest.fixture(params=["sqlite", "postgresql"])
async def store(request, tmp_path):
    url = f"sqlite:///{tmp_path}/tutor.db"
    if request.param == "postgresql":
        url = request.getfixturevalue("postgres").new_database()
    database = Database(engines.from_url(url), layout)
    await database.migrate()
    with caller.acting_for("school"):
        yield database
    await database.close()


@pytest.fixture
def time(monkeypatch):
    held = SimpleNamespace(now=START)
    monkeypatch.setattr(clock, "now", lambda: held.now)
    return held


def enrol(connection, name):
    learners.save(connection, SaveLearnersRequest(learners=[{"name": f"learners/{name}"}]))
    return people.learner(connection, f"learners/{name}").id


def answer(connection, learner, atom, count, correct=True, hints=0):
    now = clock.now()
    lines = [
        Observation(atom.schemas[0], f"{now}-{n}", 1, "fill", True, correct, "", hints, "", now, "")
        for n in range(count)
    ]
    records.add(connection, learner, lines)
    return progress.settle(connection, learner, atom)


def events(connection):
    return [
        AtomMastered.FromString(row.payload) for row in connection.execute(sa.select(outbox.table))
    ]


async def test_mastery_is_recorded_once_and_for_good_and_unlocks_the_successor(store):
    ada, bo = await store.write(enrol, "ada"), await store.write(enrol, "bo")
    with pytest.raises(Refused, match="first master atoms/one-step-add") as caught:
        await store.write(progress.begin, ada, SECOND)
    assert caught.value.reason == "ATOM_LOCKED"
    assert caught.value.metadata == {"prerequisites": FIRST.name}
    await store.write(progress.begin, ada, FIRST)
    found = await store.read(progress.states, ada)
    assert [found[a.id].status for a in (FIRST, SECOND)] == [Status.IN_PROGRESS, Status.NOT_STARTED]

    assert not (await store.write(answer, ada, FIRST, 5)).mastered
    mastered = await store.write(progress.note_explained, ada, FIRST)
    assert (mastered.status, mastered.way) == (Status.MASTERED, Way.PRACTICE)
    await store.write(answer, ada, FIRST, 9, correct=False)
    await store.write(progress.note_diagnosed, ada, [FIRST.id], [])
    found = await store.read(progress.states, ada)
    assert (found[FIRST.id].master_time, found[FIRST.id].way) == (
        mastered.master_time,
        Way.PRACTICE,
    )
    assert [found[atom.id].locked for atom in (SECOND, THIRD)] == [False, True]
    assert (await store.read(progress.states, bo))[SECOND.id].locked
    [event] = await store.read(events)
    assert (event.tenant, event.learner, event.atom) == ("school", "learners/ada", FIRST.name)


async def test_a_last_answer_and_an_explanation_at_the_same_time_still_master(store):
    for number in range(8):
        learner = await store.write(enrol, number)
        await asyncio.gather(
            store.write(answer, learner, FIRST, 5),
            store.write(progress.note_explained, learner, FIRST),
        )
    assert len(await store.read(events)) == 8


async def test_time_spent_counts_each_minute_once_and_bridges_short_gaps(store, time):
    ada = await store.write(enrol, "ada")
    for seconds in (5, 50, 190, 3600):
        time.now = START + seconds * clock.SECOND
        await store.write(progress.note_activity, ada)
    spent = await store.read(progress.minutes, ada, START, START + DAY)
    assert [(each - START) // MINUTE for each in spent] == [0, 1, 2, 3, 60]
    assert await store.read(progress.minutes, ada, spent[1], spent[3]) == spent[1:3]
    await store.write(learners.remove, "learners/ada")
    await store.write(progress.note_activity, ada)
    assert await store.read(progress.minutes, ada, START, START + DAY) == []


async def test_a_tenants_outcomes_follow_their_definitions(store, time):
    ada, bo, cy, _ = [await store.write(enrol, name) for name in ("ada", "bo", "cy", "idle")]

    async def at(days, learner, work=None, *arguments, **options):
        time.now = START + int(days * DAY)
        await store.write(progress.note_activity, learner)
        if work:
            await store.write(work, learner, *arguments, **options)

    await at(0, ada, answer, FIRST, 5)
    await at(0, ada, progress.note_explained, FIRST)
    await at(0, bo, progress.note_diagnosed, [atom.id for atom in atoms.load()], [])
    await at(0.5, ada, answer, FIRST, 7)
    await at(0.9, bo, answer, THIRD, 7)
    await at(1, ada, answer, FIRST, 3)
    await at(2, bo, answer, THIRD, 1, hints=1)
    await at(7.5, ada, answer, SECOND, 2)
    await at(7.5, bo, answer, FIRST, 1, correct=False)
    await at(7.5, cy, progress.begin, FIRST)
    with caller.acting_for("another"):
        await at(7.5, await store.write(enrol, "ada"), progress.begin, FIRST)

    async def figures(since, until):
        found = await store.read(outcomes.of_tenant, since, until)
        fields = found.ListFields()
        return {f.name: (v.count, v.total) if f.message_type else v for f, v in fields}

    time.now = START + 9 * DAY
    assert await figures(0, time.now) == {
        "learner_count": 3,
        "atom_completion": (1, 3),
        "path_completion": (1, 3),
        "later_unaided_accuracy": (3, 5),
        "day_one_return": (1, 2),
        "day_seven_return": (2, 2),
        "active_minutes": 9,
        "minutes_per_learner": 3,
    }
    newcomers = await figures(START + DAY, time.now)
    assert (newcomers["atom_completion"], newcomers["day_one_return"]) == ((0, 1), (0, 0))
    nobody = await store.read(outcomes.of_tenant, 0, START)
    assert nobody.learner_count == 0 and not nobody.atom_completion.HasField("rate")
