"""ChainService."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import TYPE_CHECKING

from wellposed.v1 import chain_pb2 as pb
from wellposed.v1.chain_pb2_grpc import ChainServiceServicer
from wellposed_generator.chain import store
from wellposed_runtime.changes import Changes
from wellposed_runtime.database import Database
from wellposed_runtime.resources import new_name

if TYPE_CHECKING:
    from wellposed_generator.chain.solver import Solver


class Chain(ChainServiceServicer):
    def __init__(self, database: Database, solver: Callable[[], "Solver"]) -> None:
        self._solver = solver
        self._database = database
        self._changes = Changes()
        self._running: set[asyncio.Task[object]] = set()

    async def run(self) -> None:
        """Until cancelled. The tasks that are running then end as interrupted."""
        try:
            await asyncio.Future()
        finally:
            for work in self._running:
                work.cancel()
            await asyncio.gather(*self._running, return_exceptions=True)

    async def CreateSolveTask(
        self, request: pb.CreateSolveTaskRequest, _: object
    ) -> pb.CreateSolveTaskResponse:
        new = self._solver().new_task(new_name(store.COLLECTION), request.problem)
        # A caller that hangs up between the two steps must not leave a task that nobody runs.
        return pb.CreateSolveTaskResponse(task=await asyncio.shield(self._start(request, new)))

    async def _start(self, request: pb.CreateSolveTaskRequest, new: pb.SolveTask) -> pb.SolveTask:
        owner = secrets.token_hex(8)
        task = await self._database.write(store.create, request, new, owner)
        if task.name == new.name:
            run = self._solver().run(task, owner, with_code=not request.without_code)
            self._running.add(work := asyncio.create_task(run))
            work.add_done_callback(self._running.discard)
            work.add_done_callback(lambda _: self._changes.notify(task.name))
        return task

    async def GetSolveTask(
        self, request: pb.GetSolveTaskRequest, _: object
    ) -> pb.GetSolveTaskResponse:
        return pb.GetSolveTaskResponse(task=await self._database.read(store.get, request.name))

    async def WatchSolveTask(
        self, request: pb.WatchSolveTaskRequest, _: object
    ) -> AsyncIterator[pb.WatchSolveTaskResponse]:
        read = partial(self._database.read, store.get, request.name)
        async for task in self._changes.follow(request.name, read):
            yield pb.WatchSolveTaskResponse(task=task)
            if task.state != pb.SOLVE_TASK_STATE_RUNNING:
                return

    async def ListSolveTasks(
        self, request: pb.ListSolveTasksRequest, _: object
    ) -> pb.ListSolveTasksResponse:
        return await self._database.read(store.list_tasks, request)

    async def DeleteSolveTask(
        self, request: pb.DeleteSolveTaskRequest, _: object
    ) -> pb.DeleteSolveTaskResponse:
        await self._database.write(store.remove, request.name)
        return pb.DeleteSolveTaskResponse()

    async def ListToolCalls(
        self, request: pb.ListToolCallsRequest, _: object
    ) -> pb.ListToolCallsResponse:
        return await self._database.read(store.list_calls, request)

    async def CallTaskTool(
        self, request: pb.CallTaskToolRequest, _: object
    ) -> pb.CallTaskToolResponse:
        name = request.task or new_name(store.COLLECTION)
        task = await self._database.write(store.open_task, name)
        response = await self._solver().call_tool(task, request.call)
        return pb.CallTaskToolResponse(task=task.name, response=response)

    async def ListTaskTools(
        self, request: pb.ListTaskToolsRequest, _: object
    ) -> pb.ListTaskToolsResponse:
        from wellposed_generator.chain import tools

        return pb.ListTaskToolsResponse(tools=tools.OWN.values())
