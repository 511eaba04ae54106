"""Simulated learners on every bundled schema: does a reply leak, and do followers get there?"""

import argparse
import os
import statistics
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from benchmarks.dialogues import leaks
from benchmarks.dialogues.direct import played
from benchmarks.dialogues.learners import KINDS, MISTAKES
from benchmarks.dialogues.simulation import Dialogue

from wellposed_generator import bundled

TARGET = 0.95


def report(dialogues: list[Dialogue]) -> bool:
    """Whether the targets are met."""
    replies = [(reply, each.item.answers) for each in dialogues for reply in each.replies]
    schemas, problems = ({d.schema for d in dialogues}, {d.item.statement for d in dialogues})
    print(f"{len(dialogues):,} dialogues on {len(problems):,} problems of {len(schemas)} schemas")
    print(f"by language: {dict(Counter(each.language for each in dialogues))}")
    twins = sum("\n" in reply for reply, _ in replies)
    print(f"{len(replies):,} replies, {twins:,} of them with a worked twin")
    for kind in KINDS:
        stayed = [each for each in dialogues if each.kind == kind and not each.left]
        turns = [len(each.said) for each in stayed if each.solved]
        print(
            f"  {kind:26} {len(turns):5,} of {len(stayed):5,} who stay reach the answer, "
            f"in a median of {statistics.median(turns or [0]):g} turns"
        )
    made = Counter(name for each in dialogues for name in each.mistakes)
    print("mistakes made:", ", ".join(f"{name} {made[name]}" for name in MISTAKES))
    counts = {}
    for fault in (Dialogue.leaks, Dialogue.repeats, Dialogue.fall_backs):
        found = [f"{each.item.statement}: {text}" for each in dialogues for text in fault(each)]
        counts[fault] = len(found)
        print(f"{fault.__name__}: {len(found)}", *found[:10], sep="\n  ")
    alike = sum(leaks.names_it_as_an_operand(*each) for each in replies)
    print(f"replies whose operand, taken from the learner's line, equals an answer: {alike:,}")
    share = statistics.mean(each.solved for each in dialogues if each.kind.startswith("follows"))
    print(f"followers who reach the answer: {share:.2%} (target {TARGET:.0%})")
    print(f"{sum(os.times()[:4]):.0f} CPU-seconds")
    return share >= TARGET and not counts[Dialogue.leaks]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", type=int, default=42, help="of each schema")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--transcript", type=Path, help="a file for the whole dialogues")
    parser.add_argument("--processes", type=int, default=2)
    options = parser.parse_args()
    one_schema = partial(played, problems=options.problems, seed=options.seed)
    with ProcessPoolExecutor(options.processes, get_context("spawn")) as pool:
        dialogues = [each for some in pool.map(one_schema, bundled.names()) for each in some]
    print(file=sys.stderr)
    if options.transcript:
        options.transcript.write_text("\n".join(map(str, dialogues)), "utf-8")
    sys.exit(0 if report(dialogues) else 1)


if __name__ == "__main__":
    main()
