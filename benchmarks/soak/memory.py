"""Whether the replicas that are never killed keep their size."""

import asyncio
import statistics
from collections.abc import Mapping, Sequence
from pathlib import Path

from benchmarks.soak.journal import Journal

from local_cluster.cluster import Replica

MOST_GROWTH = 8
"""In MB: by how much the median of the run's last fifth may pass the peak of its first two.

The peak, since after a burst the allocator may keep what it took, or give it back at any time.
"""


def megabytes(replica: Replica) -> float:
    assert replica.running
    status = Path(f"/proc/{replica.running.pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024


async def sample(replicas: Mapping[str, Replica], sizes: Mapping[str, list[float]]) -> None:
    """Until cancelled."""
    while True:
        for name, replica in replicas.items():
            sizes[name].append(megabytes(replica))
        await asyncio.sleep(0.5)


def fifths(sizes: Sequence[float]) -> list[float]:
    edges = [len(sizes) * part // 5 for part in range(6)]
    return [statistics.median(sizes[edges[part] : edges[part + 1]]) for part in range(5)]


def judge(sizes: Mapping[str, list[float]], journal: Journal) -> None:
    for name, each in sizes.items():
        levels = fifths(each)
        growth = levels[-1] - max(each[: 2 * len(each) // 5])
        shown = ", ".join(f"{level:.1f}" for level in levels)
        journal.tell(f"{name}'s MB in each fifth: {shown} ({growth:+.1f} on the early peak)")
        journal.require(growth <= MOST_GROWTH, "memory", f"the {name} grew by {growth:.1f} MB")
