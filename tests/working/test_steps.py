"""CheckWorking, and the command `steps`."""

import json

import pytest

from wellposed.client import Client
from wellposed.v1.working_pb2 import CheckWorkingRequest, Working


def test_each_working_of_a_call_gets_its_own_result(private_address):
    rows = [["2x = 8", "x = 4"], ["2x = 8", "what?"], ["2x = 8", "", "x = 6"], ["1 + 1 = 3", "= 3"]]
    with Client(private_address) as client:
        request = CheckWorkingRequest(workings=[Working(lines=lines) for lines in rows])
        right, unread, wrong, at_once = client.algebra.CheckWorking(request).results
    assert not right.HasField("first_error") and not right.error
    assert unread.error.startswith("line 1:") and not unread.HasField("first_error")
    assert (wrong.first_error, wrong.mistake) == (2, "wrong-inverse")
    assert at_once.HasField("first_error") and at_once.first_error == 0


def test_a_batch_keeps_its_order_and_goes_on_past_bad_rows(run, tmp_path):
    rows = [
        json.dumps({"id": "a", "lines": ["-3x > 9", "x > -3"]}),
        "{not JSON",
        json.dumps({"id": "c", "lines": "2x = 4"}),
        json.dumps({"id": "d", "lines": ["2x = 4", "\ud800"]}),
        *(json.dumps({"lines": [f"2x = {2 * n}", f"x = {n}"]}) for n in range(30)),
    ]
    (tmp_path / "rows.jsonl").write_text("\n".join(rows))
    done = run("steps", "--batch", "rows.jsonl")
    wrong, *others = map(json.loads, done.stdout.splitlines())
    assert (wrong["id"], wrong["first_error"]) == ("a", 1)
    assert wrong["mistake"] == "inequality-not-flipped"
    assert [(row["id"], "error" in row) for row in others[:3]] == [
        (2, True),
        ("c", True),
        ("d", True),
    ]
    assert others[3:] == [{"id": n, "first_error": None, "mistake": None} for n in range(5, 35)]


def test_an_empty_batch_is_refused(run, tmp_path):
    (tmp_path / "rows.jsonl").write_text("\n")
    assert "no rows" in run("steps", "--batch", "rows.jsonl", status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["2x = 8", "x = 4"], 0, "No line is wrong"),
        (["--", "-x = 8", "x = 8"], 1, "Mistake: sign-dropped"),
        (["2x = 8", "x = ?"], 2, "line 1"),
        ([], 2, "--batch"),
    ],
)
def test_lines_as_arguments_set_the_status(run, arguments, status, said):
    done = run("steps", *arguments, status=status)
    assert said in done.stdout + done.stderr
