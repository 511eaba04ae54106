"""Times the kernel on a typical item of each family, in microseconds of CPU time."""

import time
import timeit
from functools import partial

from wellposed_verifier.kernel.verdicts import judge

ITEMS = {
    "linear": ("3(x - 2) + 5 = 2x + 7", "x", ["8"]),
    "quadratic": ("2x^2 - 10x + 12 = 0", "x", ["2", "3"]),
    "polynomial": ("x^3 - 7x + 6 = 0", "x", ["-3", "1", "2"]),
    "rational": ("(x + 3)/(x - 1) = 2", "x", ["5"]),
    "system": ("2x + 3y = 12; x - y = 1", "xy", ["(3, 2)"]),
    "radical": ("sqrt(3x + 1) = 4", "x", ["5"]),
    "absolute": ("|2x - 3| = 7", "x", ["-2", "5"]),
    "inequality": ("-1 < 2x + 3 <= 9", "x", ["(-2, 3]"]),
}
CALLS = 200


def main() -> None:
    for family, (statement, unknowns, answers) in ITEMS.items():
        call = partial(judge, statement, list(unknowns), answers, family, ())
        if (verdict := call().verdict) != "well-posed":
            raise SystemExit(f"{statement} is {verdict}")
        best = min(timeit.repeat(call, timer=time.process_time, number=CALLS, repeat=5))
        print(f"{family:<12}{best / CALLS * 1e6:6.0f} µs   {statement}")


if __name__ == "__main__":
    main()
