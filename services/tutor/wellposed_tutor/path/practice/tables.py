"""The table of practice problems. A learner has at most one open for each atom."""

from sqlalchemy import Column, Integer, LargeBinary, Table, Text, UniqueConstraint

from wellposed_tutor.people.tables import learner_column
from wellposed_tutor.storage import metadata

practice_problems = Table(
    "tutor_practice_problems",
    metadata,
    learner_column(primary_key=True),
    # Of twin requests for the next problem, only one can take its number.
    Column("practised", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("atom", Text, nullable=False),
    Column("level", Integer, nullable=False),
    Column("shape", Text, nullable=False),
    Column("remedy", Text),
    # These four are about an open problem, and are null once it has a result.
    Column("fingerprint", Text),
    Column("question", LargeBinary),
    Column("problem", LargeBinary),
    Column("dialogue", Text),
    Column("result", Text),
    Column("mistake", Text),
    UniqueConstraint("learner_id", "name", name="tutor_practice_problems_name"),
    UniqueConstraint("learner_id", "fingerprint", name="tutor_practice_problems_open"),
)
