"""Each of our containers' command and environment, run as a local process.

Only addresses, secrets and mount paths are replaced. NATS gets the dev overlay's own configuration.
"""

import contextlib
import json
import shutil
import signal
import subprocess
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from deploy.manifests import (
    OVERLAYS,
    ROOT,
    backlog_trigger,
    behind,
    container,
    dev_secrets,
    of_kind,
    pod,
    ports,
    render,
    variables,
    workloads,
)
from local_cluster.process import Process, find, free_port
from support import certificates, tokens
from support.clusters import Postgres
from support.programs import environment, eventually, wellposed
from wellposed.client import Addresses, Client
from wellposed.v1.ledger_pb2 import CreateLedgerRequest, ListLedgersRequest
from wellposed.v1.people_pb2 import DeleteLearnerRequest, Learner, SaveLearnersRequest

pytestmark = pytest.mark.slow

SERVING = health_pb2.HealthCheckResponse.SERVING
APIS = ["generator", "assembler", "verifier", "tutor"]


def get(port, path):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"http://127.0.0.1:{port}{path}", timeout=10) as response:
        return response.read().decode()


class Site:
    """Stands in for the kubelet, and for the cluster's DNS and Secrets."""

    def __init__(self, overlay, folder, stack):
        self.resources, self.folder, self.stack = render(overlay), folder, stack
        self.workloads = workloads(self.resources)
        self.tls = certificates.make(folder) if overlay == "production" else None
        self.secrets = dev_secrets()
        self._ports = {}
        self._start_postgres()
        self._start_nats()

    def port(self, name, number):
        """The loopback port that stands for a pod's."""
        if (name, number) not in self._ports:
            self._ports[name, number] = free_port()
        return self._ports[name, number]

    def address(self, service):
        return f"127.0.0.1:{self.port(*behind(self.resources, service))}"

    def _start_postgres(self):
        postgres = Postgres()
        self.stack.callback(postgres.remove)
        if self.tls:
            for source, name in ((self.tls.cert, "server.crt"), (self.tls.key, "server.key")):
                copy = Path(shutil.copy(source, postgres.folder / "data" / name))
                copy.chmod(0o600)
                if postgres.user:
                    shutil.chown(copy, postgres.user)
            postgres.command = [*postgres.command, "--ssl=on"]
            (postgres.folder / "data/pg_hba.conf").write_text(
                "hostssl all all 127.0.0.1/32 scram-sha-256\n"
            )
        postgres.start()
        self.secrets["database-url"] = postgres.url()

    def _start_nats(self):
        """One server, or for production as many as its streams have replicas, with TLS."""
        dev = render("dev")
        nats = workloads(dev)["nats"]
        mounts = {m["name"]: m["mountPath"] for m in container(nats)["volumeMounts"]}
        [volume] = pod(nats)["volumes"]
        files = {}
        for source in volume["projected"]["sources"]:
            files |= of_kind(dev, "ConfigMap")[source["configMap"]["name"]]["data"]
        generator = variables(self.resources, self.workloads["generator"], self.secrets)
        count = int(generator.get("WELLPOSED_NATS_REPLICAS", 1))
        self.nats_names = [f"nats-{index}" for index in range(count)]
        routes = [f"nats://127.0.0.1:{self.port(name, 6222)}" for name in self.nats_names]
        servers = []
        for name in self.nats_names:
            home = self.folder / name
            home.mkdir()
            config = files["nats.conf"].replace(mounts["data"], str(home))
            for number in ports(nats).values():
                config = config.replace(f"0.0.0.0:{number}", f"127.0.0.1:{self.port(name, number)}")
            assert "0.0.0.0" not in config
            if self.tls:
                config += f'tls {{ cert_file: "{self.tls.cert}", key_file: "{self.tls.key}" }}\n'
            if count > 1:
                config += (
                    f"server_name: {name}\ncluster {{ name: nats, routes: {json.dumps(routes)}\n"
                    f"listen: 127.0.0.1:{self.port(name, 6222)} }}\n"
                )
            for file, text in (files | {"nats.conf": config}).items():
                (home / file).write_text(text)
            program, *arguments = container(nats)["command"]
            arguments = [word.replace(mounts["config"], str(home)) for word in arguments]
            server = Process(
                [find(program, "/usr/sbin"), *arguments],
                home / "nats.log",
                lambda name=name: self._answers(name, container(nats)["readinessProbe"]["httpGet"]),
                variables(dev, nats, self.secrets),
            )
            self.stack.callback(server.kill)
            server.start(wait=False)
            servers.append(server)
        for server in servers:
            server.wait_until_ready()

    def _answers(self, name, request):
        try:
            return bool(get(self.port(name, request["port"]), request["path"]))
        except OSError:
            return False

    def _mount(self, name):
        """Write out the pod's Secret volumes, and give the folder that stands for each mount."""
        workload, folders = self.workloads[name], {}
        volumes = {volume["name"]: volume for volume in pod(workload)["volumes"]}
        for mount in container(workload)["volumeMounts"]:
            folder = folders[mount["mountPath"]] = self.folder / name / mount["name"]
            folder.mkdir(parents=True, exist_ok=True)
            if secret := volumes[mount["name"]].get("secret"):
                authority = {"ca.crt": self.tls.ca}
                keys = {
                    "wellposed-tls": {"tls.crt": self.tls.cert, "tls.key": self.tls.key}
                    | authority,
                    "wellposed-nats-ca": authority,
                    "wellposed-postgres-ca": authority,
                }[secret["secretName"]]
                for key, source in keys.items():
                    shutil.copy(source, folder / key)
        return folders

    def prepare(self, name):
        """The container's command and environment, for this machine."""
        folders = self._mount(name)
        settings = variables(self.resources, self.workloads[name], self.secrets)
        for variable, value in settings.items():
            if variable.endswith("_LISTEN"):
                settings[variable] = f"127.0.0.1:{self.port(name, int(value.split(':')[1]))}"
            elif variable.endswith("_ADDRESS"):
                settings[variable] = self.address(value)
            elif variable == "WELLPOSED_NATS_URL":
                url = urlsplit(value)
                settings[variable] = f"{url.scheme}://127.0.0.1:{self.port('nats-0', url.port)}"
            elif value.startswith("/"):
                settings[variable] = str(folders[str(Path(value).parent)] / Path(value).name)
        program, *arguments = container(self.workloads[name])["command"]
        command = [find(program, str(Path(sys.executable).parent)), *arguments]
        return command, settings | {"TMPDIR": str(folders["/tmp"])}

    def start(self, name):
        command, settings = self.prepare(name)
        log = self.folder / name / f"{name}.log"
        process = Process(command, log, lambda: self.passes(name, "startupProbe"), settings)
        self.stack.callback(process.kill)
        process.start(wait=False)
        return process

    def passes(self, name, kind):
        probe = container(self.workloads[name])[kind]
        request = health_pb2.HealthCheckRequest(service=probe["grpc"]["service"])
        # With a shared pool, a new channel inherits the last one's wait before it dials again.
        options = [("grpc.use_local_subchannel_pool", 1), ("grpc.enable_http_proxy", 0)]
        address = f"127.0.0.1:{self.port(name, probe['grpc']['port'])}"
        with grpc.insecure_channel(address, options) as channel:
            try:
                check = health_pb2_grpc.HealthStub(channel).Check
                return check(request, timeout=probe.get("timeoutSeconds", 1)).status == SERVING
            except grpc.RpcError:
                return False

    def backlog(self):
        """What KEDA would read, or None while NATS does not know the consumer that it names."""
        trigger = backlog_trigger(self.resources)
        number = int(trigger["natsServerMonitoringEndpoint"].split(":")[1])
        query = urlencode({"acc": trigger["account"], "consumers": "true", "config": "true"})
        for name in self.nats_names:
            report = json.loads(get(self.port(name, number), f"/jsz?{query}"))
            for account in report.get("account_details", []):
                for stream in account.get("stream_detail", []):
                    for consumer in stream.get("consumer_detail", []):
                        found = account["name"], stream["name"], consumer["name"]
                        wanted = trigger["account"], trigger["stream"], trigger["consumer"]
                        leads = (
                            len(self.nats_names) == 1 or consumer["cluster"].get("leader") == name
                        )
                        if found == wanted and leads:
                            return consumer["num_pending"] + consumer["num_ack_pending"]
        return None

    def client_settings(self):
        key = {"WELLPOSED_JWT_SECRET": self.secrets["jwt-secret"]}
        token = wellposed("token", "--tenant", "school", "--role", "admin", env=key).stdout.strip()
        settings = {f"WELLPOSED_{n.upper()}_ADDRESS": self.address(f"{n}:50051") for n in APIS}
        trust = {"WELLPOSED_TLS_CA": self.tls.ca} if self.tls else {}
        return settings | trust | {"WELLPOSED_TOKEN": token}

    def client(self):
        return Client(
            Addresses(**{name: self.address(f"{name}:50051") for name in APIS}),
            token=tokens.mint("school", key=self.secrets["jwt-secret"]),
            credentials=self.tls and grpc.ssl_channel_credentials(self.tls.ca.read_bytes()),
        )


@pytest.fixture(params=OVERLAYS)
def site(request, tmp_path):
    with contextlib.ExitStack() as stack:
        yield Site(request.param, tmp_path, stack)


def test_a_release_from_its_first_start_to_a_paper_and_its_shutdown(site, tmp_path):
    assert site.backlog() is None

    # Pods and the migration start together. The pods must wait for it, and not be restarted.
    servers = {name: site.start(name) for name in APIS}
    for name, server in servers.items():
        server.wait_until_ready()
        assert site.passes(name, "livenessProbe")
    # KEDA fails unless the consumer is there before any worker is.
    eventually(lambda: site.backlog() == 0)
    for name in ("generator", "assembler", "tutor"):
        assert not site.passes(name, "readinessProbe")
    command, settings = site.prepare("migrate")
    subprocess.run(command, env=environment(**settings), check=True)
    eventually(lambda: all(site.passes(name, "readinessProbe") for name in servers))

    # As under KEDA, the first worker starts only once there is a backlog.
    request = "gen --schema quadratic --levels 1:2,2:3,3:3,4:2 --seed 2026 --out out"
    with ThreadPoolExecutor() as background:
        paper = background.submit(
            wellposed, *request.split(), cwd=tmp_path, env=site.client_settings()
        )
        eventually(lambda: paper.done() or site.backlog())
        assert not paper.done(), paper.result()
        servers["verifier-worker"] = site.start("verifier-worker")
        servers["verifier-worker"].wait_until_ready()
        paper.result()
    for golden in (ROOT / "tests/golden/quadratic").iterdir():
        assert (tmp_path / "out" / golden.name).read_bytes() == golden.read_bytes()
    eventually(lambda: site.backlog() == 0)

    # Erasing a learner takes the tutor to its database, and to the assembler with its own token.
    with site.client() as client:
        ada = Learner(name="learners/ada")
        [ada] = client.people.SaveLearners(SaveLearnersRequest(learners=[ada])).learners
        client.ledgers.CreateLedger(CreateLedgerRequest(name=ada.ledger))
        client.people.DeleteLearner(DeleteLearnerRequest(name=ada.name))
        assert not client.ledgers.ListLedgers(ListLedgersRequest()).ledgers

    assert servers.keys() == of_kind(site.resources, "Deployment").keys()
    for name in servers:
        assert site.passes(name, "livenessProbe") and site.passes(name, "readinessProbe")
        metrics = site.port(name, ports(site.workloads[name])["metrics"])
        assert "wellposed_" in get(metrics, "/metrics")

    for server in servers.values():
        server.running.send_signal(signal.SIGTERM)
    for name in APIS:
        eventually(lambda name=name: not site.passes(name, "readinessProbe"))
        assert site.passes(name, "livenessProbe")
    for name, server in servers.items():
        assert server.running.wait(pod(site.workloads[name])["terminationGracePeriodSeconds"]) == 0
