"""The tables of progress. What follows from the learning record is not kept a second time."""

from sqlalchemy import BigInteger, Boolean, Column, Table, Text

from wellposed_tutor.people.tables import learner_column
from wellposed_tutor.storage import metadata

progress = Table(
    "tutor_progress",
    metadata,
    learner_column(primary_key=True),
    Column("atom", Text, primary_key=True),
    Column("begin_time", BigInteger),
    Column("explain_time", BigInteger),
    Column("master_time", BigInteger),
    Column("way", Text),
    Column("found_weak", Boolean, nullable=False, default=False),
)

active_minutes = Table(
    "tutor_active_minutes",
    metadata,
    learner_column(primary_key=True),
    Column("time", BigInteger, primary_key=True, autoincrement=False),
)
