"""`wellposed gen --count 10` from cold, against `python -c "import grpc, sqlalchemy.orm"`.

Each run is a new process with no store, and the two take turns. Both have their bytecode already,
as after any install: a first run of each, which is not counted, writes what is missing.
"""

import json
import os
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

ROUNDS = 15
TARGET = 2
WELLPOSED = Path(sysconfig.get_path("scripts"), "wellposed")
PEER = [sys.executable, "-c", "import grpc, sqlalchemy.orm"]


def timed(command: list[str]) -> tuple[float, float]:
    """Wall and CPU seconds."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if name != "PYTHONDONTWRITEBYTECODE" and not name.startswith("WELLPOSED_")
    }
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment) as process:
        _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    assert status == 0, command
    return wall, usage.ru_utime + usage.ru_stime


def gen() -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as out:
        taken = timed(
            [str(WELLPOSED), "gen", "--schema", "quadratic", "--count", "10", "--out", out]
        )
        assert len(json.loads(Path(out, "paper.json").read_bytes())["items"]) == 10
    return taken


def main() -> None:
    rounds = int(sys.argv[1]) if sys.argv[1:] else ROUNDS
    _, *runs = [(gen(), timed(PEER)) for _ in range(1 + rounds)]
    print(f"median of {rounds}   gen ms  import ms  ratio  (target: at most {TARGET})")
    for place, clock in enumerate(("wall", "CPU")):
        ours, peer = (statistics.median(run[side][place] for run in runs) for side in (0, 1))
        print(f"{clock:12}  {ours * 1000:7.0f}  {peer * 1000:9.0f}  {ours / peer:5.2f}")


if __name__ == "__main__":
    main()
