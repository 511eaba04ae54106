"""Run our own command, and find the system's programs."""

import os
import subprocess
import sys
import time

WELLPOSED = [sys.executable, "-m", "wellposed_cli"]


def environment(**settings):
    """Ours, without the settings of whoever runs the tests."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("WELLPOSED_")}
    return inherited | {name: str(value) for name, value in settings.items()}


def wellposed(*arguments, status=0, cwd=None, env=None):
    done = subprocess.run(
        [*WELLPOSED, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=environment(**env or {}),
        timeout=200,
    )
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def eventually(probe, seconds=60):
    """The probe's first true result."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result
