"""`wellposed check` against SymPy's expand-solve-compare loop, in items per CPU-second.

Ours is the whole command in a new process, start-up and storage included. SymPy's is its loop
alone, warmed up, on an even sample of the same quadratics.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import combinations
from pathlib import Path

BOUND = 223  # 447 roots make 99,681 pairs
SYMPY_ITEMS = 1000
ROUNDS = 3

SCHEMA = f"""
schema "benchmark"
family quadratic
answer {{
  r1: int in [-{BOUND}, {BOUND}]
  r2: int in [-{BOUND}, {BOUND}]
}}
param {{
  a: 1
  b: -(r1 + r2)
  c: r1 * r2
}}
require {{ r1 < r2 }}
ask "Solve {{poly}} = 0"
"""


def ours(schema: Path) -> tuple[float, float]:
    """Items per CPU-second, and the peak memory in MB."""
    command = [sys.executable, "-m", "wellposed_cli", "check", "--json", "--schema", str(schema)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        report = json.load(process.stdout)
        _, _, usage = os.wait4(process.pid, 0)
    assert report["unique"] == BOUND * (2 * BOUND + 1), report
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return report["unique"] / (usage.ru_utime + usage.ru_stime), peak / 1e6


def sympy_loop() -> float:
    import sympy

    x = sympy.Symbol("x")
    sympy.solve(x**2 - 2, x)
    pairs = list(combinations(range(-BOUND, BOUND + 1), 2))
    pairs = pairs[:: len(pairs) // SYMPY_ITEMS]
    start = time.process_time()
    for r1, r2 in pairs:
        assert set(sympy.solve(sympy.expand((x - r1) * (x - r2)), x)) == {r1, r2}
    return len(pairs) / (time.process_time() - start)


def main() -> None:
    if sys.argv[1:] == ["sympy"]:
        return print(sympy_loop())
    with tempfile.TemporaryDirectory() as folder:
        schema = Path(folder, "benchmark.kiln")
        schema.write_text(SCHEMA)
        print("wellposed/s  SymPy/s  ratio  peak MB")
        for _ in range(ROUNDS):
            rate, peak = ours(schema)
            # A new process each time, so that SymPy's cache holds no answer from the round before.
            peer = float(subprocess.check_output([sys.executable, __file__, "sympy"]))
            print(f"{rate:11,.0f}  {peer:7,.0f}  {rate / peer:5.1f}  {peak:7.0f}")
    return None


if __name__ == "__main__":
    main()
