"""The kernel against SymPy's solver, on one typical item of each family.

The kernel starts from the printed text and ends with a verdict. SymPy is handed its expression,
and only solves it, with the same problem still in its cache, which favours it.
"""

import time
import timeit
from collections.abc import Callable
from functools import partial

from sympy import Abs, S, solve, solveset, sqrt, symbols

from wellposed_verifier.kernel.verdicts import judge

x, y = symbols("x y", real=True)
ITEMS = {
    "linear": ("3(x - 2) + 5 = 2x + 7", ["8"], lambda: solve(3 * (x - 2) + 5 - (2 * x + 7))),
    "quadratic": ("2x^2 - 10x + 12 = 0", ["2", "3"], lambda: solve(2 * x**2 - 10 * x + 12)),
    "polynomial": ("x^3 - 7x + 6 = 0", ["-3", "1", "2"], lambda: solve(x**3 - 7 * x + 6)),
    "rational": ("(x + 3)/(x - 1) = 2", ["5"], lambda: solve((x + 3) / (x - 1) - 2)),
    "system": (
        "2x + 3y = 12; x - y = 1",
        ["(3, 2)"],
        lambda: solve([2 * x + 3 * y - 12, x - y - 1]),
    ),
    "radical": ("sqrt(3x + 1) = 4", ["5"], lambda: solve(sqrt(3 * x + 1) - 4)),
    "absolute": ("|2x - 3| = 7", ["-2", "5"], lambda: solve(Abs(2 * x - 3) - 7)),
    "inequality": ("2x + 3 <= 9", ["(-inf, 3]"], lambda: solveset(2 * x + 3 <= 9, x, S.Reals)),
}


def microseconds(call: Callable[[], object], calls: int) -> float:
    """Of CPU time, in the best of seven rounds."""
    rounds = timeit.repeat(call, timer=time.process_time, repeat=7, number=calls)
    return min(rounds) / calls * 1e6


def main() -> None:
    print("family      kernel µs  SymPy µs  ratio")
    for family, (statement, answers, peer) in ITEMS.items():
        unknowns = ["x", "y"] if family == "system" else ["x"]
        ours = partial(judge, statement, unknowns, answers, family, ())
        assert ours().verdict == "well-posed" and peer()
        kernel, sympy = microseconds(ours, 100), microseconds(peer, 5)
        print(f"{family:10}  {kernel:9,.0f}  {sympy:8,.0f}  {sympy / kernel:5.0f}")


if __name__ == "__main__":
    main()
