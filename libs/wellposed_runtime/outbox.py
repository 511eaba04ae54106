"""Events for other backends, committed with the state that they report, and announced after."""

import asyncio
import logging
import re
import uuid
from collections.abc import Sequence
from typing import Any, Protocol

import sqlalchemy as sa
from google.protobuf.timestamp_pb2 import Timestamp

from wellposed_runtime import caller, clock, tracing
from wellposed_runtime.bus import Bus
from wellposed_runtime.database import Database
from wellposed_runtime.errors import ServiceError

log = logging.getLogger(__name__)

_PAUSE_SECONDS = 0.25
_AT_ONCE = 100


class Event(Protocol):
    event_id: str
    tenant: str

    @property
    def time(self) -> Timestamp: ...

    def SerializeToString(self) -> bytes: ...


class Outbox:
    def __init__(self, name: str, metadata: sa.MetaData) -> None:
        self.table = sa.Table(
            name,
            metadata,
            sa.Column("event_id", sa.Text, primary_key=True),
            sa.Column("tenant", sa.Text, nullable=False),
            sa.Column("kind", sa.Text, nullable=False),
            sa.Column("payload", sa.LargeBinary, nullable=False),
            sa.Column("traceparent", sa.Text, nullable=False),
            sa.Column("create_time", sa.BigInteger, nullable=False, index=True),
        )

    def add(self, connection: sa.Connection, event: Event) -> None:
        now = clock.now()
        event.event_id, event.tenant = str(uuid.uuid4()), caller.tenant()
        event.time.CopyFrom(clock.timestamp(now))
        connection.execute(
            self.table.insert().values(
                event_id=event.event_id,
                tenant=event.tenant,
                kind=re.sub(r"\B([A-Z])", r"_\1", type(event).__name__).lower(),
                payload=event.SerializeToString(),
                traceparent=tracing.traceparent(),
                create_time=now,
            )
        )

    async def relay(self, database: Database, bus: Bus) -> None:
        """Announce until cancelled. Two replicas may both send an event: the bus drops one."""
        while True:
            rows: Sequence[Any] = ()
            try:
                rows = await database.read(self._oldest)
                for row in rows:
                    with tracing.continued(row.traceparent):
                        await bus.announce(row.tenant, row.kind, row.event_id, row.payload)
                if rows:
                    await database.write(self._forget, [row.event_id for row in rows])
            except ServiceError as error:
                log.debug("events wait", extra={"reason": error.reason})
                rows = ()
            if len(rows) < _AT_ONCE:
                await asyncio.sleep(_PAUSE_SECONDS)

    def _oldest(self, connection: sa.Connection) -> Sequence[Any]:
        query = sa.select(self.table).order_by(self.table.c.create_time).limit(_AT_ONCE)
        return connection.execute(query).all()

    def _forget(self, connection: sa.Connection, event_ids: list[str]) -> None:
        connection.execute(self.table.delete().where(self.table.c.event_id.in_(event_ids)))
