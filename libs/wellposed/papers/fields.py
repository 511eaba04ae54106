"""Take typed values out of parsed JSON, with errors that say where the value is."""

import json
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")

_KINDS = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "{...}"}


class PaperError(ValueError):
    """The text is not a paper."""


def shown(value: object) -> str:
    """A value from the file, short and on one line, for a message."""
    return json.dumps(value, ensure_ascii=False)[:60]


@dataclass(frozen=True)
class Fields:
    """One JSON object, and what to call it in errors."""

    values: dict[str, Any]
    place: str

    @classmethod
    def of(cls, value: object, place: str) -> "Fields":
        if not isinstance(value, dict):
            raise PaperError(f"{place} must be an object in {{...}}")
        return cls(value, place)

    def get(self, name: str, kind: type[T], default: T | None = None) -> T:
        """The field's value. Without a default, it must be there."""
        value = self.values.get(name, default)
        if name not in self.values and default is None:
            raise PaperError(f'{self.place} has no "{name}"')
        if type(value) is not kind:
            raise self._wrong(name, _KINDS[kind], value)
        return value

    def number(self, name: str, bits: int = 31) -> int:
        """A whole number that fits its field, and is zero if absent."""
        value = self.get(name, int, 0)
        if not 0 <= value < 2**bits:
            raise self._wrong(name, f"from 0 to {2**bits - 1}", value)
        return value

    def texts(self, name: str, default: list[str] | None = None) -> list[str]:
        """A list of texts without the spaces around them. A whole number counts as its digits."""
        values = self.get(name, list, default)
        if any(type(value) not in (str, int) for value in values):
            raise self._wrong(name, "a list of texts in quotes", values)
        return [str(value).strip() for value in values]

    def _wrong(self, name: str, expected: str, found: object) -> PaperError:
        return PaperError(f"{self.place}: {shown(name)} must be {expected}, not {shown(found)}")
