"""PoolService."""

from collections.abc import AsyncIterator

from wellposed.client import AsyncClient
from wellposed.v1 import assembler_pb2 as pb
from wellposed.v1.assembler_pb2_grpc import PoolServiceServicer
from wellposed.v1.pool_pb2 import POOL_STATE_FILLING, Pool
from wellposed_assembler.pools import contents, filling, publishing, recertifying, records
from wellposed_runtime.changes import Changes
from wellposed_runtime.database import Database
from wellposed_runtime.errors import invalid

MAX_CANDIDATES = 10_000_000


class Pools(PoolServiceServicer):
    def __init__(self, database: Database, changes: Changes, peers: AsyncClient) -> None:
        self._peers = peers
        self._database = database
        self._changes = changes

    async def OpenPool(self, request: pb.OpenPoolRequest, _: object) -> pb.OpenPoolResponse:
        if not 0 <= request.batch_count <= request.candidates <= MAX_CANDIDATES:
            raise invalid(f"expected 0 <= batch_count <= candidates <= {MAX_CANDIDATES:,}")
        return pb.OpenPoolResponse(pool=await self._database.write(filling.open_pool, request))

    async def GetPool(self, request: pb.GetPoolRequest, _: object) -> pb.GetPoolResponse:
        return pb.GetPoolResponse(pool=await self._get(request.name))

    async def ListPools(self, request: pb.ListPoolsRequest, _: object) -> pb.ListPoolsResponse:
        return await self._database.read(records.list_pools, request)

    async def WatchPool(
        self, request: pb.WatchPoolRequest, _: object
    ) -> AsyncIterator[pb.WatchPoolResponse]:
        async for pool in self._changes.follow(request.name, lambda: self._get(request.name)):
            yield pb.WatchPoolResponse(pool=pool)
            if pool.state != POOL_STATE_FILLING:
                return
            self._database.require_sound()

    async def ListItems(self, request: pb.ListItemsRequest, _: object) -> pb.ListItemsResponse:
        return await self._database.read(contents.list_items, request)

    async def GetItem(self, request: pb.GetItemRequest, _: object) -> pb.GetItemResponse:
        item = await self._database.read(contents.get_item, request.pool, request.fingerprint)
        return pb.GetItemResponse(item=item)

    async def RecertifyPool(
        self, request: pb.RecertifyPoolRequest, _: object
    ) -> AsyncIterator[pb.RecertifyPoolResponse]:
        async for progress in recertifying.recertify(request.name, self._database, self._peers):
            yield progress

    async def PublishPool(
        self, request: pb.PublishPoolRequest, _: object
    ) -> pb.PublishPoolResponse:
        pool = await self._database.write(publishing.publish, request.name, request.withdraw)
        return pb.PublishPoolResponse(pool=pool)

    async def DeletePool(self, request: pb.DeletePoolRequest, _: object) -> pb.DeletePoolResponse:
        await self._database.write(filling.remove, request.name)
        return pb.DeletePoolResponse()

    async def _get(self, name: str) -> Pool:
        return (await self._database.read(records.find, name)).pool
