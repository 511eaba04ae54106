"""SIGKILL for one of the cluster's processes, and its return."""

import asyncio
from random import Random

from benchmarks.soak.journal import Journal
from benchmarks.soak.rig import Rig


async def kill_and_restart(name: str, rig: Rig, journal: Journal, chance: Random) -> None:
    victim, away = rig.mortal[name], chance.uniform(0, 4)
    journal.kills[name] += 1
    journal.tell(f"kill {name}, for {away:.1f} s")
    await asyncio.to_thread(victim.kill)
    await asyncio.sleep(away)
    await asyncio.to_thread(rig.postgres.recover if victim is rig.postgres else victim.start)
    # One that has died by itself fails here.
    for replica in rig.cluster.everyone():
        await asyncio.to_thread(replica.wait_until_ready)
