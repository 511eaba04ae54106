"""`make cluster`: run everything on loopback until Ctrl-C, and keep nothing afterwards."""

import argparse
import contextlib
import signal
import sys
import tempfile
from pathlib import Path

from local_cluster.cluster import Cluster
from local_cluster.nats import Nats
from local_cluster.postgres import Postgres
from local_cluster.process import MissingProgram


def run(verifiers: int) -> None:
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="wellposed-")))
        nats, postgres = Nats(folder), Postgres()
        stack.callback(postgres.remove)
        stack.callback(nats.stop)
        nats.start()
        postgres.start()
        cluster = Cluster(folder, nats.url, postgres.new_database())
        stack.callback(cluster.kill)
        for _ in range(verifiers - 1):
            cluster.add("verifier")
        cluster.start()
        for name, value in cluster.client_environment.items():
            print(f"export {name}={value}")
        print(f"# NATS is at {nats.url}, and the logs are in {folder}")
        print("# The cluster is ready. Ctrl-C stops it.", flush=True)
        signal.pause()


parser = argparse.ArgumentParser(prog="local_cluster", description=__doc__)
parser.add_argument("--verifiers", type=int, default=2)
for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
    signal.signal(number, signal.default_int_handler)
try:
    run(parser.parse_args().verifiers)
except KeyboardInterrupt:
    pass
except (MissingProgram, ChildProcessError) as error:
    sys.exit(f"error: {error}")
