"""A server refuses what it has no room for, at once and by name, and stays well meanwhile."""

import asyncio
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager
from itertools import islice
from types import SimpleNamespace

import grpc
import pytest

from local_cluster.cluster import is_serving
from local_cluster.process import free_port
from support import tokens
from support.calls import refused
from support.clusters import Replica
from support.programs import eventually, metrics_of
from support.schemas import quadratics
from support.school import Learner
from wellposed.client import AsyncClient, Client, Unreachable
from wellposed.v1 import generator_pb2, hint_pb2, people_pb2, tenant_pb2
from wellposed.v1.hint_pb2 import ConverseRequest
from wellposed.v1.verifier_pb2 import VerifyRequest
from wellposed_cli import exits
from wellposed_cli.host import capacity
from wellposed_runtime.errors import Overloaded

pytestmark = pytest.mark.capped

AS_ADA = {"metadata": [("wellposed-act-as", "learner/ada")]}


@pytest.fixture
def serve(tmp_path):
    started = []

    def start(services="", prelude="", **settings):
        environment = {f"WELLPOSED_{name}": str(value) for name, value in settings.items()}
        started.append(Replica(services, f"127.0.0.1:{free_port()}", tmp_path, environment))
        started[-1].command += ["--data", str(tmp_path)]
        started[-1].prelude = prelude
        started[-1].start()
        return started[-1]

    yield start
    for replica in started:
        replica.kill()


@contextmanager
def locked(store):
    """The service's next write takes its one writing connection, and keeps it."""
    with closing(sqlite3.connect(store, timeout=60, isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def overloaded(saying):
    with refused("OVERLOADED", saying) as caught:
        yield
    assert caught.value.code is grpc.StatusCode.RESOURCE_EXHAUSTED


def enrol(client, key):
    request = people_pb2.SaveLearnersRequest(learners=[{"name": f"learners/{key}"}])
    return client.people.SaveLearners(request).learners[0].name


def enrolled(client):
    found = client.people.ListLearners(people_pb2.ListLearnersRequest()).learners
    return sorted(each.name.removeprefix("learners/") for each in found)


def in_flight(server, kind):
    return metrics_of(server).get(f'wellposed_in_flight{{kind="{kind}",service="tutor"}}')


def overloads(server, limit):
    return metrics_of(server).get(f'wellposed_overloads_total{{limit="{limit}"}}', 0)


def test_one_call_too_many_is_refused_and_a_patient_client_gets_through(serve, tmp_path):
    server = serve(MAX_CALLS=2, MAX_WAIT_SECONDS=3600)
    hasty, patient = Client(server.address, patience=0), Client(server.address, patience=60)
    with hasty, patient, ThreadPoolExecutor(3) as threads:
        with locked(tmp_path / "tutor.db"):
            held = [threads.submit(enrol, hasty, key) for key in "ab"]
            eventually(lambda: in_flight(server, "calls") == 2)
            with overloaded("the tutor is overloaded: it is at its limit of 2 calls"):
                enrol(hasty, "c")
            assert overloads(server, "calls") == 1
            assert is_serving(server.address) and hasty.verifier.Verify(VerifyRequest()).verifier
            held.append(threads.submit(enrol, patient, "d"))
            eventually(lambda: overloads(server, "calls") > 1)
        assert all(each.result() for each in held)
        assert enrolled(hasty) == ["a", "b", "d"]
    assert in_flight(server, "calls") == 0


def test_a_wait_for_a_connection_ends_and_its_write_is_never_made(serve, tmp_path):
    server = serve(MAX_WAIT_SECONDS=0.2)
    hasty, patient = Client(server.address, patience=0), Client(server.address, patience=60)
    with hasty, patient, ThreadPoolExecutor(4) as threads:
        enrol(patient, "ada")
        opening = hint_pb2.OpenDialogueRequest(statement="2x + 1 = 7")
        dialogue = patient.hints.OpenDialogue(opening, **AS_ADA).dialogue
        turn = hint_pb2.TakeTurnRequest(dialogue=dialogue.name, text="help")
        with locked(tmp_path / "tutor.db"):
            enrolments = {key: threads.submit(enrol, hasty, key) for key in "bc"}
            turns = [threads.submit(hasty.hints.TakeTurn, turn, **AS_ADA) for _ in range(2)]
            # At most one of the four gets the connection.
            for ended in islice(as_completed([*enrolments.values(), *turns]), 3):
                with overloaded("is overloaded"):
                    ended.result()
            assert overloads(server, "wait") >= 3 and is_serving(server.address, "liveness")
        made = [key for key, each in enrolments.items() if not each.exception()]
        assert enrolled(patient) == ["ada", *made]


HOG_THE_LOOP = """
import time
from wellposed_verifier.servicers import Verifier
plain = Verifier.Verify
async def hogging(*arguments):
    time.sleep(0.05)
    return await plain(*arguments)
Verifier.Verify = hogging
"""


async def test_calls_that_queue_for_a_busy_event_loop_are_refused_too(serve):
    """No more than one is ever in flight, so no count of those would do."""
    server = serve(prelude=HOG_THE_LOOP, MAX_WAIT_SECONDS=0.1)
    async with AsyncClient(server.address, patience=0) as client:
        calls = (client.verifier.Verify(VerifyRequest()) for _ in range(200))
        outcomes = await asyncio.gather(*calls, return_exceptions=True)
        refusals = [each for each in outcomes if isinstance(each, Exception)]
        assert {each.reason for each in refusals} == {"OVERLOADED"}
        assert "for its turn" in str(refusals[0]) and len(refusals) == overloads(server, "wait")
    async with AsyncClient(server.address, patience=60) as client:
        assert (await client.verifier.Verify(VerifyRequest())).verifier


def test_only_a_running_call_gives_up_its_wait_for_a_thread():
    free, ran = threading.Event(), []

    async def work(name, call):
        capacity.waiter.set(call and capacity.Waiter(call, capacity.Seats("verifier", "calls", 9)))
        await asyncio.to_thread(ran.append, name)

    async def scene():
        running, ended = SimpleNamespace(done=lambda: False), SimpleNamespace(done=lambda: True)
        busy = [asyncio.create_task(asyncio.to_thread(free.wait)) for _ in range(capacity.THREADS)]
        others = [
            asyncio.create_task(work(*each))
            for each in [("batch", None), ("outlives its call", ended), ("cancelled", running)]
        ]
        await asyncio.sleep(0)
        others.pop().cancel()
        try:
            with pytest.raises(Overloaded, match="the verifier is overloaded"):
                await asyncio.create_task(work("late", running))
        finally:
            free.set()
        await asyncio.gather(*busy, *others)

    with asyncio.Runner(loop_factory=lambda: capacity.ImpatientLoop(0.01)) as runner:
        runner.run(scene())
    assert sorted(ran) == ["batch", "outlives its call"]


def test_a_calls_waits_add_up_and_a_streams_do_not():
    def left(kind, waited):
        return capacity.Waiter(None, capacity.Seats("tutor", kind, 9), waited).patience(5)

    assert [left("calls", waited) for waited in (0, 2, 60)] == [5, 3, 0.25]
    assert left("streams", 60) == 5


async def test_a_thousand_idle_streams_fit_and_take_no_calls_seat(serve):
    server = serve(MAX_CALLS=1, MAX_WAIT_SECONDS=3600)
    async with AsyncClient(server.address, patience=0) as client:
        streams = [client.hints.Converse(**AS_ADA) for _ in range(1000)]
        await asyncio.to_thread(eventually, lambda: in_flight(server, "streams") == 1000)
        await client.people.ListLearners(people_pb2.ListLearnersRequest())
        assert not any(stream.done() for stream in streams)


async def test_a_refused_stream_gets_its_reason_whether_or_not_it_is_writing(serve):
    server = serve(MAX_STREAMS=1)

    async def outcome(client, writes):
        stream = client.hints.Converse(**AS_ADA)
        if writes:
            await asyncio.gather(stream.write(ConverseRequest()), return_exceptions=True)
        return await stream.code()

    async with AsyncClient(server.address) as client:
        held = client.hints.Converse(**AS_ADA)
        await asyncio.to_thread(eventually, lambda: in_flight(server, "streams") == 1)
        codes = await asyncio.gather(*(outcome(client, bool(n)) for n in range(100)))
        held.cancel()
    assert set(codes) == {grpc.StatusCode.RESOURCE_EXHAUSTED}


def test_one_stream_too_many_is_refused_until_another_closes(serve):
    server = serve(MAX_STREAMS=1)
    with Client(server.address, patience=0) as client:
        enrol(client, "ada")
        ada = Learner(client, "ada")
        with ada.converse("2x = 6"), overloaded("limit of 1 streams"):
            ada.converse("3x = 6")
        eventually(lambda: in_flight(server, "streams") == 0)
        ada.converse("3x = 6").close()


def start(client, schema):
    request = generator_pb2.CreateJobRequest(input={"schema_text": schema})
    return client.generator.CreateJob(request).job


def test_running_jobs_are_bounded_over_all_tenants_and_by_the_operator_in_each(serve):
    nobody = f"127.0.0.1:{free_port()}"
    server = serve(
        "generator assembler",
        VERIFIER_ADDRESS=nobody,
        JWT_SECRET=tokens.SECRET,
        MAX_JOBS=3,
        TENANT_RUNNING_JOBS=2,
    )
    north, south = (Client(server.address, token=tokens.mint(t), patience=0) for t in "ns")
    with north, south:
        raised = tenant_pb2.SetLimitsRequest(limits={"running_jobs": 50})
        assert north.tenant.SetLimits(raised).limits.running_jobs == 2
        first, _ = start(north, quadratics()), start(north, quadratics())
        with refused("TOO_MANY_JOBS", "limit of 2"):
            start(north, quadratics())
        equal = quadratics()
        start(south, equal)
        with overloaded("limit of 3 running jobs"):
            start(south, quadratics())
        joined = start(south, equal)
        north.generator.CancelJob(generator_pb2.CancelJobRequest(name=first.name))
        south.generator.CancelJob(generator_pb2.CancelJobRequest(name=joined.name))
        assert start(south, quadratics()).name


def test_no_admin_can_lift_the_operators_ceiling_on_candidates(serve):
    server = serve(TENANT_CANDIDATES_PER_DAY=15, TENANT_MODEL_ITEMS_PER_DAY=7)
    with Client(server.address) as client:
        client.tenant.SetLimits(tenant_pb2.SetLimitsRequest(limits={"candidates_per_day": 999}))
        held = client.tenant.GetLimits(tenant_pb2.GetLimitsRequest()).limits
        assert held == tenant_pb2.Limits(candidates_per_day=15, model_items_per_day=7)
        assert client.generate(quadratics()).report.candidates == 15
        with refused("CANDIDATE_LIMIT", "limit of 15"):
            client.generate(quadratics(1, 2))


def test_the_command_blames_the_service_for_an_overload(capsys):
    def command():
        raise Unreachable("tutor", "the tutor is overloaded", "OVERLOADED")

    assert exits.status_of(command) == 3
    assert "overloaded; try again later" in capsys.readouterr().err
