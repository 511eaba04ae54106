"""Serve until told to stop."""

import asyncio
import signal
import sys

from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from wellposed_cli.exits import BadInput
from wellposed_cli.host import server
from wellposed_cli.host.settings import Settings

_OFFERS = {
    "generator": ["GeneratorService"],
    "assembler": ["AssemblerService", "LedgerService", "PoolService"],
    "verifier": ["AlgebraService", "VerifierService"],
}


async def run(settings: Settings) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with server.build(settings) as host:
        names = [
            f"wellposed.v1.{name}" for service in settings.services for name in _OFFERS[service]
        ]
        checks = health.aio.HealthServicer()
        health_pb2_grpc.add_HealthServicer_to_server(checks, host.server)
        for name in names:
            await checks.set(name, health_pb2.HealthCheckResponse.SERVING)
        reflection.enable_server_reflection(
            [*names, health.SERVICE_NAME, reflection.SERVICE_NAME], host.server
        )
        try:
            port = host.server.add_insecure_port(settings.listen)
        except RuntimeError:
            raise BadInput(f"cannot listen on {settings.listen}") from None
        async with server.running(host, grace=5):
            print(f"listening on port {port}", file=sys.stderr, flush=True)
            await stop.wait()
