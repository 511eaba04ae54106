"""Everything that hints say and listen for, as data: a folder for each language."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from wellposed_tutor import packaged


@cache
def load(language: str, *names: str) -> Mapping[str, tuple[str, ...]]:
    """The lists of these files, by their dotted keys."""
    tables = (packaged.toml(__package__, f"{language}/{name}") for name in names)
    return {key: texts for table in tables for key, texts in _flattened(table, "")}


def _flattened(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, tuple(value)
