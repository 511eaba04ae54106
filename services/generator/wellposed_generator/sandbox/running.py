"""Runs a program in the sandbox, and watches its time and its output. There is no other way to."""

import asyncio
import base64
import json
import math
import os
import selectors
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass
from importlib.resources import files as resources
from typing import IO, Final

from wellposed_generator.sandbox import syscalls, walls, workspace
from wellposed_generator.sandbox.refusal import ToolRefused
from wellposed_generator.sandbox.workspace import Files

MOST_SECONDS: Final = 10
MOST_OUTPUT_BYTES: Final = 64 * 1024
MEMORY_BYTES: Final = 512 * 1024 * 1024
LONGEST_CODE: Final = 100_000
_AT_ONCE, _MOST_WAITING = 2, 16
_START_SECONDS: Final = 20
_MOST_REPORT_BYTES: Final = 2 * workspace.MOST_BYTES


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
            raise ToolRefused("busy", "too much code is waiting to run")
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
    with ExitStack() as stack:
        try:
            process, report = stack.enter_context(_started(program, files))
        except OSError as error:
            raise _no_sandbox(str(error)) from None
        stdout, stderr, reported = _watch(process, report, program.seconds)
    if not reported:
        raise _no_sandbox(stderr.decode(errors="replace").strip()[-300:])
    notes = [
        f"{name} was cut off at {MOST_OUTPUT_BYTES:,} bytes"
        for name, output in (("stdout", stdout), ("stderr", stderr))
        if len(output) > MOST_OUTPUT_BYTES
    ]
    try:
        listed = json.loads(reported[1:]).items()
        files = {path: base64.b64decode(content) for path, content in listed}
    except (ValueError, TypeError, AttributeError, RecursionError):
        notes.append("no change to the files was kept: the process did not hand them back")
    out, err = (each[:MOST_OUTPUT_BYTES].decode(errors="replace") for each in (stdout, stderr))
    return Run(out, err, process.returncode, files, tuple(notes))


def _no_sandbox(cause: str) -> ToolRefused:
    return ToolRefused("no_sandbox", f"code runs only in the sandbox, which cannot start: {cause}")


@contextmanager
def _started(program: Program, files: Files) -> Iterator[tuple[subprocess.Popen[bytes], IO[bytes]]]:
    """The process and the pipe of its report. However the block ends, the process has too."""
    limits = {
        "RLIMIT_AS": MEMORY_BYTES,
        "RLIMIT_FSIZE": workspace.MOST_FILE_BYTES,
        "RLIMIT_NOFILE": 64,
        "RLIMIT_CORE": 0,
        # Only in case the host is too stalled to keep the time.
        "RLIMIT_CPU": _START_SECONDS + math.ceil(program.seconds),
    }
    encoded = {path: base64.b64encode(content).decode() for path, content in files.items()}
    order = json.dumps(asdict(program) | {"files": encoded, "limits": limits}).encode()
    source = (resources("wellposed_generator.sandbox") / "inside.py").read_text("utf-8")
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as report:
        with os.fdopen(writing, "wb"), _holding(order) as told, _holding(syscalls.program()) as bpf:
            process = subprocess.Popen(
                [*walls.command(bpf), "-c", source, str(told), str(writing)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=(told, bpf, writing),
                env={},
            )
        with process:
            try:
                yield process, report
            finally:
                process.kill()


@contextmanager
def _holding(content: bytes) -> Iterator[int]:
    with tempfile.TemporaryFile() as file:
        file.write(content)
        file.seek(0)
        yield file.fileno()


def _watch(process: subprocess.Popen[bytes], report: IO[bytes], seconds: float) -> list[bytearray]:
    """Standard output, standard error and the report, each kept to a byte past its limit."""
    pipes = (process.stdout, process.stderr, report)
    received = [bytearray() for _ in pipes]
    limits = (MOST_OUTPUT_BYTES, MOST_OUTPUT_BYTES, _MOST_REPORT_BYTES)
    deadline = time.monotonic() + _START_SECONDS
    with selectors.DefaultSelector() as selector:
        for pipe, kept, most in zip(pipes, received, limits, strict=True):
            assert pipe is not None
            selector.register(pipe, selectors.EVENT_READ, (kept, most))
        while selector.get_map() and (left := deadline - time.monotonic()) > 0:
            for key, _ in selector.select(left):
                kept, most = key.data
                if not (piece := os.read(key.fd, 1 << 16)):
                    selector.unregister(key.fileobj)
                elif key.fileobj is report and not kept:
                    deadline = time.monotonic() + seconds
                kept += piece[: most + 1 - len(kept)]
    try:
        process.wait(max(0, deadline - time.monotonic()))
    except subprocess.TimeoutExpired:
        if not received[-1]:
            raise ToolRefused("busy", f"Python took over {_START_SECONDS} s to start") from None
        raise ToolRefused("timeout", f"the code ran for more than {seconds:g} s") from None
    return received
