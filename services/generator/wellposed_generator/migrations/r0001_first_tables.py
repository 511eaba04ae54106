"""The generator's first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    readers = op.create_table(
        "generator_readers", sa.Column("oldest", sa.Integer(), nullable=False)
    )
    op.bulk_insert(readers, [{"oldest": 1}])
    op.create_table(
        "generator_jobs",
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("create_time", sa.BigInteger(), nullable=False),
        sa.Column("pool", sa.Text(), nullable=False),
        sa.Column("state", sa.Integer(), nullable=False),
        sa.Column("record", sa.LargeBinary(), nullable=False),
        sa.Column("schema_text", sa.LargeBinary(), nullable=False),
        sa.Column("traceparent", sa.Text(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("lease_end", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("tenant", "name"),
    )
    op.create_index(
        "generator_jobs_by_age", "generator_jobs", ["tenant", "create_time", "name"], unique=False
    )
    op.create_index(
        "generator_jobs_by_state", "generator_jobs", ["state", "tenant", "pool"], unique=False
    )
    op.create_table(
        "generator_requests",
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("request_id", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("resource", sa.Text(), nullable=False),
        sa.Column("create_time", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("tenant", "request_id"),
    )
    op.create_index(
        op.f("ix_generator_requests_create_time"),
        "generator_requests",
        ["create_time"],
        unique=False,
    )
    op.create_table(
        "generator_tenants",
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("limits", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("tenant"),
    )
    op.create_table(
        "generator_usage",
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("job", sa.Text(), nullable=False),
        sa.Column("create_time", sa.BigInteger(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("schema_name", sa.LargeBinary(), nullable=False),
        sa.Column("candidates", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("tenant", "job"),
    )
    op.create_index(
        "generator_usage_by_age", "generator_usage", ["tenant", "create_time", "job"], unique=False
    )
