"""Asks for JSON that fits a schema. The reply is validated here, whatever the server promises."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Final, NoReturn

from wellposed_runtime.models.completions import Reply
from wellposed_runtime.models.failures import Unsupported
from wellposed_runtime.models.prompts import Message

if TYPE_CHECKING:
    from wellposed_runtime.models.client import Model

_FENCED: Final = re.compile(r"```(?:json)?(.*)```", re.DOTALL)
_LONGEST_FAULT: Final = 300


@dataclass(frozen=True)
class Structured:
    value: Any
    """None if there is a fault."""
    fault: str
    """Why the reply does not fit, in words that can go back to the model. Empty if it fits."""
    reply: Reply


async def ask(
    model: Model,
    messages: Sequence[Message],
    most_tokens: int,
    name: str,
    schema: Mapping[str, Any],
) -> Structured:
    """One try; repair is the caller's. Raises `ModelFailed` if the server gives no reply.

    A server that refuses `json_schema` is asked for `json_object`, and then for plain text, so
    the prompt itself must ask for JSON and describe it.
    """
    declared = {"type": "json_schema", "json_schema": {"name": name, "schema": schema}}
    try:
        reply = await model.reply(messages, most_tokens, response_format=declared)
    except Unsupported:
        try:
            reply = await model.reply(
                messages, most_tokens, response_format={"type": "json_object"}
            )
        except Unsupported:
            reply = await model.reply(messages, most_tokens)
    if reply.cut_off:
        return Structured(None, "the reply was cut off", reply)
    fenced = _FENCED.fullmatch(reply.text)
    try:
        return Structured(read(fenced[1] if fenced else reply.text, schema), "", reply)
    except ValueError as error:
        return Structured(None, str(error), reply)


def read(text: str, schema: Mapping[str, Any]) -> Any:
    """The JSON value, or a ValueError that says what is wrong with it.

    >>> read('{"n": "2"}', {"properties": {"n": {"type": "integer"}}})
    Traceback (most recent call last):
    ValueError: $.n: '2' is not of type 'integer'
    """
    # It is slow to load, and most commands that host a service never get here.
    import jsonschema

    try:
        value = json.loads(text, parse_constant=_no_constant)
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
        faults = jsonschema.Draft202012Validator(schema).iter_errors(value)
        fault = jsonschema.exceptions.best_match(faults)
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise ValueError(f"it is not valid JSON: {error}") from None
    if fault is None:
        return value
    message = fault.message
    if len(message) > _LONGEST_FAULT:
        # It begins by quoting the value, and ends with the cause.
        message = f"{message[:60]} ... {message[-_LONGEST_FAULT // 2 :]}"
    raise ValueError(f"{fault.json_path[:_LONGEST_FAULT]}: {message}")


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is no JSON number")
