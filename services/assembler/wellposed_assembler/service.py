"""The assembler, ready for a host."""

import asyncio

import grpc

from wellposed.client import AsyncClient
from wellposed.v1.assembler_pb2_grpc import (
    add_AssemblerServiceServicer_to_server,
    add_PoolServiceServicer_to_server,
)
from wellposed.v1.class_set_pb2_grpc import add_ClassSetServiceServicer_to_server
from wellposed.v1.ledger_pb2_grpc import add_LedgerServiceServicer_to_server
from wellposed_assembler.class_sets.servicer import ClassSets
from wellposed_assembler.ledgers.servicer import Ledgers
from wellposed_assembler.ledgers.uses import Turns
from wellposed_assembler.papers.servicer import Papers
from wellposed_assembler.pools import intake
from wellposed_assembler.pools.servicer import Pools
from wellposed_assembler.tables import outbox, request_ids
from wellposed_runtime import expiry
from wellposed_runtime.bus import Bus, Queue
from wellposed_runtime.changes import Changes
from wellposed_runtime.database import Database


class Service:
    def __init__(self, database: Database, bus: Bus, peers: AsyncClient) -> None:
        self._database = database
        self._bus = bus
        self._peers = peers
        self._changes = Changes()

    def add_to(self, server: grpc.aio.Server) -> None:
        turns = Turns()
        add_AssemblerServiceServicer_to_server(Papers(self._database, self._peers, turns), server)
        add_PoolServiceServicer_to_server(Pools(self._database, self._changes, self._peers), server)
        add_ClassSetServiceServicer_to_server(ClassSets(self._database, self._peers, turns), server)
        add_LedgerServiceServicer_to_server(Ledgers(self._database), server)

    async def run(self) -> None:
        """Work until cancelled."""
        batches = intake.consumer(self._database, self._changes)
        async with asyncio.TaskGroup() as group:
            group.create_task(self._bus.consume(Queue.JUDGED, batches))
            group.create_task(outbox.relay(self._database, self._bus))
            group.create_task(expiry.run(self._database, request_ids.table, outbox.table))
