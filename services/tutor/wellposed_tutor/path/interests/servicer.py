"""InterestService, for learners."""

from collections.abc import Sequence

from sqlalchemy import Connection

from wellposed.v1 import interest_pb2 as pb
from wellposed_runtime.database import Database
from wellposed_tutor.guard import Gate, Screened, Sealed, seal
from wellposed_tutor.path.interests import choices, content
from wellposed_tutor.people import store as people


class Interests:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def GetInterests(
        self, request: pb.GetInterestsRequest, _: object
    ) -> Sealed[pb.GetInterestsResponse]:
        seen = await self._database.read(_seen)
        return seal(pb.GetInterestsResponse(interests=seen), *_titles(seen))

    async def SetInterests(
        self, request: pb.SetInterestsRequest, _: object
    ) -> Sealed[pb.SetInterestsResponse]:
        wanted = set(map(content.known_interest, set(request.chosen)))
        seen = await self._database.write(_choose, [n for n in content.interests() if n in wanted])
        return seal(pb.SetInterestsResponse(interests=seen), *_titles(seen))


def _choose(connection: Connection, names: Sequence[str]) -> pb.LearnerInterests:
    choices.save(connection, people.calling_learner(connection).id, names)
    return _seen(connection)


def _seen(connection: Connection) -> pb.LearnerInterests:
    learner = people.calling_learner(connection)
    chosen = choices.of(connection, learner.id)
    offered = [
        pb.Interest(name=name, title=titles[learner.message.language])
        for name, titles in content.interests().items()
    ]
    return pb.LearnerInterests(offered=offered, chosen=chosen, asked=chosen is not None)


def _titles(seen: pb.LearnerInterests) -> list[Screened]:
    return [Gate.prose(interest.title) for interest in seen.offered]
