"""Bring a model job to the one set of items that its pool will be filled with."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wellposed.client import AsyncClient
from wellposed.v1.assembler_pb2 import OpenPoolRequest
from wellposed.v1.events_pb2 import Batch, CandidatesProposed
from wellposed.v1.generator_pb2 import WRITING_WAY_STORIES, Job, WritingReport
from wellposed.v1.item_pb2 import Item
from wellposed_generator.writing import proposals, store
from wellposed_generator.writing.outcomes import Harvest, WritingFailed
from wellposed_runtime import caller
from wellposed_runtime.database import Database
from wellposed_runtime.errors import Refused

if TYPE_CHECKING:
    from wellposed_generator.chain.solver import Solver
    from wellposed_generator.writing.interview import Tell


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
    def __init__(
        self, database: Database, peers: AsyncClient, solver: Callable[[], "Solver"]
    ) -> None:
        self._database = database
        self._peers = peers
        self._solver = solver

    def model_name(self) -> str:
        model = self._solver().model
        if model is None:
            message = "no language model is set: the generator needs WELLPOSED_MODEL_URL"
            raise Refused("MODEL_NOT_SET", message)
        return model.name

    async def write(self, job: Job, threads: Executor, tell: "Tell") -> Written:
        """Raises WritingFailed if there is nothing to fill a pool with."""
        harvest = await self._database.read(store.harvest, job.pool)
        if harvest is None:
            ours = await self._interview(job, threads, tell)
            harvest = await self._database.write(store.finish, job.pool, ours)
        written = Written(caller.tenant(), job, harvest.items, harvest.report)
        await tell(written.news())
        return written

    async def _interview(self, job: Job, threads: Executor, tell: "Tell") -> Harvest:
        from wellposed_generator.writing import proposing, telling
        from wellposed_generator.writing.interview import Interview

        asked, model = job.input.writing, self._solver().model
        if model is None or model.name != asked.model:
            message = f"the job was made for the model {asked.model!r}, which is no longer set"
            raise WritingFailed("MODEL_CHANGED", message)
        interview = Interview(job, self._database, model, self._solver(), tell)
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
