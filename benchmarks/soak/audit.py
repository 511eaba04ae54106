"""When the clients have stopped: is all that was acknowledged still there?"""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Iterator, Mapping

import nats
from benchmarks.soak.journal import Event, Journal, Receipt
from benchmarks.soak.rig import STALL_SECONDS, Rig
from benchmarks.soak.school import School

from wellposed.client import WellposedError
from wellposed.v1 import events_pb2
from wellposed.v1.ledger_pb2 import ListEntriesRequest
from wellposed_runtime.bus.streams import EVENTS

_READERS = 8
_SUBJECTS = {
    "pool_completed": (events_pb2.PoolCompleted, "pool"),
    "paper_assembled": (events_pb2.PaperAssembled, "paper"),
    "class_set_assembled": (events_pb2.ClassSetAssembled, "class_set"),
    "attempt_submitted": (events_pb2.AttemptSubmitted, "attempt"),
}


async def read_back(journal: Journal) -> None:
    async def read(receipts: Iterator[Receipt]) -> None:
        for receipt in receipts:
            try:
                same = await receipt.read() == receipt.expected
                journal.require(same, "writes", f"{receipt.name} is not as it was acknowledged")
            except WellposedError as error:
                journal.fail("writes", f"{receipt.name}: {error.reason}")

    shared = iter(journal.receipts)
    await asyncio.gather(*(read(shared) for _ in range(_READERS)))
    journal.tell(f"read back {len(journal.receipts):,} acknowledged writes")


async def ledgers(schools: Mapping[str, School], journal: Journal) -> None:
    """An entry that nobody was handed would mean that a retry had made a second paper."""
    for (tenant, name), handed in journal.ledgers.items():
        repeats = len(handed) - len(set(handed))
        journal.require(not repeats, "ledgers", f"{name} let {repeats} problems repeat")
        request = ListEntriesRequest(ledger=name, page_size=1000)
        entries = (await schools[tenant].client.ledgers.ListEntries(request)).entries
        odd = {entry.fingerprint for entry in entries} ^ set(handed)
        journal.require(not odd, "ledgers", f"{name} and its papers differ in {len(odd)} problems")
    count = sum(map(len, journal.ledgers.values()))
    journal.tell(f"compared {len(journal.ledgers):,} ledgers with their {count:,} problems")


async def events(rig: Rig, journal: Journal) -> None:
    missing: set[Event] = set(journal.events)
    async with await nats.connect(rig.nats.url) as bus:
        stream = await bus.jetstream().pull_subscribe(EVENTS.subjects, "soak", EVENTS.name)
        deadline = time.monotonic() + STALL_SECONDS
        while missing and time.monotonic() < deadline:
            try:
                messages = await stream.fetch(500, timeout=1)
            except TimeoutError:
                continue
            for message in messages:
                *_, tenant, kind = message.subject.split(".")
                if kind in _SUBJECTS:
                    form, field = _SUBJECTS[kind]
                    missing.discard((tenant, kind, getattr(form.FromString(message.data), field)))
                await message.ack()
            deadline = time.monotonic() + STALL_SECONDS
    journal.require(not missing, "events", f"{len(missing)} never came: {sorted(missing)[:3]}")
    journal.tell(
        f"received {len(journal.events) - len(missing):,} of {len(journal.events):,} events"
    )


def logs(rig: Rig, journal: Journal) -> None:
    """An outage is no excuse for an exception that no code expected."""
    found: Counter[str] = Counter()
    for replica in rig.cluster.everyone():
        for text in replica.log.read_text().splitlines():
            if '"exception"' in text and text.endswith("}"):
                line = json.loads(text)
                found[f"{line['event']}: {line['exception']} at {line['stack'][-1:]}"] += 1
    for what, times in found.items():
        journal.fail("logs", f"{what}, {times} times")
