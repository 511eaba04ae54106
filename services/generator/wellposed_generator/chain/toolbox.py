"""Carries out one task's tool calls, and logs every one."""

import asyncio
import contextlib
import json
import logging
from dataclasses import asdict, dataclass
from typing import Any, Final

from wellposed.client import AsyncClient, WellposedError
from wellposed.v1.chain_pb2 import CommittedAnswer, LoggedToolCall
from wellposed.v1.tool_pb2 import CallToolRequest, CallToolResponse
from wellposed_generator.chain import arguments, shapes, store, tools
from wellposed_generator.sandbox import cases, workspace
from wellposed_generator.sandbox.refusal import ToolRefused
from wellposed_generator.sandbox.running import Program, Sandbox
from wellposed_runtime.database import Database
from wellposed_runtime.errors import ServiceError

log = logging.getLogger(__name__)

_LONGEST_ARGUMENTS: Final = 1_000_000
_LONGEST_LOGGED: Final = 8000
_LONGEST_NAME: Final = 100


@dataclass(frozen=True)
class Toolbox:
    database: Database
    peers: AsyncClient
    sandbox: Sandbox | None
    task: str
    owner: str = ""

    async def call(self, request: CallToolRequest, stage: str = "") -> CallToolResponse:
        """A tool's failure is its response. Only that of the store is raised."""
        try:
            response = await self._respond(request)
        except ToolRefused as refusal:
            return await self.refuse(request, refusal, stage)
        except asyncio.CancelledError:
            with contextlib.suppress(ServiceError):
                await self.refuse(request, ToolRefused("timeout", "its caller stopped"), stage)
            raise
        except ServiceError:
            raise
        except Exception as error:
            log.exception("tool failed")
            response = CallToolResponse(error="internal", detail=type(error).__name__)
        return await self._logged(request, response, stage)

    async def refuse(
        self, request: CallToolRequest, refusal: ToolRefused, stage: str = ""
    ) -> CallToolResponse:
        response = CallToolResponse(error=refusal.code, detail=str(refusal))
        return await self._logged(request, response, stage)

    async def _logged(
        self, request: CallToolRequest, response: CallToolResponse, stage: str
    ) -> CallToolResponse:
        entry = LoggedToolCall(request=request, response=response, stage=stage)
        entry.request.name = request.name[:_LONGEST_NAME]
        entry.request.arguments_json = request.arguments_json[:_LONGEST_LOGGED]
        entry.response.result_json = response.result_json[:_LONGEST_LOGGED]
        entry.shortened = (entry.request, entry.response) != (request, response)
        await self.database.write(store.log, self.task, entry)
        return response

    async def _respond(self, request: CallToolRequest) -> CallToolResponse:
        if len(request.arguments_json) > _LONGEST_ARGUMENTS:
            raise ToolRefused("too_large", f"the arguments pass {_LONGEST_ARGUMENTS:,} characters")
        if not (tool := tools.OWN.get(request.name)):
            try:
                return await self.peers.algebra.CallTool(request)
            except WellposedError as error:
                raise ToolRefused("busy", f"the verifier did not answer: {error.reason}") from None
        given = arguments.read(tool, request.arguments_json)
        result, detail = await getattr(self, f"_{tool.name}")(**given)
        encoded = json.dumps(result, ensure_ascii=False)
        return CallToolResponse(ok=True, result_json=encoded, detail=detail)

    async def _commit_answer(
        self, answer_type: str, final_answer: str, explanation: str = ""
    ) -> tuple[object, str]:
        answer = CommittedAnswer(
            answer_type=answer_type,
            final_answer=final_answer,
            explanation=explanation[: shapes.LONGEST_EXPLANATION],
        )
        await self.database.write(store.commit, self.task, self.owner, answer)
        return {"answer_type": answer_type, "final_answer": final_answer}, ""

    async def _write_file(self, path: str, content: str) -> tuple[object, str]:
        path, data = workspace.checked_path(path), content.encode()
        await self.database.write(store.change_files, self.task, {path: data})
        return {"path": path, "bytes": len(data)}, ""

    async def _read_file(self, path: str) -> tuple[object, str]:
        return workspace.text_of(await self._files(), path), ""

    async def _list_files(self) -> tuple[object, str]:
        files = await self._files()
        return [{"path": path, "bytes": len(data)} for path, data in files.items()], ""

    async def _clean_workspace(self) -> tuple[object, str]:
        files = await self._files()
        await self.database.write(store.change_files, self.task, dict.fromkeys(files))
        return {"deleted": len(files)}, ""

    async def _run_code(self, **program: Any) -> tuple[object, str]:
        before = await self._files()
        run = await self._sandbox().run(Program(**program), before)
        notes = list(run.notes)
        try:
            if changes := workspace.difference(before, run.files):
                await self.database.write(store.change_files, self.task, changes)
        except ToolRefused as refusal:
            notes.append(f"no change to the files was kept: {refusal}")
        result = {"stdout": run.stdout, "stderr": run.stderr, "exit_code": run.exit_code}
        return result, "; ".join(notes)

    async def _test_code(self, **given: Any) -> tuple[object, str]:
        shared = {key: given.pop(key) for key in given.keys() & {"comparator", "tolerance"}}
        listed = [cases.Case(**shared | case) for case in given.pop("cases")]
        results = await cases.run(self._sandbox(), Program(**given), listed, await self._files())
        passed = sum(result.passed for result in results)
        return {"passed": passed, "total": len(results), "cases": list(map(asdict, results))}, ""

    async def _files(self) -> dict[str, bytes]:
        return await self.database.read(store.read_files, self.task)

    def _sandbox(self) -> Sandbox:
        if self.sandbox is None:
            message = "this server runs no code: its operator has not set WELLPOSED_RUN_CODE"
            raise ToolRefused("code_disabled", message)
        return self.sandbox
