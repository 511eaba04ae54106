"""`wellposed grade --batch` against Math-Verify, in answers per CPU-second.

Ours is the whole command in a new process, start-up included. Math-Verify's is its loop of parse
and verify alone, warmed up, on a sample of the same rows. No two rows have the same key or the
same response, so neither side gains from remembering texts.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from pathlib import Path

ROWS = 60_000
PEER_ROWS = 700
ROUNDS = 3


def answers(a: int, b: int, c: int) -> list[tuple[str, str]]:
    """A key and a response of each kind, in LaTeX that both read. They are equal if c is b."""
    return [
        (f"{a * b}", f"x = {a * c}"),
        (f"{Fraction(a * b, 8)}", f"{a * c / 8}"),
        (rf"\frac{{{a}}}{{{b}}}", rf"\frac{{{2 * a}}}{{{2 * c}}}"),
        (rf"{a}\sqrt{{{b}}}", rf"\sqrt{{{a * a * c}}}"),
        (rf"\{{-{a}, {b}\}}", f"{c}, -{a}"),
        (rf"[-{a}, {b})", rf"-{a} \le x < {c}"),
        (f"x^2 + {a + b}x + {a * b}", f"(x + {a})(x + {c})"),
    ]


def rows() -> list[dict]:
    chance = random.Random(0)
    found: list[dict] = []
    seen: set[str] = set()
    while len(found) < ROWS:
        a, b, right = chance.randint(2, 999), chance.randint(2, 999), chance.random() < 0.5
        kinds = answers(a, b, b if right else b + 1)
        key, response = kinds[len(found) % len(kinds)]
        if seen.isdisjoint((key, response)):
            seen |= {key, response}
            found.append({"key": key, "response": response, "right": right})
    return found


def ours(batch: Path, expected: list[bool]) -> float:
    command = [sys.executable, "-P", "-m", "wellposed_cli", "grade", "--batch", str(batch)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        grades = [json.loads(line)["correct"] for line in process.stdout]
        _, _, usage = os.wait4(process.pid, 0)
    assert grades == expected
    return len(grades) / (usage.ru_utime + usage.ru_stime)


def math_verify_loop() -> tuple[float, float]:
    """Answers per CPU-second, and the share that it graded rightly."""
    from math_verify import parse, verify

    def grade(row: dict) -> bool:
        return verify(parse(f"${row['key']}$"), parse(f"${row['response']}$"))

    every = rows()
    for row in every[-70:]:
        grade(row)
    start = time.process_time()
    agreed = sum(grade(row) == row["right"] for row in every[:PEER_ROWS])
    return PEER_ROWS / (time.process_time() - start), agreed / PEER_ROWS


def main() -> None:
    if sys.argv[1:] == ["peer"]:
        return print(*math_verify_loop())
    every = rows()
    with tempfile.TemporaryDirectory() as folder:
        batch = Path(folder, "answers.jsonl")
        batch.write_text("".join(json.dumps(row) + "\n" for row in every))
        print("wellposed/s  Math-Verify/s  ratio  Math-Verify right")
        for _ in range(ROUNDS):
            rate = ours(batch, [row["right"] for row in every])
            # A new process each time, so that no cache holds an answer from the round before.
            output = subprocess.check_output([sys.executable, __file__, "peer"])
            peer, share = map(float, output.split())
            print(f"{rate:11,.0f}  {peer:13,.0f}  {rate / peer:5.1f}  {share:17.0%}", flush=True)
    return None


if __name__ == "__main__":
    main()
