"""Each limit of the chain, its workspace and its sandbox, from both sides."""

import asyncio
import json
import threading
from types import SimpleNamespace

import pytest

from support.sandbox import needs_bubblewrap
from wellposed.v1 import chain_pb2 as pb
from wellposed.v1.tool_pb2 import CallToolRequest
from wellposed_generator.chain import arguments, shapes, tools
from wellposed_generator.chain.solver import Solver
from wellposed_generator.sandbox import running, workspace
from wellposed_generator.sandbox.refusal import ToolRefused
from wellposed_generator.sandbox.running import Program, Sandbox
from wellposed_runtime.errors import Invalid

pytestmark = pytest.mark.capped

MIB = 2**20


def given(tool, **more):
    return arguments.read(tools.OWN[tool], json.dumps({"code": "", **more}))


def in_all(size):
    return {"rest": bytes(size - 4 * MIB), **dict.fromkeys("abcd", bytes(MIB))}


LIMITS = {
    "files": (lambda n: workspace.check({str(k): b"" for k in range(n)}), 100, "100 files"),
    "file": (lambda n: workspace.check({"a": bytes(n)}), MIB, "1,048,576 bytes"),
    "workspace": (lambda n: workspace.check(in_all(n)), 4 * MIB, "4,194,304 bytes"),
    "path": (lambda n: workspace.checked_path("解" + "a" * (n - 3)), 200, "200 bytes"),
    "reading": (lambda n: workspace.text_of({"a": bytes(n)}, "a"), MIB // 4, "262,144 bytes"),
    "seconds": (lambda n: given("run_code", seconds=n), 10, "maximum of 10"),
    "cases": (lambda n: given("test_code", cases=[{"expected": ""}] * n), 50, "50 cases"),
}


@pytest.mark.parametrize("limit", LIMITS)
def test_a_tools_limit_may_be_reached_and_is_named_once_it_is_passed(limit):
    attempt, most, words = LIMITS[limit]
    attempt(most)
    with pytest.raises(ToolRefused, match=words):
        attempt(most + 1)


def test_a_problem_has_at_most_8000_characters():
    solver = Solver(None, None, SimpleNamespace(name="m"))
    assert len(solver.new_task("solveTasks/a", "解" * 8000).problem) == 8000
    with pytest.raises(Invalid, match="1 to 8,000 characters"):
        solver.new_task("solveTasks/a", "解" * 8001)


def test_an_answer_has_at_most_2000_characters_and_lists_10_deep():
    assert not shapes.complaint("string", "x" * 2000)
    assert "2,000 characters" in shapes.complaint("string", "x" * 2001)
    assert not shapes.complaint("list", "[" * 10 + "]" * 10)
    assert "10 deep" in shapes.complaint("list", "[" * 11 + "]" * 11)


def test_a_calls_arguments_have_at_most_a_million_characters(chain, task):
    def respond(length):
        call = CallToolRequest(name="list_files", arguments_json="{}".ljust(length))
        return chain.CallTaskTool(pb.CallTaskToolRequest(task=task, call=call)).response

    assert respond(10**6).ok
    assert "1,000,000 characters" in respond(10**6 + 1).detail


@needs_bubblewrap
async def test_code_and_its_output_may_reach_their_limits():
    code = "sys.stdout.write('o' * 65536); sys.stderr.write('e' * 65537)"
    sandbox = Sandbox()
    done = await sandbox.run(Program(code.ljust(100_000)), {})
    assert (done.stdout, done.stderr) == ("o" * 65536, "e" * 65536)
    assert done.notes == ("stderr was cut off at 65,536 bytes",)
    with pytest.raises(ToolRefused, match="100,000 characters"):
        await sandbox.run(Program(code.ljust(100_001)), {})


async def test_two_programs_run_and_sixteen_wait(monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(running, "_run", lambda *_: released.wait())
    sandbox = Sandbox()
    *admitted, last = [asyncio.create_task(sandbox.run(Program(""), {})) for _ in range(19)]
    try:
        with pytest.raises(ToolRefused, match="16 programs are waiting"):
            await last
    finally:
        released.set()
    assert await asyncio.gather(*admitted) == [True] * 18
