"""The generator, ready for a host."""

from __future__ import annotations

import asyncio
from functools import cache
from typing import TYPE_CHECKING

import grpc

from wellposed.client import AsyncClient
from wellposed.v1.chain_pb2_grpc import add_ChainServiceServicer_to_server
from wellposed.v1.generator_pb2_grpc import add_GeneratorServiceServicer_to_server
from wellposed.v1.tenant_pb2_grpc import add_TenantServiceServicer_to_server
from wellposed_generator.chain.servicer import Chain
from wellposed_generator.chain.tables import tasks
from wellposed_generator.jobs.runner import Runner
from wellposed_generator.jobs.servicer import Jobs
from wellposed_generator.storage import request_ids
from wellposed_generator.tables import outbox
from wellposed_generator.tenants.ceilings import Ceilings
from wellposed_generator.tenants.servicer import Tenants
from wellposed_runtime import expiry
from wellposed_runtime.bus import Bus
from wellposed_runtime.changes import Changes
from wellposed_runtime.database import Database

if TYPE_CHECKING:
    from wellposed_generator.chain.solver import Solver
    from wellposed_generator.writing.writer import Writer
    from wellposed_runtime.models.client import Model


class Service:
    def __init__(
        self,
        database: Database,
        bus: Bus,
        peers: AsyncClient,
        model: Model | None = None,
        run_code: bool = False,
        ceilings: Ceilings | None = None,
    ) -> None:
        @cache
        def solver() -> Solver:
            """Loaded when first needed, since every `gen` starts this service."""
            from wellposed_generator.chain.solver import Solver
            from wellposed_generator.sandbox.running import Sandbox

            return Solver(database, peers, model, Sandbox() if run_code else None)

        def writer() -> Writer:
            from wellposed_generator.writing.writer import Writer

            return Writer(database, peers, solver())

        self._chain = Chain(database, solver)
        changes = Changes()
        ceilings = ceilings or Ceilings()
        self._runner = Runner(database, bus, peers, changes, writer, ceilings)
        self._tenants = Tenants(database, ceilings)
        self._jobs = Jobs(database, self._runner, changes, writer)
        self._database = database
        self._bus = bus

    def add_to(self, server: grpc.aio.Server) -> None:
        add_GeneratorServiceServicer_to_server(self._jobs, server)
        add_ChainServiceServicer_to_server(self._chain, server)
        add_TenantServiceServicer_to_server(self._tenants, server)

    async def run(self) -> None:
        """Work until cancelled."""
        async with asyncio.TaskGroup() as group:
            group.create_task(self._runner.run())
            group.create_task(self._chain.run())
            group.create_task(outbox.relay(self._database, self._bus))
            group.create_task(expiry.run(self._database, request_ids.table, outbox.table, tasks))
