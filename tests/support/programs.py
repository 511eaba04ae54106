"""Run our own command, and look at what a running service shows."""

import json
import os
import subprocess
import time
import urllib.request
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile

from local_cluster.cluster import WELLPOSED
from support.forks import Fork

_READ_AT_START = ("PYTHON", "LANG", "LC_", "TZ", "GRPC_")


def environment(**settings):
    """Ours, without the settings of whoever runs the tests."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("WELLPOSED_")}
    return inherited | {name: str(value) for name, value in settings.items()}


def wellposed(*arguments, status=0, cwd=None, env=None, typed=None, fresh=False, prelude=""):
    """A fork of a process that has imported everything, or with `fresh` a new interpreter.

    Only a new one shows a missing import, has a hash seed of its own, and reads Python's settings.
    """
    words, settings = list(map(str, arguments)), environment(**env or {})
    fresh = fresh or any(name.startswith(_READ_AT_START) for name in env or {})
    assert not (fresh and prelude), "only a fork runs a prelude"
    with ExitStack() as stack:
        streams = [stack.enter_context(TemporaryFile("w+", encoding="utf-8")) for _ in range(3)]
        keys, out, err = streams
        keys.write(typed or "")
        keys.seek(0)
        if fresh:
            process = subprocess.Popen(
                [*WELLPOSED, *words], stdin=keys, stdout=out, stderr=err, cwd=cwd, env=settings
            )
        else:
            process = Fork(words, streams, cwd or Path.cwd(), settings, prelude)
        try:
            process.wait(200)
        finally:
            process.kill()
        out.seek(0)
        err.seek(0)
        done = subprocess.CompletedProcess(words, process.returncode, out.read(), err.read())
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
