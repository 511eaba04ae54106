"""The tools that live with the chain, as a model is told of them."""

import json
from typing import Any, Final

from wellposed.v1.tool_pb2 import Tool
from wellposed_generator.chain import shapes
from wellposed_generator.chain.written_calls import COMMIT
from wellposed_generator.sandbox import cases, running


def _object(required: dict[str, Any], **optional: Any) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": required | optional,
        "required": list(required),
        "additionalProperties": False,
    }


def _tool(name: str, description: str, required: dict[str, Any], **optional: Any) -> Tool:
    schema = json.dumps(_object(required, **optional))
    return Tool(name=name, description=description, parameters_json=schema)


_TEXT: Final = {"type": "string"}
_SECONDS: Final = {"type": "number", "exclusiveMinimum": 0, "maximum": running.MOST_SECONDS}
_COMPARATOR: Final = {"type": "string", "enum": list(cases.COMPARATORS)}
_TOLERANCE: Final = {"type": "number", "minimum": 0, "maximum": 1}
_CASE: Final = _object(
    {"expected": {"type": ["string", "number", "boolean", "array"], "items": {}}},
    call=_TEXT,
    stdin=_TEXT,
    comparator=_COMPARATOR,
    tolerance=_TOLERANCE,
)

COMMITTING: Final = _tool(
    COMMIT,
    "Commit the final answer, once. Its type is number (an integer or a decimal), fraction "
    "(p/q in lowest terms), string, or list (a JSON array).",
    {
        "answer_type": {"type": "string", "enum": list(shapes.TYPES)},
        "final_answer": {"type": ["string", "number", "array"], "items": {}},
    },
    explanation=_TEXT,
)
FOR_CODE: Final = (
    _tool("write_file", "Write a text file in the workspace.", {"path": _TEXT, "content": _TEXT}),
    _tool("read_file", "Read a text file of the workspace.", {"path": _TEXT}),
    _tool("list_files", "List the workspace's files and their sizes.", {}),
    _tool("clean_workspace", "Delete all the workspace's files.", {}),
    _tool(
        "run_code",
        "Run Python in the workspace, if no mathematical tool will do. Print what you need. "
        "math, itertools, Fraction, np and sp (SymPy) are imported.",
        {"code": _TEXT},
        stdin=_TEXT,
        seconds=_SECONDS,
    ),
    _tool(
        "test_code",
        "Run Python once for each case {expected, call?, stdin?}, and compare the value of the "
        "expression `call`, or else the output, by exact, number, fraction or float_rel.",
        {
            "code": _TEXT,
            "cases": {"type": "array", "items": _CASE, "minItems": 1, "maxItems": cases.MOST_CASES},
        },
        comparator=_COMPARATOR,
        tolerance=_TOLERANCE,
        seconds=_SECONDS,
    ),
)
OWN: Final = {tool.name: tool for tool in (*FOR_CODE, COMMITTING)}
