"""A ledger as a text file that people edit: a fingerprint a line, and `#` before a comment.

Recording only ever adds lines. Every byte that is there stays as it is, and new lines have the
file's own encoding and line ends.
"""

import codecs
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from wellposed import fingerprints
from wellposed_cli import files
from wellposed_cli.exits import BadInput, warn

_MEGABYTES = 60
_WARNINGS_SHOWN = 10
_QUIET_SECONDS = 1
_A_PAPER = re.compile(r'\s*(\{\s*"format"|<!doctype html)', re.IGNORECASE)
_LINE_END = re.compile(r"\r\n|\r|\n")
# What a spreadsheet leaves of an empty row or before a comment, and joining files leaves between.
_BLANK = re.compile(r'[\s,;"\ufeff\x1a]*')
# Python's own encoders would put a second mark before the new lines. The longer marks come first.
_AFTER_MARK = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


@dataclass(frozen=True)
class LedgerFile:
    path: Path
    content: bytes = b""
    encoding: str = "utf-8"
    fingerprints: frozenset[str] = frozenset()

    @classmethod
    def read(cls, path: Path) -> "LedgerFile":
        content = files.read_bytes(path, _MEGABYTES)
        text, encoding = files.decoded(path, content)
        if _A_PAPER.match(text):
            raise BadInput(f"{path} is a paper's file, not a ledger; --record writes a ledger")
        found, strange = set(), []
        for number, line in enumerate(_LINE_END.split(text), 1):
            if "\0" in line:
                raise BadInput(
                    f"{path}:{number}: this line is not text, or is in another encoding than "
                    "the rest; save the whole file as UTF-8"
                )
            entry = re.split("[#＃]", line)[0]
            if fingerprint := fingerprints.read(entry):
                found.add(fingerprint)
            elif not _BLANK.fullmatch(entry):
                strange.append(f"{path}:{number}: {line.strip()[:60]!r} is not a fingerprint")
        for message in strange[:_WARNINGS_SHOWN]:
            warn(f"{message}; the line is kept, but excludes nothing")
        if len(strange) > _WARNINGS_SHOWN:
            warn(f"{path}: {len(strange) - _WARNINGS_SHOWN:,} more lines are not fingerprints")
        marked = (name for mark, name in _AFTER_MARK.items() if content.startswith(mark))
        return cls(path, content, next(marked, encoding), frozenset(found))

    def with_added(self, new: Iterable[str]) -> bytes:
        """What the file holds once these fingerprints are recorded."""
        text = self.content.decode(self.encoding).removeprefix("\ufeff")
        line_end = match.group() if (match := _LINE_END.search(text)) else "\n"
        added = "".join(line + line_end for line in new if line not in self.fingerprints)
        if added and text and not text.endswith(("\r", "\n")):
            added = line_end + added
        content = self.content + added.encode(self.encoding)
        if len(content) > _MEGABYTES * 10**6:
            raise BadInput(f"{self.path}: the ledger would be over {_MEGABYTES} MB; start another")
        return content


@contextmanager
def held(path: Path) -> Iterator[LedgerFile]:
    """The ledger, empty if it is new, which no other command can record in until the block ends."""
    from filelock import FileLock, Timeout

    target = path.resolve()
    # The ledger itself is replaced when it is written, so the lock must be on another file.
    lock = FileLock(target.with_name(f".{target.name}.lock"))
    try:
        try:
            lock.acquire(timeout=_QUIET_SECONDS)
        except Timeout:
            print(f"waiting for another command to finish with {path} ...", file=sys.stderr)
            lock.acquire()
    except OSError as error:
        error.filename = str(path)
        raise
    try:
        yield LedgerFile.read(path) if path.exists() else LedgerFile(path)
    finally:
        lock.release()
