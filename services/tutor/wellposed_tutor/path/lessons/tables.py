"""The tables of lessons that are ready. They hold nothing of a learner's or a tenant's."""

from sqlalchemy import Column, Table, Text

from wellposed_tutor.storage import metadata

# A row says that the verifier has confirmed the board with this hash. Only the guard writes one.
boards = Table(
    "tutor_lesson_boards",
    metadata,
    Column("digest", Text, primary_key=True),
    # JSON: the MathML of each of its texts.
    Column("formulas", Text, nullable=False),
)

framings = Table(
    "tutor_lesson_framings",
    metadata,
    # A hash of the prompt.
    Column("digest", Text, primary_key=True),
    # Empty if the gate dropped what the model wrote.
    Column("reply", Text, nullable=False),
)
