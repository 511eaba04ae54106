"""The assembler's tables. Messages are kept as their protobuf bytes."""

import hashlib
from pathlib import Path

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

from wellposed_runtime.database import Layout
from wellposed_runtime.outbox import Outbox
from wellposed_runtime.request_ids import RequestIds
from wellposed_runtime.sql import Serial

metadata = MetaData()
# Any change to these tables needs a migration, and this revision raised to it.
layout = Layout("assembler", metadata, 3, Path(__file__).with_name("migrations"))
request_ids = RequestIds("assembler_requests", metadata)
outbox = Outbox("assembler_outbox", metadata)


def key_of(fingerprint: str) -> str:
    """A fingerprint as the indexes hold it. PostgreSQL cannot index a very long one."""
    if len(fingerprint) <= 200:
        return fingerprint
    return "#" + hashlib.sha256(fingerprint.encode()).hexdigest()


pools = Table(
    "assembler_pools",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("tenant", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("create_time", BigInteger, nullable=False),
    Column("record", LargeBinary, nullable=False),
    # A bit for each batch, from the lowest bit of the first byte, set once it is stored.
    Column("stored", LargeBinary, nullable=False),
    UniqueConstraint("tenant", "name", name="assembler_pools_name"),
    sqlite_autoincrement=True,
)

# The tables of a pool's contents have no foreign keys: checking one for each of a million
# rows would double the cost of storing them. Whoever changes them holds the pool's row.

# Each batch, or part of one, as it came from the verifier. The only copy of the items themselves.
batches = Table(
    "assembler_batches",
    metadata,
    Column("pool_id", BigInteger, primary_key=True),
    Column("first_position", BigInteger, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

# For each fingerprint of a sealed pool, the first well-posed candidate that has it.
items = Table(
    "assembler_items",
    metadata,
    Column("pool_id", BigInteger, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("position", BigInteger, nullable=False),
    Column("group_id", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

groups = Table(
    "assembler_groups",
    metadata,
    Column("pool_id", BigInteger, primary_key=True),
    Column("id", BigInteger, primary_key=True),
    Column("level", Integer, nullable=False),
    Column("tags", Text, nullable=False),
    Column("robust", Boolean, nullable=False),
    Column("size", BigInteger, nullable=False),
)

# A sealed pool's items, numbered from 0 within each group, in enumeration order. Until it is
# sealed, all its well-posed candidates, each with its position as its place.
places = Table(
    "assembler_places",
    metadata,
    Column("pool_id", BigInteger, primary_key=True),
    Column("group_id", BigInteger, primary_key=True),
    Column("place", BigInteger, primary_key=True),
    Column("key", Text, nullable=False),
    Column("position", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

# How far certifying a pool again has come: a row for each step, until the last is made.
rechecks = Table(
    "assembler_rechecks",
    metadata,
    Column("pool_id", BigInteger, primary_key=True),
    # A digest of the verifier's description. Another verifier starts from the beginning.
    Column("verifier", Text, primary_key=True),
    # The candidates gone through so far, and how many of them failed.
    Column("done", BigInteger, primary_key=True),
    Column("withdrawn", BigInteger, nullable=False),
    # A VerifyResponse with the step's new judgements, and a JSON list of their positions.
    Column("failures", LargeBinary, nullable=False),
    Column("positions", Text, nullable=False),
)

papers = Table(
    "assembler_papers",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("create_time", BigInteger, nullable=False),
    # The paper without its items, for lists, and then a paper of the items alone.
    Column("head", LargeBinary, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index("assembler_papers_by_age", "tenant", "create_time", "name"),
)

class_sets = Table(
    "assembler_class_sets",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("create_time", BigInteger, nullable=False),
    # The set without its sheets, for lists, and then a set of the sheets alone.
    Column("head", LargeBinary, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index("assembler_class_sets_by_age", "tenant", "create_time", "name"),
)

ledgers = Table(
    "assembler_ledgers",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("tenant", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("create_time", BigInteger, nullable=False),
    UniqueConstraint("tenant", "name", name="assembler_ledgers_name"),
    sqlite_autoincrement=True,
)

entries = Table(
    "assembler_entries",
    metadata,
    Column("ledger_id", ForeignKey(ledgers.c.id, ondelete="CASCADE"), primary_key=True),
    Column("key", Text, primary_key=True),
    Column("fingerprint", Text, nullable=False),
    Column("record_time", BigInteger, nullable=False),
    Column("paper", Text, nullable=False),
    sqlite_with_rowid=False,
)
