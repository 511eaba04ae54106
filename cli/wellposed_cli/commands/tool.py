"""`wellposed tool`."""

import json
import sys
from typing import TYPE_CHECKING, Annotated, Final

from typer import Argument, Exit

from wellposed_cli import exits, options

if TYPE_CHECKING:
    from wellposed.v1.tool_pb2 import CallToolResponse, Tool

_STATUSES: Final = {
    "unknown_tool": exits.BAD_INPUT,
    "bad_arguments": exits.BAD_INPUT,
    "too_large": exits.BAD_INPUT,
    "internal": exits.SERVICE_FAULT,
}


def tool(
    name: Annotated[str | None, Argument(help="The tool. Without it, all are listed.")] = None,
    arguments: Annotated[
        str, Argument(metavar="[JSON]", help="Its arguments, or - to read standard input.")
    ] = "{}",
    server: options.Server = None,
) -> None:
    """Run one of the tools that a language model is given, and print its reply as JSON.

    Try: `wellposed tool powmod '{"a": 2, "b": 100, "m": 1000}'`

    Exits with 1 if there is no result, and with 2 if the arguments are at fault.
    """
    if name is None:
        for each in _tools(server):
            names = ", ".join(json.loads(each.parameters_json)["properties"])
            print(f"{each.name}({names})\n    {each.description}")
        return
    if arguments == "-":
        arguments = sys.stdin.buffer.read().decode("utf-8-sig", errors="replace")
    reply = _call(name, arguments, server)
    shown = {"result": json.loads(reply.result_json)} if reply.ok else {"error": reply.error}
    print(json.dumps({"ok": reply.ok} | shown | ({"detail": reply.detail} if reply.detail else {})))
    if not reply.ok:
        raise Exit(_STATUSES.get(reply.error, exits.MATHEMATICS_SAYS_NO))


def _call(name: str, arguments: str, server: str | None) -> "CallToolResponse":
    """Send the call to the service that has the tool."""
    from wellposed.v1.tool_pb2 import CallToolRequest
    from wellposed_cli.connect import connect

    request = CallToolRequest(name=name, arguments_json=arguments)
    with connect(("verifier",), server, None) as client:
        return client.algebra.CallTool(request)


def _tools(server: str | None) -> list["Tool"]:
    from wellposed.v1.tool_pb2 import ListToolsRequest
    from wellposed_cli.connect import connect

    with connect(("verifier",), server, None) as client:
        return list(client.algebra.ListTools(ListToolsRequest()).tools)
