"""Alembic runs this file, for whichever service's migrations `run_migrations` names."""

from alembic import context

attributes = context.config.attributes
context.configure(connection=attributes["connection"], version_table=attributes["table"])
context.run_migrations()
