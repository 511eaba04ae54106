"""What the cluster has acknowledged, and what has gone wrong."""

import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

Event = tuple[str, str, str]
"""A tenant, a kind, and the name of what it reports."""


@dataclass(frozen=True)
class Receipt:
    """An acknowledged write, and a way to read it back."""

    name: str
    expected: object
    read: Callable[[], Awaitable[object]]


@dataclass
class Journal:
    receipts: list[Receipt] = field(default_factory=list)
    events: set[Event] = field(default_factory=set)
    ledgers: defaultdict[tuple[str, str], list[str]] = field(
        default_factory=lambda: defaultdict(list)
    )
    """For a tenant's ledger, the fingerprints of all that was handed out under it."""
    done: Counter[str] = field(default_factory=Counter)
    kills: Counter[str] = field(default_factory=Counter)
    failures: list[tuple[str, str]] = field(default_factory=list)
    began: float = field(default_factory=time.monotonic)

    def keep(self, name: str, expected: object, read: Callable[[], Awaitable[object]]) -> None:
        self.receipts.append(Receipt(name, expected, read))

    def tell(self, news: str) -> None:
        print(f"{time.monotonic() - self.began:6.1f} s  {news}", flush=True)

    def require(self, holds: object, check: str, otherwise: str) -> None:
        if not holds:
            self.fail(check, otherwise)

    def fail(self, check: str, what: str) -> None:
        self.failures.append((check, what))
        self.tell(f"FAILED {check}: {what[:300]}")
