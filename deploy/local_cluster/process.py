"""A server process that can be stopped, killed and started again."""

import contextlib
import os
import pwd
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

_START_SECONDS = 90
_BLOCK = 100


class MissingProgram(Exception):
    """A program that the cluster needs is not installed."""


def find(program: str, *folders: str) -> str:
    """The program's path, from these folders or else from PATH."""
    found = shutil.which(program, path=os.pathsep.join([*folders, os.environ["PATH"]]))
    if found is None:
        raise MissingProgram(f"{program} is not installed")
    return found


def as_user(user: str | None) -> list[str]:
    """What goes before a command to run it as `user`.

    `subprocess` can change user too, but then it forks, and gRPC's threads in the copy can
    crash it before the program starts.
    """
    if user is None:
        return []
    account = pwd.getpwnam(user)
    ids = [f"--reuid={account.pw_uid}", f"--regid={account.pw_gid}"]
    return [find("setpriv"), *ids, "--clear-groups"]


def _own_ports() -> Iterator[int]:
    """Ports that no other process hands out, even while nothing listens on them."""
    for first in range(20_000, 32_000, _BLOCK):
        # Holding the UDP port of the same number claims the block, until this process ends.
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(("127.0.0.1", first))
        except OSError:
            claim.close()
            continue
        claim.detach()
        yield from range(first, first + _BLOCK)


_ports = _own_ports()


def free_port() -> int:
    """A port below those that the system lends to clients, so it is still free at a restart."""
    for port in _ports:
        with socket.socket() as probe, contextlib.suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port
    raise OSError("no port is free")


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@dataclass
class Process:
    command: Sequence[str]
    log: Path
    is_ready: Callable[[], bool]
    environment: Mapping[str, str] = field(default_factory=dict)
    user: str | None = None
    stop_signal: signal.Signals = signal.SIGTERM
    running: subprocess.Popen[bytes] | None = None

    def start(self, *, wait: bool = True) -> None:
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("WELLPOSED_")}
        with self.log.open("ab") as log:
            self.running = subprocess.Popen(
                [*as_user(self.user), *self.command],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.log.parent,
                env=inherited | dict(self.environment),
                start_new_session=True,
            )
        if wait:
            self.wait_until_ready()

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while not self.is_ready():
            if not self.running or self.running.poll() is not None or time.monotonic() > deadline:
                output = self.log.read_text(errors="replace")[-2000:]
                raise ChildProcessError(f"{self.log.stem} did not start:\n{output}")
            time.sleep(0.05)

    def kill(self) -> None:
        self.stop(signal.SIGKILL)

    def stop(self, how: signal.Signals | None = None) -> int | None:
        """End the process, and return its exit status."""
        if self.running is None:
            return None
        self.running.send_signal(how or self.stop_signal)
        try:
            return self.running.wait(30)
        except subprocess.TimeoutExpired:
            self.running.kill()
            return self.running.wait()
