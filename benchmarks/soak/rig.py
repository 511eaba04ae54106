"""The cluster under test: NATS, PostgreSQL, and two replicas of each service, with tokens."""

import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from local_cluster.cluster import Cluster, Replica
from local_cluster.nats import Nats
from local_cluster.postgres import Postgres
from local_cluster.process import Process
from wellposed_runtime.access.tokens import Secret
from wellposed_runtime.caller import Caller, Role

# Far below the defaults, so that one client process on the same cores can pass them.
MAX_CALLS, MAX_STREAMS, MAX_JOBS, MAX_WAIT_SECONDS = 24, 100, 12, 1
STALL_SECONDS = 30
"""A call that has no answer of any kind by then has stalled."""


@dataclass(frozen=True)
class Rig:
    cluster: Cluster
    nats: Nats
    postgres: Postgres
    secret: Secret

    @property
    def steady(self) -> dict[str, Replica]:
        """A kill resets memory, so these are never killed, and theirs is judged."""
        return {name: replicas[0] for name, replicas in self.cluster.replicas.items()}

    @property
    def mortal(self) -> dict[str, Process]:
        services = {name: replicas[1] for name, replicas in self.cluster.replicas.items()}
        return {**services, "NATS": self.nats, "PostgreSQL": self.postgres}

    def token(self, tenant: str) -> str:
        return self.secret.mint(Caller(tenant, "soak", Role.ADMIN), 7 * 24 * 3600)


@contextmanager
def started(folder: Path) -> Iterator[Rig]:
    secret = Secret(secrets.token_hex(32))
    with ExitStack() as stack:
        nats, postgres = Nats(folder), Postgres()
        stack.callback(postgres.remove)
        stack.callback(nats.kill)
        nats.start()
        postgres.start()
        cluster = Cluster(
            folder,
            nats.url,
            postgres.new_database(),
            copies=2,
            WELLPOSED_JWT_SECRET=secret.value,
            WELLPOSED_MAX_CALLS=str(MAX_CALLS),
            WELLPOSED_MAX_STREAMS=str(MAX_STREAMS),
            WELLPOSED_MAX_JOBS=str(MAX_JOBS),
            WELLPOSED_MAX_WAIT_SECONDS=str(MAX_WAIT_SECONDS),
        )
        stack.callback(cluster.kill)
        cluster.start()
        yield Rig(cluster, nats, postgres, secret)
