"""AssemblerService."""

import asyncio
from contextlib import AsyncExitStack
from weakref import WeakValueDictionary

from wellposed.client import AsyncClient
from wellposed.v1 import assembler_pb2 as pb
from wellposed.v1.assembler_pb2_grpc import AssemblerServiceServicer
from wellposed.v1.paper_pb2 import Paper
from wellposed_assembler.papers import assembly, rendering, rules, store
from wellposed_runtime import caller
from wellposed_runtime.database import Database


class Papers(AssemblerServiceServicer):
    def __init__(self, database: Database, peers: AsyncClient) -> None:
        self._database = database
        self._peers = peers
        self._turns = WeakValueDictionary[tuple[str, str], asyncio.Lock]()

    async def CreatePaper(
        self, request: pb.CreatePaperRequest, _: object
    ) -> pb.CreatePaperResponse:
        rules.check_request(request)
        if request.preview:
            paper = await self._database.read(assembly.preview, request)
        else:
            # Requests for one ledger queue here, not in the database, where each would hold one
            # of the few connections that every other ledger needs.
            async with AsyncExitStack() as turns:
                for name in sorted({use.name for use in request.ledgers}):
                    turn = self._turns.setdefault((caller.tenant(), name), asyncio.Lock())
                    await turns.enter_async_context(turn)
                paper = await self._database.write(assembly.create, request)
        return pb.CreatePaperResponse(paper=paper)

    async def GetPaper(self, request: pb.GetPaperRequest, _: object) -> pb.GetPaperResponse:
        return pb.GetPaperResponse(paper=await self._database.read(store.get, request.name))

    async def ListPapers(self, request: pb.ListPapersRequest, _: object) -> pb.ListPapersResponse:
        return await self._database.read(store.list_papers, request)

    async def RenderPaper(
        self, request: pb.RenderPaperRequest, _: object
    ) -> pb.RenderPaperResponse:
        paper = await self._source(request)
        return pb.RenderPaperResponse(files=await rendering.render(paper, self._peers))

    async def ExportPaper(
        self, request: pb.ExportPaperRequest, _: object
    ) -> pb.ExportPaperResponse:
        paper = await self._source(request)
        return pb.ExportPaperResponse(file=await rendering.export(paper, request, self._peers))

    async def DeletePaper(
        self, request: pb.DeletePaperRequest, _: object
    ) -> pb.DeletePaperResponse:
        await self._database.write(store.remove, request.name)
        return pb.DeletePaperResponse()

    async def _source(self, request: pb.RenderPaperRequest | pb.ExportPaperRequest) -> Paper:
        if request.HasField("name"):
            return await self._database.read(store.get, request.name)
        return request.paper
