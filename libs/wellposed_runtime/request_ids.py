"""A repeated `request_id` returns the first result."""

import hashlib
from typing import Protocol

from sqlalchemy import BigInteger, Column, Connection, MetaData, Table, Text, select

from wellposed_runtime import caller, clock
from wellposed_runtime.errors import Exists, invalid
from wellposed_runtime.resources import is_plain
from wellposed_runtime.sql import insert

MAX_LENGTH = 128


class CreateRequest(Protocol):
    request_id: str

    def SerializeToString(self, *, deterministic: bool = ...) -> bytes: ...


def check_form(request_id: str) -> None:
    if request_id and not is_plain(request_id, MAX_LENGTH):
        raise invalid(f"request_id must be one line of at most {MAX_LENGTH} characters")


class RequestIds:
    """One service's record of the requests that created something."""

    def __init__(self, name: str, metadata: MetaData) -> None:
        self.table = Table(
            name,
            metadata,
            Column("tenant", Text, primary_key=True),
            Column("request_id", Text, primary_key=True),
            Column("digest", Text, nullable=False),
            Column("resource", Text, nullable=False),
            Column("create_time", BigInteger, nullable=False, index=True),
        )

    def claim(self, connection: Connection, request: CreateRequest, resource: str) -> str | None:
        """What this request created before, or None if it is now to create `resource`.

        Call it first in the transaction that creates: a twin request then waits on the key, and
        a request that fails leaves its id free.
        """
        if not request.request_id:
            return None
        check_form(request.request_id)
        content = type(request).__name__.encode() + request.SerializeToString(deterministic=True)
        digest = hashlib.sha256(content).hexdigest()
        key = {"tenant": caller.tenant(), "request_id": request.request_id}
        claim = insert(connection, self.table).values(
            **key, digest=digest, resource=resource, create_time=clock.now()
        )
        if connection.scalar(claim.on_conflict_do_nothing().returning(self.table.c.resource)):
            return None
        first = connection.execute(select(self.table).filter_by(**key)).one()
        if first.digest != digest:
            raise Exists("REQUEST_ID_REUSED", "this request_id was used for a different request")
        return str(first.resource)
