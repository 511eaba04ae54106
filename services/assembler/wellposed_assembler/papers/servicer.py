"""AssemblerService."""

from wellposed.client import AsyncClient
from wellposed.v1 import assembler_pb2 as pb
from wellposed.v1.assembler_pb2_grpc import AssemblerServiceServicer
from wellposed.v1.paper_pb2 import Paper
from wellposed_assembler.ledgers.uses import Turns
from wellposed_assembler.papers import assembly, rendering, rules, store
from wellposed_runtime.database import Database


class Papers(AssemblerServiceServicer):
    def __init__(self, database: Database, peers: AsyncClient, turns: Turns) -> None:
        self._database = database
        self._peers = peers
        self._turns = turns

    async def CreatePaper(
        self, request: pb.CreatePaperRequest, _: object
    ) -> pb.CreatePaperResponse:
        rules.check_request(request)
        if request.preview:
            paper = await self._database.read(assembly.preview, request)
        else:
            async with self._turns.at(request.ledgers):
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
        # Loaded when first needed, since every `gen` starts this service.
        from wellposed_assembler.papers import exporting

        paper = await self._source(request)
        return pb.ExportPaperResponse(file=await exporting.export(paper, request, self._peers))

    async def DeletePaper(
        self, request: pb.DeletePaperRequest, _: object
    ) -> pb.DeletePaperResponse:
        await self._database.write(store.remove, request.name)
        return pb.DeletePaperResponse()

    async def _source(self, request: pb.RenderPaperRequest | pb.ExportPaperRequest) -> Paper:
        if request.HasField("name"):
            return await self._database.read(store.get, request.name)
        return request.paper
