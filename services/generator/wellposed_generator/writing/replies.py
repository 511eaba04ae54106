"""The JSON schemas that a model's replies must fit.

None has a field for anything but the mathematics, or the one story. So a reply has no way to set a
prompt, waive a verdict, or speak of counts and limits.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from wellposed.names import FAMILIES


@dataclass(frozen=True)
class Form:
    name: str
    """Of the prompt, too."""
    schema: Mapping[str, Any]
    most_tokens: int


def _object(**properties: object) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _list(items: object, most: int) -> dict[str, Any]:
    return {"type": "array", "items": items, "maxItems": most}


_TEXT = {"type": "string"}
PROBLEMS_AT_ONCE = 10
# Only the shape is declared. A bad value must cost one problem, and not the reply that holds it.
_PROBLEM = _object(statement=_TEXT, answers=_list(_TEXT, 12), level={"type": "integer"})

STATEMENTS = Form(
    "statements", _object(family={"enum": list(FAMILIES)}, problems=_list(_PROBLEM, 100)), 1200
)
SCHEMA = Form("schema", _object(schema=_TEXT), 1200)
STORY = Form("story", _object(story=_TEXT), 500)
