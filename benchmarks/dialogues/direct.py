"""The tutor's servicer, gate and store, with the verifier's servicer called without a network."""

import asyncio
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

from benchmarks.dialogues.simulation import Dialogue, Send, cast, play

from wellposed.v1 import hint_pb2 as pb
from wellposed.v1.assembler_pb2 import GetItemResponse
from wellposed.v1.item_pb2 import Item
from wellposed.v1.people_pb2 import Learner, SaveLearnersRequest
from wellposed_cli.host.stores import layout_of
from wellposed_runtime import caller, clock
from wellposed_runtime.database import Database, engines
from wellposed_runtime.errors import Invalid
from wellposed_tutor.guard import Gate
from wellposed_tutor.hints.servicer import Hints
from wellposed_tutor.hints.tutoring import Tutoring
from wellposed_tutor.people import learners
from wellposed_tutor.settings import TutorSettings
from wellposed_verifier.algebra.servicer import Algebra

_THINKING = 10 * clock.SECOND


class DirectTutor:
    def __init__(self, database: Database) -> None:
        algebra = Algebra()
        calls = ("OpenProblem", "Coach", "MakeTwins", "ScreenHint")
        stub = {name: partial(getattr(algebra, name), context=None) for name in calls}
        pools = SimpleNamespace(GetItem=self._get_item)
        peers = SimpleNamespace(algebra=SimpleNamespace(**stub), pools=pools)
        self._hints = Hints(Tutoring(database, peers, Gate(peers), TutorSettings().hint_rounds))
        self._database = database
        self._item = Item()
        self.now = clock.now()

    async def _get_item(self, _: object) -> GetItemResponse:
        return GetItemResponse(item=self._item)

    @asynccontextmanager
    async def stream(self, subject: str, item: Item) -> AsyncIterator[Send]:
        """That of a new learner, who takes ten seconds of the fake clock over each turn."""
        caller.current.set(caller.Caller(caller.DEFAULT_TENANT, subject, caller.Role.LEARNER))
        new = SaveLearnersRequest(learners=[Learner(name=f"learners/{subject}")])
        await self._database.write(learners.save, new)
        self._item = item
        waiting: list[pb.ConverseRequest] = []

        async def requests() -> AsyncIterator[pb.ConverseRequest]:
            while waiting:
                yield waiting.pop()

        async def send(request: pb.ConverseRequest) -> pb.ConverseResponse:
            if request.HasField("open"):
                # Unlike a bare statement, a pool's item can name the method that is to be used.
                request.open.pool_item.pool = "pools/simulated"
            waiting.append(request)
            response = pb.ConverseResponse.FromString((await anext(responses)).content)
            self.now += _THINKING
            return response

        responses = self._hints.Converse(requests(), None)
        yield send
        await responses.aclose()


@asynccontextmanager
async def direct_tutor() -> AsyncIterator[DirectTutor]:
    with TemporaryDirectory() as folder:
        engine = engines.sqlite(Path(folder, "tutor.db"), durable=False)
        database = Database(engine, layout_of("tutor"))
        await database.open()
        tutor = DirectTutor(database)
        try:
            with patch.object(clock, "now", lambda: tutor.now):
                yield tutor
        finally:
            await database.close()


async def _play_all(dialogues: list[Dialogue]) -> None:
    async with direct_tutor() as tutor:
        for number, dialogue in enumerate(dialogues):
            async with tutor.stream(str(number), dialogue.item) as send:
                # A problem that the tutor refuses counts as one that was not solved.
                with suppress(Invalid):
                    await play(dialogue, send)


def played(schema: str, problems: int, seed: int) -> list[Dialogue]:
    dialogues = list(cast(schema, problems, seed))
    asyncio.run(_play_all(dialogues))
    print(schema, end=" ", file=sys.stderr, flush=True)
    return dialogues
