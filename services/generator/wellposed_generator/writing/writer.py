"""Bring a model job to the one set of items that its pool will be filled with."""

from concurrent.futures import Executor
from dataclasses import dataclass

from wellposed.client import AsyncClient
from wellposed.v1.assembler_pb2 import OpenPoolRequest
from wellposed.v1.events_pb2 import Batch, CandidatesProposed
from wellposed.v1.generator_pb2 import (
    WRITING_WAY_STORIES,
    Job,
    JobInput,
    WritingInput,
    WritingReport,
)
from wellposed.v1.item_pb2 import FAMILY_UNSPECIFIED, Item
from wellposed_generator.chain.solver import Solver
from wellposed_generator.jobs import snapshot
from wellposed_generator.writing import inputs, proposals, proposing, store, telling
from wellposed_generator.writing.interview import Interview, Tell
from wellposed_generator.writing.outcomes import Harvest, WritingFailed
from wellposed_runtime import caller
from wellposed_runtime.database import Database


@dataclass(frozen=True)
class Written:
    """A model job's items, which are few enough for one batch."""

    tenant: str
    job: Job
    items: list[Item]
    report: WritingReport

    def news(self) -> Job:
        return Job(writing=self.report, schema=self.opening().schema)

    def opening(self) -> OpenPoolRequest:
        stories = self.job.input.writing.way == WRITING_WAY_STORIES
        schema = proposals.describe(self.items[0].family, stories=stories)
        return OpenPoolRequest(
            name=self.job.pool, schema=schema, candidates=len(self.items), batch_count=1
        )

    def build(self, number: int) -> CandidatesProposed:
        batch = Batch(tenant=self.tenant, pool=self.job.pool, number=number)
        return CandidatesProposed(batch=batch, items=self.items)


class Writer:
    def __init__(self, database: Database, peers: AsyncClient, solver: Solver) -> None:
        self._database = database
        self._peers = peers
        self._solver = solver

    def new_job(self, asked: WritingInput) -> Job:
        frozen = inputs.frozen(asked, self._solver.required_model().name)
        # The family is known only once the model has written something.
        schema = proposals.describe(FAMILY_UNSPECIFIED, stories=frozen.way == WRITING_WAY_STORIES)
        return snapshot.job_of(JobInput(writing=frozen), schema)

    async def write(self, job: Job, threads: Executor, tell: Tell) -> Written:
        """Raises WritingFailed if there is nothing to fill a pool with."""
        harvest = await self._database.read(store.harvest, job.pool)
        if harvest is None:
            ours = await self._interview(job, threads, tell)
            harvest = await self._database.write(store.finish, job.pool, ours)
        written = Written(caller.tenant(), job, harvest.items, harvest.report)
        await tell(written.news())
        return written

    async def _interview(self, job: Job, threads: Executor, tell: Tell) -> Harvest:
        asked, model = job.input.writing, self._solver.model
        if model is None or model.name != asked.model:
            message = f"the job was made for the model {asked.model!r}, which is no longer set"
            raise WritingFailed("MODEL_CHANGED", message)
        interview = Interview(job, self._database, model, self._solver, tell)
        if asked.way == WRITING_WAY_STORIES:
            await telling.tell(interview, self._peers)
        else:
            await proposing.propose(interview, self._peers, threads)
        report = interview.harvest.report
        if report.accepted:
            return interview.harvest
        await tell(Job(writing=report))
        why = ", ".join(f"{count} {reason}" for reason, count in sorted(report.rejected.items()))
        if interview.has_replied:
            raise WritingFailed("NOTHING_SURVIVED", f"all the model's work was rejected: {why}")
        if "model-failed" in report.rejected:
            last = [each.detail for each in report.rejections if each.reason == "model-failed"][-1]
            raise WritingFailed("MODEL_FAILED", f"the model gave no reply: {last}")
        raise WritingFailed(
            "SOURCE_UNUSABLE", f"no story can be told: {report.rejections[0].detail}"
        )
