"""The tables of interests."""

from sqlalchemy import Column, Index, LargeBinary, Table, Text

from wellposed_tutor.people.tables import learner_column
from wellposed_tutor.storage import metadata

# A learner has a row once they have been asked. `chosen` is names, with spaces between them.
choices = Table(
    "tutor_interest_choices",
    metadata,
    learner_column(primary_key=True),
    Column("chosen", Text, nullable=False),
)

# A tenant's own links, and those shipped ones that its authors have reviewed.
links = Table(
    "tutor_interest_links",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("atom", Text, nullable=False),
    Column("record", LargeBinary, nullable=False),
    Index("tutor_interest_links_by_atom", "tenant", "atom"),
)
