"""Fuzz the reader of ledger files.

Bytes are a ledger or are refused. Recording in a ledger keeps every byte, and it then holds what
it held before and what was recorded, and nothing else.
"""

import contextlib
import io
import os
from pathlib import Path

import atheris
import harness

with atheris.instrument_imports(include=["wellposed", "wellposed_cli"]):
    from wellposed import fingerprints
    from wellposed_cli.exits import BadInput
    from wellposed_cli.formats.ledger_file import LedgerFile

_NEW = ["1,-5,6", "s:" + "0a" * 16]
_TYPED = f'# 九年级\r\n1,-7,12\r\n"2， −7， 3"  # é\r\n\r\n1;0;-4\r\nask Wei\r\n{_NEW[1].upper()}'
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "gb18030")


def attempt(path: Path, data: bytes) -> None:
    path.write_bytes(data)
    with contextlib.redirect_stderr(io.StringIO()):
        try:
            book = LedgerFile.read(path)
        except BadInput:
            return
        assert all(map(fingerprints.is_fingerprint, book.fingerprints))
        recorded = book.with_added(_NEW)
        assert recorded.startswith(data)
        path.write_bytes(recorded)
        again = LedgerFile.read(path)
    assert again.fingerprints == book.fingerprints.union(_NEW)
    assert again.with_added(_NEW) == recorded


if __name__ == "__main__":
    file = Path(f"/proc/self/fd/{os.memfd_create('ledger')}")
    seeds = [_TYPED.encode(encoding) for encoding in _ENCODINGS]
    harness.run("ledger", lambda data: attempt(file, data), seeds)
