"""The paper for a quiz that is made straight from a model job."""

from collections.abc import Sequence

import grpc

from wellposed.client import AsyncClient, WellposedError
from wellposed.v1.assembler_pb2 import CreatePaperRequest, GetPoolRequest
from wellposed.v1.generator_pb2 import JOB_STATE_SUCCEEDED, GetJobRequest, Job
from wellposed.v1.paper_pb2 import Paper, Quotas
from wellposed.v1.quiz_pb2 import CreateQuizRequest
from wellposed_runtime.errors import NotFound, Refused, invalid
from wellposed_runtime.resources import checked_name
from wellposed_tutor.quizzes import terms

_THE_AUTHORS_TO_HEAR = {
    grpc.StatusCode.NOT_FOUND: NotFound,
    grpc.StatusCode.FAILED_PRECONDITION: Refused,
}


async def paper_and_kinds(
    peers: AsyncClient, request: CreateQuizRequest
) -> tuple[Paper, Sequence[terms.Kind]]:
    if request.paper or request.atoms or request.count or request.language:
        raise invalid("a quiz from a job takes no paper, atoms, count or language")
    name = checked_name("jobs", request.job)
    try:
        job = (await peers.generator.GetJob(GetJobRequest(name=name))).job
        return await _whole_pool(peers, job), request.kinds or job.input.writing.kinds
    except WellposedError as error:
        if kind := _THE_AUTHORS_TO_HEAR.get(error.code):
            raise kind(error.reason, str(error)) from None
        raise


async def _whole_pool(peers: AsyncClient, job: Job) -> Paper:
    if not job.input.HasField("writing"):
        raise invalid(f"{job.name} is no model job; make a paper from its pool, and name that")
    if job.state != JOB_STATE_SUCCEEDED:
        raise Refused("JOB_NOT_SUCCEEDED", f"{job.name} is running, or ended without a pool")
    # The job's own count is out of date once an item is withdrawn.
    count = (await peers.pools.GetPool(GetPoolRequest(name=job.pool))).pool.report.unique
    if not count:
        raise Refused("NO_SUCH_PAPER", f"the pool of {job.name} has no items left")
    asked = CreatePaperRequest(
        pools=[job.pool],
        quotas=Quotas(count=count),
        language=job.input.writing.language,
        preview=True,
    )
    return (await peers.assembler.CreatePaper(asked)).paper
