"""A ledger as a text file that people edit: a fingerprint a line, and `#` before a comment.

Recording only ever adds lines. Every line that is there stays as it is, in the file's own
encoding and line ends.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from wellposed import fingerprints
from wellposed_cli import files
from wellposed_cli.exits import BadInput, warn

_MEGABYTES = 60
_WARNINGS_SHOWN = 10
_A_PAPER = re.compile(r'\s*(\{\s*"format"|<!doctype html)', re.IGNORECASE)
_LINE_END = re.compile(r"\r\n|\r|\n")


@dataclass(frozen=True)
class LedgerFile:
    path: Path
    text: str = ""
    encoding: str = "utf-8"
    fingerprints: frozenset[str] = frozenset()

    @classmethod
    def read(cls, path: Path) -> "LedgerFile":
        text, encoding = files.read_text(path, _MEGABYTES)
        if _A_PAPER.match(text):
            raise BadInput(f"{path} is a paper's file, not a ledger; --record writes a ledger")
        found, strange = set(), []
        for number, line in enumerate(_LINE_END.split(text), 1):
            content = re.split("[#＃]", line)[0]
            if fingerprint := fingerprints.read(content):
                found.add(fingerprint)
            elif content.strip().strip(",;"):
                strange.append(f"{path}:{number}: {line.strip()[:60]!r} is not a fingerprint")
        for message in strange[:_WARNINGS_SHOWN]:
            warn(f"{message}; the line is kept, but excludes nothing")
        if len(strange) > _WARNINGS_SHOWN:
            warn(f"{path}: {len(strange) - _WARNINGS_SHOWN:,} more lines are not fingerprints")
        return cls(path, text, encoding, frozenset(found))

    def record(self, new: Iterable[str]) -> None:
        line_end = match.group() if (match := _LINE_END.search(self.text)) else "\n"
        text = self.text
        if text and not text.endswith(("\r", "\n")):
            text += line_end
        text += "".join(line + line_end for line in new if line not in self.fingerprints)
        with files.replacing(self.path) as file:
            file.write(text.encode(self.encoding))


@contextmanager
def held(path: Path) -> Iterator[LedgerFile]:
    """The ledger, empty if it is new, which no other command can record in until the block ends."""
    from filelock import FileLock

    target = path.resolve()
    # The ledger itself is replaced when it is written, so the lock must be on another file.
    with FileLock(target.with_name(f".{target.name}.lock")):
        yield LedgerFile.read(path) if path.exists() else LedgerFile(path)
