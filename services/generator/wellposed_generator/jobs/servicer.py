"""GeneratorService."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

from wellposed.v1 import generator_pb2 as pb
from wellposed.v1.generator_pb2_grpc import GeneratorServiceServicer
from wellposed_generator.bundled import catalogue
from wellposed_generator.jobs import rejections, snapshot, store
from wellposed_generator.jobs.runner import Runner
from wellposed_generator.jobs.searching import search
from wellposed_runtime.changes import Changes
from wellposed_runtime.database import Database

if TYPE_CHECKING:
    from wellposed_generator.writing.writer import Writer


class Jobs(GeneratorServiceServicer):
    def __init__(
        self, database: Database, runner: Runner, changes: Changes, writer: Callable[[], "Writer"]
    ) -> None:
        self._writer = writer
        self._database = database
        self._runner = runner
        self._changes = changes
        # Their own, so that long searches never keep a job from starting.
        self._explainers = ThreadPoolExecutor(4, "explain")

    async def CreateJob(self, request: pb.CreateJobRequest, _: object) -> pb.CreateJobResponse:
        if request.input.HasField("writing"):
            job = self._writer().new_job(request.input.writing)
        else:
            job = await asyncio.to_thread(snapshot.new_job, request.input)
        job = await self._database.write(store.create, request, job, self._runner.ceilings)
        self._runner.wake()
        return pb.CreateJobResponse(job=job)

    async def GetJob(self, request: pb.GetJobRequest, _: object) -> pb.GetJobResponse:
        return pb.GetJobResponse(job=await self._database.read(store.get, request.name))

    async def ListJobs(self, request: pb.ListJobsRequest, _: object) -> pb.ListJobsResponse:
        return await self._database.read(store.list_jobs, request)

    async def WatchJob(
        self, request: pb.WatchJobRequest, _: object
    ) -> AsyncIterator[pb.WatchJobResponse]:
        async def read() -> pb.Job:
            return await self._database.read(store.progress, request.name)

        async for job in self._changes.follow(request.name, read):
            yield pb.WatchJobResponse(job=job)
            if job.state != pb.JOB_STATE_RUNNING:
                return
            self._database.require_sound()

    async def CancelJob(self, request: pb.CancelJobRequest, _: object) -> pb.CancelJobResponse:
        job = await self._database.write(store.cancel, request.name)
        self._changes.notify(job.name)
        self._runner.wake()
        return pb.CancelJobResponse(job=job)

    async def DeleteJob(self, request: pb.DeleteJobRequest, _: object) -> pb.DeleteJobResponse:
        await self._database.write(store.remove, request.name)
        return pb.DeleteJobResponse()

    async def ExplainRejections(
        self, request: pb.ExplainRejectionsRequest, _: object
    ) -> pb.ExplainRejectionsResponse:
        job = await self._database.read(store.get, request.name)
        found = await search(self._explainers, partial(rejections.explain, job))
        return pb.ExplainRejectionsResponse(rejections=found)

    async def ListSchemas(
        self, request: pb.ListSchemasRequest, _: object
    ) -> pb.ListSchemasResponse:
        return await asyncio.to_thread(catalogue.page, request)
