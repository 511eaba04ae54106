"""InterestLinkService, for authors."""

from wellposed.client import AsyncClient
from wellposed.v1 import interest_link_pb2 as pb
from wellposed.v1.interest_link_pb2_grpc import InterestLinkServiceServicer
from wellposed_runtime.database import Database
from wellposed_tutor.path.interests import consistency, drafts, library


class InterestLinks(InterestLinkServiceServicer):
    def __init__(self, database: Database, peers: AsyncClient) -> None:
        self._database = database
        self._peers = peers

    async def CreateInterestLink(
        self, request: pb.CreateInterestLinkRequest, _: object
    ) -> pb.CreateInterestLinkResponse:
        link = await self._database.write(library.create, request, await self._check(request.draft))
        return pb.CreateInterestLinkResponse(link=link)

    async def GetInterestLink(
        self, request: pb.GetInterestLinkRequest, _: object
    ) -> pb.GetInterestLinkResponse:
        link = await self._database.read(library.find, request.name)
        return pb.GetInterestLinkResponse(link=link)

    async def ListInterestLinks(
        self, request: pb.ListInterestLinksRequest, _: object
    ) -> pb.ListInterestLinksResponse:
        return await self._database.read(library.page, request)

    async def UpdateInterestLink(
        self, request: pb.UpdateInterestLinkRequest, _: object
    ) -> pb.UpdateInterestLinkResponse:
        link = await self._database.write(library.edit, request, await self._check(request.draft))
        return pb.UpdateInterestLinkResponse(link=link)

    async def ApproveInterestLink(
        self, request: pb.ApproveInterestLinkRequest, _: object
    ) -> pb.ApproveInterestLinkResponse:
        link = await self._database.write(library.approve, request)
        return pb.ApproveInterestLinkResponse(link=link)

    async def RejectInterestLink(
        self, request: pb.RejectInterestLinkRequest, _: object
    ) -> pb.RejectInterestLinkResponse:
        link = await self._database.write(library.reject, request.name)
        return pb.RejectInterestLinkResponse(link=link)

    async def _check(self, draft: pb.InterestLinkDraft) -> pb.InterestLinkCheck:
        drafts.check_form(draft)
        return await consistency.check(self._peers, draft)
