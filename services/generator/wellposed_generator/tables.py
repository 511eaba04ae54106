"""The generator's tables. Messages are kept as their protobuf bytes."""

from sqlalchemy import BigInteger, Column, Index, Integer, LargeBinary, MetaData, Table, Text

from wellposed_runtime.request_ids import RequestIds

metadata = MetaData()
request_ids = RequestIds("generator_requests", metadata)

jobs = Table(
    "generator_jobs",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("create_time", BigInteger, nullable=False),
    Column("pool", Text, nullable=False),
    Column("state", Integer, nullable=False),
    # The job without its schema's text, which is large and never changes.
    Column("record", LargeBinary, nullable=False),
    Column("schema_text", LargeBinary, nullable=False),
    # The generator that feeds the job's pool, and until when no other may take over.
    Column("owner", Text, nullable=False),
    Column("lease_end", BigInteger, nullable=False),
    Index("generator_jobs_by_age", "tenant", "create_time", "name"),
    Index("generator_jobs_by_state", "state", "tenant", "pool"),
)
