"""AtomService: the map, any learner's place on it, and outcomes, for authors."""

from typing import Final

from sqlalchemy import Connection

from wellposed.v1 import atom_pb2 as pb
from wellposed.v1.atom_pb2_grpc import AtomServiceServicer
from wellposed.v1.path_pb2 import LearnerMap
from wellposed_runtime import clock, paging
from wellposed_runtime.database import Database
from wellposed_runtime.errors import invalid
from wellposed_tutor.languages import LANGUAGES, checked_language
from wellposed_tutor.path import atoms
from wellposed_tutor.path.progress import outcomes, store, view
from wellposed_tutor.people import store as people

_NEVER: Final = 2**63 - 1


class Atoms(AtomServiceServicer):
    def __init__(self, database: Database) -> None:
        self._database = database

    async def ListAtoms(self, request: pb.ListAtomsRequest, _: object) -> pb.ListAtomsResponse:
        language, every = _language(request.language), list(atoms.load())
        (start,) = paging.read_token(request.page_token, [int]) if request.page_token else [0]
        if not 0 <= start <= len(every):
            raise paging.bad_token()
        end = start + paging.page_size(request)
        return pb.ListAtomsResponse(
            atoms=[view.atom_message(atom, language) for atom in every[start:end]],
            next_page_token=paging.write_token([end]) if end < len(every) else "",
        )

    async def GetLearnerMap(
        self, request: pb.GetLearnerMapRequest, _: object
    ) -> pb.GetLearnerMapResponse:
        def read(connection: Connection) -> LearnerMap:
            states = store.states(connection, people.learner(connection, request.learner).id)
            return view.learner_map(states, _language(request.language))

        return pb.GetLearnerMapResponse(map=await self._database.read(read))

    async def GetOutcomes(
        self, request: pb.GetOutcomesRequest, _: object
    ) -> pb.GetOutcomesResponse:
        since = clock.moment(request.start_time)
        until = clock.moment(request.end_time) if request.HasField("end_time") else _NEVER
        if until < since:
            raise invalid("end_time is before start_time")
        found = await self._database.read(outcomes.of_tenant, since, until)
        return pb.GetOutcomesResponse(outcomes=found)


def _language(asked: str) -> str:
    return checked_language(asked) or LANGUAGES[0]
