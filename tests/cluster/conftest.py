"""A cluster of the module's own, which its tests may break."""

from pathlib import Path

import pytest

from local_cluster.nats import Nats
from support.clusters import Cluster, Postgres
from wellposed.client import Client


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    folder: Path = tmp_path_factory.mktemp("cluster")
    nats, postgres = Nats(folder), Postgres()
    try:
        postgres.start()
        cluster = Cluster(folder, nats.url, postgres.new_database())
        cluster.nats, cluster.postgres = nats, postgres
        try:
            # NATS comes last, and the tables after the services: any order must do.
            for replica in cluster.everyone():
                replica.start(wait=False)
            cluster.migrate()
            nats.start()
            yield cluster
        finally:
            cluster.kill()
            nats.kill()
    finally:
        postgres.remove()


@pytest.fixture
def cluster(started):
    """Whole again, with one replica of each service, whatever the test before did."""
    for replicas in started.replicas.values():
        while len(replicas) > 1:
            replicas.pop().kill()
    for process in (started.postgres, started.nats, *started.everyone()):
        if process.running.poll() is not None:
            process.start(wait=False)
    for replica in started.everyone():
        replica.wait_until_ready()
    return started


@pytest.fixture
def client(cluster):
    with Client(cluster.addresses) as connected:
        yield connected
