"""A fork of the command is a process like any other, to the tests that use it."""

import os
import signal
import subprocess

import pytest

from support.forks import Fork


def test_a_fork_has_its_own_folder_settings_and_streams_and_leaves_none_to_the_next(run, tmp_path):
    show = "import os; print(os.getcwd(), os.environ.get('COLOUR'), input(), flush=True)"
    first = run("--version", env={"COLOUR": "red"}, typed="七\n", prelude=show)
    second = run("--version", typed="8\n", prelude=show)
    assert first.stdout.startswith(f"{tmp_path} red 七\nwellposed ")
    assert second.stdout.startswith(f"{tmp_path} None 8\nwellposed ")


def test_a_fork_runs_its_exit_handlers_and_gives_its_status(run):
    done = run("no-such-command", status=2, prelude="import atexit; atexit.register(print, 'bye')")
    assert (done.stdout, "no-such-command" in done.stderr) == ("bye\n", True)


def test_a_fork_can_be_waited_for_and_killed(tmp_path):
    with open(os.devnull, "r+") as nothing:  # noqa: PTH123
        fork = Fork([], [nothing] * 3, tmp_path, {}, "import signal; signal.pause()")
    try:
        with pytest.raises(subprocess.TimeoutExpired):
            fork.wait(0.01)
    finally:
        fork.kill()
    assert fork.wait(60) == fork.poll() == -signal.SIGKILL
