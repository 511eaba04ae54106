"""TenantService."""

from wellposed.v1 import tenant_pb2 as pb
from wellposed.v1.tenant_pb2_grpc import TenantServiceServicer
from wellposed_generator.tenants import store
from wellposed_generator.tenants.ceilings import Ceilings
from wellposed_runtime.database import Database


class Tenants(TenantServiceServicer):
    def __init__(self, database: Database, ceilings: Ceilings) -> None:
        self._database = database
        self._ceilings = ceilings

    async def GetLimits(self, request: pb.GetLimitsRequest, _: object) -> pb.GetLimitsResponse:
        return await self._database.read(store.get_limits, self._ceilings)

    async def SetLimits(self, request: pb.SetLimitsRequest, _: object) -> pb.SetLimitsResponse:
        held = await self._database.write(store.set_limits, request.limits, self._ceilings)
        return pb.SetLimitsResponse(limits=held)

    async def ListUsage(self, request: pb.ListUsageRequest, _: object) -> pb.ListUsageResponse:
        return await self._database.read(store.list_usage, request)
