"""Wire the chosen services, their stores and the bus into one gRPC server.

A module is imported only if it is needed: a process that serves only the verifier loads nothing
of the generator, and a short command nothing of NATS, tokens or metrics.
"""

from __future__ import annotations

import asyncio
import importlib
import os
import socket
import tempfile
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast
from urllib.parse import quote

import grpc

from wellposed.client.connection import MAX_MESSAGE_BYTES
from wellposed_cli.exits import BadInput
from wellposed_cli.host import judging, peers
from wellposed_cli.host.calls import Calls
from wellposed_cli.host.other_verifiers import Agreement, Delegate
from wellposed_cli.host.settings import STORING, OtherVerifier, Settings
from wellposed_runtime import tampering
from wellposed_runtime.access.admission import ReadToken
from wellposed_runtime.bus import Bus, Queue
from wellposed_runtime.bus.memory import MemoryBus

if TYPE_CHECKING:
    from wellposed_cli.host.metrics import Metrics
    from wellposed_runtime.database import Database

OPTIONS = [
    # Otherwise a second server shares the port without a word, and gets half the calls.
    ("grpc.so_reuseport", 0),
    ("grpc.max_receive_message_length", MAX_MESSAGE_BYTES),
    # Past these, gRPC turns calls away itself, and without our reason.
    ("grpc.server.max_pending_requests", 20_000),
    ("grpc.server.max_pending_requests_hard_limit", 20_000),
    ("grpc.http2.min_ping_interval_without_data_ms", 5000),
    # A client looks for new pods only when a connection ends.
    ("grpc.max_connection_age_ms", 60_000),
    # A stream's token is read only as it opens, so it must not stay open for ever.
    ("grpc.max_connection_age_grace_ms", 600_000),
]
_LONGEST_SOCKET_PATH = 100


@dataclass
class Host:
    server: grpc.aio.Server
    calls: Calls
    private_address: str
    bus: Bus
    databases: list[Database] = field(default_factory=list)
    work: list[Callable[[], Coroutine[Any, Any, None]]] = field(default_factory=list)


@asynccontextmanager
async def build(settings: Settings, metrics: Metrics | None = None) -> AsyncIterator[Host]:
    """A server that has not started yet. Its private address is for this process's own calls."""
    if "tutor" in settings.services and (tampered := tampering.complaint(os.environ)):
        raise BadInput(tampered)
    async with AsyncExitStack() as stack:
        scratch = _scratch_folder(stack)
        calls = Calls(_token_reader(settings), settings.capacity, metrics)
        server = grpc.aio.server(interceptors=[calls], options=OPTIONS)
        bus = await _bus(settings, stack)
        host = Host(server, calls, _listen_privately(server, scratch, stack), bus)
        client = await stack.enter_async_context(peers.client(settings, host.private_address))
        verify: judging.Verify = client.verifier.Verify
        if "verifier" in settings.services:
            verify = await _add_verifier(server, settings, stack)
        # On NATS the verifiers share the work. In one process, the generator's host must see to it.
        if ("verifier" if settings.nats else "generator") in settings.services:
            consumer = judging.consumer(bus, verify, metrics)
            host.work.append(lambda: bus.consume(Queue.PROPOSED, consumer))
        for name in STORING:
            if name in settings.services:
                database = await _database(name, settings, scratch, stack)
                module = importlib.import_module(f"wellposed_{name}.service")
                options: dict[str, Any] = {}
                if name == "tutor":
                    options = await _tutor_options(settings, metrics, stack)
                elif name == "generator":
                    options = await _generator_options(settings, stack)
                service = module.Service(database, bus, client, **options)
                service.add_to(server)
                host.databases.append(database)
                host.work.append(service.run)
        yield host


@asynccontextmanager
async def running(host: Host) -> AsyncIterator[None]:
    await host.server.start()
    try:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(work()) for work in host.work]
            yield
            for task in tasks:
                task.cancel()
    finally:
        await host.server.stop(0)


async def _generator_options(settings: Settings, stack: AsyncExitStack) -> dict[str, Any]:
    from wellposed.v1.tenant_pb2 import Limits
    from wellposed_generator.tenants.ceilings import Ceilings

    all_jobs = settings.capacity.jobs if settings.capacity else None
    ceilings = Ceilings(settings.ceilings or Limits(), all_jobs)
    options = {"run_code": settings.run_code, "ceilings": ceilings}
    if settings.model is None:
        return options
    from wellposed_runtime.models.client import connected

    # A client of its own, so that authors' long calls never take the places of learners' hints.
    patient = replace(settings.model, seconds=settings.model.long_seconds)
    model = await stack.enter_async_context(connected(patient))
    return options | {"model": model}


async def _tutor_options(
    settings: Settings, metrics: Metrics | None, stack: AsyncExitStack
) -> dict[str, Any]:
    if settings.model is None:
        return {"settings": settings.tutor}
    from wellposed_runtime.models.client import connected
    from wellposed_tutor.hints.voice import Voice

    model = await stack.enter_async_context(connected(settings.model))
    voice = Voice(model, metrics.count_model_turn if metrics else lambda _: None)
    return {"settings": settings.tutor, "voice": voice}


def _token_reader(settings: Settings) -> ReadToken | None:
    if settings.secret is None:
        return None
    from wellposed_runtime.access.tokens import TokenReader

    return TokenReader(settings.secret, settings.provider)


async def _bus(settings: Settings, stack: AsyncExitStack) -> Bus:
    if settings.nats is None:
        return MemoryBus()
    try:
        from wellposed_runtime.bus import jetstream

        return await stack.enter_async_context(
            jetstream.connected(settings.nats, settings.services)
        )
    except ImportError:
        raise BadInput("NATS needs the extra `nats`, or `all`") from None
    except ValueError as error:
        raise BadInput(str(error)) from None


async def _database(
    service: str, settings: Settings, scratch: Path, stack: AsyncExitStack
) -> Database:
    from wellposed_cli.host.stores import database_of

    lasting = settings.data or settings.database_url
    database = await stack.enter_async_context(
        database_of(service, lasting or scratch, durable=bool(lasting))
    )
    await database.open()
    return database


async def _add_verifier(
    server: grpc.aio.Server, settings: Settings, stack: AsyncExitStack
) -> judging.Verify:
    from wellposed.v1.algebra_pb2_grpc import add_AlgebraServiceServicer_to_server
    from wellposed.v1.verifier_pb2_grpc import add_VerifierServiceServicer_to_server
    from wellposed_verifier import servicers
    from wellposed_verifier.algebra.servicer import Algebra

    async def reach(other: OtherVerifier) -> Delegate:
        return Delegate(await stack.enter_async_context(peers.other_verifier(other)))

    verifier: servicers.Verifier | Delegate | Agreement = servicers.Verifier()
    if settings.delegate:
        verifier = await reach(settings.delegate)
    if settings.second_opinion:
        verifier = Agreement(verifier, await reach(settings.second_opinion))
    add_VerifierServiceServicer_to_server(verifier, server)
    add_AlgebraServiceServicer_to_server(Algebra(), server)
    # A context is only needed to refuse a request, and no batch is too large.
    return lambda request: verifier.Verify(request, cast(Any, None))


def _scratch_folder(stack: AsyncExitStack, within: str | None = None) -> Path:
    """Only its owner can enter it, which is what makes a socket in it private."""
    return Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="wellposed-", dir=within)))


def _listen_privately(server: grpc.aio.Server, scratch: Path, stack: AsyncExitStack) -> str:
    if not hasattr(socket, "AF_UNIX"):
        return f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    if len(bytes(scratch / "grpc")) >= _LONGEST_SOCKET_PATH:
        scratch = _scratch_folder(stack, "/tmp")
    address = f"unix:{quote(str(scratch / 'grpc'))}"
    server.add_insecure_port(address)
    return address
