"""Wire the chosen services, their stores and the bus into one running gRPC server.

A service's modules are imported only if it is chosen: a process that serves only the verifier
loads nothing of the generator.
"""

import asyncio
import importlib
import socket
import tempfile
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

import grpc

from wellposed.client import AsyncClient
from wellposed.client.connection import MAX_MESSAGE_BYTES
from wellposed_cli.host import judging
from wellposed_cli.host.calls import Calls
from wellposed_cli.host.settings import Settings
from wellposed_runtime.bus import Bus, Queue
from wellposed_runtime.bus.memory import MemoryBus

_OPTIONS = [
    # Otherwise a second server shares the port without a word, and gets half the calls.
    ("grpc.so_reuseport", 0),
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    ("grpc.http2.min_ping_interval_without_data_ms", 5000),
]
# A peer that is away is reported soon, so that the caller's own patience decides.
_PEER_PATIENCE = 2
_LONGEST_SOCKET_PATH = 100


@dataclass
class Host:
    server: grpc.aio.Server
    private_address: str
    work: list[Coroutine[Any, Any, None]]


@asynccontextmanager
async def build(settings: Settings) -> AsyncIterator[Host]:
    """A server that has not started yet. Its private address is for this process's own calls."""
    async with AsyncExitStack() as stack:
        scratch = Path(stack.enter_context(_scratch_folder()))
        server = grpc.aio.server(interceptors=[Calls()], options=_OPTIONS)
        host = Host(server, _listen_privately(server, scratch), [])
        addresses = replace(
            settings.peers, **dict.fromkeys(settings.services, host.private_address)
        )
        peers = await stack.enter_async_context(AsyncClient(addresses, patience=_PEER_PATIENCE))
        bus: Bus = MemoryBus()
        verify: judging.Verify = peers.verifier.Verify
        if "verifier" in settings.services:
            verify = _add_verifier(server)
        host.work.append(bus.consume(Queue.PROPOSED, judging.consumer(bus, verify)))
        for name in settings.services:
            if name != "verifier":
                from wellposed_runtime.database import Database

                folder = settings.data or scratch
                folder.mkdir(parents=True, exist_ok=True)
                database = Database(folder / f"{name}.db", durable=settings.data is not None)
                stack.push_async_callback(database.close)
                tables = importlib.import_module(f"wellposed_{name}.tables")
                await database.write(tables.metadata.create_all)
                module = importlib.import_module(f"wellposed_{name}.service")
                service = module.Service(database, bus, peers)
                service.add_to(server)
                host.work.append(service.run())
        yield host


@asynccontextmanager
async def running(host: Host, grace: float) -> AsyncIterator[None]:
    await host.server.start()
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(work) for work in host.work]
            yield
            for task in tasks:
                task.cancel()
    finally:
        await host.server.stop(grace)


def _add_verifier(server: grpc.aio.Server) -> judging.Verify:
    from wellposed.v1.algebra_pb2_grpc import add_AlgebraServiceServicer_to_server
    from wellposed.v1.verifier_pb2_grpc import add_VerifierServiceServicer_to_server
    from wellposed_verifier import servicers

    add_VerifierServiceServicer_to_server(servicers.Verifier(), server)
    add_AlgebraServiceServicer_to_server(servicers.Algebra(), server)
    return lambda request: asyncio.to_thread(servicers.verify, request.items)


def _scratch_folder() -> tempfile.TemporaryDirectory[str]:
    """Only its owner can enter it, which is what makes a socket in it private."""
    roomy = len(tempfile.gettempdir().encode()) + 30 < _LONGEST_SOCKET_PATH
    return tempfile.TemporaryDirectory(prefix="wellposed-", dir=None if roomy else "/tmp")


def _listen_privately(server: grpc.aio.Server, scratch: Path) -> str:
    if not hasattr(socket, "AF_UNIX"):
        return f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    address = f"unix:{quote(str(scratch / 'grpc'))}"
    server.add_insecure_port(address)
    return address
