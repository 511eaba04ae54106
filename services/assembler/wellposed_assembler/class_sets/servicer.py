"""ClassSetService. Its parts load when first called, since every `gen` starts this service."""

from wellposed.client import AsyncClient
from wellposed.v1 import class_set_pb2 as pb
from wellposed.v1.class_set_pb2_grpc import ClassSetServiceServicer
from wellposed_assembler.class_sets import rules, store
from wellposed_assembler.ledgers.uses import Turns
from wellposed_runtime.database import Database


class ClassSets(ClassSetServiceServicer):
    def __init__(self, database: Database, peers: AsyncClient, turns: Turns) -> None:
        self._database = database
        self._peers = peers
        self._turns = turns

    async def CreateClassSet(
        self, request: pb.CreateClassSetRequest, _: object
    ) -> pb.CreateClassSetResponse:
        from wellposed_assembler.class_sets import assembly

        rules.check_request(request)
        if request.preview:
            class_set = await self._database.read(assembly.preview, request)
        else:
            own = (use for pupil in request.pupils for use in pupil.ledgers)
            async with self._turns.at([*request.ledgers, *own]):
                class_set = await self._database.write(assembly.create, request)
        return pb.CreateClassSetResponse(class_set=class_set)

    async def GetClassSet(
        self, request: pb.GetClassSetRequest, _: object
    ) -> pb.GetClassSetResponse:
        return pb.GetClassSetResponse(class_set=await self._database.read(store.get, request.name))

    async def ListClassSets(
        self, request: pb.ListClassSetsRequest, _: object
    ) -> pb.ListClassSetsResponse:
        return await self._database.read(store.list_sets, request)

    async def RenderClassSet(
        self, request: pb.RenderClassSetRequest, _: object
    ) -> pb.RenderClassSetResponse:
        from wellposed_assembler.class_sets import rendering

        class_set = request.class_set
        if request.HasField("name"):
            class_set = await self._database.read(store.get, request.name)
        rules.check_printable(class_set, request.sheet)
        if request.sheet:
            files = await rendering.render_sheet(class_set.sheets[request.sheet - 1], self._peers)
        else:
            files = await rendering.render_set(class_set, self._peers)
        return pb.RenderClassSetResponse(files=files)

    async def DeleteClassSet(
        self, request: pb.DeleteClassSetRequest, _: object
    ) -> pb.DeleteClassSetResponse:
        await self._database.write(store.remove, request.name)
        return pb.DeleteClassSetResponse()

    async def FindPupilSheets(
        self, request: pb.FindPupilSheetsRequest, _: object
    ) -> pb.FindPupilSheetsResponse:
        from wellposed_assembler.class_sets import pupils

        found = await self._database.read(pupils.find, request.pupil)
        return pb.FindPupilSheetsResponse(class_sets=found)

    async def ErasePupil(self, request: pb.ErasePupilRequest, _: object) -> pb.ErasePupilResponse:
        from wellposed_assembler.class_sets import pupils

        for class_set in await self._database.read(pupils.find, request.pupil):
            await self._database.write(pupils.erase, class_set.name, request.pupil)
        if request.ledger:
            await self._database.write(pupils.forget_request, request.ledger)
        return pb.ErasePupilResponse()
