"""The shipped permissions, and the example of a subscriber."""

import asyncio
import shutil
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import nats
import pytest

from support.buses import Inbox, consuming, emptied, joined, nats_server, until
from support.programs import environment
from wellposed.v1.events_pb2 import PaperAssembled, PoolCompleted
from wellposed_runtime.bus import Queue
from wellposed_runtime.bus.settings import NatsSettings

ROOT = Path(__file__).parents[2]
SERVICES = ["generator", "verifier", "assembler", "tutor"]
USERS = [*SERVICES, "subscriber"]
PASSWORDS = {f"NATS_{user.upper()}_PASSWORD": f"{user}Secret" for user in USERS}
PROPOSED, JUDGED = Queue


@pytest.fixture
def server(tmp_path):
    shutil.copy(ROOT / "deploy/nats/permissions.conf", tmp_path)
    with nats_server(tmp_path, "include permissions.conf", PASSWORDS) as server:
        yield server


@pytest.fixture
async def buses(server):
    async with AsyncExitStack() as stack:
        yield [
            await stack.enter_async_context(
                joined(NatsSettings(server.url, user, f"{user}Secret"), [user])
            )
            for user in SERVICES
        ]


@asynccontextmanager
async def signed_in(server, user):
    """A bare client, and the server's complaints about it."""
    complaints = []

    async def note(error):
        complaints.append(str(error))

    client = await nats.connect(server.url, user=user, password=f"{user}Secret", error_cb=note)
    try:
        yield client, complaints
    finally:
        await client.close()


async def test_the_whole_flow_needs_nothing_more(server, buses):
    generator, verifier, assembler, tutor = buses
    await generator.send(PROPOSED, "a", b"candidates")
    async with consuming(verifier, Inbox(held=True)) as inbox:
        await until(lambda: inbox.seen)
    assert await emptied(verifier) == [b"candidates"]
    await verifier.send(JUDGED, "a", b"verdicts")
    for bus in (generator, verifier, assembler):
        assert [await bus.backlog(queue) for queue in Queue] == [0, 1]
    assert await emptied(assembler, JUDGED) == [b"verdicts"]
    await assembler.announce("school", "pool_completed", "1", b"")
    await tutor.announce("school", "attempt_submitted", "2", b"")
    assert "Violation" not in server.log.read_text()


@pytest.mark.parametrize(
    ("subject", "allowed"),
    [
        ("wellposed.proposed.a", {"generator"}),
        ("wellposed.judged.a", {"verifier"}),
        ("wellposed.events.school.pool_completed", {"assembler", "tutor"}),
        ("wellposed.events.school.model_job_completed", {"assembler", "generator", "tutor"}),
        ("$JS.API.CONSUMER.MSG.NEXT.WELLPOSED_PROPOSED.verifiers", {"verifier"}),
        ("$JS.API.CONSUMER.MSG.NEXT.WELLPOSED_JUDGED.assemblers", {"assembler"}),
        ("$JS.API.CONSUMER.CREATE.WELLPOSED_JUDGED.mine", set()),
        ("$JS.API.STREAM.MSG.GET.WELLPOSED_PROPOSED", {"verifier"}),
        ("$JS.API.STREAM.MSG.GET.WELLPOSED_JUDGED", {"assembler"}),
        ("$JS.API.STREAM.CREATE.MIRROR", set()),
        ("$JS.API.STREAM.UPDATE.WELLPOSED_EVENTS", {"assembler"}),
        ("$JS.API.CONSUMER.MSG.NEXT.WELLPOSED_EVENTS.theirs", {"subscriber"}),
        ("$JS.API.STREAM.DELETE.WELLPOSED_EVENTS", set()),
        ("_INBOX_assembler.a", set()),
    ],
)
async def test_who_may_publish(server, subject, allowed):
    for user in USERS:
        async with signed_in(server, user) as (client, complaints):
            await client.publish(subject, b"")
            # The first ping overtakes what is still in the client's buffer.
            await client.flush()
            await client.flush()
            assert ("permissions violation" not in str(complaints)) == (user in allowed), user


@pytest.mark.parametrize("user", USERS)
async def test_nobody_can_listen_to_a_queue_or_to_anothers_inbox(server, user):
    subjects = [">", "wellposed.>", "wellposed.proposed.*", "wellposed.judged.*", "_INBOX.>"]
    subjects += [f"_INBOX_{other}.>" for other in USERS if other != user]
    async with signed_in(server, user) as (client, complaints):
        for subject in subjects:
            await client.subscribe(subject)
        await until(lambda: len(complaints), equals=len(subjects))
    assert all("permissions violation for subscription" in text for text in complaints)


async def test_the_example_prints_its_tenants_events(server, buses):
    assembler = buses[SERVICES.index("assembler")]
    pool = PoolCompleted(event_id="1", pool="pools/p", unique=171)
    paper = PaperAssembled(event_id="3", paper="papers/q", item_count=8)
    await assembler.announce("school", "pool_completed", "1", pool.SerializeToString())
    await assembler.announce("other", "pool_completed", "2", pool.SerializeToString())
    await assembler.announce("school", "paper_assembled", "3", paper.SerializeToString())
    example = await asyncio.create_subprocess_exec(
        *(sys.executable, ROOT / "examples/subscribe.py", "school"),
        env=environment(NATS_URL=server.url, **PASSWORDS),
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        lines = [await example.stdout.readline() for _ in range(2)]
    finally:
        example.kill()
        await example.wait()
    assert lines == [b"1: pools/p holds 171 items\n", b"3: papers/q has 8 items\n"]
    assert "Violation" not in server.log.read_text()
