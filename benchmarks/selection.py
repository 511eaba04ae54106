"""40 items from a pool of a million, against 40 from a pool of 10,000.

Each pool has a store of its own, with a ledger of 100,000 fingerprints that holds a tenth of the
pool. The time is that of one `CreatePaper`, from the client to SQLite and back, and the two pools
take turns. A preview only selects. A stored paper also commits, which costs the same for both.

Filling the large pool is most of the run. Give a folder to keep the stores for the next.
"""

import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import combinations, islice
from pathlib import Path

from wellposed.client import Addresses, Client, pages
from wellposed.v1.assembler_pb2 import LedgerUse
from wellposed.v1.generator_pb2 import JobInput
from wellposed.v1.ledger_pb2 import (
    AddEntriesRequest,
    CreateLedgerRequest,
    Entry,
    ListEntriesRequest,
)
from wellposed_cli.host.embedded import embedded
from wellposed_cli.host.settings import Settings

BOUNDS = (71, 707)  # 143 roots make 10,153 pairs, and 1,415 make 1,000,405
LEDGER = "ledgers/benchmark"
ENTRIES = 100_000
COUNT = 40
ROUNDS = 50
TARGET = 3

SCHEMA = """
schema "benchmark"
family quadratic
answer {{
  r1: int in [-{bound}, {bound}]
  r2: int in [-{bound}, {bound}]
}}
param {{
  a: 1
  b: -(r1 + r2)
  c: r1 * r2
}}
require {{ r1 < r2 }}
ask "Solve {{poly}} = 0"
"""


@dataclass(frozen=True)
class Store:
    client: Client
    pool: str
    size: int
    met: set[str]


def fill(client: Client, bound: int) -> Store:
    job = client.generate(JobInput(schema_text=SCHEMA.format(bound=bound), limit=0))
    assert job.report.unique == bound * (2 * bound + 1), job.report
    tenth = islice(combinations(range(-bound, bound + 1), 2), 0, 10 * ENTRIES, 10)
    met = {f"1,{-(r1 + r2)},{r1 * r2}" for r1, r2 in tenth}
    # In the ledger's index these lie among the pool's own, but none is in the pool.
    others = [f"1,{n % (2 * bound) - bound},{10**6 + n}" for n in range(ENTRIES - len(met))]
    entries = [Entry(fingerprint=fingerprint) for fingerprint in (*met, *others)]
    client.ledgers.CreateLedger(CreateLedgerRequest(name=LEDGER, request_id="benchmark"))
    ledger = client.ledgers.AddEntries(AddEntriesRequest(ledger=LEDGER, entries=entries)).ledger
    assert ledger.entry_count == ENTRIES
    in_pool = ListEntriesRequest(ledger=LEDGER, pools=[job.pool], page_size=1000)
    assert sum(len(page.entries) for page in pages(client.ledgers.ListEntries, in_pool)) == len(met)
    return Store(client, job.pool, job.report.unique, met)


def timed(store: Store, seed: int, preview: bool) -> tuple[float, float]:
    """Wall and CPU seconds. The ledger is only read, so that it stays the same size."""
    ledgers = [LedgerUse(name=LEDGER, read_only=True)]
    wall, cpu = time.perf_counter(), time.process_time()
    paper = store.client.assemble(
        [store.pool], count=COUNT, seed=seed, ledgers=ledgers, preview=preview
    )
    taken = time.perf_counter() - wall, time.process_time() - cpu
    assert len({item.fingerprint for item in paper.items} - store.met) == COUNT
    return taken


def main() -> None:
    with ExitStack() as stack:
        folder = sys.argv[1] if sys.argv[1:] else stack.enter_context(tempfile.TemporaryDirectory())
        stores = []
        for bound in BOUNDS:
            services = ("generator", "assembler", "verifier")
            settings = Settings(services, Addresses(), data=Path(folder, str(bound)))
            address = stack.enter_context(embedded(settings))
            stores.append(fill(stack.enter_context(Client(address)), bound))
        sizes = "".join(f"{store.size:12,}" for store in stores)
        print(f"median ms of {ROUNDS}{sizes}  ratio  (target: at most {TARGET})")
        for kind in ("preview", "stored"):
            runs = [[timed(s, seed, kind == "preview") for s in stores] for seed in range(ROUNDS)]
            for place, clock in enumerate(("wall", "CPU")):
                small, large = (statistics.median(run[n][place] for run in runs) for n in (0, 1))
                row = f"{kind}, {clock}"
                print(f"{row:15}{small * 1000:12.1f}{large * 1000:12.1f}  {large / small:5.2f}")


if __name__ == "__main__":
    main()
