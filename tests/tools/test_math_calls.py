import json

import pytest

from wellposed.client import Client
from wellposed.v1.tool_pb2 import CallToolRequest, ListToolsRequest
from wellposed_verifier.algebra import workers
from wellposed_verifier.algebra.tools import call, texts

EXAMPLES = {
    "solve_equations": (
        {"exprs": ["x + y = 10", "x - y = 2"], "vars": ["x", "y"]},
        [{"x": "6", "y": "4"}],
    ),
    "simplify": ({"expr": "(x**2 - 1)/(x - 1)"}, "x + 1"),
    "limit": ({"expr": "sin(x)/x", "var": "x", "to": "0"}, "1"),
    "crt": ({"pairs": [[2, 3], [3, 5], [2, 7]]}, 23),
    "powmod": ({"a": 2, "b": 100, "m": 10**40}, 2**100),
    "modinv": ({"a": 3, "m": 11}, 4),
    "ncr": ({"n": 10, "r": 3, "mod": 100}, 20),
    "catalan": ({"n": 10, "mod": 1000}, 796),
    "reshape": ({"a": [1, 2, 3, 4], "shape": [2, 2], "order": "F"}, [[1, 3], [2, 4]]),
    "flatten": ({"a": [[1, 2], [3, 4]], "order": "F"}, [1, 3, 2, 4]),
    "topk": ({"a": [5, 1, 3], "k": 2, "largest": False}, {"indices": [1, 2], "values": [1, 3]}),
    "convolve2d": ({"a": [[1, 2, 3]], "k": [[1, 0]], "mode": "valid"}, [[2, 3]]),
}


@pytest.fixture
def algebra(private_address, monkeypatch):
    # A busy machine must not turn a right answer into a timeout.
    monkeypatch.setattr(workers, "SECONDS", 20.0)
    with Client(private_address) as client:
        yield client.algebra


def request(name, arguments):
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return CallToolRequest(name=name, arguments_json=text)


def test_every_listed_tool_runs_on_the_arguments_that_its_schema_names(algebra):
    tools = algebra.ListTools(ListToolsRequest()).tools
    assert [tool.name for tool in tools] == list(EXAMPLES)
    for tool in tools:
        arguments, expected = EXAMPLES[tool.name]
        schema = json.loads(tool.parameters_json)
        assert list(schema["properties"]) == list(arguments)
        assert json.loads(algebra.CallTool(request(tool.name, arguments)).result_json) == expected
        for name in arguments:
            reply = call.respond(request(tool.name, arguments | {name: None}))
            assert reply.ok == (name not in schema["required"])


@pytest.mark.capped
def test_a_worker_that_overruns_is_killed_and_replaced(algebra, monkeypatch):
    texts.WORKERS.close()
    with monkeypatch.context() as patch:
        patch.setattr(workers, "SECONDS", 0.5)
        reply = algebra.CallTool(request("simplify", {"expr": "1/((a + b + c + d)^300 + 1)"}))
    assert (reply.ok, reply.error) == (False, "timeout")
    assert not texts.WORKERS.running
    assert (
        algebra.CallTool(request("limit", {"expr": "1/x", "var": "x", "to": 0})).error == "no_limit"
    )


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ('{"n": 3', "bad_arguments", "not JSON"),
        ("[3]", "bad_arguments", "a JSON object"),
        ("", "bad_arguments", "n is missing: catalan takes n, mod"),
        ('{"n": 3, "m": 5}', "bad_arguments", "no argument 'm'"),
        ('{"n": 2.5}', "bad_arguments", "n must be an integer, not 2.5"),
        ('{"n": true}', "bad_arguments", "n must be an integer, not true"),
        ('{"n": 1e999999999}', "too_large", "1,000 digits"),
        ('{"n": 1e99999999999999999999}', "too_large", "1,000 digits"),
        ("[" * 100_000, "too_large", "nesting"),
        ('{"n": -1}'.ljust(1_000_000), "bad_arguments", "at least 0"),
        ('{"n": -1}'.ljust(1_000_001), "too_large", "1,000,000 characters"),
    ],
    ids=lambda text: text[:20],
)
@pytest.mark.capped
def test_bad_arguments_name_the_cause(arguments, error, cause):
    reply = call.respond(request("catalan", arguments))
    assert (reply.ok, reply.result_json, reply.error) == (False, "", error)
    assert cause in reply.detail


def test_no_value_in_any_place_makes_a_tool_fail(monkeypatch):
    from wellposed_verifier.algebra.tools.symbolic.worker import answer

    monkeypatch.setattr(texts.WORKERS, "reply", answer)
    odd = [
        0,
        -1,
        10**999,
        1.5,
        True,
        "",
        " ",
        "é",
        "\ud800",
        {},
        [],
        [[]],
        [None],
        [""],
        [0],
        [[0, 0]],
    ]
    for name, (arguments, _) in EXAMPLES.items():
        for key in arguments:
            for value in odd:
                reply = call.respond(request(name, arguments | {key: value}))
                assert reply.ok or (reply.error != "internal" and reply.detail), (name, key, value)


def test_a_fault_of_ours_is_a_reply_too(monkeypatch):
    monkeypatch.setattr(call, "use", lambda *_: 1 / 0)
    assert call.respond(request("catalan", {"n": 3})).error == "internal"


@pytest.mark.capped
def test_the_longest_result_fits_in_a_message(algebra):
    def convolved(count):
        return algebra.CallTool(request("convolve2d", {"a": [[1] * count], "k": [[10**997]]}))

    assert len(convolved(2999).result_json) > 2_999_000
    assert "3,000,000 characters" in convolved(3000).detail


def test_the_command_prints_json_and_its_status_says_whose_fault(run):
    done = run("tool", "ncr", '{"n": 100, "r": 50}')
    assert (done.returncode, done.stdout) == (
        0,
        '{"ok": true, "result": 100891344545564193334812497256}\n',
    )
    for name, status, error in [("modinv", 1, "no_inverse"), ("modinverse", 2, "unknown_tool")]:
        done = run("tool", name, '{"a": 2, "m": 4}', status=status)
        reply = json.loads(done.stdout)
        assert (reply["ok"], reply["error"]) == (False, error)
    assert "topk(a, k, largest)" in run("tool").stdout
