"""One verifier process against two, draining a filled queue, in items per second.

The verifiers are started first and paused while the queue fills, so neither start-up nor
generation counts. NATS and this script share the machine with them.
"""

import asyncio
import os
import signal
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from wellposed.v1.events_pb2 import CandidatesJudged
from wellposed.v1.generator_pb2 import JobInput
from wellposed.v1.item_pb2 import VERDICT_WELL_POSED
from wellposed_generator.jobs import snapshot
from wellposed_generator.jobs.batching import Batches
from wellposed_runtime.bus import Bus, Consumer, Queue
from wellposed_runtime.bus.jetstream import connected
from wellposed_runtime.bus.settings import NatsSettings

sys.path.append(str(Path(__file__).parents[1] / "deploy"))

from local_cluster.nats import Nats
from local_cluster.process import Process, free_port, listens

ROUNDS = 5
TARGET = 1.7
WARM_UP_BATCHES = 6

# Enough to keep two verifiers busy for some seconds, so that waking them hardly counts.
SCHEMA = """
schema "benchmark"
family quadratic
answer { r1: int in [-400, 400]  r2: int in [-400, 400] }
param { a: 1  b: -(r1 + r2)  c: r1 * r2 }
require { r1 < r2 }
ask "Solve {poly} = 0"
"""


def proposed() -> tuple[list[bytes], int]:
    """The batches that a generator would send, and how many items they hold."""
    job = snapshot.new_job(JobInput(schema_text=SCHEMA, limit=0))
    batches = Batches.of("benchmark", job, lambda: None)
    opening = batches.opening()
    built = [batches.build(number).SerializeToString() for number in range(opening.batch_count)]
    return built, opening.candidates


def verifier(nats: Nats, folder: Path) -> Process:
    port = free_port()
    return Process(
        [sys.executable, "-m", "wellposed_cli", "serve", "verifier", f"--listen=127.0.0.1:{port}"],
        folder / f"verifier-{port}.log",
        partial(listens, port),
        {"WELLPOSED_NATS_URL": nats.url, "TMPDIR": str(folder)},
    )


def tell(verifiers: list[Process], what: signal.Signals) -> None:
    for process in verifiers:
        assert process.running
        process.running.send_signal(what)


async def fill(bus: Bus, batches: list[bytes]) -> None:
    for number, batch in enumerate(batches):
        await bus.send(Queue.PROPOSED, str(number), batch)


async def wait_until_empty(bus: Bus, queue: Queue) -> None:
    async with asyncio.timeout(300):
        while await bus.backlog(queue):  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def certified(bus: Bus) -> int:
    """Empty the queue of verdicts, and count the items that passed."""
    verdicts: list[int] = []

    async def count(payload: bytes, _cause: str = "") -> None:
        verdicts.extend(each.verdict for each in CandidatesJudged.FromString(payload).judgements)

    counting = asyncio.create_task(bus.consume(Queue.JUDGED, Consumer(count, count)))
    await wait_until_empty(bus, Queue.JUDGED)
    counting.cancel()
    await asyncio.wait([counting])
    return verdicts.count(VERDICT_WELL_POSED)


async def rate(count: int, batches: list[bytes], items: int) -> float:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        nats = Nats(folder)
        verifiers = [verifier(nats, folder) for _ in range(count)]
        for process in [nats, *verifiers]:
            stack.callback(process.kill)
        nats.start()
        async with connected(NatsSettings(nats.url), ["generator", "assembler"]) as bus:
            async with asyncio.timeout(30):
                while not bus.is_ready():  # noqa: ASYNC110
                    await asyncio.sleep(0.02)
            for process in verifiers:
                await asyncio.to_thread(process.start)
            await fill(bus, batches[:WARM_UP_BATCHES])
            await wait_until_empty(bus, Queue.PROPOSED)
            await certified(bus)

            tell(verifiers, signal.SIGSTOP)
            await fill(bus, batches)
            start = time.perf_counter()
            tell(verifiers, signal.SIGCONT)
            await wait_until_empty(bus, Queue.PROPOSED)
            seconds = time.perf_counter() - start
            assert await certified(bus) == items
    return items / seconds


async def main() -> None:
    batches, items = proposed()
    print(f"{items:,} items in {len(batches)} batches, on {os.cpu_count()} cores")
    print("   one/s     two/s  ratio  load")
    ratios = []
    for number in range(ROUNDS):
        # Take turns to go first, in case the machine's speed drifts.
        order = (2, 1) if number % 2 else (1, 2)
        rates = {count: await rate(count, batches, items) for count in order}
        ratios.append(rates[2] / rates[1])
        print(f"{rates[1]:8,.0f}  {rates[2]:8,.0f}  {ratios[-1]:5.2f}  {os.getloadavg()[0]:4.1f}")
    print(f"median ratio {statistics.median(ratios):.2f}, target {TARGET}")


if __name__ == "__main__":
    asyncio.run(main())
