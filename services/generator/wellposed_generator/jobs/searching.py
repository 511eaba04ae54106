"""Search for candidates on a thread, for only as long as somebody waits for the result."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Executor
from typing import TypeVar

Found = TypeVar("Found")


async def search(threads: Executor, work: Callable[[Callable[[], None]], Found]) -> Found:
    """`work` gets a function to call now and then, which raises once this call is cancelled."""
    ended = threading.Event()

    def tick() -> None:
        if ended.is_set():
            raise InterruptedError("nobody waits for this search")

    try:
        return await asyncio.get_running_loop().run_in_executor(threads, work, tick)
    finally:
        ended.set()
