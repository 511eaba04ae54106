"""The JavaScript verifier as a server: the suite, its transport, and items meant to break it."""

import os
import subprocess

import grpc
import pytest

from local_cluster.process import find
from support import certificates, javascript
from wellposed.v1.item_pb2 import Family, Item, Verdict
from wellposed.v1.verifier_pb2 import DescribeRequest, VerifyRequest
from wellposed.v1.verifier_pb2_grpc import VerifierServiceStub


@pytest.fixture(scope="module")
def address():
    with javascript.serving() as listening:
        yield listening


@pytest.fixture
def verifier(address):
    with grpc.insecure_channel(address) as channel:
        yield VerifierServiceStub(channel)


def test_it_passes_the_suite(run, address):
    output = run("conformance", "--target", address).stdout
    assert "0 failed" in output
    assert "linear, system, quadratic, rational" in output


def test_it_names_itself_in_every_response(verifier):
    name = verifier.Describe(DescribeRequest()).verifier
    assert name.startswith("wellposed-javascript/")
    assert verifier.Verify(VerifyRequest()).verifier == name


def test_costly_and_odd_items_get_a_verdict(verifier):
    huge = "9" * 999
    dense = " + ".join(f"{7 ** (150 + k)}x^{k}" for k in range(1, 13))
    poles = " + ".join(f"1/({3 ** (150 + k)}x + {5 ** (100 + k)})" for k in range(12))
    rows = [
        (f"x = 9^{huge}", "1", "LINEAR", "UNDECIDABLE"),
        (f"x^{huge} = 1", "1", "LINEAR", "UNDECIDABLE"),
        (f"x = (-1)^{huge}", "-1", "LINEAR", "WELL_POSED"),
        ("x = 1", f"(1 + sqrt(2))^{huge}", "LINEAR", "UNDECIDABLE"),
        ("x = 1", f"sqrt({huge}7)", "LINEAR", "UNDECIDABLE"),
        (f"x^2 = {huge[:900]}7", "1", "QUADRATIC", "UNDECIDABLE"),
        (f"{dense} = 1/x^1", "1", "RATIONAL", "UNDECIDABLE"),
        (f"1/({dense} - 1) = 0", "1", "RATIONAL", "UNDECIDABLE"),
        (f"{poles} = 1", "1", "RATIONAL", "UNDECIDABLE"),
        ("1*" * 997 + "x = 1", "1", "LINEAR", "WELL_POSED"),
        ("(" * 2000, "1", "LINEAR", "MALFORMED"),
        ("x = \x00\U0001f600", "1", "LINEAR", "MALFORMED"),
        ("x" * 1_000_000, "1", "LINEAR", "MALFORMED"),
    ]
    items = [
        Item(statement=statement, unknowns=["x"], answers=[answer], family=f"FAMILY_{family}")
        for statement, answer, family, _ in rows
    ]
    judgements = verifier.Verify(VerifyRequest(items=items), timeout=120).judgements
    assert [Verdict.Name(j.verdict) for j in judgements] == [f"VERDICT_{row[3]}" for row in rows]


def test_enum_values_of_a_later_release_do_not_fail_the_call(verifier):
    plain = {"statement": "x = 1", "unknowns": ["x"], "answers": ["1"]}
    items = [Item(**plain, family=99), Item(**plain, family=Family.FAMILY_LINEAR, allow=[99])]
    unknown, allowed = verifier.Verify(VerifyRequest(items=items)).judgements
    assert unknown.verdict != Verdict.VERDICT_WELL_POSED
    assert allowed.verdict == Verdict.VERDICT_WELL_POSED


def test_under_tls_it_demands_its_token(tmp_path):
    made = certificates.make(tmp_path)
    trust = grpc.ssl_channel_credentials(made.ca.read_bytes())
    with (
        javascript.serving("--tls-cert", made.cert, "--tls-key", made.key, token="open") as address,
        grpc.secure_channel(address, trust) as channel,
    ):
        stub = VerifierServiceStub(channel)
        for call, request in [(stub.Describe, DescribeRequest()), (stub.Verify, VerifyRequest())]:
            assert call(request, metadata=[("authorization", "Bearer open")]).verifier
            for metadata in [[], [("authorization", "Bearer shut")], [("authorization", "open")]]:
                with pytest.raises(grpc.RpcError) as refusal:
                    call(request, metadata=metadata)
                assert refusal.value.code() == grpc.StatusCode.UNAUTHENTICATED


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        (["--listen", "nonsense"], {}, "HOST:PORT, not"),
        (["--tls-cert", "cert.pem"], {}, "together"),
        (["--tls-cert", "absent.pem", "--tls-key", "absent.pem"], {}, "absent.pem"),
        ([], {"VERIFIER_TOKEN": ""}, "empty"),
    ],
)
def test_a_bad_setting_is_named(arguments, settings, cause):
    command = [find("node"), javascript.FOLDER / "server.js", "--listen", "127.0.0.1:0", *arguments]
    javascript.install()
    done = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | settings, timeout=60
    )
    assert done.returncode == 2
    assert cause in done.stderr
