"""The server's CPU time for a Verify call with one item, against that for an empty call.

All go to one `wellposed serve verifier` process, one at a time. The empty call is a Verify with no
item, which has the same access check and log line. A health check, which has neither, is shown
too. Each item is another quadratic. Figures are medians over the rounds. It needs Linux.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from itertools import combinations
from pathlib import Path

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from wellposed.v1.item_pb2 import FAMILY_QUADRATIC, VERDICT_WELL_POSED, Item
from wellposed.v1.verifier_pb2 import VerifyRequest
from wellposed.v1.verifier_pb2_grpc import VerifierServiceStub
from wellposed_verifier.builds import kernel_build

sys.path.append(str(Path(__file__).parents[1] / "deploy"))

from local_cluster.cluster import WELLPOSED, is_serving
from local_cluster.process import Process, free_port

ROUND = 200


def requests() -> Iterator[VerifyRequest]:
    for r, s in combinations(range(1, 1000), 2):
        statement = f"x^2 - {r + s}x + {r * s} = 0"
        answers = [str(r), str(s)]
        item = Item(statement=statement, unknowns=["x"], answers=answers, family=FAMILY_QUADRATIC)
        yield VerifyRequest(items=[item])


def cpu_seconds(pid: int) -> float:
    """Of all the process's threads. /proc has it only in hundredths."""
    return time.clock_gettime(~pid << 3 | 2)  # What clock_getcpuclockid(3) gives on Linux.


def measure(channel: grpc.Channel, pid: int, rounds: int) -> None:
    verifier, health = VerifierServiceStub(channel), health_pb2_grpc.HealthStub(channel)
    pending = requests()

    def one_item() -> None:
        [judgement] = verifier.Verify(next(pending), timeout=30).judgements
        assert judgement.verdict == VERDICT_WELL_POSED

    calls = {
        "one item": one_item,
        "no item": partial(verifier.Verify, VerifyRequest(), timeout=30),
        "health check": partial(health.Check, health_pb2.HealthCheckRequest(), timeout=30),
    }
    costs: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(rounds):
        for name, call in calls.items():
            start = cpu_seconds(pid)
            for _ in range(ROUND):
                call()
            costs[name].append((cpu_seconds(pid) - start) / ROUND * 1e6)
    print(f"kernel: {kernel_build()}")
    print("call          server µs  one item costs")
    ours = statistics.median(costs["one item"])
    for name, each in costs.items():
        cost = statistics.median(each)
        print(f"{name:12}  {cost:9.0f}  {ours / cost:8.2f} times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=31, help=f"of {ROUND} calls of each kind")
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder:
        address = f"127.0.0.1:{free_port()}"
        command = [*WELLPOSED, "serve", "verifier", "--listen", address]
        server = Process(command, Path(folder, "server.log"), partial(is_serving, address))
        server.start()
        try:
            assert server.running
            with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
                measure(channel, server.running.pid, rounds)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
