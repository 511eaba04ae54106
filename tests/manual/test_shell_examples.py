"""The manual's shell examples that need no server run as they are printed."""

import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LOG = "learner,skill,correct\nada,a,0\nada,a,1\nbo,a,1\n"
# What the pages take the reader to have.
FILES = {
    "7b.csv": "Name\nAda\n王波\n",
    "autumn.csv": LOG,
    "spring.csv": LOG,
    "hints.jsonl": '{"id": 1, "problem": "2x = 8", "answer": "4", "message": "Halve it."}\n',
}
_FILE_OR_COMMAND = re.compile(r"^cat > (\S+) <<'END'\n(.*?)^END$|^wellposed ([^\n]*)", re.M | re.S)
_EXAMPLE = re.compile(r"^```sh\n(.*?)^```(?:\n\n```text\n(.*?)^```)?", re.M | re.S)


@pytest.mark.parametrize(
    "page", ["class-sets", "exports", "mastery", "screening", "solutions", "working"]
)
def test_they_succeed_and_print_what_is_shown(run, page):
    for name, text in FILES.items():
        Path(name).write_text(text, "utf-8")
    examples = _EXAMPLE.findall((ROOT / f"docs/{page}.md").read_text("utf-8"))
    assert examples
    for script, shown in examples:
        printed = ""
        for name, text, line in _FILE_OR_COMMAND.findall(script):
            if name:
                Path(name).write_text(text, "utf-8")
            elif "--server" not in line:
                printed += outcome(run, line)
        assert shown in ("", printed)


def outcome(run, line):
    line, echoed, _ = line.partition(' || echo "status $?"')
    done = run(*shlex.split(line, comments=True), status=1 if echoed else 0)
    return done.stdout + "status 1\n" * bool(echoed)
