"""The tables of parents. Whatever is a parent's hangs on their link, and goes with it."""

from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, Table, Text, UniqueConstraint

from wellposed_runtime.sql import Serial
from wellposed_tutor.people.tables import learner_column, parent_links
from wellposed_tutor.storage import metadata


def _link_column(*, primary_key: bool = False) -> Column[int]:
    owner = ForeignKey(parent_links.c.id, ondelete="CASCADE")
    return Column("link_id", BigInteger, owner, primary_key=primary_key, nullable=False)


# A learner has no row until they first choose.
choices = Table(
    "tutor_parent_choices",
    metadata,
    learner_column(primary_key=True),
    Column("shared", Text, nullable=False),
)

notes = Table(
    "tutor_parent_notes",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("name", Text, nullable=False),
    _link_column(),
    Column("request_id", Text),
    Column("cheer", Integer, nullable=False),
    Column("text", Text, nullable=False),
    Column("create_time", BigInteger, nullable=False),
    Column("read_time", BigInteger),
    UniqueConstraint("link_id", "request_id", name="tutor_parent_notes_once"),
    sqlite_autoincrement=True,
)

# The next week to report on, by its Monday, and when to look at the link again.
schedules = Table(
    "tutor_report_schedules",
    metadata,
    _link_column(primary_key=True),
    Column("week", Text, nullable=False),
    Column("due_time", BigInteger, nullable=False),
    Index("tutor_report_schedules_due", "due_time"),
)

reports = Table(
    "tutor_reports",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("tenant", Text, nullable=False),
    Column("name", Text, nullable=False),
    _link_column(),
    Column("week", Text, nullable=False),
    Column("create_time", BigInteger, nullable=False),
    # Figures and not words, so that what the child takes back can be taken out.
    Column("figures", Text, nullable=False),
    # A model's wording of some sentences, with their placeholders.
    Column("polish", Text, nullable=False),
    Column("state", Integer, nullable=False),
    Column("tries", Integer, nullable=False),
    # While it is pending, when it may next be taken: the end of a lease, or of a back-off.
    Column("due_time", BigInteger),
    Column("failure", Text, nullable=False),
    Column("send_time", BigInteger),
    UniqueConstraint("tenant", "name", name="tutor_reports_name"),
    UniqueConstraint("link_id", "week", name="tutor_reports_once"),
    Index("tutor_reports_by_age", "tenant", "id"),
    Index("tutor_reports_due", "due_time"),
    sqlite_autoincrement=True,
)
