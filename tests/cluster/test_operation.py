"""What an operator sees and does."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import nats
import psycopg
import pytest

from local_cluster.cluster import Cluster, is_serving
from local_cluster.nats import Nats
from support.calls import all_pages, prints, refused
from support.programs import eventually, log_lines, metrics_of
from support.schemas import quadratics
from wellposed.client import Client
from wellposed.v1 import generator_pb2 as jobs
from wellposed.v1.assembler_pb2 import GetPaperRequest
from wellposed.v1.events_pb2 import PaperAssembled, PoolCompleted
from wellposed.v1.ledger_pb2 import ListEntriesRequest

pytestmark = pytest.mark.slow

BACKLOG = 'wellposed_backlog{queue="proposed"}'


def start(client, text):
    request = jobs.CreateJobRequest(input=jobs.JobInput(schema_text=text))
    return client.generator.CreateJob(request).job


def watch(client, job):
    return (update.job for update in client.generator.WatchJob(jobs.WatchJobRequest(name=job.name)))


def entries(client, ledger):
    return all_pages(client.ledgers.ListEntries, ListEntriesRequest(ledger=ledger), "entries")


def test_twenty_clients_on_two_assemblers_never_share_an_item(cluster, client):
    cluster.add("assembler").start()
    pool = client.generate(quadratics(2, 26)).pool

    def assemble(number):
        with Client(cluster.replicas["assembler"][number % 2].address) as own:
            return [own.assemble([pool], count=5, seed=1, ledgers=["ledgers/race"]) for _ in "abc"]

    with ThreadPoolExecutor(20) as threads:
        papers = [paper for made in threads.map(assemble, range(20)) for paper in made]
    assert len(set().union(*map(prints, papers))) == len(entries(client, "ledgers/race")) == 300


def test_a_dump_restored_beside_an_empty_nats_serves_the_same(cluster, client, tmp_path):
    text, ledger = quadratics(2, 9), ["ledgers/kept"]
    paper = client.make_paper(text, count=9, ledgers=ledger)
    to_come = client.make_paper(text, count=9, seed=3, ledgers=ledger, preview=True)
    postgres, source = cluster.postgres, cluster.environment["WELLPOSED_DATABASE_URL"]
    unfinished = start(client, quadratics(-50, 50))
    dump, target = postgres.run("pg_dump", "-Fc", "-d", source).stdout, postgres.new_database()
    postgres.run("pg_restore", "--exit-on-error", "-d", target, feed=dump)
    empty = Nats(tmp_path)
    copy = Cluster(tmp_path, empty.url, target)
    try:
        empty.start()
        copy.start()
        with Client(copy.addresses) as restored:
            assert restored.assembler.GetPaper(GetPaperRequest(name=paper.name)).paper == paper
            assert restored.render(paper.name) == client.render(paper.name)
            assert entries(restored, ledger[0]) == entries(client, ledger[0])
            assert restored.make_paper(text, count=9, seed=3, ledgers=ledger).items == to_come.items
            assert list(watch(restored, unfinished))[-1].report.unique == 5050
    finally:
        copy.kill()
        empty.kill()


def test_a_job_waits_for_verifiers_and_another_generator_takes_it_over(cluster, client):
    first, _, verifier, _ = cluster.everyone()
    verifier.stop()
    job = start(client, quadratics(-135, 135))
    next(update for update in watch(client, job) if update.waiting_for == "verifier")
    second = cluster.add("generator")
    second.start()
    first.kill()
    eventually(lambda: any(line.get("job") == job.name for line in log_lines(second)))
    # The new generator sends its whole window again, and the queue does not grow.
    with Client(second.address) as other:
        updates = watch(other, job)
        next(update for update in updates if not update.waiting_for)
        next(update for update in updates if update.waiting_for == "verifier")
        assert metrics_of(second)[BACKLOG] == 32
        verifier.start()
        assert list(updates)[-1].report.unique == 271 * 135


@pytest.fixture
def only_small_batches(cluster):
    def alter(change):
        with psycopg.connect(cluster.environment["WELLPOSED_DATABASE_URL"]) as database:
            database.execute(f"ALTER TABLE assembler_batches {change}")

    alter("ADD CONSTRAINT small CHECK (length(content) < 20000) NOT VALID")
    yield
    alter("DROP CONSTRAINT small")


def test_a_batch_that_always_fails_fails_its_job_alone(cluster, client, only_small_batches):
    failing = start(client, quadratics(-20, 20))
    assert client.generate(quadratics()).report.unique == 15
    *_, last = watch(client, failing)
    assert (last.state, last.error.reason) == (jobs.JOB_STATE_FAILED, "BATCH_FAILED")
    assert re.match(r"batch 0 failed: it cannot be stored.*check constraint", last.error.message)
    eventually(lambda: metrics_of(cluster.replicas["generator"][0])[BACKLOG] == 0)


def test_readiness_follows_the_database_and_the_bus_and_liveness_does_not(cluster):
    def states(check):
        return [is_serving(replica.health, check) for replica in cluster.everyone()]

    storeless = [name == "verifier" for name in cluster.replicas]
    for server, ready in ((cluster.postgres, storeless), (cluster.nats, [False] * 4)):
        server.stop()
        eventually(lambda ready=ready: states("readiness") == ready)
        assert states("liveness") == [True] * 4
        if server is cluster.postgres:
            with Client(cluster.addresses, patience=0) as client, refused("DATABASE_UNAVAILABLE"):
                client.generate("quadratic")
        server.start()
        eventually(lambda: all(states("readiness")))


def test_sigterm_fails_readiness_first_then_drains_and_hands_the_job_on(cluster, client):
    [first] = cluster.replicas["generator"]
    first.stop()
    leaving = cluster.add("generator")
    leaving.environment = {**leaving.environment, "WELLPOSED_DRAIN_SECONDS": "3"}
    leaving.start()
    cluster.replicas["verifier"][0].stop()
    with Client(leaving.address, patience=0) as direct:
        job = start(direct, quadratics())
        updates = watch(direct, job)
        next(updates)
        leaving.running.terminate()
        eventually(lambda: not is_serving(leaving.health))
        assert direct.generator.GetJob(jobs.GetJobRequest(name=job.name)).job.name == job.name
        with refused("SERVER_STOPPING"):
            list(updates)
    assert leaving.running.wait(30) == 0
    first.start(wait=False)
    cluster.replicas["verifier"][0].start()
    assert list(watch(client, job))[-1].state == jobs.JOB_STATE_SUCCEEDED


def test_events_wait_in_the_outbox_while_nats_is_away(cluster, client):
    async def published():
        connection = await nats.connect(cluster.nats.url)
        stream = await connection.jetstream().subscribe("wellposed.events.default.*")
        found = {}
        while paper.name not in found:
            message = await stream.next_msg(30)
            if message.subject.endswith(".pool_completed"):
                event = PoolCompleted.FromString(message.data)
                found[event.pool] = event
            else:
                assert message.subject.endswith(".paper_assembled")
                event = PaperAssembled.FromString(message.data)
                found[event.paper] = event
        await connection.close()
        return found

    pool = client.generate(quadratics(name="events")).pool
    cluster.nats.stop()
    client.assemble([pool], count=1, preview=True)
    paper = client.assemble([pool], count=4, ledgers=["ledgers/events"])
    cluster.nats.start()
    events = asyncio.run(published())
    assert (events[pool].schema_name, events[pool].unique) == ("events", 15)
    made = events[paper.name]
    assert (made.pools, made.ledgers, made.item_count) == ([pool], ["ledgers/events"], 4)
    assert "" not in events


def test_requests_that_wait_for_one_ledger_hold_up_no_other(cluster, client):
    pool = client.generate(quadratics(2, 9)).pool
    client.assemble([pool], count=1, ledgers=["ledgers/held"])
    database = psycopg.connect(cluster.environment["WELLPOSED_DATABASE_URL"])
    with ThreadPoolExecutor(8) as threads, database:
        database.execute("SELECT 1 FROM assembler_ledgers WHERE name = 'ledgers/held' FOR UPDATE")
        waiting = [
            threads.submit(client.assemble, [pool], count=1, ledgers=["ledgers/held"])
            for _ in range(8)
        ]
        eventually(lambda: database.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
        assert client.make_paper(quadratics(), count=1, ledgers=["ledgers/free"]).items
        assert not any(future.done() for future in waiting)
    assert len(set().union(*(prints(future.result()) for future in waiting))) == 8
