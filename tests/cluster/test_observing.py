"""Logs, metrics and reflection, on the cluster that has authentication."""

import re
import subprocess
from pathlib import Path

from local_cluster.process import find
from support import tokens
from support.calls import refused
from support.programs import environment, eventually, log_lines, metrics_of
from support.schemas import CARELESS_RATIONAL, quadratics
from wellposed.client import Client

ROOT = Path(__file__).parents[2]
TRACE = "4bf92f3577b34da6a3ce929d0e0e4736"


def test_one_trace_runs_through_every_service_and_no_secret_is_logged(shared_cluster, tenant):
    token, header = tokens.mint(tenant), [("traceparent", f"00-{TRACE}-00f067aa0ba902b7-01")]
    with Client(shared_cluster.addresses, token=token, metadata=lambda: header) as client:
        paper = client.make_paper(quadratics(-7654321, -7654320), count=1)
        client.render(paper)
        paper.items[0].answers.pop()
        with refused("PAPER_NOT_CERTIFIED", "7654321"):
            client.render(paper)

    def traced(replica):
        lines = [line for line in log_lines(replica) if line.get("trace_id") == TRACE]
        assert {line["tenant"] for line in lines} == {tenant}
        return {line.get("method", line["event"]).rpartition("/")[2] for line in lines}

    generator, assembler, verifier, _ = shared_cluster.everyone()
    assert traced(generator) >= {"CreateJob", "job taken", "job ended"}
    assert traced(assembler) >= {"OpenPool", "batch received", "CreatePaper", "RenderPaper"}
    assert traced(verifier) == {"batch judged", "Verify", "Explain", "Typeset"}
    [opening] = [x for x in log_lines(assembler) if "OpenPool" in str(x) and tenant in str(x)]
    assert (opening["role"], opening["subject"]) == ("service", "generator")
    for replica in shared_cluster.everyone():
        password = shared_cluster.environment["WELLPOSED_DATABASE_URL"].split(":")[2][:24]
        assert not re.search(f"eyJ|7654321|{password}|{tokens.SECRET}", replica.log.read_text())


def test_metrics_count_calls_latency_verdicts_and_backlog(shared_cluster, tenant):
    generator, assembler, verifier, _ = shared_cluster.everyone()
    before = metrics_of(generator) | metrics_of(verifier)
    with Client(shared_cluster.addresses, token=tokens.mint(tenant)) as client:
        client.generate(CARELESS_RATIONAL)
        with refused("SCHEMA_NOT_FOUND"):
            client.generate("nothing")
    method = 'method="/wellposed.v1.GeneratorService/CreateJob"'
    expected = {
        f'wellposed_calls_total{{code="OK",{method}}}': 1,
        f'wellposed_calls_total{{code="NOT_FOUND",{method}}}': 1,
        f"wellposed_call_seconds_count{{{method}}}": 2,
        'wellposed_verdicts_total{verdict="extraneous-root"}': 26,
    }

    def grown():
        now = metrics_of(generator) | metrics_of(verifier)
        return {name: now.get(name, 0) - before.get(name, 0) for name in expected}

    eventually(lambda: grown() == expected)
    eventually(lambda: metrics_of(assembler)['wellposed_backlog{queue="judged"}'] == 0)


def test_grpcurl_goes_from_schema_to_paper_as_the_manual_says(shared_cluster, tenant, tmp_path):
    for program in ("grpcurl", "jq"):
        find(program)
    [script] = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S)
    settings = environment(**shared_cluster.client_environment, WELLPOSED_TOKEN=tokens.mint(tenant))
    subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script], cwd=tmp_path, env=settings, check=True
    )
    golden = ROOT / "tests/golden/quadratic"
    assert (tmp_path / "worksheet.html").read_bytes() == (golden / "worksheet.html").read_bytes()
