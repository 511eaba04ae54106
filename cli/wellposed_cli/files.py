"""Read the files that people give, and write ours so that none is ever left half done."""

import os
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Self

from wellposed import text
from wellposed_cli import interrupts
from wellposed_cli.exits import BadInput


def read_text(path: Path, megabytes: int) -> tuple[str, str]:
    """The file's text and its encoding."""
    return decoded(path, read_bytes(path, megabytes))


def read_bytes(path: Path, megabytes: int) -> bytes:
    with path.open("rb") as file:
        data = file.read(megabytes * 10**6 + 1)
    if len(data) > megabytes * 10**6:
        raise BadInput(f"{path}: the file is too large to read (over {megabytes} MB)")
    return data


def decoded(path: Path, data: bytes) -> tuple[str, str]:
    """The text and the encoding of what was read from `path`."""
    try:
        encoding = text.encoding_of(data)
    except ValueError as error:
        raise BadInput(f"{path}: {error}") from None
    return data.decode(encoding), encoding


class Drafts:
    """Files that are written in full beside their places, and then take them together.

    A block that ends without `commit` leaves nothing, not even the folders that it made. Only
    one file is open at a time, since a class set has more than a process may open.
    """

    def __init__(self) -> None:
        self.placed = False
        """Whether any file has taken its place."""
        self.committed = False
        """Whether all have."""
        self._targets: dict[Path, Path] = {}
        self._folders: list[Path] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.discard()

    def discard(self) -> None:
        # Whatever stopped the writing may stop this too, and is the better thing to report.
        with interrupts.put_off():
            for draft in self._targets:
                with suppress(OSError):
                    draft.unlink()
            for folder in reversed(self._folders):
                with suppress(OSError):  # it is not empty
                    folder.rmdir()

    @contextmanager
    def open(self, path: Path) -> Iterator[BinaryIO]:
        """A device or a pipe has no draft, and is written at once."""
        try:
            if path.exists() and not path.is_file():
                with path.open("wb") as device:
                    yield device
                return
            target = path.resolve()
            draft = self._beside(target)
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            # A full disk names no file, and a draft's name would mean nothing to the reader.
            error.filename = str(path)
            raise

    def write(self, path: Path, content: bytes) -> None:
        with self.open(path) as file:
            file.write(content)

    def commit(self) -> None:
        """In the order of their writing. Renaming needs no room, and Ctrl-C waits for it."""
        with interrupts.put_off():
            for draft, target in list(self._targets.items()):
                try:
                    draft.replace(target)
                except OSError as error:
                    error.filename = str(target)
                    raise
                self.placed = True
                del self._targets[draft]
            self.committed = True

    def _beside(self, target: Path) -> Path:
        if target.exists():
            target.open("ab").close()  # a read-only file must not be got round
        self._folders += [folder for folder in reversed(target.parents) if not folder.exists()]
        if not target.parent.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.tmp")
        self._targets[draft] = target
        return draft


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends well, and vanishes if not."""
    with Drafts() as drafts:
        with drafts.open(path) as file:
            yield file
        drafts.commit()


def check_writable(folder: Path) -> None:
    """Whether the folder, or the nearest one above it that exists, takes a new file."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise BadInput(f"{folder}: {error.strerror}") from None
