"""The tables of people. Whatever is kept about a learner hangs on their row, and goes with it."""

from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKey,
    Index,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
)

from wellposed_runtime.sql import Serial
from wellposed_tutor.storage import metadata


def _resources(name: str) -> Table:
    return Table(
        name,
        metadata,
        Column("id", Serial, primary_key=True),
        Column("tenant", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("record", LargeBinary, nullable=False),
        UniqueConstraint("tenant", "name", name=f"{name}_name"),
        sqlite_autoincrement=True,
    )


learners = _resources("tutor_learners")
classes = _resources("tutor_classes")


def learner_column(*, primary_key: bool = False) -> Column[int]:
    """For any subject's table, so that deleting a learner deletes their rows in it."""
    owner = ForeignKey(learners.c.id, ondelete="CASCADE")
    return Column("learner_id", BigInteger, owner, primary_key=primary_key, nullable=False)


members = Table(
    "tutor_members",
    metadata,
    Column("class_id", BigInteger, ForeignKey(classes.c.id, ondelete="CASCADE"), primary_key=True),
    learner_column(primary_key=True),
    Index("tutor_members_by_learner", "learner_id"),
)

parent_links = Table(
    "tutor_parent_links",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("tenant", Text, nullable=False),
    Column("parent", Text, nullable=False),
    learner_column(),
    Column("record", LargeBinary, nullable=False),
    UniqueConstraint("learner_id", "parent", name="tutor_parent_links_pair"),
    Index("tutor_parent_links_by_parent", "tenant", "parent"),
    sqlite_autoincrement=True,
)
