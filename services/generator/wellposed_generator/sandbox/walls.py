"""Bubblewrap's command line: all that the sandbox holds. It starts from an empty root."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from wellposed_generator.sandbox import workspace

# One by one, since the folder that holds them holds this program too.
_PACKAGES: Final = ("numpy", "sympy", "mpmath")
_ENVIRONMENT: Final = {
    "PYTHONHASHSEED": "0",
    "PYTHONHOME": "/python",
    "PYTHONPLATLIBDIR": "lib",
    "PYTHONPATH": "/python/packages",
    "LD_LIBRARY_PATH": "/python/shared",
    "OPENBLAS_NUM_THREADS": "1",
}
# Each file takes up whole pages.
_ROOM: Final = workspace.MOST_BYTES + workspace.MOST_FILES * 4096


def command(filter_descriptor: int, facts_descriptor: int) -> list[str]:
    """Ends with Python, whose arguments may follow. Raises OSError if something is missing."""
    if not (bubblewrap := shutil.which("bwrap")):
        raise FileNotFoundError("bubblewrap (bwrap) is not installed")
    return [
        bubblewrap,
        # The first only tries for a user namespace. As root, capabilities stay unless dropped.
        *("--unshare-all", "--unshare-user", "--cap-drop", "ALL"),
        *("--uid", "65534", "--gid", "65534", "--hostname", "sandbox"),
        *("--die-with-parent", "--new-session", "--seccomp", str(filter_descriptor)),
        *("--info-fd", str(facts_descriptor), "--clearenv"),
        *(word for variable in _ENVIRONMENT.items() for word in ("--setenv", *variable)),
        *_pythons_files(),
        *("--size", str(_ROOM), "--tmpfs", "/workspace", "--chdir", "/workspace"),
        *("--remount-ro", "/"),
        *("/python/python", "-S", "-P", "-B", "-u", "-X", "utf8"),
    ]


@cache
def _pythons_files() -> tuple[str, ...]:
    interpreter = Path(sys.executable).resolve()
    standard = Path(sysconfig.get_path("stdlib"))
    library = f"/python/lib/{standard.name}"
    places = {"/python/python": interpreter, library: standard}
    compiled = [interpreter, *standard.glob("lib-dynload/*.so")]
    for name in _PACKAGES:
        if (spec := find_spec(name)) and spec.origin:
            places[f"/python/packages/{name}"] = folder = Path(spec.origin).parent
            compiled += folder.rglob("*.so")
    places |= _shared_libraries(compiled)
    words = [word for inside, path in places.items() for word in ("--ro-bind", str(path), inside)]
    for installed in standard.glob("*-packages"):
        hidden = f"{library}/{installed.name}"
        if not installed.is_symlink():
            words += ["--tmpfs", hidden, "--remount-ro", hidden]
    return tuple(words)


def _shared_libraries(compiled: list[Path]) -> dict[str, Path]:
    search = {key: value for key, value in os.environ.items() if key in ("PATH", "LD_LIBRARY_PATH")}
    listing = subprocess.run(
        ["ldd", *compiled], capture_output=True, text=True, env=search, check=False
    ).stdout
    # The loader is the one that is asked for by its whole path.
    found = re.findall(r"^\t(?:(\S+) => )?(/.+) \(0x", listing, re.MULTILINE)
    return {str(Path("/python/shared", name or path)): Path(path) for name, path in found}
