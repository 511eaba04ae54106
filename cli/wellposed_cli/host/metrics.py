"""Prometheus metrics. No label holds anything that a caller chooses."""

import asyncio
import contextlib
from collections import Counter as Tally
from collections.abc import Iterable, Iterator
from functools import cache

import prometheus_client as prometheus

from wellposed.names import VERDICT_NAMES
from wellposed.v1.verifier_pb2 import VerifyResponse
from wellposed_cli.host.capacity import Seats
from wellposed_runtime.bus import Bus, Queue
from wellposed_runtime.errors import Unavailable

_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60)
_BACKLOG_SECONDS = 2


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = prometheus.CollectorRegistry()
        prometheus.ProcessCollector(registry=registry)
        self._calls = prometheus.Counter(
            "wellposed_calls", "Calls that have ended", ["method", "code"], registry=registry
        )
        self._seconds = prometheus.Histogram(
            "wellposed_call_seconds", "Latency", ["method"], buckets=_BUCKETS, registry=registry
        )
        self._verdicts = prometheus.Counter(
            "wellposed_verdicts", "Items judged", ["verdict"], registry=registry
        )
        self._backlog = prometheus.Gauge(
            "wellposed_backlog", "Batches waiting or in hand", ["queue"], registry=registry
        )
        self._model_turns = prometheus.Counter(
            "wellposed_model_turns", "Turns offered to the model", ["outcome"], registry=registry
        )
        self._in_flight = prometheus.Gauge(
            "wellposed_in_flight", "Calls and streams open", ["service", "kind"], registry=registry
        )
        self._overloads = prometheus.Counter(
            "wellposed_overloads", "Calls refused as OVERLOADED", ["limit"], registry=registry
        )
        # Finding a series by its labels costs more than counting in it.
        self._calls_of = cache(self._calls.labels)
        self._seconds_of = cache(self._seconds.labels)
        self._verdicts_of = cache(self._verdicts.labels)

    def count_call(self, method: str, code: str, seconds: float) -> None:
        self._calls_of(method, code).inc()
        self._seconds_of(method).observe(seconds)

    def watch_seats(self, seats: Seats) -> None:
        self._in_flight.labels(seats.service, seats.kind).set_function(lambda: seats.taken)

    def count_overload(self, limit: str) -> None:
        self._overloads.labels(limit).inc()

    def count_verdicts(self, response: VerifyResponse) -> None:
        for verdict, count in Tally(found.verdict for found in response.judgements).items():
            self._verdicts_of(VERDICT_NAMES.get(verdict, "unknown")).inc(count)

    def count_model_turn(self, outcome: str) -> None:
        self._model_turns.labels(outcome).inc()

    async def watch_backlog(self, bus: Bus, queues: Iterable[Queue]) -> None:
        while True:
            for queue in queues:
                try:
                    self._backlog.labels(queue).set(await bus.backlog(queue))
                except Unavailable:
                    self._backlog.labels(queue).set(float("nan"))
            await asyncio.sleep(_BACKLOG_SECONDS)

    @contextlib.contextmanager
    def served(self, host: str, port: int) -> Iterator[None]:
        server, _ = prometheus.start_http_server(port, host, self._registry)
        try:
            yield
        finally:
            server.shutdown()
            server.server_close()
