"""PeopleService."""

from collections.abc import Callable

from sqlalchemy import Connection

from wellposed.client import AsyncClient
from wellposed.v1 import people_pb2 as pb
from wellposed.v1.class_set_pb2 import ErasePupilRequest
from wellposed.v1.people_pb2_grpc import PeopleServiceServicer
from wellposed_runtime.database import Database
from wellposed_tutor.people import classes, learners, ledgers, links, names, store


class People(PeopleServiceServicer):
    def __init__(self, database: Database, peers: AsyncClient) -> None:
        self._database = database
        self._peers = peers

    async def SaveLearners(
        self, request: pb.SaveLearnersRequest, _: object
    ) -> pb.SaveLearnersResponse:
        return await self._database.write(learners.save, request)

    async def GetLearner(self, request: pb.GetLearnerRequest, _: object) -> pb.GetLearnerResponse:
        found = await self._database.read(store.learner, request.name)
        return pb.GetLearnerResponse(learner=found.message)

    async def ListLearners(
        self, request: pb.ListLearnersRequest, _: object
    ) -> pb.ListLearnersResponse:
        return await self._database.read(learners.page, request)

    async def DeleteLearner(
        self, request: pb.DeleteLearnerRequest, _: object
    ) -> pb.DeleteLearnerResponse:
        name = names.checked("learners", request.name)
        # Like the ledger, the sheets go before the learner, and even if the learner is missing.
        pupil = ErasePupilRequest(pupil=name, ledger=names.ledger_of(name))
        await self._peers.class_sets.ErasePupil(pupil)
        await self._erase(learners.remove, name)
        return pb.DeleteLearnerResponse()

    async def SaveClasses(
        self, request: pb.SaveClassesRequest, _: object
    ) -> pb.SaveClassesResponse:
        return await self._database.write(classes.save, request)

    async def GetClass(self, request: pb.GetClassRequest, _: object) -> pb.GetClassResponse:
        found = await self._database.read(store.school_class, request.name)
        return pb.GetClassResponse(school_class=found.message)

    async def ListClasses(
        self, request: pb.ListClassesRequest, _: object
    ) -> pb.ListClassesResponse:
        return await self._database.read(classes.page, request)

    async def DeleteClass(
        self, request: pb.DeleteClassRequest, _: object
    ) -> pb.DeleteClassResponse:
        await self._erase(classes.remove, names.checked("classes", request.name))
        return pb.DeleteClassResponse()

    async def SaveParentLinks(
        self, request: pb.SaveParentLinksRequest, _: object
    ) -> pb.SaveParentLinksResponse:
        return await self._database.write(links.save, request)

    async def GetParentLink(
        self, request: pb.GetParentLinkRequest, _: object
    ) -> pb.GetParentLinkResponse:
        return pb.GetParentLinkResponse(parent_link=await self._database.read(links.get, request))

    async def ListParentLinks(
        self, request: pb.ListParentLinksRequest, _: object
    ) -> pb.ListParentLinksResponse:
        return await self._database.read(links.page, request)

    async def DeleteParentLink(
        self, request: pb.DeleteParentLinkRequest, _: object
    ) -> pb.DeleteParentLinkResponse:
        await self._database.write(links.remove, request)
        return pb.DeleteParentLinkResponse()

    async def _erase(self, remove: Callable[[Connection, str], None], name: str) -> None:
        # The ledger goes first, and even if its owner is missing. So nobody seems to be gone while
        # the assembler is away, and a repeat of the call finishes what a failure has left.
        await ledgers.delete(self._peers, names.ledger_of(name))
        await self._database.write(remove, name)
        # A review that came in between may have made the ledger again.
        await ledgers.delete(self._peers, names.ledger_of(name))
