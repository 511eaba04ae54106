"""Reads a tool's arguments. Each kind has its JSON Schema beside the check that enforces it."""

import json
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import Any, Final, NoReturn

from wellposed_verifier.algebra.tools.outcomes import bad, past_limit
from wellposed_verifier.kernel.limits import MAX_CHARACTERS, MAX_DIGITS

MAX_JSON: Final = 1_000_000
MAX_ELEMENTS: Final = 100_000
MAX_DIMENSIONS: Final = 8
_WHOLE: Final = re.compile(r"-?[0-9]+")


@dataclass(frozen=True, slots=True)
class Kind:
    schema: Mapping[str, object]
    read: Callable[[str, Any], object]
    """Takes the argument's name and its value, and raises `ToolError` if they do not fit."""


@dataclass(frozen=True, slots=True)
class Array:
    shape: tuple[int, ...]
    elements: list[int | float]
    """Row by row."""


def parse(text: str) -> dict[str, Any]:
    """A number with a point or an exponent becomes a `Decimal`, so that 1e30 is exact."""
    if len(text) > MAX_JSON:
        raise past_limit("the JSON", MAX_JSON, "characters")
    try:
        found = json.loads(
            text.strip() or "{}",
            parse_int=_whole,
            parse_float=Decimal,
            parse_constant=_not_finite,
        )
    except json.JSONDecodeError as error:
        raise bad(f"the arguments are not JSON: {error}") from None
    except InvalidOperation:
        raise past_limit("a number", MAX_DIGITS, "digits") from None
    except RecursionError:
        raise past_limit("the JSON's nesting", MAX_DIMENSIONS, "dimensions") from None
    if not isinstance(found, dict):
        raise bad("the arguments must be a JSON object, with a name for each")
    return found


def _whole(digits: str) -> int:
    if len(digits.lstrip("-")) > MAX_DIGITS:
        raise past_limit("a number", MAX_DIGITS, "digits")
    return int(digits)


def _not_finite(word: str) -> NoReturn:
    raise bad(f"{word} is not a finite number")


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return "an array" if isinstance(value, list) else "an object"
    return (str(value) if isinstance(value, Decimal) else json.dumps(value))[:40]


def integer(least: int | None = None) -> Kind:
    def read(name: str, value: Any) -> int:
        # Clients whose numbers are doubles can only send a large one as a string.
        if isinstance(value, str) and _WHOLE.fullmatch(value):
            value = _whole(value)
        elif isinstance(value, Decimal) and value == value.to_integral_value():
            if value and value.adjusted() >= MAX_DIGITS:
                raise past_limit(name, MAX_DIGITS, "digits")
            value = int(value)
        if type(value) is not int:
            raise bad(f"{name} must be an integer, not {_shown(value)}")
        if least is not None and value < least:
            raise bad(f"{name} must be at least {least}, not {_shown(value)}")
        return value

    return Kind({"type": "integer"} | ({} if least is None else {"minimum": least}), read)


def choice(*words: str) -> Kind:
    def read(name: str, value: Any) -> str:
        for word in words:
            if isinstance(value, str) and value.lower() == word.lower():
                return word
        raise bad(f"{name} must be one of {', '.join(words)}, not {_shown(value)}")

    return Kind({"type": "string", "enum": words}, read)


def list_of(kind: Kind, most: int) -> Kind:
    """One entry may also stand alone, as NumPy lets a shape do."""

    def read(name: str, value: Any) -> list[object]:
        if not isinstance(value, list):
            return [kind.read(name, value)]
        if not value:
            raise bad(f"{name} is empty")
        if len(value) > most:
            raise past_limit(name, most, "entries")
        return [kind.read(f"{name}[{index}]", entry) for index, entry in enumerate(value)]

    return Kind({"type": "array", "items": kind.schema, "minItems": 1, "maxItems": most}, read)


def array(dimensions: int | None = None) -> Kind:
    def read(name: str, value: Any) -> Array:
        if not isinstance(value, list):
            raise bad(f"{name} must be an array, not {_shown(value)}")
        found = _rectangular(name, value)
        if dimensions not in (None, len(found.shape)):
            raise bad(
                f"{name} must be {dimensions}-dimensional, not {len(found.shape)}-dimensional"
            )
        return found

    schema: dict[str, object] = {"type": "number"} if dimensions else {}
    for _ in range(dimensions or 1):
        schema = {"type": "array", "items": schema}
    return Kind(schema, read)


def _rectangular(name: str, value: list[Any]) -> Array:
    shape: list[int] = []
    level: list[Any] = [value]
    while any(isinstance(entry, list) for entry in level):
        if not all(isinstance(entry, list) and len(entry) == len(level[0]) for entry in level):
            raise bad(f"{name} is ragged: its rows at depth {len(shape)} differ in length")
        shape.append(len(level[0]))
        level = [inner for entry in level for inner in entry]
        if len(shape) > MAX_DIMENSIONS:
            raise past_limit(name, MAX_DIMENSIONS, "dimensions")
        if len(level) > MAX_ELEMENTS:
            raise past_limit(name, MAX_ELEMENTS, "elements")
    return Array(tuple(shape), [_element(name, entry) for entry in level])


def _element(name: str, value: object) -> int | float:
    if type(value) is int:
        return value
    if not isinstance(value, Decimal):
        raise bad(f"{name} must hold numbers only, not {_shown(value)}")
    if not math.isfinite(rounded := float(value)):
        raise bad(f"{name} holds {_shown(value)}, which is past the range of a float")
    return rounded


def _text(name: str, value: Any) -> str:
    if type(value) not in (str, int, Decimal):
        raise bad(f"{name} must be a string, not {_shown(value)}")
    if len(text := str(value)) > MAX_CHARACTERS:
        raise past_limit(name, MAX_CHARACTERS, "characters")
    return text


def _boolean(name: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise bad(f"{name} must be true or false, not {_shown(value)}")
    return value


def _congruence(name: str, value: Any) -> tuple[object, object]:
    if not isinstance(value, list) or len(value) != 2:
        raise bad(f"{name} must be a pair [remainder, modulus]")
    return (
        integer().read(f"the remainder of {name}", value[0]),
        integer(1).read(f"the modulus of {name}", value[1]),
    )


TEXT: Final = Kind({"type": "string"}, _text)
BOOLEAN: Final = Kind({"type": "boolean"}, _boolean)
CONGRUENCE: Final = Kind(
    {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2}, _congruence
)
