"""One job's calls to the model. Each is made once: asking again gives what was stored."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from wellposed.v1.generator_pb2 import Job
from wellposed_generator.writing import blind_solver, store
from wellposed_generator.writing.outcomes import Fault, Harvest
from wellposed_generator.writing.replies import Form
from wellposed_runtime.database import Database
from wellposed_runtime.models import prompts
from wellposed_runtime.models.failures import ModelFailed
from wellposed_runtime.models.prompts import Message

if TYPE_CHECKING:
    from wellposed_generator.chain.solver import Solver
    from wellposed_runtime.models.client import Model

REPAIRS = 2
FAILURES_IN_A_ROW = 3
_PAUSE_SECONDS = 0.5
_LONGEST_ECHO = 2000

Step = dict[str, Any]
Work = Callable[[], Awaitable[tuple[Step, int]]]
"""Gives a step, and the tokens that it took."""
Tell = Callable[[Job], Awaitable[None]]


class Interview:
    def __init__(
        self, job: Job, database: Database, model: "Model", solver: "Solver", tell: Tell
    ) -> None:
        self.asked = job.input.writing
        self.harvest = Harvest()
        self.has_replied = False
        self._job = job
        self._database = database
        self._model = model
        self._solver = solver
        self._tell = tell
        self._failures = 0

    @property
    def is_over(self) -> bool:
        """Whether the model is taken to be down, so that the job ends with what it has."""
        return self._failures >= FAILURES_IN_A_ROW

    async def ask(self, step: str, form: Form, **facts: object) -> Any:
        """A reply that fits the form, or None once the harvest has been told why there is none."""
        # As JSON, the subject is one string that nothing inside it can end.
        request = {"subject": self.asked.topic or self.asked.notes, **facts}
        text = json.dumps({key: fact for key, fact in request.items() if fact}, ensure_ascii=False)
        prompt = prompts.load(f"{__package__}.prompts", form.name, self.asked.prompt_version)
        opening = messages = prompt.render(request=text)
        for repair in range(1 + REPAIRS):
            said = await self.once(f"{step}/reply/{repair}", self._asking(messages, form))
            if "failure" in said:
                self._failures += 1
                self.harvest.reject(Fault("model-failed", said["failure"]))
                return None
            self._failures, self.has_replied = 0, True
            if not said["fault"]:
                return said["value"]
            self.harvest.reject(Fault("invalid-reply", said["fault"]), said["text"])
            again = f"That cannot be used: {said['fault']}. Reply again, with the JSON alone."
            messages = [
                *opening,
                Message(role="assistant", content=said["text"] or "(nothing)"),
                Message(role="user", content=again),
            ]
        return None

    async def solve(self, step: str, story: str) -> Step:
        """The chain's task is named after the job, so that an author can read its log."""
        task_id = f"{self._job.name}/{step}".removeprefix("jobs/").replace("/", "-")
        return await self.once(step, lambda: blind_solver.solve(self._solver, task_id, story))

    async def once(self, step: str, work: Work) -> Step:
        """The step as it is stored. Only if it is not, the work is done."""
        pool = self._job.pool
        content = await self._database.read(store.find, pool, step)
        if content is None:
            done, tokens = await self._patiently(work)
            ours = json.dumps(done).encode()
            content = await self._database.write(
                store.keep, pool, step, ours, self._job.name, tokens
            )
        stored: Step = json.loads(content)
        return stored

    async def _patiently(self, work: Work) -> tuple[Step, int]:
        await self._tell(Job(writing=self.harvest.report))
        while True:
            try:
                return await work()
            except ModelFailed as error:
                if error.failure not in blind_solver.NO_CALL_WAS_MADE:
                    return {"failure": str(error)}, 0
            await self._tell(Job(waiting_for="model"))
            await asyncio.sleep(_PAUSE_SECONDS)

    def _asking(self, messages: list[Message], form: Form) -> Work:
        # It loads the HTTP library, which a generator without a model never needs.
        from wellposed_runtime.models import structured

        async def work() -> tuple[Step, int]:
            got = await structured.ask(
                self._model, messages, form.most_tokens, form.name, form.schema
            )
            text = got.reply.text[:_LONGEST_ECHO]
            return {"value": got.value, "fault": got.fault, "text": text}, got.reply.tokens

        return work
