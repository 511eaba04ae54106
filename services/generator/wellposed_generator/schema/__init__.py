"""The kiln schema language: text in, a checked and frozen `Schema` out. See docs/schemas.md."""

from wellposed_generator.schema.errors import SchemaError
from wellposed_generator.schema.loader import load
from wellposed_generator.schema.model import Schema

__all__ = ["Schema", "SchemaError", "load"]
