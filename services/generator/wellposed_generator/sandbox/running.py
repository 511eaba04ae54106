"""Runs a program in the sandbox, or refuses. It never runs one in any other way."""

import asyncio
import base64
import json
import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from typing import Final

from wellposed_generator.sandbox import workspace
from wellposed_generator.sandbox.process import MOST_OUTPUT_BYTES, START_SECONDS, started
from wellposed_generator.sandbox.refusal import ToolRefused
from wellposed_generator.sandbox.workspace import Files

MOST_SECONDS: Final = 10
MEMORY_BYTES: Final = 512 * 1024 * 1024
LONGEST_CODE: Final = 100_000
_AT_ONCE, _MOST_WAITING = 2, 16


@dataclass(frozen=True)
class Program:
    code: str
    stdin: str = ""
    seconds: float = 3
    """From when Python and the usual imports are ready."""
    call: str = ""
    """An expression, whose value after the code has run is then the only output."""


@dataclass(frozen=True)
class Run:
    stdout: str
    stderr: str
    exit_code: int
    files: Files
    notes: tuple[str, ...]


class Sandbox:
    def __init__(self) -> None:
        # Its threads last, as they must: bubblewrap dies with the thread that started it.
        self._threads = ThreadPoolExecutor(_AT_ONCE, "sandbox")
        self._admitted = 0
        self._has_worked = False

    async def run(self, program: Program, files: Files) -> Run:
        """Raises `ToolRefused`: no_sandbox, timeout, too_large or busy."""
        if len(program.code) > LONGEST_CODE:
            raise ToolRefused("too_large", f"code has at most {LONGEST_CODE:,} characters")
        if self._admitted >= _AT_ONCE + _MOST_WAITING:
            raise ToolRefused("busy", f"{_MOST_WAITING} programs are waiting to run already")
        self._admitted += 1
        try:
            run = await asyncio.wrap_future(self._threads.submit(_run, program, files))
        finally:
            self._admitted -= 1
        self._has_worked = True
        return run

    async def works(self) -> bool:
        try:
            return self._has_worked or (await self.run(Program(""), {})).exit_code == 0
        except ToolRefused:
            return False


def _run(program: Program, files: Files) -> Run:
    try:
        with started(_order(program, files)) as process:
            stdout, stderr, report = process.watch(program.seconds)
    except OSError as error:
        raise _no_sandbox(str(error)) from None
    if not report:
        raise _no_sandbox(stderr.decode(errors="replace").strip()[-300:])
    notes = [
        f"{name} was cut off at {MOST_OUTPUT_BYTES:,} bytes"
        for name, output in (("stdout", stdout), ("stderr", stderr))
        if len(output) > MOST_OUTPUT_BYTES
    ]
    try:
        listed = json.loads(report[1:]).items()
        files = {path: base64.b64decode(content) for path, content in listed}
    except (ValueError, TypeError, AttributeError, RecursionError):
        notes.append("no change to the files was kept: the process did not hand them back")
    out, err = (each[:MOST_OUTPUT_BYTES].decode(errors="replace") for each in (stdout, stderr))
    return Run(out, err, process.bubblewrap.returncode, files, tuple(notes))


def _order(program: Program, files: Files) -> bytes:
    limits = {
        "RLIMIT_AS": MEMORY_BYTES,
        "RLIMIT_FSIZE": workspace.MOST_FILE_BYTES,
        "RLIMIT_NOFILE": 64,
        "RLIMIT_CORE": 0,
        # Only in case the host is too stalled to keep the time.
        "RLIMIT_CPU": START_SECONDS + math.ceil(program.seconds),
    }
    encoded = {path: base64.b64encode(content).decode() for path, content in files.items()}
    return json.dumps(asdict(program) | {"files": encoded, "limits": limits}).encode()


def _no_sandbox(cause: str) -> ToolRefused:
    return ToolRefused("no_sandbox", f"code runs only in the sandbox, which cannot start: {cause}")
