import json

import pytest

from support.models import as_json, commits, completion, in_turn, tool_calls
from support.sandbox import needs_bubblewrap
from wellposed.client import WellposedError
from wellposed.v1 import chain_pb2 as pb
from wellposed_generator.chain.rounds import MOST_CALLS_IN_A_ROUND, STAGES

POWMOD = ("powmod", {"a": 2, "b": 10, "m": 1000})


@pytest.fixture
def solve(chain, model):
    """Gives the ended task, and its log."""

    def run(*script, **request):
        model.script = script[0] if callable(script[0]) else in_turn(*script)
        request = pb.CreateSolveTaskRequest(problem="What is 2^10 mod 1000?", **request)
        name = chain.CreateSolveTask(request).task.name
        *_, last = chain.WatchSolveTask(pb.WatchSolveTaskRequest(name=name))
        calls = chain.ListToolCalls(pb.ListToolCallsRequest(task=name)).calls
        return last.task, [(c.stage, c.request.name, c.response.error) for c in calls]

    return run


def offered(request):
    return [tool["function"]["name"] for tool in request.json.get("tools", [])]


def test_it_plans_solves_checks_and_commits(solve, model):
    task, log = solve("Use powmod.", tool_calls(POWMOD), "It is 24.", commits(24))
    assert task.answer == pb.CommittedAnswer(
        answer_type="number", final_answer="24", explanation="Worked out."
    )
    assert (task.model, task.prompt, task.rounds) == ("scripted", "solve.v1", 4)
    assert log == [("solve", "powmod", ""), ("check", "commit_answer", "")]
    plan, solving, result, check = model.requests
    assert "Prefer the mathematical tools to running code" in plan.prompt
    assert (offered(plan), "powmod" in offered(solving)) == ([], True)
    assert result.json["messages"][-1]["tool_call_id"] == "call-0"
    assert json.loads(result.last) == {"ok": True, "result": 24}
    assert check.last.startswith("Check")


def test_a_commit_cannot_skip_the_check(solve):
    task, log = solve("Plan.", commits(23), commits(24))
    assert task.answer.final_answer == "24"
    assert log[0] == ("solve", "commit_answer", "not_checked")


def test_a_misshapen_answer_goes_back_to_the_model_unchanged(solve, model):
    wrong = (commits("3/4"), commits("6/8", "fraction"))
    task, log = solve("Plan.", "3/4", *wrong, commits("3/4", "fraction"))
    assert (task.answer.answer_type, task.answer.final_answer) == ("fraction", "3/4")
    assert [error for *_, error in log] == ["bad_answer", "bad_answer", ""]
    assert "lowest terms" in model.requests[-1].last


def test_the_first_of_two_commits_stands(chain, solve):
    twice = [("commit_answer", {"answer_type": "number", "final_answer": n}) for n in (1, 2)]
    task, _ = solve("Plan.", "Done.", tool_calls(*twice, content="It is 3."))
    assert (task.answer.final_answer, task.answer.extracted) == ("1", False)


def test_a_server_that_refuses_tools_gets_calls_in_writing(solve, model):
    replies = in_turn(
        "Plan.",
        json.dumps({"name": POWMOD[0], "arguments": POWMOD[1]}),
        "24",
        '```json\n{"answer_type": "number", "final_answer": "24"}\n```',
    )
    refusal = as_json({"error": "this model does not support tools"}, 400)
    task, log = solve(lambda request: refusal if offered(request) else replies(request))
    assert (task.answer.final_answer, task.answer.extracted) == ("24", False)
    assert log[0] == ("solve", "powmod", "")
    assert sum(bool(offered(request)) for request in model.requests) == 1
    roles = [message["role"] for message in model.requests[-1].json["messages"]]
    assert roles == ["system", *["user", "assistant"] * 3, "user"]


@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        (["1. Divide.", "It is 1/3.", "No, it is -24.", "Yes."], "-24"),
        (["Plan.", completion("It is 24, or 102", "length"), completion(None)], "24"),
        (["1. Think. 2. Answer.", "About 3.14."], None),
    ],
)
def test_without_a_commit_the_answer_is_extracted(solve, replies, expected):
    task, _ = solve(*replies)
    if expected:
        assert (task.answer.final_answer, task.answer.extracted) == (expected, True)
    else:
        assert (task.state, task.error_reason) == (pb.SOLVE_TASK_STATE_FAILED, "NO_ANSWER")


def test_a_model_that_never_stops_calling_is_stopped(solve, model):
    task, log = solve(tool_calls(*[("guess", {})] * 9))
    assert task.error_reason == "NO_ANSWER"
    assert len(model.requests) <= sum(rounds for _, rounds in STAGES)
    assert len(log) == (len(model.requests) - 1) * MOST_CALLS_IN_A_ROUND


def test_tokens_are_bounded(solve, model):
    costly = {"choices": [{"message": {"content": "Hm."}}], "usage": {"total_tokens": 40_000}}
    task, _ = solve(as_json(costly))
    assert (task.tokens, len(model.requests)) == (80_000, 2)
    assert "60,000 tokens" in task.error_message


@pytest.mark.parametrize("fault", [as_json({}, 500), as_json({"choices": [{"message": 1}]})])
def test_a_failing_model_fails_the_task_and_nothing_is_guessed(solve, fault):
    task, _ = solve("Plan.", "It is 24.", fault)
    assert (task.error_reason, task.HasField("answer")) == ("MODEL_FAILED", False)


@needs_bubblewrap
@pytest.mark.parametrize(("without_code", "error"), [(False, ""), (True, "unknown_tool")])
def test_code_is_run_only_where_it_is_offered(solve, model, without_code, error):
    running = tool_calls(("run_code", {"code": "print(pow(2, 10, 1000))"}))
    _, log = solve("Plan.", running, commits(24), without_code=without_code)
    assert log[0] == ("solve", "run_code", error)
    assert ("run_code" in offered(model.requests[1])) is not without_code


def test_a_repeated_request_is_the_same_task(solve, model, task):
    first, _ = solve(commits(24), request_id=task)
    asked = len(model.requests)
    again, _ = solve(commits(25), request_id=task)
    assert (again, len(model.requests)) == (first, asked)


def test_nobody_else_can_commit_for_a_running_task(solve, chain, use):
    tried = []

    def script(_request):
        name = chain.ListSolveTasks(pb.ListSolveTasksRequest()).tasks[-1].name
        tried.append(use("commit_answer", task=name, answer_type="number", final_answer=1))
        return commits(24)

    assert solve(script)[0].answer.final_answer == "24"
    assert set(tried) == {"task_running"}


@pytest.mark.parametrize("problem", [" ", "x" * 8001], ids=["empty", "long"])
def test_a_problems_length_is_limited(chain, problem):
    with pytest.raises(WellposedError, match="1 to 8,000 characters"):
        chain.CreateSolveTask(pb.CreateSolveTaskRequest(problem=problem))
