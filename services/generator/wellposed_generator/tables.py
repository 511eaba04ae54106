"""The generator's tables. Messages are kept as their protobuf bytes."""

from pathlib import Path

from sqlalchemy import BigInteger, Column, Index, Integer, LargeBinary, Table, Text

import wellposed_generator.chain.tables  # noqa: F401
from wellposed_generator.storage import metadata
from wellposed_generator.storage import request_ids as request_ids
from wellposed_runtime.database import Layout
from wellposed_runtime.outbox import Outbox

# Any change to these tables needs a migration, and this revision raised to it.
layout = Layout("generator", metadata, 3, Path(__file__).with_name("migrations"))
outbox = Outbox("generator_outbox", metadata)

jobs = Table(
    "generator_jobs",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("create_time", BigInteger, nullable=False),
    Column("pool", Text, nullable=False),
    Column("state", Integer, nullable=False),
    # The job without its schema's text or its notes, which are large and never change.
    Column("record", LargeBinary, nullable=False),
    Column("schema_text", LargeBinary, nullable=False),
    # Whoever takes the job over goes on in the trace of the call that created it.
    Column("traceparent", Text, nullable=False),
    # The generator that feeds the job's pool, and until when no other may take over.
    Column("owner", Text, nullable=False),
    Column("lease_end", BigInteger, nullable=False),
    Index("generator_jobs_by_age", "tenant", "create_time", "name"),
    Index("generator_jobs_by_state", "state", "tenant", "pool"),
)

tenants = Table(
    "generator_tenants",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("limits", LargeBinary, nullable=False),
)

usage = Table(
    "generator_usage",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("job", Text, primary_key=True),
    Column("create_time", BigInteger, nullable=False),
    Column("subject", Text, nullable=False),
    Column("schema_name", LargeBinary, nullable=False),
    Column("candidates", BigInteger, nullable=False),
    Column("model_items", Integer),
    Column("model_tokens", BigInteger),
    Index("generator_usage_by_age", "tenant", "create_time", "job"),
)

writing_steps = Table(
    "generator_writing_steps",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("pool", Text, primary_key=True),
    Column("step", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)
