"""Host services beside a command, on a thread of their own."""

import asyncio
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager

from wellposed_cli.host import server
from wellposed_cli.host.settings import Settings


@contextmanager
def embedded(settings: Settings) -> Iterator[str]:
    """The services' private address. They stop, and tidy up, when the block ends."""
    started: Future[str] = Future()
    finished: Future[None] = Future()

    async def serve() -> None:
        async with server.build(settings) as host, server.running(host):
            started.set_result(host.private_address)
            await asyncio.wrap_future(finished)

    def run() -> None:
        try:
            asyncio.run(serve())
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)

    thread = threading.Thread(target=run, name="host")
    thread.start()
    try:
        yield started.result()
    finally:
        finished.set_result(None)
        thread.join()
