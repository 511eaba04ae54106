"""A server process that can be stopped, killed and started again."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

_START_SECONDS = 90
_handed_out: set[int] = set()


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


def free_port() -> int:
    """A port below those that the system lends to clients, so it is still free at a restart."""
    # Test workers have neighbouring ids, and must start far apart.
    first = 20_000 + os.getpid() * 1543 % 10_000
    for port in range(first, 32_000):
        if port not in _handed_out:
            with socket.socket() as probe:
                try:
                    probe.bind(("127.0.0.1", port))
                except OSError:
                    continue
            _handed_out.add(port)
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
