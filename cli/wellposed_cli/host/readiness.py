"""gRPC health. Readiness follows the database and the bus. Liveness does not: a restart would not
bring them back, and would only add to the outage.
"""

import asyncio
import logging
from collections.abc import Sequence

import grpc
from grpc_health.v1 import health, health_pb2_grpc
from grpc_health.v1.health_pb2 import HealthCheckResponse

from wellposed_cli.host.server import Host

log = logging.getLogger(__name__)

_ROUND_SECONDS = 0.5


class Readiness:
    def __init__(self, host: Host, grpc_services: Sequence[str]) -> None:
        self._host = host
        self._names = ["", "readiness", *grpc_services]
        self._checks = health.aio.HealthServicer()
        self._obstacle: str | None = None
        self._leaving = False

    def add_to(self, server: grpc.aio.Server) -> None:
        health_pb2_grpc.add_HealthServicer_to_server(self._checks, server)

    async def start(self) -> None:
        await self._checks.set("liveness", HealthCheckResponse.SERVING)
        await self._show(await self._find_obstacle())

    async def follow(self) -> None:
        while True:
            await asyncio.sleep(_ROUND_SECONDS)
            await self._show(await self._find_obstacle())

    async def leave(self) -> None:
        self._leaving = True
        await self._show("")

    async def _find_obstacle(self) -> str:
        for database in self._host.databases:
            try:
                await database.check()
            except Exception as error:
                return str(error)
        return "" if self._host.bus.is_ready() else "the bus cannot be reached"

    async def _show(self, obstacle: str) -> None:
        obstacle = "the server is stopping" if self._leaving else obstacle
        if obstacle == self._obstacle:
            return
        self._obstacle = obstacle
        if obstacle:
            log.warning("not ready", extra={"cause": obstacle})
        else:
            log.info("ready")
        status = HealthCheckResponse.NOT_SERVING if obstacle else HealthCheckResponse.SERVING
        for name in self._names:
            await self._checks.set(name, status)
