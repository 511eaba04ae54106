"""`wellposed tool`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final

from typer import Argument, Exit, Option

from wellposed_cli import exits, options

if TYPE_CHECKING:
    from wellposed.v1.tool_pb2 import CallToolResponse, Tool

_STATUSES: Final = {
    "unknown_tool": exits.BAD_INPUT,
    "bad_arguments": exits.BAD_INPUT,
    "too_large": exits.BAD_INPUT,
    "bad_answer": exits.BAD_INPUT,
    "bad_path": exits.BAD_INPUT,
    "code_disabled": exits.SERVICE_FAULT,
    "no_sandbox": exits.SERVICE_FAULT,
    "internal": exits.SERVICE_FAULT,
}
# Named here, so that a mathematical tool need not start the generator to find out.
WITH_THE_CHAIN: Final = (
    *("write_file", "read_file", "list_files", "clean_workspace"),
    *("run_code", "test_code", "commit_answer"),
)


def tool(
    name: Annotated[str | None, Argument(help="The tool. Without it, all are listed.")] = None,
    arguments: Annotated[
        str, Argument(metavar="[JSON]", help="Its arguments, or - to read standard input.")
    ] = "{}",
    task: Annotated[
        str | None,
        Option(metavar="ID", help="Use this task's workspace and log. It is opened if it is new."),
    ] = None,
    data: options.Data = None,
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
    if task or name in WITH_THE_CHAIN:
        reply = _call_for_task(name, arguments, task, data, server)
    else:
        reply = _call(name, arguments, server)
    shown = {"result": json.loads(reply.result_json)} if reply.ok else {"error": reply.error}
    print(json.dumps({"ok": reply.ok} | shown | ({"detail": reply.detail} if reply.detail else {})))
    if not reply.ok:
        raise Exit(_STATUSES.get(reply.error, exits.MATHEMATICS_SAYS_NO))


def _call(name: str, arguments: str, server: str | None) -> "CallToolResponse":
    from wellposed.v1.tool_pb2 import CallToolRequest
    from wellposed_cli.connect import connect

    request = CallToolRequest(name=name, arguments_json=arguments)
    with connect(("verifier",), server, None) as client:
        return client.algebra.CallTool(request)


def _call_for_task(
    name: str, arguments: str, task: str | None, data: Path | None, server: str | None
) -> "CallToolResponse":
    from wellposed.v1.chain_pb2 import CallTaskToolRequest
    from wellposed.v1.tool_pb2 import CallToolRequest
    from wellposed_cli.connect import addresses, connect

    if task and not (data or addresses(server).generator):
        exits.warn("without --data or a server, the task ends with this command")
    request = CallTaskToolRequest(
        task=f"solveTasks/{task.removeprefix('solveTasks/')}" if task else "",
        call=CallToolRequest(name=name, arguments_json=arguments),
    )
    with connect(("generator", "verifier"), server, data) as client:
        return client.chain.CallTaskTool(request).response


def _tools(server: str | None) -> list["Tool"]:
    from grpc import StatusCode

    from wellposed.client import WellposedError
    from wellposed.v1.chain_pb2 import ListTaskToolsRequest
    from wellposed.v1.tool_pb2 import ListToolsRequest
    from wellposed_cli.connect import connect

    with connect(("generator", "verifier"), server, None) as client:
        tools = list(client.algebra.ListTools(ListToolsRequest()).tools)
        try:
            return [*tools, *client.chain.ListTaskTools(ListTaskToolsRequest()).tools]
        except WellposedError as error:
            # The server is a verifier alone.
            if error.code != StatusCode.UNIMPLEMENTED:
                raise
            return tools
