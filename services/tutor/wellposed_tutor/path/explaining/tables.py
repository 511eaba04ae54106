"""The table of conversations with the classmate. A learner has one on each atom."""

from sqlalchemy import BigInteger, Column, Index, Integer, Table, Text

from wellposed_tutor.people.tables import learner_column
from wellposed_tutor.storage import metadata

teach_backs = Table(
    "tutor_teach_backs",
    metadata,
    learner_column(primary_key=True),
    Column("atom", Text, primary_key=True),
    Column("language", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("standing", Text, nullable=False),
    # These two are emptied when the conversation expires. What it has shown still counts.
    Column("turns", Text),
    Column("turn_time", BigInteger),
    Index("tutor_teach_backs_by_age", "turn_time"),
)
