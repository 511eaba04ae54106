"""What both buses promise."""

import asyncio
import subprocess
import sys

import pytest

from support.buses import Inbox, consuming, emptied, joined, nats_server, until
from wellposed_runtime import tracing
from wellposed_runtime.bus import MAX_DELIVERIES, MAX_PAYLOAD, Queue, TooLarge
from wellposed_runtime.bus.memory import MemoryBus
from wellposed_runtime.errors import Unavailable

PROPOSED, JUDGED = Queue


@pytest.fixture(params=["memory", "jetstream"])
async def bus(request, tmp_path):
    if request.param == "memory":
        yield MemoryBus()
        return
    with nats_server(tmp_path) as server:
        async with joined(server.url) as bus:
            yield bus


async def send(bus, *keys):
    for key in keys:
        await bus.send(PROPOSED, key, key.encode())


async def test_each_queue_delivers_its_own_messages(bus):
    await send(bus, "a", "b")
    await bus.send(JUDGED, "a", b"")
    assert bus.is_ready()
    assert (await bus.backlog(PROPOSED), await bus.backlog(JUDGED)) == (2, 1)
    assert await emptied(bus, PROPOSED) == [b"a", b"b"]
    assert await emptied(bus, JUDGED) == [b""]


async def test_resends_neither_pile_up_nor_lose_their_place(bus):
    await send(bus, "a", "b", "c", *["b", "a"] * 20)
    assert await bus.backlog(PROPOSED) == 3
    assert await emptied(bus) == [b"a", b"b", b"c"]


async def test_a_key_is_taken_until_its_message_is_handled_and_no_longer(bus):
    inbox = Inbox(held=True)
    async with consuming(bus, inbox):
        await send(bus, "a")
        await until(lambda: inbox.seen)
        await send(bus, "a")
        assert await bus.backlog(PROPOSED) == 1
        inbox.release()
        await until(lambda: bus.backlog(PROPOSED), equals=0)
    assert inbox.seen == [b"a"]
    await send(bus, "a")
    assert await emptied(bus) == [b"a"]


async def test_a_busy_worker_leaves_the_rest_to_an_idle_one(bus):
    busy, idle = Inbox(held=True), Inbox()
    await send(bus, *"abcde")
    async with consuming(bus, busy):
        await until(lambda: busy.seen)
        async with consuming(bus, idle):
            await until(lambda: bus.backlog(PROPOSED), equals=1)
    assert (busy.seen, idle.seen) == ([b"a"], [b"b", b"c", b"d", b"e"])


async def test_a_message_that_fails_once_is_tried_again(bus):
    inbox = Inbox(errors=[RuntimeError()])
    await send(bus, "a")
    assert await emptied(bus, inbox=inbox) == [b"a", b"a"]
    assert inbox.given_up == []


async def test_a_message_that_always_fails_is_given_up_and_not_logged(bus, caplog):
    inbox = Inbox(errors=[RuntimeError("x = 42")] * MAX_DELIVERIES)
    await send(bus, "bad", "good")
    assert await emptied(bus, inbox=inbox) == [b"bad"] * MAX_DELIVERIES + [b"good"]
    assert inbox.given_up == [(b"bad", "RuntimeError: x = 42")]
    logged = str([vars(record) for record in caplog.records])
    assert "RuntimeError" in logged and "x = 42" not in logged


async def test_a_message_is_dropped_even_if_giving_up_fails(bus):
    class Broken(Inbox):
        async def give_up(self, payload, cause):
            raise RuntimeError

    await send(bus, "bad", "good")
    inbox = Broken(errors=[RuntimeError()] * MAX_DELIVERIES)
    assert (await emptied(bus, inbox=inbox))[-1] == b"good"


async def test_an_outage_behind_the_consumer_does_not_count(bus, monkeypatch):
    monkeypatch.setattr("wellposed_runtime.bus.delivery._PAUSE_SECONDS", 0)
    inbox = Inbox(errors=[Unavailable("AWAY", "away")] * 20)
    await send(bus, "a")
    assert await emptied(bus, inbox=inbox) == [b"a"] * 21
    assert inbox.given_up == []


async def test_a_cancelled_consumer_gives_its_message_back(bus):
    """JetStream's own wait for a silent worker is longer than this test's patience."""
    await send(bus, "a")
    for _ in range(MAX_DELIVERIES):
        async with consuming(bus, Inbox(held=True)) as inbox:
            await until(lambda: inbox.seen)
    assert await emptied(bus, inbox=Inbox(errors=[RuntimeError()])) == [b"a", b"a"]


async def test_a_consumer_cancelled_at_any_moment_loses_nothing(bus):
    inbox = Inbox()
    for turns in range(40):
        await send(bus, str(turns))
        async with consuming(bus, inbox):
            for _ in range(turns):
                await asyncio.sleep(0)
        await emptied(bus, inbox=inbox)
    assert {int(payload) for payload in inbox.seen} == set(range(40))


async def test_draining_finishes_what_is_in_hand_and_takes_no_more(bus):
    inbox = Inbox(held=True)
    await send(bus, "a", "b")
    busy = asyncio.create_task(bus.consume(PROPOSED, inbox.consumer))
    idle = asyncio.create_task(bus.consume(JUDGED, inbox.consumer))
    await until(lambda: inbox.seen)
    draining = asyncio.create_task(bus.drain())
    await idle
    assert not draining.done()
    await bus.send(JUDGED, "a", b"verdict")
    inbox.release()
    await draining
    assert (await bus.backlog(PROPOSED), await bus.backlog(JUDGED)) == (1, 1)
    await busy
    assert inbox.seen == [b"a"]


async def test_the_largest_message_passes_and_one_byte_more_is_refused(bus):
    with tracing.continued(None):
        await bus.send(PROPOSED, "a", bytes(MAX_PAYLOAD))
    with pytest.raises(TooLarge):
        await bus.send(PROPOSED, "b", bytes(MAX_PAYLOAD + 1))
    with pytest.raises(TooLarge):
        await bus.announce("school", "kind", "1", bytes(MAX_PAYLOAD + 1))
    assert [len(payload) for payload in await emptied(bus)] == [MAX_PAYLOAD]


async def test_a_consumer_runs_in_the_senders_trace(bus):
    with tracing.continued(None):
        sent = tracing.trace_id()
        await send(bus, "traced")
    await send(bus, "untraced")
    await emptied(bus, inbox=(inbox := Inbox()))
    assert inbox.traces[0] == sent
    assert inbox.traces[1] not in ("", sent)


async def test_a_name_that_would_change_the_subject_is_refused(bus):
    await bus.announce("North_school-9", "pool_completed", "1", b"")
    for name in ["", "a.b", "*", ">", "a b", "a\n", "x" * 65]:
        with pytest.raises(ValueError, match="letters, digits"):
            await bus.announce(name, "pool_completed", "2", b"")
        with pytest.raises(ValueError, match="letters, digits"):
            await bus.send(PROPOSED, name, b"")


def test_a_single_process_needs_no_nats():
    code = (
        "import sys, wellposed_runtime.bus.memory, wellposed_runtime.bus.settings\n"
        "print('nats' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
