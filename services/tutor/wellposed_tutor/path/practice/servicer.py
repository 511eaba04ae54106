"""PracticeService. Marking and help are the dialogue's: see results.py for how a problem ends."""

from collections.abc import Awaitable, Callable
from typing import Final

from wellposed.client import AsyncClient
from wellposed.solutions import steps
from wellposed.v1 import practice_pb2 as pb
from wellposed.v1.attempt_pb2 import QUESTION_KIND_FILL
from wellposed.v1.coaching_pb2 import OpenProblemRequest
from wellposed.v1.item_pb2 import Item
from wellposed_runtime.database import Database
from wellposed_runtime.errors import GaveUp, ServiceError
from wellposed_tutor.guard import Gate, Screened, Sealed, Secret, seal
from wellposed_tutor.guard.passes import M
from wellposed_tutor.path import atoms, pools
from wellposed_tutor.path.atoms import Atom
from wellposed_tutor.path.practice import bank, choosing, store, view, way_out
from wellposed_tutor.path.practice.store import Posed, Practice
from wellposed_tutor.people import ledgers
from wellposed_tutor.people.store import StoredLearner
from wellposed_tutor.quizzes import questions

Storyteller = Callable[[StoredLearner, Atom, Item], Awaitable[str]]
"""A verified story around the item, in the learner's language, or "" if there is none.

It is asked at every showing, so a change of interests holds at once. The same arguments should
give the same story. What it returns still has to pass the gate.
"""

_MOST_RACES: Final = 5


class Practices:
    def __init__(
        self, database: Database, peers: AsyncClient, storyteller: Storyteller | None = None
    ) -> None:
        self._database = database
        self._peers = peers
        self._storyteller = storyteller

    async def GetPractice(
        self, request: pb.GetPracticeRequest, _: object
    ) -> Sealed[pb.GetPracticeResponse]:
        return await self._showing(atoms.load().named(request.atom), pb.GetPracticeResponse)

    async def SkipPracticeProblem(
        self, request: pb.SkipPracticeProblemRequest, _: object
    ) -> Sealed[pb.SkipPracticeProblemResponse]:
        atom = await self._database.write(store.skip, request.problem)
        return await self._showing(atom, pb.SkipPracticeProblemResponse)

    async def _showing(self, atom: Atom, response: Callable[..., M]) -> Sealed[M]:
        practice, posed = await self._open(atom)
        seen, passed = view.shown(practice, posed)
        if story := await self._story(practice.learner, posed):
            seen.problem.story = story.text
            passed.append(story)
        return seal(response(practice=seen), *passed)

    async def _open(self, atom: Atom) -> tuple[Practice, Posed]:
        for _ in range(_MOST_RACES):
            found = await self._database.write(store.enter, atom)
            practice: Practice | None = found
            if not found.posed:
                ledger = found.learner.message.ledger
                async with ledgers.writing(self._database, self._peers, ledger):
                    practice = await self._pose(found)
            if practice and practice.posed:
                return practice, practice.posed
        raise GaveUp("PRACTICE_BUSY", "too many problems are being asked for at once: ask again")

    async def _pose(self, practice: Practice) -> Practice | None:
        learner, history = practice.learner.message, practice.history
        course = way_out.course(practice.atom, history, practice.states)
        elsewhere = await self._database.read(store.elsewhere, practice.learner.id)
        levels = choosing.levels(course, history)
        items = await bank.candidates(self._peers, course.atom, learner, elsewhere, levels)
        item = choosing.best(items, course, history)
        wanted = questions.Wanted(
            len(history) + 1, item, QUESTION_KIND_FILL, course.atom.schemas[0]
        )
        (question,) = await questions.make(self._peers, [wanted], learner.language)
        asked = OpenProblemRequest(statement=item.statement, method=steps.question(item).method)
        problem = await self._peers.algebra.OpenProblem(asked)
        if problem.obstacle:
            raise ServiceError("INTERNAL", "the verifier cannot tutor the problem that was drawn")
        # The ledger comes first: a crash may then waste an item, but never repeat one.
        await pools.record(self._peers, learner.ledger, [item])
        return await self._database.write(store.pose, practice, course, question, problem)

    async def _story(self, learner: StoredLearner, posed: Posed) -> Screened | None:
        item = posed.question.item
        story = await self._storyteller(learner, posed.atom, item) if self._storyteller else ""
        if not story:
            return None
        (passed,) = await Gate(self._peers).stories([(Secret(item.statement), story)])
        return passed
