"""The table of dialogues."""

from sqlalchemy import (
    BigInteger,
    Column,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
)

from wellposed_tutor.people.tables import learner_column
from wellposed_tutor.storage import metadata

dialogues = Table(
    "tutor_dialogues",
    metadata,
    Column("name", Text, primary_key=True),
    learner_column(),
    # A hash of the statement, since a learner has one dialogue on each.
    Column("digest", Text, nullable=False),
    Column("fingerprint", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("standing", Text, nullable=False),
    # These four are emptied when the dialogue expires. The rest stays, so that help still counts.
    Column("problem", LargeBinary),
    Column("position", LargeBinary),
    Column("history", Text),
    Column("turn_time", BigInteger),
    UniqueConstraint("learner_id", "digest", name="tutor_dialogues_problem"),
    Index("tutor_dialogues_by_age", "turn_time"),
)
