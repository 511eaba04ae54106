"""The learning record's table. A row outlives its quiz or assignment, and goes with its learner."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text

from wellposed_runtime.sql import Serial
from wellposed_tutor.people.tables import learner_column
from wellposed_tutor.storage import metadata

observations = Table(
    "tutor_observations",
    metadata,
    Column("id", Serial, primary_key=True),
    learner_column(),
    Column("schema_name", Text, nullable=False),
    Column("fingerprint", Text, nullable=False),
    Column("level", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("answered", Boolean, nullable=False),
    Column("correct", Boolean, nullable=False),
    Column("mistake", Text, nullable=False),
    Column("hints", Integer, nullable=False),
    Column("stage", Text, nullable=False),
    Column("time", BigInteger, nullable=False),
    Column("source", Text, nullable=False),
    Index("tutor_observations_by_learner", "learner_id", "time"),
    sqlite_autoincrement=True,
)
