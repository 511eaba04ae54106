"""Runs SymPy in processes of its own, which start when first needed and can be killed.

They are fresh interpreters: forking after gRPC has started can hang.
"""

import atexit
import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any, Final

SECONDS: Final = 2.0
"""Of processor time, so that other calls' hard rows cannot make an easy one overrun."""
_MOST_BYTES: Final = 256 * 2**20
_HAS_TIMER: Final = hasattr(signal, "setitimer")
# The parent's clock ends a worker that gets next to no processor, or cannot time itself.
_PATIENCE: Final = 10 if _HAS_TIMER else 1
_SECONDS_TO_START: Final = 60.0


class WorkerError(Exception):
    """The worker ended without an answer."""


class OverrunError(WorkerError):
    """The worker took too long, and was ended."""


class Workers:
    """Gives each thread that asks a worker to itself, so that none waits for another's."""

    def __init__(self, module: str) -> None:
        # -P keeps the modules of the current folder from being imported.
        self._program = (sys.executable, "-P", "-m", module)
        self.running: set[subprocess.Popen[bytes]] = set()
        self._idle: list[subprocess.Popen[bytes]] = []
        atexit.register(self.close)

    def reply(self, question: str, trees: object) -> Any:
        """Blocks. Raises `WorkerError` if there is no answer."""
        worker = self._take()
        message = pickle.dumps((question, trees, SECONDS))
        answer = self._exchange(worker, message, SECONDS * _PATIENCE)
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
            timed_out = _HAS_TIMER and worker.returncode == -signal.SIGPROF
            raise (OverrunError if timed_out or overran.is_set() else WorkerError) from None
        finally:
            timer.cancel()

    def _end(self, worker: subprocess.Popen[bytes]) -> None:
        worker.kill()
        # Leaving the block closes its pipes and waits for it.
        with contextlib.suppress(OSError), worker:
            self.running.discard(worker)


def serve(answer: Callable[[str, Any], object]) -> None:
    """A worker's side of the exchange, until its parent closes the pipe."""
    _confine()
    reply: object = True  # The first says that the worker is ready.
    while True:
        pickle.dump(reply, sys.stdout.buffer)
        sys.stdout.buffer.flush()
        try:
            question, trees, seconds = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        # Unhandled, the timer's signal ends this process, even if its parent has died.
        if _HAS_TIMER:
            signal.setitimer(signal.ITIMER_PROF, seconds)
        reply = answer(question, trees)
        if _HAS_TIMER:
            signal.setitimer(signal.ITIMER_PROF, 0)


def _confine() -> None:
    """Keep a runaway from taking the memory, or the processor, that other calls need."""
    # Not every system has these limits, or lets them be set.
    with contextlib.suppress(ImportError, OSError, ValueError):
        import resource

        os.nice(5)
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
