"""The sandbox's process: starting it, watching it, and making sure that it ends."""

import json
import os
import selectors
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from importlib.resources import files
from typing import IO, Final

from wellposed_generator.sandbox import syscalls, walls, workspace
from wellposed_generator.sandbox.refusal import ToolRefused

START_SECONDS: Final = 20
MOST_OUTPUT_BYTES: Final = 64 * 1024
MOST_ENTRIES: Final = 2000
_MOST_REPORT_BYTES: Final = 2 * workspace.MOST_BYTES
_LOOK_SECONDS: Final = 0.05


@dataclass(frozen=True)
class Process:
    bubblewrap: subprocess.Popen[bytes]
    report: IO[bytes]
    facts: int
    """A descriptor of the file in which bubblewrap names the process inside."""

    def watch(self, seconds: float) -> list[bytearray]:
        """Standard output, standard error and the report, each kept to a byte past its limit."""
        pipes = (self.bubblewrap.stdout, self.bubblewrap.stderr, self.report)
        received = [bytearray() for _ in pipes]
        limits = (MOST_OUTPUT_BYTES, MOST_OUTPUT_BYTES, _MOST_REPORT_BYTES)
        deadline = time.monotonic() + START_SECONDS
        with selectors.DefaultSelector() as selector:
            for pipe, kept, most in zip(pipes, received, limits, strict=True):
                assert pipe is not None
                selector.register(pipe, selectors.EVENT_READ, (kept, most))
            # Bubblewrap holds standard output open, so code cannot leave this loop by closing it.
            while selector.get_map():
                ready = selector.select(_LOOK_SECONDS)
                for key, _ in ready:
                    kept, most = key.data
                    if not (piece := os.read(key.fd, 1 << 16)):
                        selector.unregister(key.fileobj)
                    elif key.fileobj is self.report and not kept:
                        deadline = time.monotonic() + seconds
                    kept += piece[: most + 1 - len(kept)]
                if selector.get_map():
                    self._check(bool(received[-1]), deadline, seconds)
        self.bubblewrap.wait()
        return received

    def _check(self, has_begun: bool, deadline: float, seconds: float) -> None:
        if time.monotonic() > deadline:
            if has_begun:
                raise ToolRefused("timeout", f"the code ran for more than {seconds:g} s")
            raise ToolRefused("busy", f"Python took more than {START_SECONDS} s to start")
        if has_begun and self._entries() > MOST_ENTRIES:
            raise ToolRefused("too_large", f"the code made over {MOST_ENTRIES:,} files and folders")

    def _entries(self) -> int:
        """Empty files take the kernel's memory, which neither the size nor any rlimit counts."""
        inside = json.loads(os.pread(self.facts, 4096, 0))["child-pid"]
        try:
            room = os.statvfs(f"/proc/{inside}/root/workspace")
        except OSError:
            # It has just ended.
            return 0
        # The workspace itself is one, which the code did not make.
        return room.f_files - room.f_ffree - 1


@contextmanager
def started(order: bytes) -> Iterator[Process]:
    """However the block ends, the process has too. Raises OSError if there is no sandbox."""
    source = (files("wellposed_generator.sandbox") / "inside.py").read_text("utf-8")
    with ExitStack() as stack:
        told, rules, facts = (
            stack.enter_context(_holding(content)) for content in (order, syscalls.program(), b"")
        )
        reading, writing = os.pipe()
        report = stack.enter_context(os.fdopen(reading, "rb"))
        with os.fdopen(writing, "wb"):
            bubblewrap = subprocess.Popen(
                [*walls.command(rules, facts), "-c", source, str(told), str(writing)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=(told, rules, facts, writing),
                env={},
            )
        stack.enter_context(bubblewrap)
        stack.callback(bubblewrap.kill)
        yield Process(bubblewrap, report, facts)


@contextmanager
def _holding(content: bytes) -> Iterator[int]:
    with tempfile.TemporaryFile() as file:
        file.write(content)
        file.seek(0)
        yield file.fileno()
