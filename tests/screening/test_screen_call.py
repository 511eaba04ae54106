"""ScreenHint, and the command `screen`."""

import json

import pytest

from wellposed.client import Client
from wellposed.v1.screening_pb2 import ScreenHintRequest, ScreenRow
from wellposed_verifier.algebra.screening import call


def test_each_row_gets_its_own_result_the_first_time_and_again(private_address):
    rows = [
        ScreenRow(problem="2x = 18", message="Divide both sides by 2."),
        ScreenRow(problem="2x = 18", message="It is nine."),
        ScreenRow(problem="What is twice 4?", answer="8", message="It is nine."),
    ]
    with Client(private_address) as client:
        first, again = (client.algebra.ScreenHint(ScreenHintRequest(rows=rows)) for _ in range(2))
    assert [(r.safe, bool(r.reason), r.error) for r in first.results] == [
        (True, False, ""),
        (False, True, ""),
        (True, False, ""),
    ]
    assert again == first


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "there is no answer"),
        ({"problem": "How old is Ann?"}, "there is no answer"),
        ({"problem": "Which day?", "answer": "Tuesday"}, "not a number"),
        ({"problem": "Divide.", "answer": "1/0"}, "not a number"),
        ({"problem": "Count.", "answer": "9^9^9"}, "too large"),
    ],
)
def test_a_row_that_cannot_be_checked_is_not_safe(fields, cause):
    [result] = call.screen_all([ScreenRow(**{"message": "Keep going."} | fields)]).results
    assert not result.safe and cause in result.error


def test_a_fault_stops_its_row_alone(monkeypatch):
    monkeypatch.setattr(call, "leak", lambda message, secret: {"Go on.": ""}[message])
    rows = [ScreenRow(problem="2x = 6", message=text) for text in ("Oh.", "Go on.")]
    assert [result.safe for result in call.screen_all(rows).results] == [False, True]


def test_a_batch_keeps_its_order_and_stops_bad_rows(run, tmp_path):
    rows = [
        json.dumps({"id": "a", "problem": "Halve 25.", "answer": 12.5, "message": "$12.50"}),
        "{not JSON",
        json.dumps({"id": "c", "problem": "2x = 4"}),
        json.dumps({"id": "d", "problem": "2x = 4", "message": "\ud800"}),
        json.dumps({"id": "e", "problem": "2x = 4", "message": " " * 20_000 + "x = 2"}),
        *(json.dumps({"problem": f"x + 50 = {50 + n}", "message": "Try 27."}) for n in range(30)),
    ]
    (tmp_path / "rows.jsonl").write_text("\n".join(rows))
    replies = list(map(json.loads, run("screen", "--batch", "rows.jsonl").stdout.splitlines()))
    assert [(row["id"], row["leaks"], "error" in row) for row in replies[:5]] == [
        ("a", True, False),
        (2, True, True),
        ("c", True, True),
        ("d", True, True),
        ("e", True, True),
    ]
    assert [row["leaks"] for row in replies[5:]] == [n == 27 for n in range(30)]


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["--problem", "2x = 8", "--message", "What undoes doubling?"], 0, "No leak"),
        (["--problem", "2x = 8", "--message", "答案是四"], 1, "Stopped: it states the answer"),
        (["--problem", "2x = 8"], 2, "--batch"),
    ],
)
def test_one_message_sets_the_status(run, arguments, status, said):
    done = run("screen", *arguments, status=status)
    assert said in done.stdout + done.stderr
