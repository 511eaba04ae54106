"""Reads the arguments of the tools that live with the chain."""

import json
from typing import Any

from wellposed.v1.tool_pb2 import Tool
from wellposed_generator.chain import literals
from wellposed_generator.sandbox.cases import MOST_CASES
from wellposed_generator.sandbox.refusal import ToolRefused
from wellposed_runtime.models import structured


def read(tool: Tool, text: str) -> dict[str, Any]:
    """Raises `ToolRefused`. An answer, and a case's expected value, come back as text."""
    text = text.strip() or "{}"
    try:
        given = _without_nulls(structured.read(text, {"type": "object"}))
        if isinstance(given.get("cases"), list):
            if len(given["cases"]) > MOST_CASES:
                raise ValueError(f"a call takes at most {MOST_CASES} cases")
            given["cases"] = list(map(_without_nulls, given["cases"]))
        arguments: dict[str, Any] = structured.read(
            json.dumps(given), json.loads(tool.parameters_json)
        )
        written = literals.DECODER.decode(text)
        if "final_answer" in arguments:
            arguments["final_answer"] = _as_text(written["final_answer"])
        for n, case in enumerate(arguments.get("cases", ())):
            if isinstance(case["expected"], bool | list):
                # As Python prints them, since that is what they are compared with.
                case["expected"] = str(case["expected"])
            else:
                case["expected"] = _as_text(written["cases"][n]["expected"])
    except ValueError as error:
        raise ToolRefused("bad_arguments", str(error)) from None
    except RecursionError:
        raise ToolRefused("bad_arguments", "the JSON is nested too deeply") from None
    return arguments


def _without_nulls(value: Any) -> Any:
    """An argument that is null counts as left out, as it does for the mathematical tools."""
    if not isinstance(value, dict):
        return value
    return {name: member for name, member in value.items() if member is not None}


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else literals.dumps(value)
