"""Cut a schema's candidates into numbered batches, any of which can be built again at any time."""

from collections.abc import Callable
from dataclasses import dataclass

from wellposed.v1.assembler_pb2 import OpenPoolRequest
from wellposed.v1.events_pb2 import Batch, CandidatesProposed
from wellposed.v1.generator_pb2 import Job
from wellposed_generator import expansion, schema

# Part of every pool's name. Raise it with any change to where batches begin and end.
REVISION = 1

MAX_ITEMS = 1000
# A judged batch may be several times as large, and should seldom have to travel in parts.
TARGET_BYTES = 200_000
_ITEMS_WEIGHED = 32


@dataclass(frozen=True)
class Batches:
    tenant: str
    job: Job
    schema: schema.Schema
    plan: expansion.Plan
    size: int

    @classmethod
    def of(cls, tenant: str, job: Job, tick: Callable[[], None]) -> "Batches":
        """Find the candidates. That can take long, and `tick` may raise to end it."""
        loaded = schema.load(job.input.schema_text)
        plan = expansion.plan(loaded, job.input.limit, tick)
        sample = plan.indices[:: max(1, len(plan.indices) // _ITEMS_WEIGHED)]
        heaviest = max((item.ByteSize() for item in expansion.build(loaded, sample)), default=1)
        return cls(tenant, job, loaded, plan, max(1, min(MAX_ITEMS, TARGET_BYTES // heaviest)))

    def opening(self) -> OpenPoolRequest:
        return OpenPoolRequest(
            name=self.job.pool,
            schema=self.job.schema,
            candidates=len(self.plan.indices),
            sampled=self.plan.sampled,
            batch_count=-(-len(self.plan.indices) // self.size),
        )

    def build(self, number: int) -> CandidatesProposed:
        first = number * self.size
        proposed = expansion.propose(self.schema, self.plan.indices[first : first + self.size])
        proposed.batch.CopyFrom(
            Batch(tenant=self.tenant, pool=self.job.pool, number=number, first_position=first)
        )
        return proposed
