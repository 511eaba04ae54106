"""The solve chain's tasks, with their logs and workspaces."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "generator_solve_tasks",
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("create_time", sa.BigInteger(), nullable=False),
        sa.Column("state", sa.Integer(), nullable=False),
        sa.Column("record", sa.LargeBinary(), nullable=False),
        sa.Column("answer", sa.LargeBinary(), nullable=True),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("lease_end", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("tenant", "name"),
    )
    op.create_index(
        "generator_solve_tasks_by_age", "generator_solve_tasks", ["tenant", "create_time", "name"]
    )
    op.create_table(
        "generator_tool_calls",
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("task", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("record", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("tenant", "task", "number"),
        _of_a_task(),
    )
    op.create_table(
        "generator_task_files",
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("task", sa.Text(), nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("tenant", "task", "path"),
        _of_a_task(),
    )


def _of_a_task() -> sa.ForeignKeyConstraint:
    keys = ["generator_solve_tasks.tenant", "generator_solve_tasks.name"]
    return sa.ForeignKeyConstraint(["tenant", "task"], keys, ondelete="CASCADE")
