"""A service's store, on SQLite or PostgreSQL."""

from wellposed_runtime.database.transactions import Database
from wellposed_runtime.database.versions import Layout, Unreadable

__all__ = ["Database", "Layout", "Unreadable"]
