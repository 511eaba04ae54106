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
from wellposed_generator.chain.rounds import Budget, Conversation
from wellposed_generator.chain.solver import Solver
from wellposed_generator.sandbox import running, workspace
from wellposed_generator.sandbox.refusal import ToolRefused
from wellposed_generator.sandbox.running import Program, Sandbox
from wellposed_runtime.errors import Invalid
from wellposed_runtime.models.completions import Reply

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


class SetClockLoop(asyncio.SelectorEventLoop):
    now = 0

    def time(self):
        return self.now


def ending_after_a_plan(seconds=0, tokens=1):
    """Why a conversation ended, and its rounds, if the plan took so long and cost so much."""

    async def reply(*_, **__):
        asyncio.get_running_loop().now = seconds
        # One turn of the loop fires a timer that is due, and the next delivers it.
        for _ in range(2):
            await asyncio.sleep(0)
        return Reply("Hm.", tokens=1 if talk.rounds else tokens)

    talk = Conversation(SimpleNamespace(reply=reply), [], None, Budget())
    with asyncio.Runner(loop_factory=SetClockLoop) as runner:
        return runner.run(talk.hold("3 + 4")), talk.rounds


def test_a_task_stops_after_300_seconds():
    assert ending_after_a_plan(seconds=299.999) == ("the last stage ended", 4)
    assert ending_after_a_plan(seconds=300) == ("the limit of 300 seconds was reached", 0)


def test_no_round_starts_once_60000_tokens_are_spent():
    reached = "the limit of 60,000 tokens was reached"
    assert ending_after_a_plan(tokens=59_999) == (reached, 2)
    assert ending_after_a_plan(tokens=60_000) == (reached, 1)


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
