"""Run `wellposed check` on quadratics in a new process, and measure all of it."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

_SCHEMA = """
schema "benchmark"
family quadratic
answer {
  r1: int in [-BOUND, BOUND]
  r2: int in [-BOUND, BOUND]
}
param {
  a: 1
  b: -(r1 + r2)
  c: r1 * r2
}
require { r1 < r2 }
ask "Solve {poly} = 0"
"""


class Checked(NamedTuple):
    items: int
    seconds: float
    cpu_seconds: float
    peak_megabytes: float


def check(bound: int) -> Checked:
    """One quadratic for each pair of whole roots from -bound to bound."""
    with tempfile.TemporaryDirectory() as folder:
        schema = Path(folder, "benchmark.kiln")
        schema.write_text(_SCHEMA.replace("BOUND", str(bound)))
        command = ["-m", "wellposed_cli", "check", "--json", "--limit", "0", "--schema", schema]
        # No server that the environment names may do the work unmeasured.
        environment = {k: v for k, v in os.environ.items() if not k.startswith("WELLPOSED_")}
        start = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, *command], stdout=subprocess.PIPE, env=environment
        ) as process:
            assert process.stdout
            report = json.load(process.stdout)
            _, _, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    assert report["unique"] == report["candidates"] == bound * (2 * bound + 1), report
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Checked(report["unique"], seconds, usage.ru_utime + usage.ru_stime, peak / 1e6)
