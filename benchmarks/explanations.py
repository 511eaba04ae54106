"""How often the rules pass an explanation that they should not, and fail one that they should pass.

Each row is one message, judged with no model and no second turn. Patterns are tuned on
explanations/tuning.txt alone, and `--rows` refuses to list the held-out rows that go wrong.
"""

import argparse
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from wellposed.v1.working_pb2 import Working
from wellposed_tutor.path.explaining import claims, content, lesson_texts, reading
from wellposed_tutor.path.explaining.judge import judge
from wellposed_verifier.algebra.working.call import check_all

DATA = Path(__file__).with_suffix("")


@dataclass(frozen=True)
class Row:
    atom: str
    kind: str
    ideas: frozenset[str]
    text: str
    lesson: tuple[str, ...]

    @property
    def should_pass(self) -> bool:
        return self.kind in ("good", "clumsy")


def rows(file: Path) -> list[Row]:
    found = []
    for line in file.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            atom, kind, ideas, text, *lesson = (cell.strip() for cell in line.split("|"))
            held = content.ideas_of(atom) if ideas == "*" else ideas.split()
            found.append(Row(atom, kind, frozenset(held), text, tuple(lesson)))
    return found


def outcome(row: Row) -> tuple[bool, frozenset[str]]:
    """Whether it passes at once, and the ideas that are found in it."""
    shown = lesson_texts.shown_about(row.atom, reading.language_of(row.text))
    found = judge(row.atom, row.text, (*shown, *row.lesson))
    workings = [Working(lines=lines) for lines in claims.workings(row.text, row.atom)]
    wrong = any(each.HasField("first_error") for each in check_all(workings).results)
    whole = found.ideas == set(content.ideas_of(row.atom))
    return whole and not wrong and not found.misconceptions, found.ideas


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=DATA / "held_out.txt")
    parser.add_argument("--rows", action="store_true", help="list the rows that go wrong")
    options = parser.parse_args()
    if options.rows and options.file.name == "held_out.txt":
        parser.error("rows that have been looked at are no longer held out")
    total, errors = Counter[str](), Counter[str]()
    for row in rows(options.file):
        passed, ideas = outcome(row)
        fault = "false fails" if row.should_pass else "false passes"
        for key in (fault, f"{fault}, {reading.language_of(row.text)}", f"{fault}, {row.kind}"):
            total[key] += 1
            errors[key] += passed != row.should_pass
        total["ideas missed"] += len(row.ideas)
        errors["ideas missed"] += len(row.ideas - ideas)
        total["ideas found but not labelled"] += len(ideas)
        errors["ideas found but not labelled"] += len(ideas - row.ideas)
        if options.rows and passed != row.should_pass:
            print(f"{row.atom}, {row.kind}, missed {sorted(row.ideas - ideas)}: {row.text}")
    for key in sorted(total):
        print(f"{key:32}{errors[key]:4} of {total[key]}")


if __name__ == "__main__":
    main()
