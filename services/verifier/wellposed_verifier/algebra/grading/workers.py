"""Runs SymPy in processes of its own, which start when first needed and can be killed.

They are fresh interpreters: forking after gRPC has started can hang.
"""

import atexit
import contextlib
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any, Final

from wellposed_verifier.algebra.grading.reasons import UnclearError
from wellposed_verifier.kernel.tree import Node

SECONDS: Final = 2.0
_SECONDS_TO_START: Final = 60.0


class Workers:
    """Gives each thread that asks a worker to itself, so that none waits for another's."""

    def __init__(self, module: str = "wellposed_verifier.algebra.grading.symbolic") -> None:
        # -P keeps the modules of the current folder from being imported.
        self._program = (sys.executable, "-P", "-m", module)
        self.running: set[subprocess.Popen[bytes]] = set()
        self._idle: list[subprocess.Popen[bytes]] = []
        atexit.register(self.close)

    def ask(self, question: str, nodes: list[Node]) -> bool:
        return bool(self.reply(question, nodes))

    def reply(self, question: str, trees: object) -> Any:
        """Blocks. Raises `UnclearError` if the worker overruns or fails."""
        worker = self._take()
        answer = self._exchange(worker, pickle.dumps((question, trees, SECONDS)), SECONDS)
        self._idle.append(worker)
        return answer

    def close(self) -> None:
        for worker in list(self.running):
            self._end(worker)

    def _take(self) -> subprocess.Popen[bytes]:
        with contextlib.suppress(IndexError):
            while (worker := self._idle.pop()).poll() is not None:
                self._end(worker)
            return worker
        pipe = subprocess.PIPE
        worker = subprocess.Popen(self._program, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self.running.add(worker)
        self._exchange(worker, b"", _SECONDS_TO_START)
        return worker

    def _exchange(self, worker: subprocess.Popen[bytes], message: bytes, seconds: float) -> Any:
        assert worker.stdin and worker.stdout
        overran = threading.Event()

        def kill() -> None:
            overran.set()
            worker.kill()

        timer = threading.Timer(seconds, kill)
        timer.daemon = True
        timer.start()
        try:
            worker.stdin.write(message)
            worker.stdin.flush()
            return pickle.load(worker.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self._end(worker)
            raise UnclearError("timeout" if overran.is_set() else "undecided") from None
        finally:
            timer.cancel()

    def _end(self, worker: subprocess.Popen[bytes]) -> None:
        worker.kill()
        # Leaving the block closes its pipes and waits for it.
        with contextlib.suppress(OSError), worker:
            self.running.discard(worker)


def serve(answer: Callable[[str, Any], object]) -> None:
    """A worker's side of the exchange, until its parent closes the pipe."""
    reply: object = True  # The first says that the worker is ready.
    while True:
        pickle.dump(reply, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        try:
            question, trees, seconds = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        # Unhandled, the alarm ends this process even if the parent has died and cannot.
        if hasattr(signal, "alarm"):
            signal.alarm(int(seconds) + 2)
        reply = answer(question, trees)
        if hasattr(signal, "alarm"):
            signal.alarm(0)
