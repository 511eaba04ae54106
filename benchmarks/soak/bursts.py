"""Far more calls at once than one replica takes. Each must be answered, or refused by name."""

import asyncio
import time
import uuid
from collections import Counter
from collections.abc import Awaitable, Callable
from random import Random

import grpc
from benchmarks.soak import errands
from benchmarks.soak.rig import MAX_CALLS, MAX_JOBS, MAX_STREAMS, STALL_SECONDS, Rig
from benchmarks.soak.school import School, acting_for, enrolment, two_step

from local_cluster.cluster import is_serving
from wellposed.client import AsyncClient, WellposedError
from wellposed.client.errors import translate
from wellposed.v1 import assembler_pb2, generator_pb2, hint_pb2, verifier_pb2

Calls = list[Awaitable[object]]
Burst = Callable[[AsyncClient, School, Random, int], Awaitable[Calls]]
"""Given a client of one replica that never retries, and a size, the calls to make at once."""

_SIZES = (1, 2, 4, 8, 16)


async def verifier_calls(direct: AsyncClient, _: School, chance: Random, size: int) -> Calls:
    request = verifier_pb2.VerifyRequest(items=[errands.linear(chance) for _ in range(300)])
    return [direct.verifier.Verify(request) for _ in range(size * 10 * MAX_CALLS)]


async def assembler_calls(direct: AsyncClient, school: School, _: Random, size: int) -> Calls:
    request = assembler_pb2.ListItemsRequest(pool=school.pool, page_size=240)
    return [direct.pools.ListItems(request) for _ in range(size * 10 * MAX_CALLS)]


async def tutor_calls(direct: AsyncClient, school: School, _: Random, size: int) -> Calls:
    async def enrol() -> None:
        school.keep_learners((await direct.people.SaveLearners(enrolment(2))).learners)

    return [enrol() for _ in range(size * 10 * MAX_CALLS)]


async def tutor_streams(direct: AsyncClient, school: School, _: Random, size: int) -> Calls:
    [learner] = await school.learners(1)
    count = MAX_STREAMS + size * MAX_CALLS
    all_tried = asyncio.Barrier(count)

    async def hold() -> None:
        stream = direct.hints.Converse(timeout=STALL_SECONDS, metadata=acting_for(learner.name))
        try:
            # The stream may be refused already, and then reading it says why.
            writing = stream.write(hint_pb2.ConverseRequest(open={"statement": "2x + 1 = 7"}))
            await asyncio.gather(writing, return_exceptions=True)
            await stream.read()
        except grpc.RpcError as error:
            raise translate(error, "tutor", "its address") from None
        finally:
            await all_tried.wait()
            stream.cancel()

    return [hold() for _ in range(count)]


async def generator_jobs(direct: AsyncClient, school: School, _: Random, size: int) -> Calls:
    count = size * 4 * MAX_JOBS
    all_tried = asyncio.Barrier(count)

    async def start() -> None:
        schema = generator_pb2.JobInput(schema_text=two_step(f"b{uuid.uuid4().hex}", 400))
        try:
            job = (
                await direct.generator.CreateJob(generator_pb2.CreateJobRequest(input=schema))
            ).job
        finally:
            await all_tried.wait()
        stub = school.client.generator
        ended = (await stub.CancelJob(generator_pb2.CancelJobRequest(name=job.name))).job
        asked = generator_pb2.GetJobRequest(name=job.name)
        school.keep(job.name, ended.state, stub.GetJob, asked, "job.state")

    return [start() for _ in range(count)]


ALL: list[Burst] = [verifier_calls, assembler_calls, tutor_calls, tutor_streams, generator_jobs]


async def loose(burst: Burst, rig: Rig, school: School, chance: Random) -> None:
    """A burst that a fast machine answers whole was no overload, so a larger one follows."""
    name, journal = burst.__name__.replace("_", " "), school.journal
    replica, token = rig.steady[name.split()[0]], rig.token(school.tenant)
    direct = AsyncClient(replica.address, token=token, timeout=STALL_SECONDS, patience=0)
    async with direct:
        for size in _SIZES:
            calls, began = await burst(direct, school, chance, size), time.monotonic()
            everything = asyncio.gather(*map(_outcome, calls))
            while not everything.done():
                alive = await asyncio.to_thread(is_serving, replica.address, "liveness")
                journal.require(alive, "overload", f"a health check failed among the {name}")
                await asyncio.wait([everything], timeout=0.2)
            outcomes = Counter(everything.result())
            journal.tell(f"burst of {name}: {dict(outcomes)} in {time.monotonic() - began:.1f} s")
            if outcomes.keys() != {"answered"}:
                break
    journal.done["bursts"] += 1
    expected = {"answered", "RESOURCE_EXHAUSTED/OVERLOADED"}
    journal.require(outcomes.keys() == expected, "overload", f"{name} gave {dict(outcomes)}")


async def _outcome(call: Awaitable[object]) -> str:
    try:
        await call
    except WellposedError as error:
        return f"{error.code.name}/{error.reason}"
    return "answered"
