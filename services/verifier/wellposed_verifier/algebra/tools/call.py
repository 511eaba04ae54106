"""The calls `CallTool` and `ListTools`."""

import asyncio
import json
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import Final

from wellposed.v1.tool_pb2 import CallToolRequest, CallToolResponse, ListToolsResponse, Tool
from wellposed_verifier.algebra.tools.catalogue import TOOLS, use
from wellposed_verifier.algebra.tools.outcomes import ToolError, past_limit

# A client receives at most 4 MiB.
MAX_RESULT: Final = 3_000_000

_log: Final = logging.getLogger(__name__)
# Tools wait for each other, and never use up the threads that other calls run in. The number of
# these bounds that of SymPy's processes.
_THREADS: Final = ThreadPoolExecutor(4, "tool")


async def call_tool(request: CallToolRequest) -> CallToolResponse:
    return await asyncio.wrap_future(_THREADS.submit(respond, request))


def respond(request: CallToolRequest) -> CallToolResponse:
    """Never raises. It blocks: call it off the event loop."""
    try:
        found = use(request.name, request.arguments_json)
        return CallToolResponse(ok=True, result_json=_encoded(found.value), detail=found.detail)
    except ToolError as error:
        return CallToolResponse(error=error.code, detail=error.detail)
    except Exception:
        _log.exception("the tool %s failed", request.name)
        return CallToolResponse(error="internal", detail="the verifier failed on this call")


def _encoded(value: object) -> str:
    pieces, length = [], 0
    for piece in json.JSONEncoder(allow_nan=False).iterencode(value):
        pieces.append(piece)
        if (length := length + len(piece)) > MAX_RESULT:
            raise past_limit("the result", MAX_RESULT, "characters")
    return "".join(pieces)


def list_tools() -> ListToolsResponse:
    return ListToolsResponse(
        tools=[
            Tool(name=name, description=tool.description, parameters_json=json.dumps(tool.schema))
            for name, tool in TOOLS.items()
        ]
    )
