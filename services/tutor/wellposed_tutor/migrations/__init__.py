"""Alembic migrations, numbered from 0001. They only add, so older programs keep working."""
