"""LedgerService."""

from wellposed.v1 import ledger_pb2 as pb
from wellposed.v1.ledger_pb2_grpc import LedgerServiceServicer
from wellposed_assembler.ledgers import store
from wellposed_runtime.database import Database


class Ledgers(LedgerServiceServicer):
    def __init__(self, database: Database) -> None:
        self._database = database

    async def CreateLedger(
        self, request: pb.CreateLedgerRequest, _: object
    ) -> pb.CreateLedgerResponse:
        return pb.CreateLedgerResponse(ledger=await self._database.write(store.create, request))

    async def GetLedger(self, request: pb.GetLedgerRequest, _: object) -> pb.GetLedgerResponse:
        return pb.GetLedgerResponse(ledger=await self._database.read(store.get, request.name))

    async def ListLedgers(
        self, request: pb.ListLedgersRequest, _: object
    ) -> pb.ListLedgersResponse:
        return await self._database.read(store.list_ledgers, request)

    async def DeleteLedger(
        self, request: pb.DeleteLedgerRequest, _: object
    ) -> pb.DeleteLedgerResponse:
        await self._database.write(store.remove, request.name)
        return pb.DeleteLedgerResponse()

    async def ListEntries(
        self, request: pb.ListEntriesRequest, _: object
    ) -> pb.ListEntriesResponse:
        return await self._database.read(store.list_entries, request)

    async def AddEntries(self, request: pb.AddEntriesRequest, _: object) -> pb.AddEntriesResponse:
        ledger = await self._database.write(store.add_entries, request.ledger, request.entries)
        return pb.AddEntriesResponse(ledger=ledger)

    async def RemoveEntries(
        self, request: pb.RemoveEntriesRequest, _: object
    ) -> pb.RemoveEntriesResponse:
        ledger = await self._database.write(store.remove_entries, request)
        return pb.RemoveEntriesResponse(ledger=ledger)
