from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from support import tokens
from support.sandbox import needs_bubblewrap
from wellposed.client import Client, WellposedError
from wellposed.v1 import chain_pb2 as pb
from wellposed.v1.tool_pb2 import CallToolRequest
from wellposed_cli.commands.tool import WITH_THE_CHAIN
from wellposed_generator.chain import written_calls
from wellposed_generator.sandbox import cases


def test_of_racing_commits_one_wins_and_is_what_readers_see(client, use, task):
    line = Barrier(8)

    def commit(n):
        line.wait()
        return use("commit_answer", through=client.chain, answer_type="number", final_answer=n)

    with ThreadPoolExecutor(8) as threads:
        results = list(threads.map(commit, range(8)))
    assert results.count("already_committed") == 7
    [won] = [result for result in results if result != "already_committed"]
    stored = client.chain.GetSolveTask(pb.GetSolveTaskRequest(name=task)).task
    assert stored.answer.final_answer == won["final_answer"]
    assert len(client.chain.ListToolCalls(pb.ListToolCallsRequest(task=task)).calls) == 8


def test_a_refused_answer_is_not_seen_and_does_not_use_up_the_commit(chain, use, task):
    assert use("commit_answer", answer_type="number", final_answer="3/4") == "bad_answer"
    assert use("commit_answer", answer_type="fraction", final_answer="6/8") == "bad_answer"
    assert not chain.GetSolveTask(pb.GetSolveTaskRequest(name=task)).task.HasField("answer")
    assert use("commit_answer", answer_type="list", final_answer=[1, "3/4"]) == {
        "answer_type": "list",
        "final_answer": '[1, "3/4"]',
    }
    assert use("commit_answer", answer_type="number", final_answer="3/4") == "already_committed"


@pytest.mark.parametrize(
    ("kind", "written"),
    [("number", "0.00001"), ("number", "3.14159265358979323846"), ("list", '[2.50, "解"]')],
)
@pytest.mark.parametrize("in_prose", [False, True])
def test_an_answer_keeps_the_digits_that_it_was_written_with(chain, task, kind, written, in_prose):
    text = f'{{"answer_type": "{kind}", "final_answer": {written}, "explanation": null}}'
    if in_prose:
        text = written_calls.split(f"So: {text}")[1][0].arguments
    call = CallToolRequest(name="commit_answer", arguments_json=text)
    chain.CallTaskTool(pb.CallTaskToolRequest(task=task, call=call))
    assert chain.GetSolveTask(pb.GetSolveTaskRequest(name=task)).task.answer.final_answer == written


def test_a_null_does_not_stand_in_for_an_argument_that_is_needed(use):
    assert use("commit_answer", answer_type="string", final_answer=None) == "bad_arguments"
    assert use("test_code", code="", cases=[None]) == "bad_arguments"


def test_a_workspace_is_one_tasks_own(use):
    assert use("write_file", path="./a//b.txt", content="解\0") == {"path": "a/b.txt", "bytes": 4}
    assert use("read_file", path="a/b.txt") == "解\0"
    assert use("read_file", path="a/b.txt", task="solveTasks/another") == "not_found"
    assert use("list_files") == [{"path": "a/b.txt", "bytes": 4}]
    assert use("write_file", path="a", content="") == "bad_path"
    assert use("clean_workspace") == {"deleted": 1}
    assert use("list_files") == []


def test_no_path_leads_out_of_a_workspace(use, tmp_path):
    (outside := tmp_path / "outside").write_text("the test's own")
    for path in (
        str(outside),
        f"../../..{outside}",
        "a/../../b",
        "..\\b",
        "",
        ".",
        "a\0",
        "解" * 99,
    ):
        assert use("read_file", path=path) == use("write_file", path=path, content="") == "bad_path"
    assert outside.read_text() == "the test's own"


def test_a_workspace_is_capped(use):
    assert use("write_file", path="wide", content="x" * 1_100_000) == "too_large"
    written = [use("write_file", path=str(n), content="x" * 900_000) for n in range(5)]
    assert [each == "too_large" for each in written] == [False] * 4 + [True]
    assert use("read_file", path="0") == "too_large"


@pytest.mark.parametrize(
    "arguments",
    ["[]", "{", '{"code": 1}', '{"code": "\\ud800"}', '{"code": "", "seconds": 11}', "[" * 9999],
    ids=lambda text: text[:20],
)
def test_bad_arguments_are_a_reply_and_no_error(chain, arguments):
    call = CallToolRequest(name="run_code", arguments_json=arguments)
    response = chain.CallTaskTool(pb.CallTaskToolRequest(call=call)).response
    assert (response.ok, response.error) == (False, "bad_arguments")


def test_every_call_is_logged_and_goes_with_its_task(chain, use, task):
    assert use("powmod", a=2, b=10, m=1000) == 24
    assert use("guess") == "unknown_tool"
    use("write_file", path="long", content="x" * 9000)
    first = chain.ListToolCalls(pb.ListToolCallsRequest(task=task, page_size=2))
    rest = chain.ListToolCalls(pb.ListToolCallsRequest(task=task, page_token=first.next_page_token))
    assert [(c.request.name, c.response.ok, c.shortened) for c in (*first.calls, *rest.calls)] == [
        ("powmod", True, False),
        ("guess", False, False),
        ("write_file", True, True),
    ]
    chain.DeleteSolveTask(pb.DeleteSolveTaskRequest(name=task))
    with pytest.raises(WellposedError, match="there is no task"):
        chain.ListToolCalls(pb.ListToolCallsRequest(task=task))
    assert use("list_files") == []


def test_a_tenant_sees_only_its_own_tasks(shared_cluster, tenant, use):
    mine, theirs = (Client(shared_cluster.addresses, token=tokens.mint(tenant + n)) for n in "ab")
    with mine, theirs:
        use("write_file", through=mine.chain, path="a", content="")
        assert len(mine.chain.ListSolveTasks(pb.ListSolveTasksRequest()).tasks) == 1
        assert not theirs.chain.ListSolveTasks(pb.ListSolveTasksRequest()).tasks
        assert use("list_files", through=theirs.chain) == []


def test_a_server_runs_no_code_and_no_chain_until_it_is_told_to(client, use):
    assert use("run_code", through=client.chain, code="1") == "code_disabled"
    assert use("test_code", through=client.chain, code="", cases=[{"expected": ""}]) == (
        "code_disabled"
    )
    with pytest.raises(WellposedError, match="no language model is set") as refused:
        client.chain.CreateSolveTask(pb.CreateSolveTaskRequest(problem="1 + 1"))
    assert refused.value.reason == "MODEL_NOT_SET"


def test_the_command_knows_which_tools_live_with_the_chain(chain):
    listed = chain.ListTaskTools(pb.ListTaskToolsRequest()).tools
    assert tuple(tool.name for tool in listed) == WITH_THE_CHAIN


@needs_bubblewrap
def test_code_shares_the_workspace_and_cannot_overfill_it(use):
    use("write_file", path="in", content="20")
    code = "open('out', 'w').write(str(int(open('in').read()) + 1)); print('done')"
    assert use("run_code", code=code) == {"stdout": "done\n", "stderr": "", "exit_code": 0}
    assert use("read_file", path="out") == "21"
    use("run_code", code="for n in range(101): open(str(n), 'w').close()")
    assert [each["path"] for each in use("list_files")] == ["in", "out"]
    assert use("run_code", code="import time; time.sleep(8)", seconds=0.1) == "timeout"


@needs_bubblewrap
def test_each_case_has_a_result_of_its_own(use):
    code = "import time\nprint('noise')\ndef half(n): return Fraction(1, n)"
    listed = [
        {"call": "half(2)", "expected": "2/4"},
        {"call": "half(3)", "expected": 0.3333333, "comparator": "float_rel"},
        {"call": "half(3)", "expected": "1/2"},
        {"call": "half(0)", "expected": "1"},
        {"call": "time.sleep(8)", "expected": "1"},
        {"stdin": "", "expected": "noise", "comparator": "exact"},
    ]
    result = use("test_code", code=code, cases=listed, comparator="fraction", seconds=1)
    assert (result["passed"], result["total"]) == (3, 6)
    assert [case["passed"] for case in result["cases"]] == [True, True, False, False, False, True]
    assert result["cases"][2]["actual"] == "1/3"
    assert "ZeroDivisionError" in result["cases"][3]["error"]
    assert "timeout" in result["cases"][4]["error"]
    assert use("test_code", code="", cases=[{"expected": "x"}], comparator="number") == (
        "bad_arguments"
    )


@needs_bubblewrap
def test_a_case_may_expect_a_truth_value_or_a_list_and_have_its_own_tolerance(use):
    listed = [
        {"call": "2 > 1", "expected": True, "stdin": None},
        {"call": "[1, 'a', 0.5]", "expected": [1, "a", 0.5]},
        {"call": "math.pi", "expected": 3.14, "comparator": "float_rel", "tolerance": 0.01},
        {"call": "2 > 1", "expected": False},
    ]
    result = use("test_code", code="", cases=listed, seconds=None)
    assert [case["passed"] for case in result["cases"]] == [True, True, True, False]


@pytest.mark.parametrize(
    ("comparator", "expected", "equal", "unequal"),
    [
        ("exact", "1.0", ["1.0\n"], ["1", "1.00"]),
        ("number", "100", ["100.0", "+1e2"], ["100.0000001", "200/2", "nan", "1e999999999", ""]),
        ("number", str(10**30), ["1e30"], [str(10**30 + 1)]),
        ("fraction", "-1/2", ["-2/4", "-0.5"], ["1/2", "-1/0"]),
        ("float_rel", "1e-12", ["1.0000001e-12"], ["1.1e-12", "0", "inf"]),
    ],
)
def test_the_comparators(comparator, expected, equal, unequal):
    case = cases.Case(expected, comparator=comparator)
    assert [each for each in equal + unequal if cases.matches(case, each)] == equal
