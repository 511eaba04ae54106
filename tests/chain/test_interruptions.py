"""The chain as a function, and what is left of a task that is cut off."""

import asyncio
from dataclasses import replace

import pytest

from support.models import ScriptedModel, commits, tool_calls
from support.programs import eventually
from wellposed.client import Addresses, AsyncClient, Client
from wellposed.v1 import chain_pb2 as pb
from wellposed_cli.host.embedded import embedded
from wellposed_cli.host.settings import Settings
from wellposed_cli.host.stores import database_of
from wellposed_generator.chain import store
from wellposed_generator.chain.rounds import Budget
from wellposed_generator.chain.solver import Solver
from wellposed_generator.sandbox.refusal import ToolRefused
from wellposed_generator.sandbox.running import Sandbox
from wellposed_runtime import caller, clock
from wellposed_runtime.errors import Exhausted, Exists
from wellposed_runtime.models.client import connected
from wellposed_runtime.models.settings import ModelSettings


@pytest.fixture
def model():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
async def solver(chain_host, model, tmp_path):
    async with (
        database_of("generator", tmp_path, durable=False) as database,
        AsyncClient(chain_host[1]) as peers,
        connected(ModelSettings(model.url, seconds=60)) as client,
    ):
        await database.open()
        with caller.acting_for("school"):
            yield Solver(database, peers, client)


async def test_a_task_is_solved_once_however_often_it_is_asked_for(solver, model):
    model.script = commits(7)
    both = await asyncio.gather(*(solver.solve("story", "3 + 4") for _ in range(2)))
    assert [task.answer.final_answer for task in both] == ["7", "7"]
    assert len(model.requests) == 3
    with pytest.raises(Exists):
        await solver.solve("story", "3 + 5")


async def test_seconds_are_bounded(solver, model):
    model.script = model.hang
    task = await replace(solver, budget=Budget(seconds=0.2)).solve("slow", "3 + 4")
    assert task.error_reason == "NO_ANSWER"
    assert "0.2 seconds" in task.error_message


async def test_a_tool_call_that_is_cut_off_is_logged_too(solver, model):
    begun = asyncio.Event()

    class Stuck(Sandbox):
        async def works(self):
            return True

        async def run(self, *_):
            begun.set()
            await asyncio.Future()

    model.script = tool_calls(("run_code", {"code": ""}))
    work = asyncio.create_task(replace(solver, sandbox=Stuck()).solve("cut", "3 + 4"))
    await begun.wait()
    work.cancel()
    await asyncio.gather(work, return_exceptions=True)
    request = pb.ListToolCallsRequest(task="solveTasks/cut")
    [call] = (await solver.database.read(store.list_calls, request)).calls
    assert (call.request.name, call.response.error) == ("run_code", "timeout")


async def test_a_crashed_run_shows_as_interrupted_and_can_never_commit(solver, model, monkeypatch):
    task, later = solver.new_task("solveTasks/lost", "3 + 4"), clock.now() + 2 * store.LEASE
    await solver.database.write(store.take, task, "dead")
    monkeypatch.setattr(clock, "now", lambda: later)
    assert (await solver.database.read(store.get, task.name)).error_reason == "INTERRUPTED"
    late = pb.CommittedAnswer(answer_type="number", final_answer="8")
    with pytest.raises(ToolRefused, match="has ended"):
        await solver.database.write(store.commit, task.name, "dead", late)
    model.script = commits(7)
    assert (await solver.solve("lost", "3 + 4")).answer.final_answer == "7"


async def test_a_tenants_running_tasks_are_limited(solver):
    async def create(n):
        task = solver.new_task(f"solveTasks/{n}", "3 + 4")
        await solver.database.write(store.create, pb.CreateSolveTaskRequest(), task, "owner")

    for n in range(store.MOST_RUNNING):
        await create(n)
    with pytest.raises(Exhausted):
        await create("more")


def test_a_task_that_a_restart_cuts_off_says_so(model, tmp_path):
    model.script = model.hang
    services, patient = ("generator", "assembler", "verifier"), ModelSettings(model.url)
    settings = Settings(services, Addresses(), data=tmp_path, model=patient)
    with embedded(settings) as address, Client(address) as client:
        name = client.chain.CreateSolveTask(pb.CreateSolveTaskRequest(problem="3 + 4")).task.name
        eventually(lambda: model.requests)
    with embedded(settings) as address, Client(address) as client:
        task = client.chain.GetSolveTask(pb.GetSolveTaskRequest(name=name)).task
    assert (task.state, task.error_reason) == (pb.SOLVE_TASK_STATE_FAILED, "INTERRUPTED")
