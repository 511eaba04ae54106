"""How much work a server takes on. What is over that is refused, and never left to wait.

Seats bound how many calls are in hand, and so the memory. A time limit bounds each wait, since a
few slow calls can be a long queue: here for a thread, and in `doors` for the event loop. Work that
no call waits for, such as a queued batch, is bounded by its queue, and waits as long as it must.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar, TypeVarTuple

from wellposed_runtime.errors import Overloaded, overloaded

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

# They share Python's lock with the event loop, so more would only make health checks slow.
THREADS = 6


@dataclass(frozen=True)
class Capacity:
    """Each service in a process has seats of its own, so that callers never crowd out the calls
    that they are waiting for."""

    calls: int
    streams: int
    wait_seconds: float
    jobs: int


@dataclass
class Seats:
    """One service's seats for calls, or for streams."""

    service: str
    kind: str
    most: float
    taken: int = 0

    def take(self) -> None:
        if self.taken >= self.most:
            cause = f"it is at its limit of {self.most:,} {self.kind} at once"
            raise overloaded(self.service, self.kind, cause)
        self.taken += 1


class Call(Protocol):
    def done(self) -> bool: ...


@dataclass(slots=True)
class Waiter:
    call: Call
    seats: Seats
    waited: float = 0

    def patience(self, seconds: float) -> float:
        """A call's waits add up, as long work goes back to the queue many times. A little is always
        left, so that those can finish that remain when the rest have been refused."""
        if self.seats.kind == "streams":
            return seconds
        return max(seconds - self.waited, seconds / 20)


waiter: ContextVar[Waiter | None] = ContextVar("waiter", default=None)
"""The call that the running work began in."""


class ImpatientLoop(asyncio.SelectorEventLoop):
    """Refuses a call's work if no thread has begun it in time.

    Every hand-over to a thread passes through here, and a database has a thread for each of its
    connections. So no service needs a limit of its own, not even the verifier, which cannot
    import ours.
    """

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._seconds = seconds
        self._threads = ThreadPoolExecutor(THREADS, "work")
        self.set_default_executor(self._threads)

    def run_in_executor(
        self, executor: Executor | None, func: Callable[[*Arguments], T], *args: *Arguments
    ) -> asyncio.Future[T]:
        if (origin := waiter.get()) is None:
            return super().run_in_executor(executor, func, *args)
        queued = self.time()

        def begin() -> T:
            origin.waited += self.time() - queued
            return func(*args)

        work, result = (executor or self._threads).submit(begin), self.create_future()

        def expire() -> None:
            # A task can outlive the call that started it. Work that has begun cannot be cancelled.
            if not (origin.call.done() or result.done()) and work.cancel():
                result.set_exception(self._refusal(origin.seats.service))

        # If it named `work`, that would be a cycle, and keep each result until Python collects.
        def settle(ended: Future[Any]) -> None:
            timer.cancel()
            if not result.done():
                _copy_outcome(ended, result)

        timer = self.call_later(origin.patience(self._seconds), expire)
        work.add_done_callback(
            lambda ended: self.is_closed() or self.call_soon_threadsafe(settle, ended)
        )
        result.add_done_callback(lambda _: result.cancelled() and work.cancel())
        return result

    def _refusal(self, service: str) -> Overloaded:
        cause = f"the call waited over {self._seconds:g} s for threads or database connections"
        return overloaded(service, "wait", cause)


def _copy_outcome(work: Future[Any], result: asyncio.Future[Any]) -> None:
    if work.cancelled():
        result.cancel()
    elif (error := work.exception()) is not None:
        result.set_exception(error)
    else:
        result.set_result(work.result())
