"""Run the JavaScript verifier of conformance/javascript."""

import fcntl
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from local_cluster.process import find

FOLDER = Path(__file__).parents[2] / "conformance/javascript"


def install():
    """Runs `npm ci`, unless node_modules was installed from this very lock file."""
    wanted, installed = FOLDER / "package-lock.json", FOLDER / "node_modules/.installed-from"
    with wanted.open("rb") as lock:
        # Another test run may be installing too.
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not installed.exists() or installed.read_bytes() != lock.read():
            command = [find("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
            done = subprocess.run(command, cwd=FOLDER, capture_output=True, text=True, timeout=240)
            assert done.returncode == 0, done.stdout + done.stderr
            shutil.copyfile(wanted, installed)


@contextmanager
def serving(*arguments, token=None):
    """Yields the address of a server on loopback, which demands the token if there is one."""
    command = [find("node"), FOLDER / "server.js", "--listen", "127.0.0.1:0", *map(str, arguments)]
    install()
    settings = {name: value for name, value in os.environ.items() if name != "VERIFIER_TOKEN"}
    if token is not None:
        settings["VERIFIER_TOKEN"] = token
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=settings) as server:
        try:
            line = server.stdout.readline()
            if not line.startswith("listening on "):
                raise ChildProcessError(f"server.js did not start: status {server.wait(30)}")
            yield line.split()[-1]
        finally:
            server.kill()
