"""One tenant's backend. Each write that is acknowledged leaves a receipt in the journal."""

import itertools
import random
import uuid
from collections.abc import Awaitable, Callable, Sequence
from operator import attrgetter
from typing import Any

from benchmarks.soak.journal import Journal

from wellposed.client import AsyncClient
from wellposed.client.connection import Metadata
from wellposed.v1 import assembler_pb2, generator_pb2, people_pb2
from wellposed.v1.item_pb2 import Item
from wellposed.v1.paper_pb2 import Paper

PAPER_ITEMS = 4
# The pool has 240 items, and a ledger takes up to 160 of them: a lost entry would soon repeat.
_PAPERS_PER_LEDGER = 40


def two_step(name: str, roots: int) -> str:
    """A schema of 24 problems for each root. Under a new name it makes a new pool."""
    return f"""\
schema "{name}"
family linear
title "Two steps"
answer {{ r: int in [2, {roots + 1}] }}
param {{
  a: int in [2, 5]
  b: int in [1, 6]
  c: a * r + b
}}
statement "{{a}}x + {{b}} = {{c}}"
ask "Solve {{statement}}"
"""


def acting_for(learner: str) -> Metadata:
    return (("wellposed-act-as", learner.replace("learners/", "learner/")),)


class School:
    def __init__(self, tenant: str, client: AsyncClient, journal: Journal) -> None:
        self.tenant, self.client, self.journal = tenant, client, journal
        self.pool = ""
        self._papers = itertools.count()

    async def open(self) -> None:
        self.pool = await self.job("house", 10)

    def keep(
        self,
        name: str,
        expected: object,
        call: Callable[..., Awaitable[Any]],
        request: object,
        part: str,
        metadata: Metadata = (),
    ) -> None:
        """In the end, this part of the call's response must be what was acknowledged."""

        async def read() -> object:
            return attrgetter(part)(await call(request, metadata=metadata))

        self.journal.keep(name, expected, read)

    def expect_event(self, kind: str, name: str) -> None:
        self.journal.events.add((self.tenant, kind, name))

    def hand_out(self, ledger: str, items: Sequence[Item]) -> None:
        self.journal.ledgers[self.tenant, ledger] += [item.fingerprint for item in items]

    async def job(self, name: str, roots: int) -> str:
        job = await self.client.generate(two_step(name, roots))
        self.journal.require(job.report.unique == 24 * roots, "answers", f"{job.name}'s count")
        asked = generator_pb2.GetJobRequest(name=job.name)
        self.keep(job.name, job.report, self.client.generator.GetJob, asked, "job.report")
        pool = assembler_pb2.GetPoolRequest(name=job.pool)
        self.keep(job.pool, job.report, self.client.pools.GetPool, pool, "pool.report")
        self.expect_event("pool_completed", job.pool)
        return job.pool

    async def paper(self, chance: random.Random) -> Paper:
        """All of the tenant's clients draw under the same ledger, until it is well filled."""
        ledger = f"ledgers/term-{next(self._papers) // _PAPERS_PER_LEDGER}"
        paper = await self.client.assemble(
            [self.pool], count=PAPER_ITEMS, ledgers=[ledger], seed=chance.getrandbits(32)
        )
        asked = assembler_pb2.GetPaperRequest(name=paper.name)
        self.keep(paper.name, paper, self.client.assembler.GetPaper, asked, "paper")
        self.expect_event("paper_assembled", paper.name)
        self.hand_out(ledger, paper.items)
        return paper

    async def learners(self, count: int) -> Sequence[people_pb2.Learner]:
        saved = (await self.client.people.SaveLearners(enrolment(count))).learners
        self.keep_learners(saved)
        return saved

    def keep_learners(self, saved: Sequence[people_pb2.Learner]) -> None:
        for each in saved:
            asked = people_pb2.GetLearnerRequest(name=each.name)
            self.keep(each.name, each, self.client.people.GetLearner, asked, "learner")


def enrolment(count: int) -> people_pb2.SaveLearnersRequest:
    request = people_pb2.SaveLearnersRequest()
    for key in (uuid.uuid4().hex for _ in range(count)):
        request.learners.add(name=f"learners/{key}", display_name=f"Pupil {key[:6]}")
    return request
