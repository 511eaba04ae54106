"""The services, each in processes of its own, on one NATS server and one database."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from local_cluster.process import Process, free_port
from wellposed.client import Addresses

WELLPOSED = [sys.executable, "-m", "wellposed_cli"]


def is_serving(address: str, check: str = "readiness") -> bool:
    # A channel of its own would otherwise inherit the back-off of the last probe that failed.
    options = [("grpc.use_local_subchannel_pool", 1), ("grpc.enable_http_proxy", 0)]
    with grpc.insecure_channel(address, options) as channel:
        try:
            request = health_pb2.HealthCheckRequest(service=check)
            stub: Any = health_pb2_grpc.HealthStub(channel)
            answer = stub.Check(request, timeout=5)
        except grpc.RpcError:
            return False
    return bool(answer.status == health_pb2.HealthCheckResponse.SERVING)


class Replica(Process):
    def __init__(
        self, services: str, address: str, folder: Path, environment: Mapping[str, str]
    ) -> None:
        self.address = address
        self.health, self.metrics = (f"127.0.0.1:{free_port()}" for _ in range(2))
        ports = ["--listen", address, "--health-listen", self.health]
        super().__init__(
            [*WELLPOSED, "serve", *services.split(), *ports, "--metrics-listen", self.metrics],
            folder / f"{services or 'all'}-{address.rpartition(':')[2]}.log",
            lambda: is_serving(self.health),
            # A process that is killed leaves its scratch folder, so keep those in ours.
            {"TMPDIR": str(folder), **environment},
        )


class Cluster:
    """Nothing runs until it is started. `addresses` go round each service's first `copies`."""

    replica_type = Replica

    def __init__(
        self, folder: Path, nats_url: str, database_url: str, copies: int = 1, **settings: str
    ) -> None:
        self.folder = folder
        listening = {
            name: [f"127.0.0.1:{free_port()}" for _ in range(copies)] for name in vars(Addresses())
        }
        scheme = "ipv4:" if copies > 1 else ""
        self.addresses = Addresses(*(scheme + ",".join(each) for each in listening.values()))
        self.client_environment = {
            f"WELLPOSED_{name.upper()}_ADDRESS": address
            for name, address in vars(self.addresses).items()
        }
        self.environment = self.client_environment | settings
        self.environment |= {"WELLPOSED_NATS_URL": nats_url, "WELLPOSED_DATABASE_URL": database_url}
        self.replicas = {
            name: [self.replica_type(name, address, folder, self.environment) for address in each]
            for name, each in listening.items()
        }

    def add(self, service: str) -> Replica:
        address = f"127.0.0.1:{free_port()}"
        replica = self.replica_type(service, address, self.folder, self.environment)
        self.replicas[service].append(replica)
        return replica

    def migrate(self) -> None:
        url = self.environment["WELLPOSED_DATABASE_URL"]
        command = [*WELLPOSED, "migrate"]
        environment = os.environ | {"WELLPOSED_DATABASE_URL": url}
        subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)

    def everyone(self) -> list[Replica]:
        return [replica for replicas in self.replicas.values() for replica in replicas]

    def start(self) -> None:
        for replica in self.everyone():
            replica.start(wait=False)
        self.migrate()
        for replica in self.everyone():
            replica.wait_until_ready()

    def kill(self) -> None:
        for replica in self.everyone():
            replica.kill()
