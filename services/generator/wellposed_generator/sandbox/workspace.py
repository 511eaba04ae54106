"""A workspace's rules. It is a mapping from names to bytes, which the store keeps.

It is never a folder of the host's, and has no such thing as a link. So no path can lead out of it,
and there is nothing to swap between a check and a use. Code is given a copy, inside its sandbox.
"""

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Final

from wellposed_generator.sandbox.refusal import ToolRefused
from wellposed_runtime.resources import is_plain

MOST_FILES: Final = 100
MOST_FILE_BYTES: Final = 1024 * 1024
MOST_BYTES: Final = 4 * MOST_FILE_BYTES
_LONGEST_PATH: Final = 200
_LONGEST_READ: Final = 256 * 1024

Files = Mapping[str, bytes]


def checked_path(path: str) -> str:
    """The one spelling under which the file is kept.

    >>> checked_path("./data//a.txt")
    'data/a.txt'
    """
    parsed = PurePosixPath(path)
    plain = is_plain(path, _LONGEST_PATH) and len(path.encode()) <= _LONGEST_PATH
    if not plain or "\\" in path or parsed.is_absolute() or ".." in parsed.parts or not parsed.name:
        raise ToolRefused(
            "bad_path",
            f"a path is relative, has 1 to {_LONGEST_PATH} bytes, and holds no '..' or backslash",
        )
    return str(parsed)


def check(files: Files) -> None:
    if len(files) > MOST_FILES:
        raise ToolRefused("too_large", f"a workspace holds at most {MOST_FILES} files")
    if sum(map(len, files.values())) > MOST_BYTES:
        raise ToolRefused("too_large", f"a workspace holds at most {MOST_BYTES:,} bytes")
    for path, content in files.items():
        if checked_path(path) != path:
            raise ToolRefused("bad_path", f"{path!r} is not written in its shortest form")
        if len(content) > MOST_FILE_BYTES:
            raise ToolRefused("too_large", f"a file holds at most {MOST_FILE_BYTES:,} bytes")
        for folder in map(str, PurePosixPath(path).parents):
            if folder in files:
                raise ToolRefused("bad_path", f"{folder} cannot be both a file and a folder")


def text_of(files: Files, path: str) -> str:
    if (content := files.get(checked_path(path))) is None:
        raise ToolRefused("not_found", f"the workspace has no file {path}")
    if len(content) > _LONGEST_READ:
        raise ToolRefused("too_large", f"only code can read more than {_LONGEST_READ:,} bytes")
    return content.decode(errors="replace")


def difference(before: Files, after: Files) -> dict[str, bytes | None]:
    """
    >>> difference({"a": b"1", "b": b"2"}, {"b": b"2", "c": b"3"})
    {'a': None, 'c': b'3'}
    """
    paths = sorted({*before, *after})
    return {path: after.get(path) for path in paths if before.get(path) != after.get(path)}


def changed(files: Files, changes: Mapping[str, bytes | None]) -> dict[str, bytes]:
    return {path: data for path, data in {**files, **changes}.items() if data is not None}
