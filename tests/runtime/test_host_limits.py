"""Each limit of the runtime and the host, at its edge and one past it."""

import os
import time

import grpc
import pytest
import typer

from support import programs, tokens
from support.calls import refused
from support.models import ScriptedModel
from support.writing import Author
from wellposed.client import Addresses, Client, WellposedError
from wellposed.client.connection import MAX_MESSAGE_BYTES
from wellposed.v1 import chain_pb2, ledger_pb2, tenant_pb2
from wellposed.v1.verifier_pb2 import VerifyRequest
from wellposed_cli.commands.serve import serve
from wellposed_cli.host import daemon, logs
from wellposed_cli.host.embedded import embedded
from wellposed_cli.host.settings import Settings
from wellposed_generator.chain import store
from wellposed_runtime import addresses, paging, resources
from wellposed_runtime.access import admission
from wellposed_runtime.access.tokens import Secret, TokenReader
from wellposed_runtime.errors import Invalid, Unauthenticated, invalid
from wellposed_runtime.models.settings import ModelSettings, from_environment

pytestmark = pytest.mark.capped


@pytest.fixture
def client(private_address):
    with Client(private_address) as connected:
        yield connected


def test_a_message_of_64_mib(client):
    def of_size(size):
        request = VerifyRequest(items=[{"prompt": "x" * (size - 10)}])
        assert request.ByteSize() == size
        return request

    assert len(client.verifier.Verify(of_size(MAX_MESSAGE_BYTES)).judgements) == 1
    with pytest.raises(WellposedError, match=str(MAX_MESSAGE_BYTES)) as caught:
        client.verifier.Verify(of_size(MAX_MESSAGE_BYTES + 1))
    assert caught.value.code is grpc.StatusCode.RESOURCE_EXHAUSTED


@pytest.mark.parametrize(
    ("message", "kept"),
    [("a" * 1000, 1000), ("a" * 1001, 1000), ("a" + "题" * 333, 334), ("aa" + "题" * 333, 334)],
    ids=["at", "past", "at in Chinese", "past within a character"],
)
def test_an_errors_message_is_cut_at_1000_bytes(client, monkeypatch, message, kept):
    def get(*_):
        raise invalid(message)

    monkeypatch.setattr(store, "get", get)
    with refused("INVALID_ARGUMENT") as caught:
        client.chain.GetSolveTask(chain_pb2.GetSolveTaskRequest(name="solveTasks/a"))
    assert str(caught.value) == message[:kept]


def test_a_page_of_a_thousand(client, tenant):
    name, entries = f"ledgers/{tenant}", [{"fingerprint": f"1,0,-{n}"} for n in range(1, 1002)]
    client.ledgers.CreateLedger(ledger_pb2.CreateLedgerRequest(name=name))
    client.ledgers.AddEntries(ledger_pb2.AddEntriesRequest(ledger=name, entries=entries))

    def page(size):
        request = ledger_pb2.ListEntriesRequest(ledger=name, page_size=size)
        return client.ledgers.ListEntries(request).entries

    assert [len(page(size)) for size in (0, 1, 1000, 1001)] == [100, 1, 1000, 1000]
    with refused("INVALID_ARGUMENT", "page_size"):
        page(-1)


def test_a_page_token_holds_the_longest_key_and_only_what_a_store_can():
    # Each of these is twelve characters in JSON.
    key = [2**63 - 1, "learners/" + "𠮷" * 200, "parents/" + "𠮷" * 200]
    assert paging.read_token(paging.write_token(key), [int, str, str]) == key
    for past in ([2**63, "a"], [1, "a\0"], [1, "a" * paging.LONGEST_TOKEN]):
        with pytest.raises(Invalid, match="page_token"):
            paging.read_token(paging.write_token(past), [int, str])


def test_a_request_id_of_128_characters(client, tenant):
    def create(name, request_id):
        request = ledger_pb2.CreateLedgerRequest(
            name=f"ledgers/{tenant.ljust(name, '题')}", request_id=tenant.ljust(request_id, "题")
        )
        return client.ledgers.CreateLedger(request).ledger

    assert create(40, 128) == create(40, 128)
    with refused("INVALID_ARGUMENT", "128 characters"):
        create(41, 129)


def test_an_id_of_200_characters():
    assert resources.checked_name("jobs", "jobs/" + "题" * 200)
    with pytest.raises(Invalid, match="1 to 200 characters"):
        resources.checked_name("jobs", "jobs/" + "题" * 201)


def test_a_tenants_limit_may_be_zero_and_no_less(shared_cluster, tenant):
    with Client(shared_cluster.addresses, token=tokens.mint(tenant)) as client:
        for name in ("running_jobs", "candidates_per_day", "model_items_per_day"):
            client.tenant.SetLimits(tenant_pb2.SetLimitsRequest(limits={name: 0}))
            with refused("INVALID_ARGUMENT", "negative"):
                client.tenant.SetLimits(tenant_pb2.SetLimitsRequest(limits={name: -1}))


def test_no_admin_can_lift_the_operators_ceiling_on_model_items():
    with ScriptedModel() as model:
        # A job that fails is refunded, so these stay running.
        model.script = model.hang
        settings = Settings(
            ("generator", "assembler", "verifier"),
            Addresses(),
            model=ModelSettings(model.url, seconds=120),
            ceilings=tenant_pb2.Limits(model_items_per_day=7),
        )
        with embedded(settings) as address, Client(address) as client:
            author, raised = Author(client), {"model_jobs": True, "model_items_per_day": 99}
            client.tenant.SetLimits(tenant_pb2.SetLimitsRequest(limits=raised))
            with refused("MODEL_QUOTA", "used 0 of its limit of 7"):
                author.start(author.asking(8))
            assert author.usage(author.start(author.asking(7))).model_items == 7
            with refused("MODEL_QUOTA", "used 7 of its limit of 7"):
                author.start(author.asking(1))


@pytest.mark.parametrize(("claim", "longest"), [("tenant", 64), ("sub", 200)])
async def test_the_longest_claims(claim, longest):
    def token(length):
        return tokens.mint(**{"tenant": "school", claim: "a" * length})

    read = TokenReader(Secret(tokens.SECRET), None)
    assert await read(token(longest))
    with pytest.raises(Unauthenticated, match=str(longest)):
        await read(token(longest + 1))


async def test_a_token_that_was_read_before_still_expires(monkeypatch):
    read, expiry = TokenReader(Secret(tokens.SECRET), None), int(time.time()) + 3600
    token = tokens.mint("school", exp=expiry)
    assert await read(token)
    monkeypatch.setattr(time, "time", lambda: expiry + 9.9)
    assert await read(token)
    monkeypatch.setattr(time, "time", lambda: expiry + 10)
    with pytest.raises(Unauthenticated, match="expired"):
        await read(token)


def test_a_secret_of_32_bytes():
    assert Secret("a" * 32)
    with pytest.raises(ValueError, match="32 bytes"):
        Secret("a" * 31)


async def test_acting_for_an_id_of_200_characters():
    assert await admission.identify({admission.ACT_AS_HEADER: "learner/" + "a" * 200}, None)
    with pytest.raises(Invalid, match="200"):
        await admission.identify({admission.ACT_AS_HEADER: "learner/" + "a" * 201}, None)


def test_the_highest_port():
    assert addresses.split("localhost:65535") == ("localhost", 65535)
    with pytest.raises(ValueError, match="HOST:PORT"):
        addresses.split("localhost:65536")


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [("SECONDS", 0.1, 25), ("LONG_SECONDS", 0.1, 600), ("CALLS", 1, 1000)],
)
def test_the_range_of_a_models_setting(name, least, most):
    def settings(value):
        url = "http://localhost:8080/v1"
        return from_environment({"WELLPOSED_MODEL_URL": url, f"WELLPOSED_MODEL_{name}": str(value)})

    assert settings(least) and settings(most)
    for past in (least - 0.01, most + 0.01):
        with pytest.raises(ValueError, match=f"{name} must be a number from {least} to {most}"):
            settings(past)


@pytest.mark.parametrize(
    ("flag", "edges", "past"),
    [
        ("--max-calls", [1], [0]),
        ("--max-streams", [1], [0]),
        ("--max-jobs", [1], [0]),
        ("--max-wait-seconds", [0.01, 3600], [0.009, 3601, "nan"]),
        ("--tenant-running-jobs", [0, 2**31 - 1], [-1, 2**31]),
        ("--tenant-candidates-per-day", [0, 2**63 - 1], [-1, 2**63]),
        ("--tenant-model-items-per-day", [0, 2**31 - 1], [-1, 2**31]),
        ("--nats-replicas", [1, 5], [0, 6]),
        ("--hint-rounds", [1, 20], [0, 21]),
        ("--dialogue-days", [0.001, 36500], [0, 36501]),
        ("--drain-seconds", [0], [-1]),
    ],
)
def test_the_range_of_a_servers_setting(monkeypatch, flag, edges, past):
    served, app = [], typer.Typer()
    app.command()(serve)
    command = typer.main.get_command(app)
    monkeypatch.setattr(os, "environ", programs.environment())
    monkeypatch.setattr(logs, "configure", lambda _: None)
    monkeypatch.setattr(daemon, "run", lambda *given: served.append(given))
    for value in edges:
        command([f"{flag}={value}"], standalone_mode=False)
    assert len(served) == len(edges)
    for value in past:
        with pytest.raises(typer.BadParameter) as caught:
            command([f"{flag}={value}"], standalone_mode=False)
        assert flag in caught.value.format_message()
