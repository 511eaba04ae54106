"""The client's deadlines and retries, against a server that misbehaves on purpose."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest

from local_cluster.process import free_port
from support.schemas import quadratics
from wellposed.client import AsyncClient, Client, JobFailed, Unreachable, WellposedError
from wellposed.v1 import generator_pb2 as pb
from wellposed.v1 import generator_pb2_grpc


class Flaky(generator_pb2_grpc.GeneratorServiceServicer):
    def __init__(self):
        self.request_ids, self.tokens = [], []
        self.watches = 0
        self.last = pb.Job(state=pb.JOB_STATE_SUCCEEDED, pool="pools/1")
        self.over = threading.Event()

    def CreateJob(self, request, context):
        self.request_ids.append(request.request_id)
        self.tokens.append(dict(context.invocation_metadata()).get("authorization"))
        if len(self.request_ids) < 3:
            context.abort(grpc.StatusCode.UNAVAILABLE, "restarting")
        return pb.CreateJobResponse(job=pb.Job(name="jobs/1"))

    def WatchJob(self, request, context):
        self.watches += 1
        yield pb.WatchJobResponse(job=pb.Job(state=pb.JOB_STATE_RUNNING))
        if self.watches == 1:
            context.abort(grpc.StatusCode.UNAVAILABLE, "restarting")
        while not self.over.wait(0.01) and context.is_active():
            yield pb.WatchJobResponse(job=self.last)
            if self.last.state != pb.JOB_STATE_RUNNING:
                return

    def GetJob(self, request, context):
        self.over.wait()
        return pb.GetJobResponse()

    def CancelJob(self, request, context):
        self.request_ids.append("cancel")
        context.abort(grpc.StatusCode.NOT_FOUND, "no such job")


@pytest.fixture
def flaky():
    servicer, server = Flaky(), grpc.server(ThreadPoolExecutor(4))
    generator_pb2_grpc.add_GeneratorServiceServicer_to_server(servicer, server)
    servicer.address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    yield servicer
    servicer.over.set()
    server.stop(0).wait()


@pytest.fixture(params=["blocking", "asyncio"])
def use(request):
    """Make one call with either client."""

    def blocking(address, call, **settings):
        with Client(address, **settings) as client:
            return call(client)

    async def awaiting(address, call, **settings):
        async with AsyncClient(address, **settings) as client:
            return await call(client)

    if request.param == "blocking":
        return blocking
    return lambda *arguments, **settings: asyncio.run(awaiting(*arguments, **settings))


def test_retries_keep_one_request_id_and_a_broken_watch_goes_on(use, flaky):
    tokens = iter("abcdefg")
    job = use(flaky.address, lambda c: c.generate("quadratic"), token=lambda: next(tokens))
    assert (job.pool, flaky.watches) == ("pools/1", 2)
    assert flaky.request_ids == [flaky.request_ids[0]] * 3 and flaky.request_ids[0]
    assert flaky.tokens == ["Bearer a", "Bearer b", "Bearer c"]


def test_a_refusal_is_not_retried(use, flaky):
    with pytest.raises(WellposedError, match="no such job") as caught:
        use(flaky.address, lambda c: c.generator.CancelJob(pb.CancelJobRequest()))
    assert (caught.value.code, flaky.request_ids) == (grpc.StatusCode.NOT_FOUND, ["cancel"])


def test_a_call_has_a_deadline(use, flaky):
    with pytest.raises(Unreachable, match="did not answer in time"):
        use(flaky.address, lambda c: c.generator.GetJob(pb.GetJobRequest()), timeout=0.2)


def test_an_absent_service_is_named(use):
    address = f"127.0.0.1:{free_port()}"
    with pytest.raises(Unreachable, match=f"the assembler at {address}"):
        use(address, lambda c: c.assemble(["pools/1"], count=1), patience=0.3)


def test_a_server_without_the_service_is_named(use, flaky):
    with pytest.raises(Unreachable, match="is no assembler"):
        use(flaky.address, lambda c: c.render("papers/1"))


def test_a_job_whose_generator_cannot_reach_a_peer_is_given_up(use, flaky):
    flaky.last = pb.Job(state=pb.JOB_STATE_RUNNING, waiting_for="assembler")
    with pytest.raises(Unreachable, match="job cannot reach the assembler"):
        use(flaky.address, lambda c: c.generate("quadratic"), patience=1)


def test_a_cancelled_job_raises(use, flaky):
    flaky.last = pb.Job(name="jobs/1", state=pb.JOB_STATE_CANCELLED)
    with pytest.raises(JobFailed, match="jobs/1 was cancelled"):
        use(flaky.address, lambda c: c.generate("quadratic"))


def test_one_call_goes_from_a_schemas_file_to_a_paper(use, private_address, tmp_path):
    path = tmp_path / "mine.kiln"
    path.write_text(quadratics(2, 4), encoding="utf-16")
    paper = use(private_address, lambda c: c.make_paper(path, count=3))
    assert {item.fingerprint for item in paper.items} == {"1,-5,6", "1,-6,8", "1,-7,12"}


@pytest.mark.parametrize("options", [{}, {"count": 1, "levels": {1: 1}}, {"count": 1, "sed": 2}])
def test_options_that_make_no_sense_are_a_type_error(options):
    with pytest.raises(TypeError):
        Client("127.0.0.1:1").assemble(["pools/1"], **options)
