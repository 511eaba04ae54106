"""The chain's tables. A task takes its log and its workspace with it when it is deleted."""

from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
)

from wellposed_generator.storage import metadata


def _of_a_task() -> ForeignKeyConstraint:
    keys = ["generator_solve_tasks.tenant", "generator_solve_tasks.name"]
    return ForeignKeyConstraint(["tenant", "task"], keys, ondelete="CASCADE")


tasks = Table(
    "generator_solve_tasks",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("create_time", BigInteger, nullable=False),
    Column("state", Integer, nullable=False),
    # The task without its state and its answer.
    Column("record", LargeBinary, nullable=False),
    # Null until the one commit.
    Column("answer", LargeBinary),
    # The run that is at work on it. Once its lease has ended, the task counts as interrupted.
    Column("owner", Text, nullable=False),
    Column("lease_end", BigInteger, nullable=False),
    Index("generator_solve_tasks_by_age", "tenant", "create_time", "name"),
)

calls = Table(
    "generator_tool_calls",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("task", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("record", LargeBinary, nullable=False),
    _of_a_task(),
)

files = Table(
    "generator_task_files",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("task", Text, primary_key=True),
    Column("path", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
    _of_a_task(),
)
