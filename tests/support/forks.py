"""Start the command as a process of its own, without paying for its imports each time."""

import atexit
import functools
import json
import os
import resource
import select
import signal
import socket
import subprocess
import sys
from pathlib import Path


@functools.cache
def _server():
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    # NumPy would start threads as it is imported, and gRPC reads its setting then.
    settings = os.environ | {"OPENBLAS_NUM_THREADS": "1", "GRPC_VERBOSITY": "NONE"}
    command = [sys.executable, "-P", Path(__file__).with_name("fork_server.py")]
    with theirs:
        server = subprocess.Popen(command, stdin=theirs, stdout=subprocess.DEVNULL, env=settings)
    atexit.register(server.wait)
    atexit.register(ours.close)
    return ours


class Fork:
    """As much of `subprocess.Popen` as the tests use.

    `streams` are three open files, and `prelude` is Python to run before the command.
    """

    def __init__(self, arguments, streams, cwd, env, prelude=""):
        self.args, self.returncode = list(map(str, arguments)), None
        request = {
            "arguments": self.args,
            "cwd": str(cwd),
            "env": env,
            "memory": resource.getrlimit(resource.RLIMIT_DATA),
            "prelude": prelude,
        }
        ours, theirs = os.pipe()
        self._news = os.fdopen(ours, "rb", buffering=0)
        try:
            files = [*(stream.fileno() for stream in streams), theirs]
            socket.send_fds(_server(), [json.dumps(request).encode()], files)
        finally:
            os.close(theirs)
        self.pid = self._read()

    def poll(self):
        return self._status_within(0)

    def wait(self, timeout=None):
        if self._status_within(timeout) is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            try:
                os.kill(self.pid, number)
            except ProcessLookupError:
                self.wait()

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def _status_within(self, seconds):
        if self.returncode is None:
            waiting = select.poll()
            waiting.register(self._news)
            if waiting.poll(None if seconds is None else seconds * 1000):
                with self._news:
                    self.returncode = self._read()
        return self.returncode

    def _read(self):
        if not (line := self._news.readline()):
            raise ChildProcessError("the fork server has gone")
        return int(line)
