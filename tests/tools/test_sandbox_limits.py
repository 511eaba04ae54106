"""The sandbox's memory, entries and clocks, from both sides. The tests say what time it is."""

import os
import subprocess
from contextlib import contextmanager
from itertools import chain, repeat
from types import SimpleNamespace

import pytest

from support.sandbox import needs_bubblewrap
from wellposed_generator.sandbox import cases, process, running
from wellposed_generator.sandbox.refusal import ToolRefused
from wellposed_generator.sandbox.running import Program, Run, Sandbox

pytestmark = pytest.mark.capped


@pytest.fixture
def clock(monkeypatch):
    """Sets the readings that a module gets from its clock, which then stays at the last."""

    def reads(module, *readings):
        times = chain(readings, repeat(readings[-1]))
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=times.__next__))

    return reads


@contextmanager
def having_printed(program):
    """The program's process, which nothing has watched yet."""
    with process.started(running._order(program, {})) as started:
        assert started.bubblewrap.stdout.readline() == b"\n"
        yield started


@needs_bubblewrap
async def test_code_has_512_mib_of_address_space(clock):
    clock(process, 0)
    # Python itself takes some of it.
    code = """
import resource
print(*resource.getrlimit(resource.RLIMIT_AS), len(bytes(448 << 20)))
bytes(512 << 20)
"""
    done = await Sandbox().run(Program(code), {})
    assert done.stdout == f"{512 << 20} {512 << 20} {448 << 20}\n"
    assert done.stderr.splitlines()[-1] == "MemoryError"


@needs_bubblewrap
@pytest.mark.parametrize(
    ("entries", "code", "saying"),
    [(2000, "timeout", "more than 3 s"), (2001, "too_large", "over 2,000 files and folders")],
)
def test_code_may_make_2000_files_and_folders(clock, entries, code, saying):
    program = Program(f"""
import os, time
os.mkdir("in")
for n in range({entries - 1}):
    open(f"in/{{n}}", "w").close()
print()
time.sleep(600)
""")
    # They are counted once, and code that passes is then stopped by the clock.
    clock(process, 0, 0, 0, 4)
    with having_printed(program) as started, pytest.raises(ToolRefused, match=saying) as caught:
        started.watch(program.seconds)
    assert caught.value.code == code


@needs_bubblewrap
def test_code_has_3_seconds_from_when_python_is_ready(clock):
    def report_after(seconds):
        clock(process, 0, 10, 10 + seconds)
        with having_printed(program := Program("print()")) as started:
            return started.watch(program.seconds)[-1]

    assert report_after(3) == b"!{}"
    with pytest.raises(ToolRefused, match="more than 3 s") as caught:
        report_after(3.001)
    assert caught.value.code == "timeout"


def test_python_has_20_seconds_to_start(clock):
    def output_after(seconds):
        clock(process, 0, seconds)
        reading, writing = os.pipe()
        os.close(writing)
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        # It stands for a Python that has not yet reported that the code begins.
        with os.fdopen(reading, "rb") as report, subprocess.Popen(["echo"], **pipes) as echo:
            echo.wait()
            return process.Process(echo, report, facts=-1).watch(3)[0]

    assert output_after(20) == b"\n"
    with pytest.raises(ToolRefused, match="more than 20 s to start") as caught:
        output_after(20.001)
    assert caught.value.code == "busy"


async def test_no_case_starts_once_all_have_had_60_seconds(clock):
    ran = []

    async def run(program, files):
        ran.append(program.call)
        return Run("7", "", 0, files, ())

    clock(cases, 0, 59.999, 60)
    both = [cases.Case("7", "first()"), cases.Case("7", "second()")]
    first, second = await cases.run(SimpleNamespace(run=run), Program(""), both, {})
    assert (first.passed, second.passed, ran) == (True, False, ["first()"])
    assert second.error == "not run: all the cases together have 60 s"
