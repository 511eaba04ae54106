"""What an API server does not check: that the resources agree with each other."""

import re
import tomllib
from urllib.parse import urlsplit

import pytest

from deploy.manifests import (
    K8S,
    OVERLAYS,
    ROOT,
    backlog_trigger,
    behind,
    container,
    dev_secrets,
    labels,
    matches,
    of_kind,
    pod,
    ports,
    render,
    selected,
    variables,
    workloads,
)

APIS = ["assembler", "generator", "tutor", "verifier"]
NAME = "kubernetes.io/metadata.name"
# Namespaces around ours, by their labels. Their pods claim to be whatever a policy asks for.
NEIGHBOURS = {
    "client": {"wellposed/client": "true"},
    "monitoring": {"wellposed/monitoring": "true"},
    "keda": {NAME: "keda"},
    "dns": {NAME: "kube-system"},
    "nats.nats.svc": {NAME: "nats"},
    "postgres.postgres.svc": {NAME: "postgres"},
    "stranger": {NAME: "default"},
}


@pytest.fixture(params=OVERLAYS)
def overlay(request):
    return request.param


@pytest.fixture
def resources(overlay):
    return render(overlay)


def permitted(resources, direction):
    """Each (our workload, peer, port) that the policies open in this direction."""
    flows = set()
    for policy in of_kind(resources, "NetworkPolicy").values():
        for rule in policy["spec"].get(direction.lower(), []):
            assert direction in policy["spec"]["policyTypes"]
            # A rule without peers or ports would open everything, and fails here.
            peers = rule["from" if direction == "Ingress" else "to"]
            assert peers and rule["ports"]
            flows |= {
                (name, other, port["port"])
                for name in selected(resources, policy["spec"]["podSelector"])
                for peer in peers
                for other in admitted(resources, peer)
                for port in rule["ports"]
            }
    return flows


def admitted(resources, peer):
    if "namespaceSelector" in peer:
        return [name for name, its in NEIGHBOURS.items() if matches(peer["namespaceSelector"], its)]
    return selected(resources, peer["podSelector"])


def dialled(resources, secrets):
    """Each (workload, peer, port) that an address in some container's environment asks for."""
    for name, workload in workloads(resources).items():
        for variable, value in variables(resources, workload, secrets).items():
            if variable.endswith(("_ADDRESS", "_URL")):
                url = urlsplit(value if "://" in value else f"//{value}")
                if url.hostname in NEIGHBOURS:
                    yield name, url.hostname, url.port
                else:
                    yield name, *behind(resources, f"{url.hostname}:{url.port}")


def test_the_network_is_open_for_the_needed_flows_and_no_other(overlay, resources):
    deny = of_kind(resources, "NetworkPolicy")["default-deny"]["spec"]
    assert deny == {"podSelector": {}, "policyTypes": ["Ingress", "Egress"]}

    secrets, everything = dev_secrets(), workloads(resources)
    if overlay == "production":
        secrets["database-url"] = "postgresql://postgres.postgres.svc:5432/wellposed"
    calls = set(dialled(resources, secrets))
    # The verifier dials nobody, unless it is given an identity provider.
    lookups = {(name, "dns", 53) for name in ["verifier", *(name for name, _, _ in calls)]}
    assert permitted(resources, "Egress") == calls | lookups

    inward = {(peer, name, port) for name, peer, port in calls if peer in everything}
    inward |= {(name, "client", ports(everything[name])["grpc"]) for name in APIS}
    for name, deployment in of_kind(resources, "Deployment").items():
        inward.add((name, "monitoring", ports(deployment)["metrics"]))
    if overlay == "dev":
        endpoint = backlog_trigger(resources)["natsServerMonitoringEndpoint"]
        name, port = behind(resources, endpoint.replace(".wellposed.svc:", ":"))
        inward |= {(name, "keda", port), (name, "client", ports(everything[name])["client"])}
    assert permitted(resources, "Ingress") == inward


def test_each_selector_picks_the_workload_of_its_name_alone(resources):
    for resource in resources:
        kind, name = resource["kind"], resource["metadata"]["name"]
        if kind == "Service":
            assert resource["spec"]["clusterIP"] == "None"
            for port in resource["spec"]["ports"]:
                assert behind(resources, f"{name}:{port['port']}") == (name, port["port"])
        elif kind in ("Deployment", "StatefulSet", "PodDisruptionBudget"):
            assert selected(resources, resource["spec"]["selector"]) == [name]
    budgets = of_kind(resources, "PodDisruptionBudget")
    assert budgets.keys() == of_kind(resources, "Deployment").keys()


def test_a_server_listens_where_its_ports_say_and_for_calls_only_with_a_key(resources):
    for name, deployment in of_kind(resources, "Deployment").items():
        settings = variables(resources, deployment, dev_secrets())
        exposed = {
            variable: int(value.removeprefix("0.0.0.0:"))
            for variable, value in settings.items()
            if variable.endswith("_LISTEN") and not value.startswith("127.0.0.1:")
        }
        prefix = {"grpc": "WELLPOSED", "health": "WELLPOSED_HEALTH", "metrics": "WELLPOSED_METRICS"}
        assert exposed == {f"{prefix[k]}_LISTEN": port for k, port in ports(deployment).items()}
        assert ("WELLPOSED_JWT_SECRET" in settings) == ("grpc" in ports(deployment))
        assert ("grpc" in ports(deployment)) == (name in APIS)
        scraped = deployment["spec"]["template"]["metadata"]["annotations"]["prometheus.io/port"]
        assert int(scraped) == ports(deployment)["metrics"]
        drain = int(settings.get("WELLPOSED_DRAIN_SECONDS", 0))
        assert pod(deployment)["terminationGracePeriodSeconds"] > drain + 20


@pytest.mark.parametrize(("components", "fewest"), [((), 0), (("hpa",), 1)], ids=["keda", "hpa"])
def test_each_verifier_deployment_has_one_autoscaler_and_no_replicas(overlay, components, fewest):
    resources = render(overlay, *components)
    scalers = [r for r in resources if r["kind"] in ("ScaledObject", "HorizontalPodAutoscaler")]
    floors = {}
    for scaler in scalers:
        spec = scaler["spec"]
        target = workloads(resources)[spec["scaleTargetRef"]["name"]]
        assert scaler["metadata"]["namespace"] == target["metadata"]["namespace"]
        assert "replicas" not in target["spec"]
        assert "cpu" in container(target)["resources"]["requests"]
        floors[target["metadata"]["name"]] = spec.get("minReplicas", spec.get("minReplicaCount"))
    assert len(scalers) == 2
    assert floors["verifier"] >= 1
    assert floors["verifier-worker"] == fewest


def test_secrets_are_only_referred_to(resources):
    assert not of_kind(resources, "Secret")
    marked = dict.fromkeys(dev_secrets(), "from the Secret")
    values = {
        value
        for workload in workloads(resources).values()
        for variable, value in variables(resources, workload, marked).items()
        if variable.endswith(("_PASSWORD", "_SECRET", "_DATABASE_URL"))
    }
    assert values == {"from the Secret"}


def test_no_pod_gets_service_variables_or_a_kubernetes_token(resources):
    for workload in workloads(resources).values():
        assert pod(workload)["enableServiceLinks"] is False
        assert pod(workload)["automountServiceAccountToken"] is False


def test_every_file_is_part_of_a_kustomization():
    listed = {
        (kustomization.parent / name).resolve()
        for kustomization in K8S.rglob("kustomization.yaml")
        for name in re.findall(r"- (?:path: )?(\S+\.yaml)$", kustomization.read_text(), re.M)
    }
    assert listed == {f.resolve() for f in K8S.rglob("*.yaml") if f.name != "kustomization.yaml"}


def test_our_pods_run_one_image_as_its_own_user(resources):
    ours = [w for w in workloads(resources).values() if "app.kubernetes.io/name" in labels(w)]
    assert len({container(workload)["image"] for workload in ours}) == 1
    [(user, group)] = {
        (pod(w)["securityContext"]["runAsUser"], pod(w)["securityContext"]["runAsGroup"])
        for w in ours
    }
    assert f"\nUSER {user}:{group}\n" in (ROOT / "Dockerfile").read_text()


def test_the_images_build_context_holds_all_that_the_wheel_is_made_from():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    needed = {package.split("/")[0] for package in packages}
    needed |= {project["project"]["readme"], "pyproject.toml", "hatch_build.py", "protos"}
    assert needed <= set(re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.M))
