"""Run our own command, and look at what a running service shows."""

import json
import os
import subprocess
import time
import urllib.request

from local_cluster.cluster import WELLPOSED


def environment(**settings):
    """Ours, without the settings of whoever runs the tests."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("WELLPOSED_")}
    return inherited | {name: str(value) for name, value in settings.items()}


def wellposed(*arguments, status=0, cwd=None, env=None, typed=None):
    done = subprocess.run(
        [*WELLPOSED, *map(str, arguments)],
        input=typed,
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


def log_lines(process):
    """Each of a service's lines must be JSON."""
    return [json.loads(line) for line in process.log.read_text().splitlines()]


def metrics_of(replica):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    text = direct.open(f"http://{replica.metrics}/metrics", timeout=10).read().decode()
    pairs = (line.rsplit(" ", 1) for line in text.splitlines() if not line.startswith("#"))
    return {name: float(value) for name, value in pairs}
