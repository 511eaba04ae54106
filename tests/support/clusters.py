"""The local cluster, with services that are forked and so start at once."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from local_cluster import cluster, postgres
from local_cluster.nats import Nats
from support.forks import Fork
from support.programs import environment, wellposed

_MEMORY = Path("/dev/shm")


class Postgres(postgres.Postgres):
    """In memory where there is room. On a disk, syncing and removing it can take a minute."""

    def __init__(self):
        roomy = os.access(_MEMORY, os.W_OK) and shutil.disk_usage(_MEMORY).free > 4 << 30
        super().__init__(_MEMORY if roomy else None)


class Replica(cluster.Replica):
    prelude = ""
    """Python to run in the process before it serves."""

    def start(self, *, wait=True):
        arguments, settings = self.command[len(cluster.WELLPOSED) :], self.environment
        with open(os.devnull) as nothing, self.log.open("ab") as log:  # noqa: PTH123
            streams = nothing, log, log
            self.running = Fork(
                arguments, streams, self.log.parent, environment(**settings), self.prelude
            )
        if wait:
            self.wait_until_ready()


class Cluster(cluster.Cluster):
    replica_type = Replica

    def migrate(self):
        url = self.environment["WELLPOSED_DATABASE_URL"]
        wellposed("migrate", env={"WELLPOSED_DATABASE_URL": url})


@contextmanager
def cluster_on(database_url, folder, **settings):
    """With a NATS server of its own, as `nats`. That is running, and no service is yet."""
    nats = Nats(folder)
    made = Cluster(folder, nats.url, database_url, **settings)
    made.nats = nats
    try:
        nats.start()
        yield made
    finally:
        made.kill()
        nats.kill()
