"""The conversation with the model: plan, solve, check, commit, within a budget."""

from __future__ import annotations

import asyncio
import json
import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Final

from wellposed.v1.tool_pb2 import CallToolResponse, Tool
from wellposed_generator.chain import written_calls
from wellposed_generator.chain.written_calls import COMMIT
from wellposed_runtime.models import prompts
from wellposed_runtime.models.completions import Reply, ToolCall
from wellposed_runtime.models.failures import Unsupported

if TYPE_CHECKING:
    from wellposed_runtime.models.client import Model

PROMPT: Final = prompts.load("wellposed_generator.chain.prompts", "solve", 1)
# Each stage, and the most rounds that it may take.
STAGES: Final = (("plan", 1), ("solve", 6), ("check", 3), ("commit", 2))
MOST_CALLS_IN_A_ROUND: Final = 8
_LONGEST_RESULT: Final = 4000
_LAST_WORD: Final = re.compile(r"[-0-9.,/ ]{0,1000}\Z")

UseTool = Callable[[str, ToolCall], Awaitable[CallToolResponse]]
"""Takes the stage, and the call."""


@dataclass(frozen=True)
class Budget:
    seconds: float = 300
    tokens: int = 60_000
    """Read and written, over all rounds. The round that passes it is the last."""
    reply_tokens: int = 1024


class Conversation:
    def __init__(self, model: Model, tools: Sequence[Tool], use: UseTool, budget: Budget) -> None:
        self.rounds = self.tokens = 0
        self.said: list[str] = []
        """The model's prose after its plan, oldest first."""
        self._model = model
        self._tools = [
            {
                "name": tool.name,
                "description": tool.description,
                "parameters": json.loads(tool.parameters_json),
            }
            for tool in tools
        ]
        self._use = use
        self._budget = budget
        self._native = True
        self._messages: list[dict[str, Any]] = []

    async def hold(self, problem: str) -> str:
        """Why it ended without a commit, or nothing if there was one. Raises `ModelFailed`."""
        try:
            async with asyncio.timeout(self._budget.seconds):
                return await self._stages(problem)
        except TimeoutError:
            return f"the limit of {self._budget.seconds:g} seconds was reached"

    async def _stages(self, problem: str) -> str:
        listing = "\n".join(map(_signature, self._tools))
        system, *openings = PROMPT.render(problem=problem, tools=listing)
        self._messages = [dict(system)]
        for (stage, most_rounds), opening in zip(STAGES, openings, strict=True):
            self._tell(opening["content"])
            for _ in range(most_rounds):
                if self.tokens >= self._budget.tokens:
                    return f"the limit of {self._budget.tokens:,} tokens was reached"
                results = await self._round(stage)
                commits = [result for call, result in results if call.name == COMMIT]
                if any(result.ok for result in commits):
                    return ""
                if not results or (commits and stage == "solve"):
                    break
        return "the last stage ended"

    async def _round(self, stage: str) -> list[tuple[ToolCall, CallToolResponse]]:
        reply = await self._ask(stage)
        self.rounds += 1
        self.tokens += reply.tokens or len(json.dumps(self._messages) + repr(reply)) // 4
        prose, written = written_calls.split(reply.text)
        if stage == "plan":
            self._messages.append({"role": "assistant", "content": reply.text or "..."})
            return []
        # A number at the cut may have lost its last digits.
        self.said.append(_LAST_WORD.sub("", prose) if reply.cut_off else prose)
        calls = (reply.calls or written)[:MOST_CALLS_IN_A_ROUND]
        results = [(call, await self._use(stage, call)) for call in calls]
        if reply.calls and self._native:
            self._record_natively(reply.text, results)
        else:
            self._messages.append({"role": "assistant", "content": reply.text or "..."})
            for call, result in results:
                self._tell(f"Result of {call.name}: {_as_text(result)}")
        return results

    async def _ask(self, stage: str) -> Reply:
        offered = {"plan": [], "commit": [each for each in self._tools if each["name"] == COMMIT]}
        tools = offered.get(stage, self._tools) if self._native else []
        try:
            return await self._model.reply(self._messages, self._budget.reply_tokens, tools=tools)
        except Unsupported:
            self._native = False
            return await self._model.reply(self._messages, self._budget.reply_tokens)

    def _tell(self, text: str) -> None:
        # Many chat templates refuse two of the user's messages in a row.
        if self._messages[-1]["role"] == "user":
            self._messages[-1]["content"] += f"\n\n{text}"
            return
        # And some, one that follows a tool's.
        if self._messages[-1]["role"] == "tool":
            self._messages.append({"role": "assistant", "content": "..."})
        self._messages.append({"role": "user", "content": text})

    def _record_natively(
        self, text: str, results: Sequence[tuple[ToolCall, CallToolResponse]]
    ) -> None:
        listed, answers = [], []
        for n, (call, result) in enumerate(results):
            call = replace(call, id=call.id or f"call{self.rounds:03}{n:02}")
            # Servers parse the history's arguments, and fail on what the model got wrong.
            arguments = call.arguments if _is_object(call.arguments) else "{}"
            function = {"name": call.name, "arguments": arguments}
            listed.append({"id": call.id, "type": "function", "function": function})
            answers.append({"role": "tool", "tool_call_id": call.id, "content": _as_text(result)})
        self._messages += [{"role": "assistant", "content": text, "tool_calls": listed}, *answers]


def _signature(tool: dict[str, Any]) -> str:
    schema = tool["parameters"]
    names = (
        name if name in schema.get("required", ()) else f"{name}?"
        for name in schema.get("properties", ())
    )
    return f"- {tool['name']}({', '.join(names)}): {tool['description']}"


def _is_object(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict)
    except (ValueError, RecursionError):
        return False


def _as_text(result: CallToolResponse) -> str:
    outcome = f'"result": {result.result_json}' if result.ok else f'"error": "{result.error}"'
    detail = f', "detail": {json.dumps(result.detail)}' if result.detail else ""
    text = f'{{"ok": {json.dumps(result.ok)}, {outcome}{detail}}}'
    return text if len(text) <= _LONGEST_RESULT else f"{text[:_LONGEST_RESULT]} [cut off]"
