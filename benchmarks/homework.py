"""Ten weeks of homework for 40 classes of 40: does the tenth week cost more than the first?

Each pupil has a ledger of their own, and gets ten problems a week from the same two schemas. The
services run in this process on SQLite files, so its CPU time is the whole cost, gRPC included.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from wellposed.client import Addresses, Client
from wellposed.v1.assembler_pb2 import LedgerUse
from wellposed.v1.class_set_pb2 import CreateClassSetRequest, Pupil
from wellposed.v1.paper_pb2 import Quotas
from wellposed_cli.host.embedded import embedded
from wellposed_cli.host.settings import Settings

SCHEMAS = ("two_step", "both_sides")
LEVELS = {1: 2, 2: 4, 3: 4}
WEEKS = 10
PUPILS = 40
MOST_RATIO = 2


def homework(pools: list[str], group: int, seed: int) -> CreateClassSetRequest:
    keys = [f"learners/{group}-{number}" for number in range(PUPILS)]
    pupils = [Pupil(pupil=key, ledgers=[LedgerUse(name=f"ledgers/{key}")]) for key in keys]
    return CreateClassSetRequest(
        pools=pools, pupils=pupils, quotas=Quotas(levels=LEVELS), seed=seed
    )


def run(client: Client, classes: int) -> tuple[list[float], dict[str, list[str]]]:
    """Each week's CPU seconds, and the fingerprints of all that each pupil was given."""
    pools = [client.generate(schema).pool for schema in SCHEMAS]
    # Loading code and compiling statements would make the first week look dear.
    client.class_sets.CreateClassSet(homework(pools, -1, 0))
    costs = []
    given: defaultdict[str, list[str]] = defaultdict(list)
    for week in range(WEEKS):
        requests = [homework(pools, group, week * classes + group) for group in range(classes)]
        began = time.process_time()
        sets = [client.class_sets.CreateClassSet(request).class_set for request in requests]
        costs.append(time.process_time() - began)
        for sheet in (sheet for each in sets for sheet in each.sheets):
            given[sheet.pupil] += [item.fingerprint for item in sheet.paper.items]
        shared = sum(each.sharing.shared_items for each in sets)
        print(f"week {week + 1:2}: {costs[-1]:5.2f} CPU-seconds, {shared} items shared in a class")
    return costs, given


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=40)
    classes = parser.parse_args().classes
    with tempfile.TemporaryDirectory() as folder:
        services = ("generator", "assembler", "verifier")
        settings = Settings(services, Addresses(), None, None, Path(folder))
        with embedded(settings) as address, Client(address) as client:
            costs, given = run(client, classes)
    repeats = sum(len(items) - len(set(items)) for items in given.values())
    ratio = costs[-1] / costs[0]
    print(f"{len(given):,} pupils, {sum(map(len, given.values())):,} items, {repeats} seen twice")
    print(f"one set: {1000 * statistics.median(costs) / classes:.0f} ms in the median week")
    print(f"week {WEEKS} over week 1: {ratio:.2f} (at most {MOST_RATIO})")
    if repeats or ratio > MOST_RATIO:
        sys.exit(1)


if __name__ == "__main__":
    main()
