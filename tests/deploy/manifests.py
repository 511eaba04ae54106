"""Render the overlays, and find things in the result."""

import functools
import os
import subprocess
import tempfile
from pathlib import Path

import yaml

from local_cluster.process import find

ROOT = Path(__file__).parents[2]
K8S = ROOT / "deploy/k8s"
OVERLAYS = ["dev", "production"]


@functools.cache
def _text(overlay, components):
    """What an operator's own kustomization, on top of ours, would give."""
    with tempfile.TemporaryDirectory() as folder:
        own = {
            "resources": [os.path.relpath(K8S / "overlays" / overlay, folder)],
            "components": [os.path.relpath(K8S / "components" / c, folder) for c in components],
        }
        Path(folder, "kustomization.yaml").write_text(yaml.safe_dump(own))
        command = [find("kubectl"), "kustomize", "--kubeconfig", os.devnull, folder]
        done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def render(overlay, *components):
    return list(yaml.safe_load_all(_text(overlay, components)))


def of_kind(resources, *kinds):
    return {r["metadata"]["name"]: r for r in resources if r["kind"] in kinds}


def workloads(resources):
    return of_kind(resources, "Deployment", "StatefulSet", "Job")


def pod(workload):
    return workload["spec"]["template"]["spec"]


def labels(workload):
    return workload["spec"]["template"]["metadata"]["labels"]


def container(workload):
    [only] = pod(workload)["containers"]
    return only


def ports(workload):
    return {port["name"]: port["containerPort"] for port in container(workload).get("ports", [])}


def matches(selector, given):
    expressions = selector.get("matchExpressions", [])
    assert all(expression["operator"] == "In" for expression in expressions)
    return selector.get("matchLabels", {}).items() <= given.items() and all(
        given.get(expression["key"]) in expression["values"] for expression in expressions
    )


def selected(resources, selector):
    return [name for name, w in workloads(resources).items() if matches(selector, labels(w))]


def behind(resources, address):
    """The workload and its port that `SERVICE:PORT` leads to."""
    host, number = address.split(":")
    service = of_kind(resources, "Service")[host]["spec"]
    [name] = selected(resources, {"matchLabels": service["selector"]})
    [target] = [port["targetPort"] for port in service["ports"] if port["port"] == int(number)]
    # A headless Service translates no port, whatever its targetPort says.
    assert ports(workloads(resources)[name])[target] == int(number)
    return name, int(number)


def dev_secrets():
    lines = subprocess.check_output(K8S / "overlays/dev/secrets.sh", text=True).splitlines()
    return dict(line.split("=", 1) for line in lines)


def variables(resources, workload, secrets):
    """The container's environment, as the kubelet would put it together."""
    found = {}
    for source in container(workload).get("envFrom", []):
        found |= of_kind(resources, "ConfigMap")[source["configMapRef"]["name"]]["data"]
    for entry in container(workload)["env"]:
        if "value" in entry:
            found[entry["name"]] = entry["value"]
        else:
            reference = entry["valueFrom"]["secretKeyRef"]
            assert reference["name"] == "wellposed"
            found[entry["name"]] = secrets[reference["key"]]
    return found


def backlog_trigger(resources):
    [trigger] = of_kind(resources, "ScaledObject")["verifier-worker"]["spec"]["triggers"]
    return trigger["metadata"]
