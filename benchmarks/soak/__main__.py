"""Soak the local cluster: mixed calls, random kills, and bursts of overload.

It fails, with status 1, if an acknowledged write or its event is lost, a ledger lets a problem
repeat, an answer is wrong, a call stalls or fails for good, memory grows, or overload gives
anything but RESOURCE_EXHAUSTED. The seed fixes the order of kills and of each client's errands,
and not how they interleave.
"""

import argparse
import asyncio
import contextlib
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.soak import audit, bursts, errands, kills, memory
from benchmarks.soak.journal import Journal
from benchmarks.soak.rig import STALL_SECONDS, Rig, started
from benchmarks.soak.school import School

from local_cluster.process import MissingProgram
from wellposed.client import AsyncClient, WellposedError

TENANTS = ("north", "south")
CLIENTS = 6
# For a whole errand, through every outage that it meets.
ERRAND_SECONDS = 180


async def attempt(name: str, work: Awaitable[None], journal: Journal) -> None:
    try:
        async with asyncio.timeout(ERRAND_SECONDS):
            await work
    except WellposedError as error:
        journal.fail("calls", f"{name}: {error.reason}: {error}")
    except TimeoutError:
        journal.fail("calls", f"{name} had not ended after {ERRAND_SECONDS} s")


async def client(school: School, chance: Random, over: asyncio.Event, pause: float) -> None:
    while not over.is_set():
        [errand] = chance.choices(list(errands.WEIGHTS), list(errands.WEIGHTS.values()))
        await attempt(errand.__name__, errand(school, chance), school.journal)
        school.journal.done[errand.__name__] += 1
        await asyncio.sleep(chance.uniform(0, 2 * pause))


async def trouble(rig: Rig, school: School, chance: Random, end: float) -> None:
    """One trouble at a time, in shuffled rounds of them all. The first round is always whole."""
    troubles: list[Callable[[], Awaitable[None]]] = [
        *(partial(kills.kill_and_restart, n, rig, school.journal, chance) for n in rig.mortal),
        *(partial(bursts.loose, burst, rig, school, chance) for burst in bursts.ALL),
    ]
    rounds = 0
    while True:
        for each in chance.sample(troubles, len(troubles)):
            if rounds and time.monotonic() > end:
                return
            await asyncio.sleep(chance.uniform(0.5, 3))
            await attempt("trouble", each(), school.journal)
        rounds += 1


async def soak(rig: Rig, journal: Journal, options: argparse.Namespace) -> None:
    async with contextlib.AsyncExitStack() as stack:
        schools = {}
        for tenant in TENANTS:
            connected = AsyncClient(
                rig.cluster.addresses,
                token=rig.token(tenant),
                timeout=STALL_SECONDS,
                patience=ERRAND_SECONDS,
            )
            schools[tenant] = School(tenant, await stack.enter_async_context(connected), journal)
            await schools[tenant].open()
        first, chance = schools[TENANTS[0]], Random(options.seed)
        journal.tell("warming up, as a service loads code and starts threads when first asked")
        for errand in errands.WEIGHTS:
            for _ in range(2):
                await attempt(errand.__name__, errand(first, chance), journal)
        for burst in bursts.ALL:
            await attempt("burst", bursts.loose(burst, rig, first, chance), journal)

        journal.tell("soaking")
        over, end = asyncio.Event(), time.monotonic() + 60 * options.minutes
        sizes: dict[str, list[float]] = {name: [] for name in rig.steady}
        async with asyncio.TaskGroup() as group:
            sampling = group.create_task(memory.sample(rig.steady, sizes))
            for number in range(CLIENTS):
                school, own = schools[TENANTS[number % 2]], Random(f"{options.seed}/{number}")
                group.create_task(client(school, own, over, options.pause))
            await trouble(rig, first, Random(f"{options.seed}/trouble"), end)
            over.set()
            sampling.cancel()

        journal.tell(f"done: {dict(journal.done)}")
        journal.tell(f"kills: {dict(journal.kills)}")
        memory.judge(sizes, journal)
        await audit.read_back(journal)
        await attempt("ledgers", audit.ledgers(schools, journal), journal)
        await audit.events(rig, journal)
        audit.logs(rig, journal)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soak", description=__doc__)
    parser.add_argument(
        "--minutes", type=float, default=10, help="each trouble comes at least once"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pause", type=float, default=0.25, help="mean seconds between errands")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    folder, journal = Path(tempfile.mkdtemp(prefix="wellposed-soak-")), Journal()
    journal.tell(f"the logs are in {folder}, and stay there unless the soak passes")
    try:
        with started(folder) as rig:
            asyncio.run(soak(rig, journal, options))
    except* (ChildProcessError, MissingProgram) as errors:
        journal.fail("cluster", str(errors.exceptions[0]))
    if journal.failures:
        print(f"FAILED: {dict(Counter(check for check, _ in journal.failures))}")
        return 1
    shutil.rmtree(folder)
    print("passed")
    return 0


if __name__ == "__main__":
    sys.exit(main())
