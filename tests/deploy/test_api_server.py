"""A real Kubernetes API server accepts the manifests. It has no nodes, so no pod runs."""

import contextlib
import json
import os
import secrets
import subprocess
from pathlib import Path

import pytest
import yaml

from deploy.manifests import container, of_kind, render, workloads
from local_cluster.process import Process, find, free_port, listens
from support import certificates

pytestmark = pytest.mark.slow

DRY_RUN = ("apply", "--dry-run=server", "--filename=-")


@pytest.fixture(scope="module")
def kubectl(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kubernetes")
    tls, token = certificates.make(folder), secrets.token_hex(16)
    (folder / "tokens.csv").write_text(f"{token},tester,1,system:masters\n")
    port, store_port = free_port(), free_port()
    store, peer = f"http://127.0.0.1:{store_port}", f"http://127.0.0.1:{free_port()}"
    client = [
        find("kubectl"),
        # Whoever runs the tests may have a real cluster in their configuration.
        f"--kubeconfig={os.devnull}",
        f"--cache-dir={folder / 'cache'}",
        f"--server=https://127.0.0.1:{port}",
        f"--certificate-authority={tls.ca}",
        f"--token={token}",
        "--namespace=wellposed",
        "--warnings-as-errors",
    ]

    def call(*arguments, resources=(), succeeds=True):
        feed = yaml.safe_dump_all(resources)
        done = subprocess.run([*client, *arguments], input=feed, capture_output=True, text=True)
        assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
        return done.stdout if succeeds else done.stderr

    def is_ready():
        probe = [*client, "get", "--raw=/readyz"]
        return listens(port) and subprocess.run(probe, capture_output=True).returncode == 0

    etcd = [
        find("etcd"),
        f"--data-dir={folder / 'etcd'}",
        f"--listen-client-urls={store}",
        f"--advertise-client-urls={store}",
        f"--listen-peer-urls={peer}",
        f"--initial-advertise-peer-urls={peer}",
        f"--initial-cluster=default={peer}",
    ]
    api_server = [
        find("kube-apiserver"),
        f"--etcd-servers={store}",
        f"--secure-port={port}",
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",
        f"--tls-cert-file={tls.cert}",
        f"--tls-private-key-file={tls.key}",
        f"--token-auth-file={folder / 'tokens.csv'}",
        "--anonymous-auth=false",
        "--service-account-issuer=https://127.0.0.1",
        f"--service-account-key-file={tls.cert}",
        f"--service-account-signing-key-file={tls.key}",
        "--service-cluster-ip-range=10.0.0.0/24",
    ]
    with contextlib.ExitStack() as stack:
        for process in (
            Process(etcd, folder / "etcd.log", lambda: listens(store_port)),
            Process(api_server, folder / "kube-apiserver.log", is_ready),
        ):
            stack.callback(process.kill)
            process.start()
        definition = Path(__file__).with_name("scaled-object-definition.yaml")
        call("apply", f"--filename={definition}")
        call("wait", "--for=condition=Established", f"--filename={definition}")
        # A dry run makes no namespace, and its labels are what turns Pod Security on.
        call("apply", "--filename=-", resources=of_kind(render("dev"), "Namespace").values())
        yield call


@pytest.mark.parametrize("variant", ["dev", "production", "production+hpa"])
def test_an_overlay_is_accepted_without_a_warning(kubectl, variant):
    resources = render(*variant.split("+"))
    assert kubectl(*DRY_RUN, resources=resources).count("(server dry run)") == len(resources)


def test_an_unknown_field_is_refused(kubectl):
    generator = workloads(render("production"))["generator"]
    container(generator)["readynessProbe"] = container(generator).pop("readinessProbe")
    assert "readynessProbe" in kubectl(*DRY_RUN, resources=[generator], succeeds=False)


def test_an_unknown_field_of_kedas_is_refused(kubectl):
    [scaler] = of_kind(render("production"), "ScaledObject").values()
    scaler["spec"]["triggers"][0]["metadata"]["lagTreshold"] = "8"
    assert "lagTreshold" in kubectl(*DRY_RUN, resources=[scaler], succeeds=False)


@pytest.mark.parametrize("name", ["generator", "migrate", "postgres"])
def test_a_root_container_is_refused(kubectl, name):
    workload = workloads(render("dev"))[name]
    container(workload)["securityContext"]["runAsUser"] = 0
    assert "PodSecurity" in kubectl(*DRY_RUN, resources=[workload], succeeds=False)


def test_an_upgrade_replaces_the_migration_and_leaves_replicas_to_the_autoscaler(kubectl, request):
    release = workloads(render("production"))
    request.addfinalizer(lambda: kubectl("delete", "deployments,jobs", "--all"))
    kubectl("apply", "--filename=-", resources=release.values())
    kubectl("scale", "deployment/verifier", "deployment/verifier-worker", "--replicas=7")
    # A restore stops the writers, and counts on the upgrade's commands to bring them back.
    writers = ["generator", "assembler", "tutor"]
    kubectl("scale", "deployment", *writers, "--replicas=0")
    for workload in release.values():
        container(workload)["image"] = "wellposed:next"

    # Why the manual has the operator delete a Job that has not yet removed itself.
    assert "immutable" in kubectl(*DRY_RUN, resources=[release["migrate"]], succeeds=False)
    kubectl("delete", "job", "migrate", "--ignore-not-found")
    kubectl("apply", "--filename=-", resources=release.values())

    live = workloads(json.loads(kubectl("get", "deployments,jobs", "--output=json"))["items"])
    assert {name: container(w)["image"] for name, w in live.items()} == dict.fromkeys(
        release, "wellposed:next"
    )
    replicas = {name: w["spec"]["replicas"] for name, w in live.items() if name != "migrate"}
    assert replicas == dict.fromkeys(writers, 2) | {"verifier": 7, "verifier-worker": 7}
