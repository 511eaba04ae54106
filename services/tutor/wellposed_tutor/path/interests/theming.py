"""Themes lessons and practice. Nothing is cached, so a change holds at once on every replica."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from wellposed.client import AsyncClient, Unreachable
from wellposed.v1 import interest_link_pb2 as pb
from wellposed.v1.item_pb2 import Item
from wellposed_runtime.database import Database
from wellposed_tutor.guard import Gate, Screened, Secret
from wellposed_tutor.path.atoms import Atom
from wellposed_tutor.path.interests import choices, fitting, library, texts
from wellposed_tutor.path.interests.fitting import Problem
from wellposed_tutor.path.lessons.making import Visit
from wellposed_tutor.people.store import StoredLearner


@dataclass(frozen=True)
class Themes:
    database: Database
    peers: AsyncClient

    async def for_practice(self, learner: StoredLearner, atom: Atom, item: Item) -> str:
        """Practice screens it. An open problem can still be shown while the verifier is away."""
        try:
            return await self._story(learner, atom, item, learner.message.language)
        except Unreachable:
            return ""

    async def for_example(self, visit: Visit, example: Problem) -> Screened | None:
        story = await self._story(visit.learner, visit.atom, example, visit.language)
        if not story:
            return None
        (passed,) = await Gate(self.peers).stories([(Secret(example.statement), story)])
        return passed

    async def for_opening(self, visit: Visit, examples: Sequence[Problem]) -> Screened | None:
        links = await self._links(visit.learner, visit.atom, pb.INTEREST_LINK_TYPE_ANALOGY)
        if not (links and examples):
            return None
        link = min(links, key=lambda each: _lot(each, visit.which))
        return await self._screened(texts.of(link.draft, visit.language), examples)

    async def _story(
        self, learner: StoredLearner, atom: Atom, problem: Problem, language: str
    ) -> str:
        links = await self._links(learner, atom, pb.INTEREST_LINK_TYPE_STORY)
        for link in sorted(links, key=lambda each: _lot(each, problem.statement)):
            fit = fitting.proposed(link.draft, problem)
            if not fit.misfit:
                # No second story is tried, so which one is told never depends on the answer.
                (fit,) = await fitting.confirmed(self.peers, link.draft, [fit])
                return "" if fit.misfit else texts.told(link.draft, language, fit.values)
        return ""

    async def _links(self, learner: StoredLearner, atom: Atom, kind: int) -> list[pb.InterestLink]:
        chosen = await self.database.read(choices.of, learner.id)
        if not chosen:
            return []
        return [
            link
            for link in await self.database.read(library.links, atom.name)
            if link.status == pb.INTEREST_LINK_STATUS_VERIFIED
            and link.draft.type == kind
            and link.draft.interest in chosen
        ]

    async def _screened(self, text: str, problems: Sequence[Problem]) -> Screened | None:
        passed = await Gate(self.peers).screen([(Secret(p.statement), text) for p in problems])
        return passed[0] if all(passed) else None


def _lot(link: pb.InterestLink, occasion: str) -> bytes:
    """Varies the link from one problem to the next, and keeps it when a problem is shown again."""
    return hashlib.sha256(f"{link.name} {occasion}".encode()).digest()
