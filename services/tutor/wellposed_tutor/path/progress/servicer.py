"""PathService: a learner's own map."""

from sqlalchemy import Connection

from wellposed.v1 import path_pb2 as pb
from wellposed_runtime.database import Database
from wellposed_tutor.guard import Sealed, seal
from wellposed_tutor.path.progress import store, view
from wellposed_tutor.people import store as people


class Paths:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def GetMap(self, request: pb.GetMapRequest, _: object) -> Sealed[pb.GetMapResponse]:
        def read(connection: Connection) -> Sealed[pb.GetMapResponse]:
            learner = people.calling_learner(connection)
            language = learner.message.language
            seen = view.learner_map(store.states(connection, learner.id), language)
            return seal(pb.GetMapResponse(map=seen), *view.passed(language))

        return await self._database.read(read)
