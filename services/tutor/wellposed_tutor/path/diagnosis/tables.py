"""The table of diagnoses. A learner has one, which a second try replaces."""

from sqlalchemy import BigInteger, Column, LargeBinary, Table, Text

from wellposed_tutor.people.tables import learner_column
from wellposed_tutor.storage import metadata

diagnoses = Table(
    "tutor_diagnoses",
    metadata,
    learner_column(primary_key=True),
    Column("name", Text, nullable=False),
    Column("answers", Text, nullable=False),
    # These four are about the open question, and are null once the diagnosis is finished.
    Column("atom", Text),
    Column("question", LargeBinary),
    Column("fingerprint", Text),
    Column("ask_time", BigInteger),
    Column("finding", Text),
)
