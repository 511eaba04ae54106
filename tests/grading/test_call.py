import json
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from wellposed.client import Client
from wellposed.v1.grading_pb2 import GradeRequest, GradeRow
from wellposed_verifier.algebra.grading.call import MOST_WORKERS, WORKERS, grade

# Equal, so no point tells them apart, but SymPy goes through 3^12 cases of signs.
LETTERS = "abcdfghjkmnp"
ENDLESS = GradeRow(
    key=" + ".join(f"|{letter} - 1|" for letter in LETTERS),
    response=" + ".join(f"|1 - {letter}|" for letter in LETTERS),
)
SYMBOLIC = GradeRow(key="|x|", response="sqrt(x^2)")


def reasons(client, *rows):
    return [result.reason for result in client.algebra.Grade(GradeRequest(rows=rows)).results]


def test_an_overrun_is_killed_and_unclear_and_fails_no_other_row(private_address):
    with Client(private_address) as client, ThreadPoolExecutor() as pool:
        WORKERS.close()
        assert reasons(client, GradeRow(key="x^2 - 1", response="(x+1)(x-1)")) == ["equal"]
        assert not WORKERS.running
        slow = pool.submit(reasons, client, ENDLESS, SYMBOLIC)
        while not WORKERS.running and not slow.done():
            time.sleep(0.01)
        (worker,) = WORKERS.running
        assert reasons(client, GradeRow(key="1/2", response="0.5")) == ["equal"]
        assert reasons(client, SYMBOLIC) == ["equal"]
        assert slow.result() == ["timeout", "equal"]
        assert worker.returncode in (-signal.SIGPROF, -signal.SIGKILL)


def test_with_every_worker_stuck_plain_rows_are_graded_and_no_row_queues(
    private_address, monkeypatch
):
    stuck, released = threading.Semaphore(0), threading.Event()

    def ask(question, nodes):
        stuck.release()
        return released.wait(60)

    monkeypatch.setattr(WORKERS, "reply", ask)
    plain = GradeRow(key="1/2", response="0.5")
    with Client(private_address) as client, ThreadPoolExecutor(MOST_WORKERS) as pool:
        held = [pool.submit(reasons, client, SYMBOLIC) for _ in range(MOST_WORKERS)]
        try:
            assert all(stuck.acquire(timeout=60) for _ in held)
            # More calls than any pool has threads.
            for _ in range(40):
                assert reasons(client, SYMBOLIC, plain) == ["busy", "equal"]
            assert not any(call.done() for call in held)
        finally:
            released.set()
        assert [call.result() for call in held] == [["equal"]] * MOST_WORKERS
        assert reasons(client, *[SYMBOLIC] * 20) == ["equal"] * 20


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows another process's limits")
def test_a_workers_memory_is_capped(private_address):
    import resource

    with Client(private_address) as client:
        assert reasons(client, SYMBOLIC) == ["equal"]
    limits = {resource.prlimit(worker.pid, resource.RLIMIT_DATA) for worker in WORKERS.running}
    assert limits == {(2**28, 2**28)}


def test_a_worker_that_died_while_idle_is_replaced(private_address):
    with Client(private_address) as client:
        assert reasons(client, SYMBOLIC) == ["equal"]
        WORKERS.close()
        assert reasons(client, SYMBOLIC) == ["equal"]


async def test_the_deadline_costs_only_hard_rows_their_grades():
    plain, long = GradeRow(key="1/2", response="0.5"), GradeRow(key="x", response="(x+y+z)^200")
    # Over gRPC, a deadline this near would make the test depend on the machine's speed.
    context = SimpleNamespace(time_remaining=lambda: 1e-6)
    request = GradeRequest(rows=[ENDLESS, long, plain] * 20)
    found = [result.reason for result in (await grade(request, context)).results]
    assert found[2::3] == ["equal"] * 20
    assert set(found[::3]) == {"busy"} and set(found[4::3]) == {"busy"}


def test_no_worker_outlives_the_command():
    command = [sys.executable, "-m", "wellposed_cli", "grade", "--key=|x|", "--response=sqrt(x^2)"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as process:
        assert process.stdout.read().startswith(b"Right (equal)")
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


def test_a_batch_gives_a_reply_for_each_row_in_order(run, tmp_path):
    lines = [
        '{"id": "a", "key": ["2", "3"], "response": "x = 2"}',
        '{"id": "b", "key": "1", "response": "\\sqrt1"}',
        "",
        '{"key": 0.1, "response": "0,1"}',
        '{"id": "d", "key": "1/2", "response": "2/4", "form": "lowest-terms"}',
        '{"id": "e", "key": "1", "response": "1", "form": "neat"}',
        '{"id": "f", "key": "1 +", "response": "1"}',
        '{"id": "g", "key": "1", "response": null}',
        '{"id": "h", "key": "1/3", "response": 0.333, "tolerance": 0.001}',
        "[1]",
    ]
    (tmp_path / "rows.jsonl").write_text("\r\n".join(lines), "utf-16")
    done = run("grade", "--batch", "rows.jsonl", "--locale", "de")
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(r["id"], r.get("correct", "error"), r.get("reason")) for r in replies] == [
        ("a", False, "incomplete"),
        (2, "error", None),
        (3, True, "equal"),
        ("d", False, "not-lowest-terms"),
        ("e", "error", None),
        ("f", "error", None),
        ("g", None, "empty"),
        ("h", True, "within-tolerance"),
        (9, "error", None),
    ]
    assert replies[1]["error"].startswith("line 2: this row is not JSON")
    assert replies[2]["read"] == "1/10"


def test_a_key_needs_a_response(run):
    done = run("grade", "--key", "3", status=2)
    assert "--response" in done.stderr
