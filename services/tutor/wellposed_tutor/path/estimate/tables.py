"""The table of tenants' own models. It holds weights, and nothing about any learner."""

from sqlalchemy import Column, LargeBinary, Table, Text

from wellposed_tutor.storage import metadata

models = Table(
    "tutor_mastery_models",
    metadata,
    Column("tenant", Text, primary_key=True),
    Column("record", LargeBinary, nullable=False),
)
