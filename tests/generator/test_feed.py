"""When a job's batches are sent, and sent again."""

from types import SimpleNamespace

import pytest

from wellposed.client import Addresses, Client
from wellposed.v1.events_pb2 import Batch, CandidatesProposed
from wellposed.v1.generator_pb2 import Job
from wellposed_cli.host.embedded import embedded
from wellposed_cli.host.settings import Settings
from wellposed_generator.jobs import feed, runner
from wellposed_runtime import changes


@pytest.mark.capped
def test_a_job_in_one_process_never_waits_for_a_poll(monkeypatch):
    monkeypatch.setattr(changes, "POLL_SECONDS", 3600)
    monkeypatch.setattr(runner, "_ROUND_SECONDS", 3600)
    settings = Settings(("generator", "assembler", "verifier"), Addresses())
    with embedded(settings) as address, Client(address) as client:
        assert client.generate("quadratic").report.unique == 171


async def test_batches_are_sent_again_only_once_the_head_of_their_line_is_overdue(monkeypatch):
    clock, sent = SimpleNamespace(now=100), []
    monkeypatch.setattr(feed, "time", SimpleNamespace(monotonic=lambda: clock.now))

    async def send(queue, key, payload):
        sent.append(CandidatesProposed.FromString(payload).batch.number)

    batches = SimpleNamespace(build=lambda number: CandidatesProposed(batch=Batch(number=number)))
    feeding = feed.Feed(Job(), None, SimpleNamespace(send=send), *[None] * 5)

    async def after(seconds, missing):
        clock.now += seconds
        sent.clear()
        await feeding._send(batches, missing)
        return sent

    assert await after(0, [0, 1, 2]) == [0, 1, 2]
    assert await after(9, [1, 2, 3]) == [3]
    assert await after(9, [2, 3, 4]) == [4]
    assert await after(9, [2, 4, 5]) == [5]
    assert await after(1, [2, 4, 5]) == [2, 4]
