"""Read the files that people give, and write ours so that none is ever left half done."""

import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from wellposed import text
from wellposed_cli.exits import BadInput


def read_text(path: Path, megabytes: int) -> tuple[str, str]:
    """The file's text and its encoding."""
    with path.open("rb") as file:
        data = file.read(megabytes * 10**6 + 1)
    if len(data) > megabytes * 10**6:
        raise BadInput(f"{path}: the file is too large to read (over {megabytes} MB)")
    try:
        encoding = text.encoding_of(data)
    except ValueError as error:
        raise BadInput(f"{path}: {error}") from None
    return data.decode(encoding), encoding


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends well, and vanishes if not."""
    if path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.tmp")
    try:
        if target.exists():
            target.open("ab").close()  # a read-only file must not be got round
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def check_writable(folder: Path) -> None:
    """Whether the folder, or the nearest one above it that exists, takes a new file."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise BadInput(f"{folder}: {error.strerror}") from None
