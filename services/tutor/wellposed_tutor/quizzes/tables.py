"""The tables of quizzes, assignments and attempts. Enums are kept as the contracts' numbers."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    UniqueConstraint,
)

from wellposed_runtime.sql import Serial
from wellposed_tutor.people.tables import learner_column
from wellposed_tutor.storage import metadata

quizzes = Table(
    "tutor_quizzes",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("tenant", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("create_time", BigInteger, nullable=False),
    # The quiz without its questions, for lists, and then a quiz of the questions alone.
    Column("head", LargeBinary, nullable=False),
    Column("body", LargeBinary, nullable=False),
    UniqueConstraint("tenant", "name", name="tutor_quizzes_name"),
    Index("tutor_quizzes_by_age", "tenant", "create_time", "name"),
    sqlite_autoincrement=True,
)

assignments = Table(
    "tutor_assignments",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("tenant", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("create_time", BigInteger, nullable=False),
    # A name and no key, since the marks are wanted after the class is gone.
    Column("school_class", Text, nullable=False),
    Column("quiz_id", BigInteger, ForeignKey(quizzes.c.id)),
    Column("record", LargeBinary, nullable=False),
    UniqueConstraint("tenant", "name", name="tutor_assignments_name"),
    Index("tutor_assignments_by_age", "tenant", "create_time", "name"),
    Index("tutor_assignments_by_class", "tenant", "school_class", "create_time", "name"),
    Index("tutor_assignments_by_quiz", "quiz_id"),
    sqlite_autoincrement=True,
)

# An attempt has a copy of its terms, so that the lock on its row alone settles what may be done.
attempts = Table(
    "tutor_attempts",
    metadata,
    Column("id", Serial, primary_key=True),
    Column("tenant", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("create_time", BigInteger, nullable=False),
    learner_column(),
    Column("source", Text, nullable=False),
    Column("assignment_id", BigInteger, ForeignKey(assignments.c.id, ondelete="CASCADE")),
    # Its questions are a quiz's, or else its own, kept like a quiz's body.
    Column("quiz_id", BigInteger, ForeignKey(quizzes.c.id, ondelete="CASCADE")),
    Column("sheet", LargeBinary),
    Column("question_count", Integer, nullable=False),
    Column("title", Text, nullable=False),
    Column("mode", Integer, nullable=False),
    Column("review_policy", Integer, nullable=False),
    Column("due_time", BigInteger),
    Column("state", Integer, nullable=False),
    # Each save raises it, which tells a submission that what it marked is out of date.
    Column("revision", Integer, nullable=False),
    Column("start_time", BigInteger),
    Column("submit_time", BigInteger),
    Column("request_id", Text),
    Column("score", Integer),
    Column("automatic", Boolean),
    UniqueConstraint("tenant", "name", name="tutor_attempts_name"),
    UniqueConstraint("learner_id", "source", name="tutor_attempts_once"),
    Index("tutor_attempts_by_assignment", "assignment_id"),
    Index("tutor_attempts_by_quiz", "quiz_id", "create_time", "name"),
    Index("tutor_attempts_to_close", "state", "mode", "due_time"),
    sqlite_autoincrement=True,
)

# A row for each question, from the moment that the attempt exists.
slots = Table(
    "tutor_slots",
    metadata,
    Column(
        "attempt_id", BigInteger, ForeignKey(attempts.c.id, ondelete="CASCADE"), primary_key=True
    ),
    Column("number", Integer, primary_key=True),
    Column("fingerprint", Text, nullable=False),
    Column("hints", Integer, nullable=False),
    Column("stage", Text, nullable=False),
    # Whether the learner found the answer by trying values on the hint stream.
    Column("guessed", Boolean),
    Column("response", LargeBinary),
    Column("unclear", Boolean),
    # Nothing is marked before submission, so until then there is no verdict that could leak.
    Column("correct", Boolean),
    Column("outcome", Text),
    Column("mistake", Text),
    sqlite_with_rowid=False,
)
