"""`wellposed check` on 99,681 quadratics against three peers, in items per CPU-second.

Ours is the whole command in a new process, start-up and storage included. A peer's figure is its
loop alone, warmed up:

- SymPy expands, solves and compares an even sample of the same quadratics. The target is 100 times.
- reasoning-gym draws its own quadratics, and has SymPy find their roots, which it rounds.
- mathgenerator draws its own, applies the formula in floats, and verifies nothing.

The peers are in the extra `bench`.
"""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from itertools import combinations
from statistics import median
from typing import Any

from checking import check

BOUND = 223
ROUNDS = 3


def rate(make: Callable[[Any], object], inputs: Sequence[object]) -> float:
    make(inputs[0])
    start = time.process_time()
    assert all(map(make, inputs[1:]))
    return (len(inputs) - 1) / (time.process_time() - start)


def sympy_rate() -> float:
    import sympy

    x = sympy.Symbol("x")

    def certify(roots: tuple[int, int]) -> bool:
        return set(sympy.solve(sympy.expand((x - roots[0]) * (x - roots[1])), x)) == set(roots)

    return rate(certify, list(combinations(range(-BOUND, BOUND + 1), 2))[::100])


def reasoning_gym_rate() -> float:
    import reasoning_gym

    problems = reasoning_gym.create_dataset(
        "polynomial_equations", min_degree=2, max_degree=2, max_terms=3, size=300, seed=1
    )
    return rate(lambda index: problems[index]["answer"], range(len(problems)))


def mathgenerator_rate() -> float:
    import mathgenerator

    def draw(_: object) -> object:
        try:
            return mathgenerator.quadratic_equation()
        except ValueError:
            # When a and c are both near their largest, it finds no b to draw.
            return draw(_)

    return rate(draw, range(100_000))


PEERS = {
    "SymPy": sympy_rate,
    "reasoning-gym": reasoning_gym_rate,
    "mathgenerator": mathgenerator_rate,
}


def one_round() -> list[float]:
    ours = check(BOUND)
    # A new process each time, so that SymPy's cache holds no answer from the round before.
    theirs = (subprocess.check_output([sys.executable, __file__, peer]) for peer in PEERS)
    return [ours.items / ours.cpu_seconds, *map(float, theirs)]


def main() -> None:
    rates = list(zip(*(one_round() for _ in range(ROUNDS)), strict=True))
    print(f"{'':13}  {'items/s':>8}  {'ours is':>8}  each of {ROUNDS} rounds")
    for name, rounds in zip(("wellposed", *PEERS), rates, strict=True):
        each = ", ".join(f"{found:,.0f}" for found in rounds)
        print(
            f"{name:13}  {median(rounds):8,.0f}  {median(rates[0]) / median(rounds):7.2f}x  {each}"
        )


if __name__ == "__main__":
    if sys.argv[1:]:
        print(PEERS[sys.argv[1]]())
    else:
        main()
