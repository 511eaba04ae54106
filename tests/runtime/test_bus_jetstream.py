"""The JetStream bus through outages, restarts and lost stores."""

import asyncio
import os
import shutil
import signal

import nats
import pytest

from local_cluster.process import free_port
from support.buses import Inbox, consuming, emptied, joined, nats_server, until
from wellposed_runtime import tracing
from wellposed_runtime.bus import MAX_DELIVERIES, Queue, TooLarge
from wellposed_runtime.errors import Unavailable

PROPOSED, JUDGED = Queue
DAY = 24 * 3600
SMALL_DISK = "accounts { A { jetstream { max_file: 4096 }, users: [{user: a, password: b}] } }"


@pytest.fixture
def server(tmp_path):
    with nats_server(tmp_path) as server:
        yield server


@pytest.fixture
async def operator(server):
    client = await nats.connect(server.url, allow_reconnect=False)
    yield client.jetstream()
    await client.close()


async def stream_names(operator):
    return {stream.config.name for stream in await operator.streams_info()}


async def stop(server, bus, how=signal.SIGKILL):
    server.stop(how)
    await until(bus.is_ready, equals=False)


async def start(server, bus):
    server.start(wait=False)
    await until(bus.is_ready)


async def test_the_bus_is_unavailable_until_nats_starts_and_then_works(server):
    server.kill()
    async with joined(server.url, ready=False) as bus, consuming(bus, Inbox()) as inbox:
        assert not bus.is_ready()
        calls = bus.send(PROPOSED, "a", b""), bus.backlog(JUDGED), bus.announce("t", "k", "1", b"")
        for call in calls:
            with pytest.raises(Unavailable) as raised:
                await call
            assert raised.value.reason == "BUS_UNAVAILABLE"
            assert raised.value.metadata == {"service": "bus"}
        await start(server, bus)
        await bus.send(PROPOSED, "a", b"a")
        await until(lambda: inbox.seen, equals=[b"a"])


async def test_any_listed_server_will_do(server):
    async with joined(f"nats://127.0.0.1:{free_port()}, {server.url}") as bus:
        assert await bus.backlog(PROPOSED) == 0


async def test_each_service_looks_after_its_own_streams_in_any_order(server, operator):
    async with joined(server.url, ["verifier"]) as verifier, consuming(verifier, Inbox()) as inbox:
        assert await stream_names(operator) == set()
        with pytest.raises(Unavailable):
            await verifier.send(JUDGED, "a", b"")
        async with joined(server.url, ["generator"]) as generator:
            assert await stream_names(operator) == {"WELLPOSED_PROPOSED"}
            await generator.send(PROPOSED, "a", b"a")
        await until(lambda: inbox.seen, equals=[b"a"])
        async with joined(server.url, ["assembler"]):
            await verifier.send(JUDGED, "a", b"")
    assert (await operator.consumer_info("WELLPOSED_JUDGED", "assemblers")).num_pending == 1
    assert (await operator.stream_info("WELLPOSED_EVENTS")).config.max_age == 7 * DAY


async def test_a_message_in_hand_outlasts_any_number_of_outages(server):
    async with joined(server.url) as bus, consuming(bus, Inbox(held=True)) as inbox:
        await bus.send(PROPOSED, "a", b"a")
        await bus.send(PROPOSED, "b", b"b")
        await until(lambda: inbox.seen)
        for _ in range(2 * MAX_DELIVERIES):
            await stop(server, bus, signal.SIGTERM)
            await start(server, bus)
        await stop(server, bus, signal.SIGTERM)
        inbox.release()
        await start(server, bus)
        await until(lambda: bus.backlog(PROPOSED), equals=0)
    assert (inbox.seen, inbox.given_up) == ([b"a", b"b"], [])


async def test_after_a_wiped_store_an_old_acknowledgement_takes_no_new_message(server):
    async with joined(server.url) as bus, consuming(bus, Inbox(held=True)) as inbox:
        await bus.send(PROPOSED, "old", b"old")
        await until(lambda: inbox.seen)
        await stop(server, bus)
        server.wipe()
        await start(server, bus)
        await bus.announce("school", "kind", "1", b"")
        await bus.send(PROPOSED, "new", b"new")
        inbox.release()
        await until(lambda: inbox.seen, equals=[b"old", b"new"])


async def test_a_deleted_stream_or_consumer_comes_back(server, operator):
    async with joined(server.url) as bus, consuming(bus, Inbox()) as inbox:
        names = await stream_names(operator)
        for name in names:
            await operator.delete_stream(name)
        await until(lambda: stream_names(operator), equals=names)
        await bus.send(PROPOSED, "a", b"a")
        await until(lambda: bus.backlog(PROPOSED), equals=0)
        await operator.delete_consumer("WELLPOSED_PROPOSED", "verifiers")
        await bus.send(PROPOSED, "b", b"b")
        await until(lambda: inbox.seen, equals=[b"a", b"b"])


async def test_a_key_is_not_blocked_by_a_consumer_that_is_ahead_of_its_stream(server, tmp_path):
    messages = server.store / "jetstream/$G/streams/WELLPOSED_PROPOSED/msgs"
    async with joined(server.url) as bus:
        await bus.send(PROPOSED, "a", b"a")
        await stop(server, bus, signal.SIGTERM)
        shutil.copytree(messages, tmp_path / "earlier")
        await start(server, bus)
        await bus.send(PROPOSED, "b", b"b")
        await emptied(bus)
        await stop(server, bus, signal.SIGTERM)
        shutil.rmtree(messages)
        shutil.copytree(tmp_path / "earlier", messages)
        await start(server, bus)
        await bus.send(PROPOSED, "b", b"b")
        assert b"b" in await emptied(bus)


async def test_changed_settings_reach_existing_streams_and_keep_their_messages(server, operator):
    async with joined(server.url, ack_wait=77) as bus:
        await bus.send(PROPOSED, "a", b"a")
    config = (await operator.stream_info("WELLPOSED_PROPOSED")).config
    await operator.update_stream(config, max_age=600)
    async with joined(server.url, ack_wait=88) as bus:
        consumer = await operator.consumer_info("WELLPOSED_PROPOSED", "verifiers")
        assert consumer.config.ack_wait == 88
        assert (await operator.stream_info("WELLPOSED_PROPOSED")).config.max_age == DAY
        assert await emptied(bus) == [b"a"]


async def test_long_work_is_not_given_to_another_worker(server):
    async with joined(server.url, ack_wait=0.75) as bus, consuming(bus, Inbox(held=True)) as slow:
        await bus.send(PROPOSED, "a", b"a")
        await until(lambda: slow.seen)
        async with consuming(bus, Inbox()) as other:
            await asyncio.sleep(1.6)
    assert other.seen == []


@pytest.mark.parametrize(("deaths", "handled"), [(1, True), (7, True), (8, False)])
async def test_a_dead_workers_message_comes_again_unless_it_keeps_killing(
    server, operator, deaths, handled
):
    async with joined(server.url, ack_wait=0.05) as bus:
        await bus.send(PROPOSED, "a", b"a")
        # To the server, a killed worker is one that takes a message and says no more.
        doomed = await operator.pull_subscribe_bind("verifiers", "WELLPOSED_PROPOSED")
        for _ in range(deaths):
            await doomed.fetch(1, timeout=30)
        await emptied(bus, inbox=(inbox := Inbox()))
    assert set(inbox.seen) == ({b"a"} if handled else set())
    assert set(inbox.given_up) == (set() if handled else {(b"a", "its worker died each time")})


async def test_no_number_of_graceful_restarts_gives_a_message_up(server):
    async with joined(server.url) as bus:
        for _ in range(4 * MAX_DELIVERIES):
            await bus.send(PROPOSED, "a", b"a")
            async with consuming(bus, Inbox(held=True)) as inbox:
                await until(lambda: inbox.seen or inbox.given_up)
            assert inbox.given_up == []


async def test_a_frozen_server_is_noticed_and_the_bus_recovers(server):
    async with joined(server.url, request=0.5, ping=0.2) as bus:
        server.running.send_signal(signal.SIGSTOP)
        await asyncio.to_thread(os.waitpid, server.running.pid, os.WUNTRACED)
        with pytest.raises(Unavailable):
            await bus.backlog(PROPOSED)
        await until(bus.is_ready, equals=False)
        server.running.send_signal(signal.SIGCONT)
        await until(lambda: bus.backlog(PROPOSED), equals=0)


async def test_draining_does_not_wait_for_nats_to_return(server):
    async with joined(server.url) as bus, consuming(bus, Inbox(held=True)) as inbox:
        await bus.send(PROPOSED, "a", b"a")
        await until(lambda: inbox.seen)
        await stop(server, bus)
        draining = asyncio.create_task(bus.drain())
        inbox.release()
        await until(draining.done)


async def test_an_event_is_stored_once_with_its_trace(server, operator):
    async with joined(server.url) as bus:
        with tracing.continued(None):
            trace = tracing.traceparent()
            for event_id in ["1", "2", "1"]:
                await bus.announce("school", "pool_completed", event_id, event_id.encode())
    assert (await operator.stream_info("WELLPOSED_EVENTS")).state.messages == 2
    first = await operator.get_msg("WELLPOSED_EVENTS", 1)
    assert (first.subject, first.data) == ("wellposed.events.school.pool_completed", b"1")
    assert first.headers["traceparent"] == trace


@pytest.mark.parametrize(
    ("config", "refusal"), [("max_payload: 4096", TooLarge), (SMALL_DISK, Unavailable)]
)
async def test_a_servers_own_limit_is_an_error_and_no_outage(tmp_path, config, refusal):
    with nats_server(tmp_path, config) as server:
        async with joined(server.url.replace("//", "//a:b@")) as bus:
            with tracing.continued(None), pytest.raises(refusal):
                await bus.send(PROPOSED, "a", bytes(4090))
            await bus.send(PROPOSED, "a", b"a")
            assert await emptied(bus) == [b"a"]
