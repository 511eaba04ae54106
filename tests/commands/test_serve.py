import json
import shutil
from pathlib import Path

import grpc
import pytest

from local_cluster.cluster import is_serving
from local_cluster.process import free_port
from support import certificates, tokens
from support.clusters import Replica
from support.programs import eventually, log_lines
from wellposed.client import Client, Unreachable
from wellposed.v1.verifier_pb2 import VerifyRequest

GOLDEN = Path(__file__).parents[1] / "golden/quadratic/paper.json"
GEN = (
    "gen",
    "--schema",
    "quadratic",
    "--levels",
    "1:2,2:3,3:3,4:2",
    "--seed",
    2026,
    "--out",
    "out",
)
SECRET = {"WELLPOSED_JWT_SECRET": tokens.SECRET}


@pytest.fixture
def serve(tmp_path):
    started = []

    def start(services="", **settings):
        environment = {name: str(value) for name, value in settings.items()}
        started.append(Replica(services, f"127.0.0.1:{free_port()}", tmp_path, environment))
        started[-1].start()
        return started[-1]

    yield start
    for replica in started:
        replica.kill()


def test_a_server_on_loopback_needs_no_token_and_keeps_its_port_to_itself(run, serve):
    server = serve()
    run(*GEN, "--server", server.address)
    assert Path("out/paper.json").read_bytes() == GOLDEN.read_bytes()
    assert is_serving(server.address, "wellposed.v1.AssemblerService")
    assert is_serving(server.address, "wellposed.v1.PeopleService")
    assert "cannot listen on" in run("serve", "--listen", server.address, status=2).stderr
    assert server.stop() == 0
    assert log_lines(server)[-1]["event"] == "stopped"


def test_a_verifier_alone_verifies_papers_and_can_certify_for_a_command(run, serve):
    server = serve("verifier", **SECRET)
    token = run("token", "--tenant", "school", "--role", "author", env=SECRET).stdout
    settings = {"WELLPOSED_VERIFIER_ADDRESS": server.address}
    assert "token" in run("verify", "--file", GOLDEN, env=settings, status=2).stderr
    settings["WELLPOSED_TOKEN"] = token
    run("verify", "--file", GOLDEN, env=settings)
    run(*GEN, env=settings)
    assert Path("out/paper.json").read_bytes() == GOLDEN.read_bytes()
    refusal = run("check", "--schema", "rational", "--server", server.address, status=3)
    assert "is no generator" in refusal.stderr


def test_tls_serves_the_main_job_and_takes_a_renewed_certificate(run, serve, tmp_path_factory):
    old, new = (certificates.make(tmp_path_factory.mktemp("tls")) for _ in range(2))
    server = serve(WELLPOSED_TLS_CERT=old.cert, WELLPOSED_TLS_KEY=old.key, **SECRET)
    token = tokens.mint("school")
    run(
        *GEN, "--server", server.address, env={"WELLPOSED_TLS_CA": old.ca, "WELLPOSED_TOKEN": token}
    )
    assert json.loads(Path("out/paper.json").read_text())["seed"] == 2026

    def answers(credentials):
        with Client(server.address, token=token, credentials=credentials, patience=0) as client:
            try:
                return client.verifier.Verify(VerifyRequest()) is not None
            except Unreachable:
                return False

    trusting_new = grpc.ssl_channel_credentials(new.ca.read_bytes())
    assert not answers(None) and not answers(trusting_new)
    shutil.copy(new.cert, old.cert)
    assert answers(grpc.ssl_channel_credentials(old.ca.read_bytes()))
    shutil.copy(new.key, old.key)
    eventually(lambda: answers(trusting_new))


@pytest.mark.parametrize(
    ("arguments", "settings", "saying"),
    [
        ("--listen 0.0.0.0:0", {}, "without authentication"),
        ("--listen [::]:0", {}, "without authentication"),
        ("--listen 50051", {}, "not HOST:PORT"),
        ("", {"WELLPOSED_JWT_SECRET": "short"}, "at least 32 bytes"),
        ("--jwks-url https://127.0.0.1/", {}, "WELLPOSED_JWT_AUDIENCE"),
        ("generator", {}, "WELLPOSED_NATS_URL"),
        ("assembler", {}, "WELLPOSED_VERIFIER_ADDRESS"),
        ("tutor verifier", {}, "WELLPOSED_ASSEMBLER_ADDRESS"),
        ("verifier --delegate 0.0.0.0:1", {}, "WELLPOSED_DELEGATE_CA"),
        ("verifier --second-opinion 127.0.0.1:50051", {}, "own"),
        ("--tls-cert c.pem", {}, "both"),
        ("--database-url mysql://me:hunter2@127.0.0.1/db", {}, "PostgreSQL"),
    ],
)
def test_settings_that_are_unsafe_or_cannot_work_are_refused(run, arguments, settings, saying):
    error = run("serve", *arguments.split(), env=settings, status=2).stderr
    assert saying in error and "hunter2" not in error


def test_nobody_can_mint_a_services_token(run):
    assert run("token", "--tenant", "t", "--role", "service", env=SECRET, status=2).stdout == ""


def test_no_token_is_minted_for_an_id_that_no_learner_can_have(run):
    mint = ("token", "--tenant", "t", "--role", "learner", "--subject")
    assert "spaces at its ends" in run(*mint, "ada ", env=SECRET, status=2).stderr
