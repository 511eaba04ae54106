"""What a model wrote for a job, what that cost, and the event of the job's end."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("generator_usage", sa.Column("model_items", sa.Integer(), nullable=True))
    op.add_column("generator_usage", sa.Column("model_tokens", sa.BigInteger(), nullable=True))
    op.create_table(
        "generator_writing_steps",
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("pool", sa.Text(), nullable=False),
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("tenant", "pool", "step"),
    )
    op.create_table(
        "generator_outbox",
        sa.Column("event_id", sa.Text(), nullable=False),
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("payload", sa.LargeBinary(), nullable=False),
        sa.Column("traceparent", sa.Text(), nullable=False),
        sa.Column("create_time", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("event_id"),
    )
    op.create_index(op.f("ix_generator_outbox_create_time"), "generator_outbox", ["create_time"])
