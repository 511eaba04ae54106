"""How often the rules pass a learner whom a teacher would not, and fail one whom a teacher would.

Each row is one learner's messages, said in turn to the classmate, with no model. The rules are
tuned on explanations/tuning.txt alone, and `--rows` refuses to list the blind rows that go wrong.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from wellposed.v1.working_pb2 import Working
from wellposed_tutor.path.explaining import (
    claims,
    classmate,
    content,
    examples,
    lesson_texts,
    reading,
)
from wellposed_tutor.path.explaining.classmate import Maths, Standing, State
from wellposed_tutor.path.explaining.judge import judge
from wellposed_verifier.algebra.working.call import check_all

DATA = Path(__file__).with_suffix("")


@dataclass(frozen=True)
class Row:
    atom: str
    kind: str
    messages: tuple[str, ...]

    @property
    def should_pass(self) -> bool:
        return self.kind in ("good", "clumsy")

    @property
    def language(self) -> str:
        return reading.language_of(" ".join(self.messages))


def rows(file: Path) -> list[Row]:
    lines = (line for line in file.read_text("utf-8").splitlines() if not line.startswith("#"))
    cells = ([cell.strip() for cell in line.split("|")] for line in lines)
    return [Row(atom, kind, tuple(messages)) for atom, kind, *messages in cells]


def standings(row: Row) -> Iterator[Standing]:
    """Where the conversation stands after each message."""
    standing = Standing()
    for earlier, said in pairwise(("", *row.messages)):
        lesson = lesson_texts.shown_about(row.atom, reading.language_of(said))
        found = judge(row.atom, said, lesson, standing.asked, earlier)
        workings = claims.workings(said, row.atom)
        maths = checked(workings)
        if maths is Maths.RIGHT:
            found = found.with_ideas(examples.ideas_in(workings, row.atom))
        standing, _ = classmate.take(row.atom, standing, found, maths, row.language)
        yield standing


def checked(workings: list[list[str]]) -> Maths:
    results = check_all([Working(lines=lines) for lines in workings]).results
    if any(result.HasField("first_error") for result in results):
        return Maths.WRONG
    return Maths.NONE if not results or any(result.error for result in results) else Maths.RIGHT


def passes(row: Row) -> bool:
    return any(standing.state == State.PASSED for standing in standings(row))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=DATA / "blind.txt")
    parser.add_argument("--rows", action="store_true", help="list the rows that go wrong")
    options = parser.parse_args()
    if options.rows and options.file.name == "blind.txt":
        parser.error("rows that have been looked at are no longer blind")
    total, errors = Counter[str](), Counter[str]()
    for row in rows(options.file):
        after = list(standings(row))
        fault = "false fails" if row.should_pass else "false passes"
        judged = {"whole conversation": after[-1]}
        # A clumsy learner's first message is not meant to be enough.
        if row.kind != "clumsy":
            judged["first message"] = after[0]
        for extent, standing in judged.items():
            for group in ("all", f"in {row.language}", f"of kind {row.kind}"):
                key = f"{extent}, {fault}, {group}"
                total[key] += 1
                errors[key] += (standing.state == State.PASSED) != row.should_pass
        if options.rows and (after[-1].state == State.PASSED) != row.should_pass:
            missed = [idea for idea in content.ideas_of(row.atom) if idea not in after[-1].shown]
            print(f"{row.atom}, {row.kind}, missed {missed}: {' | '.join(row.messages)}")
    for key in sorted(total):
        print(f"{key:54}{errors[key]:4} of {total[key]}")


if __name__ == "__main__":
    main()
