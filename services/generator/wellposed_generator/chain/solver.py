"""Takes a stored task through the chain to its end, whatever the model does."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import secrets
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Final

from wellposed.client import AsyncClient, WellposedError
from wellposed.v1 import chain_pb2 as pb
from wellposed.v1.tool_pb2 import CallToolRequest, CallToolResponse, ListToolsRequest
from wellposed_generator.chain import extraction, shapes, store, tools
from wellposed_generator.chain.rounds import PROMPT, Budget, Conversation
from wellposed_generator.chain.toolbox import Toolbox
from wellposed_generator.sandbox.refusal import ToolRefused
from wellposed_generator.sandbox.running import Sandbox
from wellposed_runtime import clock
from wellposed_runtime.changes import POLL_SECONDS
from wellposed_runtime.database import Database
from wellposed_runtime.errors import NotFound, Refused, ServiceError, Unavailable, invalid
from wellposed_runtime.models.completions import ToolCall
from wellposed_runtime.models.failures import ModelFailed

if TYPE_CHECKING:
    from wellposed_runtime.models.client import Model

log = logging.getLogger(__name__)

LONGEST_PROBLEM: Final = 8000
_RENEWAL_SECONDS: Final = store.LEASE / clock.SECOND / 10


@dataclass(frozen=True)
class Solver:
    database: Database
    peers: AsyncClient
    model: Model | None
    sandbox: Sandbox | None = None
    budget: Budget = field(default_factory=Budget)

    async def solve(self, task_id: str, problem: str, *, with_code: bool = True) -> pb.SolveTask:
        """The tenant's task of this id, once it has ended: with `answer`, or `error_reason`.

        The model sees `problem` and nothing else. Asked again, it returns the stored task; only one
        that failed for another reason than NO_ANSWER is run again.
        """
        task, owner = self.new_task(f"{store.COLLECTION}/{task_id}", problem), secrets.token_hex(8)
        if await self.database.write(store.take, task, owner):
            await self.run(task, owner, with_code=with_code)
        while True:
            found = await self.database.read(store.get, task.name)
            if found.state != pb.SOLVE_TASK_STATE_RUNNING:
                return found
            await asyncio.sleep(POLL_SECONDS)

    def new_task(self, name: str, problem: str) -> pb.SolveTask:
        if not problem.strip() or len(problem) > LONGEST_PROBLEM:
            raise invalid(f"the problem must have 1 to {LONGEST_PROBLEM:,} characters")
        model = self.required_model()
        return pb.SolveTask(name=name, problem=problem, model=model.name, prompt=PROMPT.name)

    async def run(self, task: pb.SolveTask, owner: str, *, with_code: bool) -> None:
        """Works on a task that is stored as this owner's, and leaves it ended."""
        outcome: tuple[str, str] = store.INTERRUPTED
        try:
            outcome = await self._attempt(task, owner, with_code)
        except ModelFailed as error:
            outcome = "MODEL_FAILED", f"the call to the model failed: {error}"
        except (WellposedError, Unavailable) as error:
            outcome = "PEER_UNAVAILABLE", f"another service failed with {error.reason}"
        except NotFound:
            log.info("task deleted while it ran", extra={"task": task.name})
        except Exception as error:
            log.exception("task failed", extra={"task": task.name})
            outcome = "INTERNAL", f"the server failed with {type(error).__name__}"
        finally:
            # If the store is away, the lease's end says the same a little later.
            with contextlib.suppress(ServiceError):
                await self.database.write(store.end, task.name, owner, *outcome)

    async def call_tool(self, task: pb.SolveTask, call: CallToolRequest) -> CallToolResponse:
        """A call from outside the chain."""
        toolbox = Toolbox(self.database, self.peers, self.sandbox, task.name)
        if task.state == pb.SOLVE_TASK_STATE_RUNNING:
            refusal = ToolRefused("task_running", "the chain is at work on this task")
            return await toolbox.refuse(call, refusal)
        return await toolbox.call(call)

    async def _attempt(self, task: pb.SolveTask, owner: str, with_code: bool) -> tuple[str, str]:
        """The reason and the message with which the task fails, unless it has its answer."""
        offered = list((await self.peers.algebra.ListTools(ListToolsRequest())).tools)
        if with_code and self.sandbox and await self.sandbox.works():
            offered += tools.FOR_CODE
        offered.append(tools.COMMITTING)
        toolbox = Toolbox(self.database, self.peers, self.sandbox, task.name, owner)
        names = {tool.name for tool in offered}

        async def renew() -> bool:
            progress = (conversation.rounds, conversation.tokens)
            return await self.database.write(store.renew, task.name, owner, *progress)

        async def use(stage: str, call: ToolCall) -> CallToolResponse:
            # Whoever sees the commit then sees what it cost.
            await renew()
            return await _use(toolbox, names, stage, call)

        conversation = Conversation(self.required_model(), offered, use, self.budget)
        talk = asyncio.create_task(conversation.hold(task.problem))
        try:
            while not talk.done():
                await asyncio.wait([talk], timeout=_RENEWAL_SECONDS)
                if not await renew():
                    return store.INTERRUPTED
        finally:
            talk.cancel()
            await asyncio.gather(talk, return_exceptions=True)
        if (stopped := talk.result()) and (answer := _extracted(conversation.said)):
            with contextlib.suppress(ToolRefused):
                await self.database.write(store.commit, task.name, owner, answer)
        return "NO_ANSWER", f"{stopped} with no commit, and no fraction or integer in the text"

    def required_model(self) -> Model:
        if self.model is None:
            message = "no language model is set: the generator needs WELLPOSED_MODEL_URL"
            raise Refused("MODEL_NOT_SET", message)
        return self.model


async def _use(toolbox: Toolbox, offered: set[str], stage: str, call: ToolCall) -> CallToolResponse:
    request = CallToolRequest(name=call.name, arguments_json=call.arguments)
    refuse = partial(toolbox.refuse, request, stage=stage)
    if call.name not in offered:
        return await refuse(ToolRefused("unknown_tool", "no such tool is offered for this task"))
    if call.name == tools.COMMITTING.name and stage == "solve":
        return await refuse(ToolRefused("not_checked", "check the answer first"))
    return await toolbox.call(request, stage)


def _extracted(said: list[str]) -> pb.CommittedAnswer | None:
    """From the latest reply that has one, since an earlier one may have been corrected."""
    for text in reversed(said):
        if found := extraction.extract(text):
            return pb.CommittedAnswer(
                answer_type=found[0],
                final_answer=found[1],
                explanation=text[-shapes.LONGEST_EXPLANATION :],
                extracted=True,
            )
    return None
