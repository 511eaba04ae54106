"""Whatever dies, the cluster's paper is the embedded one, byte for byte."""

import asyncio
import random
import signal
import subprocess
from contextlib import contextmanager

import pytest

from local_cluster.cluster import WELLPOSED
from support.calls import all_pages
from support.programs import environment, eventually, log_lines, wellposed
from support.schemas import quadratics
from wellposed.v1.assembler_pb2 import DeletePoolRequest, GetPoolRequest, ListPoolsRequest
from wellposed.v1.generator_pb2 import JOB_STATE_RUNNING, ListJobsRequest
from wellposed.v1.tenant_pb2 import ListUsageRequest
from wellposed_runtime.bus import Consumer, Queue, jetstream
from wellposed_runtime.bus.settings import NatsSettings

pytestmark = pytest.mark.slow

# Each fingerprint comes in two batches, printed differently, so the order of arrival could show.
SCHEMA = quadratics(-70, 70, a="max(2, min(3, 3 * (r - s)))", require="r != s", name="recovery")
CANDIDATES, BATCHES = 141 * 140, 20


@pytest.fixture(scope="module")
def request_of(tmp_path_factory):
    path = tmp_path_factory.mktemp("schema") / "recovery.kiln"
    path.write_text(SCHEMA)
    return lambda out: ["gen", "--schema", path, "--count", "200", "--seed", "5", "--out", out]


@pytest.fixture(scope="module")
def embedded_paper(request_of, tmp_path_factory):
    out = tmp_path_factory.mktemp("embedded")
    wellposed(*request_of(out))
    return (out / "paper.json").read_bytes()


@pytest.fixture
def same_paper(cluster, client, request_of, embedded_paper, tmp_path):
    """Runs the command on the cluster around a block, which gets a way to wait for mid-job."""
    for pool in all_pages(client.pools.ListPools, ListPoolsRequest(), "pools"):
        client.pools.DeletePool(DeletePoolRequest(name=pool.name))

    def running():
        jobs = all_pages(client.generator.ListJobs, ListJobsRequest(), "jobs")
        return next((job for job in jobs if job.state == JOB_STATE_RUNNING), None)

    def in_mid_job(judged=1):
        job = eventually(
            lambda: (j := running()) and j.report.candidates and j.report.judged >= judged and j
        )
        pool = client.pools.GetPool(GetPoolRequest(name=job.pool)).pool
        assert judged <= pool.report.judged < pool.report.candidates == CANDIDATES

    @contextmanager
    def around():
        with subprocess.Popen(
            [*WELLPOSED, *request_of(tmp_path)],
            env=environment(**cluster.client_environment),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        ) as command:
            try:
                yield in_mid_job
                assert command.wait(120) == 0, command.stderr.read()
            finally:
                command.kill()
        assert (tmp_path / "paper.json").read_bytes() == embedded_paper
        *_, charged = all_pages(client.tenant.ListUsage, ListUsageRequest(), "usage")
        assert charged.candidates == CANDIDATES

    return around


@pytest.mark.parametrize("verifiers", [1, 3])
def test_with_any_number_of_verifiers(cluster, same_paper, verifiers):
    for _ in range(verifiers - 1):
        cluster.add("verifier").start()
    with same_paper():
        pass
    for replica in cluster.replicas["verifier"]:
        assert "batch judged" in {line["event"] for line in log_lines(replica)}


@pytest.mark.parametrize("service", ["verifier", "generator", "assembler"])
def test_after_a_service_is_killed(cluster, same_paper, service):
    [replica] = cluster.replicas[service]
    with same_paper() as in_mid_job:
        in_mid_job()
        replica.kill()
        replica.start()


@pytest.mark.parametrize("wiped", [False, True])
def test_after_nats_is_killed(cluster, same_paper, wiped):
    with same_paper() as in_mid_job:
        in_mid_job()
        cluster.nats.kill()
        if wiped:
            cluster.nats.wipe()
        cluster.nats.start()


def test_after_postgresql_is_killed(cluster, same_paper):
    with same_paper() as in_mid_job:
        in_mid_job()
        cluster.postgres.kill()
        cluster.postgres.recover()


def test_with_every_message_twice_and_out_of_order(cluster, same_paper):
    generator, assembler, verifier, _ = cluster.everyone()

    async def double_and_shuffle(queue):
        taken = []

        async def take(payload, *_):
            taken.append(payload)

        async with jetstream.connected(NatsSettings(cluster.nats.url), []) as bus:
            await asyncio.to_thread(eventually, bus.is_ready)
            taking = asyncio.create_task(bus.consume(queue, Consumer(take, take)))
            await asyncio.to_thread(eventually, lambda: len(set(taken)) == BATCHES)
            if queue is Queue.JUDGED:
                while await bus.backlog(Queue.PROPOSED) or await bus.backlog(queue):  # noqa: ASYNC110
                    await asyncio.sleep(0.1)
            await bus.drain()
            await taking
            twice = sorted(set(taken)) * 2
            random.Random(1).shuffle(twice)
            for number, payload in enumerate(twice):
                await bus.send(queue, f"copy-{number}", payload)

    verifier.stop()
    with same_paper() as in_mid_job:
        in_mid_job(judged=0)
        # While these two are away, the queues hold nothing but what this test puts there.
        generator.running.send_signal(signal.SIGSTOP)
        assembler.stop()
        asyncio.run(double_and_shuffle(Queue.PROPOSED))
        verifier.start()
        asyncio.run(double_and_shuffle(Queue.JUDGED))
        before = len(log_lines(assembler))
        assembler.start()
        generator.running.send_signal(signal.SIGCONT)

    def received():
        return [x["batch"] for x in log_lines(assembler)[before:] if x["event"] == "batch received"]

    eventually(lambda: all(received().count(number) >= 2 for number in range(BATCHES)))
    assert received()[:BATCHES] != sorted(received()[:BATCHES])
