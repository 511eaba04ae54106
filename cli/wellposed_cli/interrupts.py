"""Put off Ctrl-C during the few steps that must happen together or not at all."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def put_off() -> Iterator[None]:
    """A signal that would have interrupted the block does so when the block has ended."""
    stopping = [
        number
        for number in signal.valid_signals()
        # Only the main thread is ever interrupted.
        if threading.current_thread() is threading.main_thread()
        and signal.getsignal(number) is signal.default_int_handler
    ]
    arrived: list[int] = []
    try:
        for number in stopping:
            signal.signal(number, lambda number, _: arrived.append(number))
        yield
    finally:
        for number in stopping:
            signal.signal(number, signal.default_int_handler)
    if arrived:
        raise KeyboardInterrupt
