"""SymPy's limits on time and memory, from both sides."""

import pytest

from wellposed_verifier.algebra import workers
from wellposed_verifier.algebra.grading import call
from wellposed_verifier.algebra.grading.reasons import UnclearError
from wellposed_verifier.algebra.tools import texts
from wellposed_verifier.algebra.tools.outcomes import ToolError

pytestmark = pytest.mark.capped

# What a formula costs depends on the machine, so the tools' worker gets questions of known cost.
PROGRAM = """
import resource, signal, time
from pathlib import Path
from wellposed_verifier.algebra.tools.symbolic import worker

def work(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        sum(range(10_000))
    return "done"

def grow_to(mebibytes):
    pages = int(Path("/proc/self/statm").read_text().split()[5])
    bytes(mebibytes * 2**20 - pages * resource.getpagesize())
    return "done"

worker._QUESTIONS.update(
    work=work, grow_to=grow_to, seconds_left=lambda: signal.getitimer(signal.ITIMER_PROF)[0]
)
worker.serve(worker.answer)
"""


@pytest.fixture(autouse=True)
def measured(tmp_path, monkeypatch):
    (tmp_path / "measured_worker.py").write_text(PROGRAM)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    # Only processor time may end a worker here, however busy the machine is.
    monkeypatch.setattr(workers, "_PATIENCE", 1000)
    pool = workers.Workers("measured_worker")
    monkeypatch.setattr(texts, "WORKERS", pool)
    monkeypatch.setattr(call, "WORKERS", pool)
    yield
    pool.close()


def test_each_question_has_two_seconds_and_longer_work_is_stopped_by_name(monkeypatch):
    assert texts.ask("work", 0.3) == "done"
    assert texts.ask("seconds_left") == pytest.approx(2, abs=0.2)
    monkeypatch.setattr(workers, "SECONDS", 0.3)
    assert texts.ask("work", 0.1) == "done"
    with pytest.raises(ToolError, match="past the limit of 2 s"):
        texts.ask("work", 1.5)


def test_work_on_a_grade_that_is_stopped_is_a_timeout(monkeypatch):
    monkeypatch.setattr(workers, "SECONDS", 0.3)
    assert call.ask("work", [0.1])
    with pytest.raises(UnclearError) as caught:
        call.ask("work", [1.5])
    assert caught.value.reason == "timeout"


def test_a_worker_has_256_mebibytes_and_outlives_a_refusal():
    """The margin is for what the allocator holds in hand."""
    with pytest.raises(ToolError, match="limit on SymPy's memory"):
        texts.ask("grow_to", 256 + 8)
    assert texts.ask("grow_to", 256 - 8) == "done"
