"""A rule-based reply against an empty gRPC round trip, while one tutor holds 1,000 open streams.

One server process has the tutor and the verifier, and keeps dialogues durably in SQLite. Each
stream is another learner's, on another problem. The empty call is a health check on the same
connection, made just before each turn. `--database-url` measures on PostgreSQL instead.
"""

import argparse
import asyncio
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from wellposed.client import AsyncClient
from wellposed.v1 import hint_pb2 as pb
from wellposed.v1.explaining_pb2 import ExplainRequest, ExplainRow
from wellposed.v1.generator_pb2 import ListSchemasRequest
from wellposed.v1.hint_pb2_grpc import HintServiceStub
from wellposed.v1.people_pb2 import Learner, SaveLearnersRequest

sys.path.append(str(Path(__file__).parents[1] / "deploy"))

from local_cluster.cluster import WELLPOSED, is_serving
from local_cluster.process import Process, free_port

STREAMS = 1000
TARGET = 10
PLEAS = ["help", "I don't know", "just tell me the answer", "不会"]

Script = list[tuple[str, str]]


async def scripts(client: AsyncClient) -> list[tuple[str, Script]]:
    """A problem from any bundled schema, and its learner's turns: kind and text."""
    schemas = (await client.generator.ListSchemas(ListSchemasRequest())).schemas
    statements = []
    for schema in schemas:
        paper = await client.make_paper(schema.name, count=STREAMS // len(schemas) + 1, seed=1)
        statements += [item.statement for item in paper.items]
    chance = random.Random(1)
    rows = [ExplainRow(statement=each) for each in chance.sample(statements, STREAMS)]
    found = []
    for solution in (await client.algebra.Explain(ExplainRequest(rows=rows))).solutions:
        lines = [step.line for step in solution.steps if not step.conclusion]
        turns = [("right line", line) for line in lines]
        for kind in ("words", "words", "wrong line"):
            place = chance.randrange(len(lines) or 1)
            wrong = f"{(lines or [solution.start])[place]} + 1"
            turns.insert(place, (kind, chance.choice(PLEAS) if kind == "words" else wrong))
        found.append((solution.start, turns))
    return found


async def measure(address: str, server: Process) -> None:
    async with AsyncClient(address) as client:
        learners = [Learner(name=f"learners/{number}") for number in range(STREAMS)]
        await client.people.SaveLearners(SaveLearnersRequest(learners=learners))
        dialogues = await scripts(client)
    async with grpc.aio.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        hints, health = HintServiceStub(channel), health_pb2_grpc.HealthStub(channel)
        before, streams = megabytes(server), []
        for number, (statement, _) in enumerate(dialogues):
            stream = hints.Converse(metadata=[("wellposed-act-as", f"learner/{number}")])
            await stream.write(pb.ConverseRequest(open={"statement": statement}))
            await stream.read()
            streams.append(stream)
        print(f"{STREAMS:,} open streams take {megabytes(server) - before:.0f} MB")
        seconds = defaultdict(list)
        # Round by round, so that each dialogue's turns lie far apart, as they would in a class.
        for place in range(max(len(turns) for _, turns in dialogues)):
            for stream, (_, turns) in zip(streams, dialogues, strict=True):
                for kind, text in turns[place : place + 1]:
                    start = time.perf_counter()
                    await health.Check(health_pb2.HealthCheckRequest())
                    middle = time.perf_counter()
                    await stream.write(pb.ConverseRequest(turn={"text": text}))
                    reply = (await stream.read()).reply
                    seconds[kind].append(time.perf_counter() - middle)
                    seconds["empty"].append(middle - start)
                    assert reply.text and not reply.unchecked
            for _ in range(200):
                start = time.perf_counter()
                await health.Check(health_pb2.HealthCheckRequest())
                seconds["in a row"].append(time.perf_counter() - start)
        assert not any(stream.done() for stream in streams)
    empty, hot = (statistics.median(seconds.pop(kind)) for kind in ("empty", "in a row"))
    print(f"empty round trip: {empty * 1000:.2f} ms between turns, {hot * 1000:.2f} ms in a row")
    for kind, each in {**seconds, "all": [s for some in seconds.values() for s in some]}.items():
        median, slow = statistics.median(each), statistics.quantiles(each, n=100)[98]
        print(
            f"{kind:11} {len(each):6,} turns: median {median * 1000:.2f} ms, "
            f"{median / empty:.1f} and {median / hot:.1f} times those; "
            f"99th percentile {slow * 1000:.1f} ms"
        )
    print(f"target for all: at most {TARGET} times")


def megabytes(server: Process) -> float:
    assert server.running
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.running.pid)])) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database-url", help="of an empty database that has been migrated")
    url = parser.parse_args().database_url
    with tempfile.TemporaryDirectory() as folder:
        address = f"127.0.0.1:{free_port()}"
        store = ["--database-url", url] if url else ["--data", folder]
        command = [*WELLPOSED, "serve", "--listen", address, *store]
        server = Process(command, Path(folder, "server.log"), partial(is_serving, address))
        server.start()
        try:
            asyncio.run(measure(address, server))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
