"""The papers whose bytes are pinned, and the requests that make them."""

from pathlib import Path

GOLDEN = Path(__file__).parents[1] / "golden"
REQUESTS = {
    "quadratic": "--schema quadratic --levels 1:2,2:3,3:3,4:2 --seed 2026",
    "mixed-zh": "--schema rational --schema quadratic --count 6 --seed 7 --lang zh",
}
