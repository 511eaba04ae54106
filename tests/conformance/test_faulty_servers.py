"""What the suite makes of a server's conduct: its description, its calls, crashes and access."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from google.protobuf.any_pb2 import Any
from google.rpc import code_pb2, error_details_pb2, status_pb2
from grpc_status import rpc_status

from support import certificates
from wellposed.names import FAMILIES, VERDICTS
from wellposed.v1.verifier_pb2 import DescribeResponse, Judgement
from wellposed.v1.verifier_pb2_grpc import (
    VerifierServiceServicer,
    add_VerifierServiceServicer_to_server,
)
from wellposed_cli.conformance import catalogue, report, runner
from wellposed_cli.conformance.target import Target
from wellposed_verifier.servicers import verify

CASES = {case.id: case for case in catalogue.load()}
FEW = [CASES[name] for name in ("linear/one-step", "linear/two-step", "quadratic/two-roots")]
VICTIM = FEW[1]
NAME = verify([]).verifier


class Sound(VerifierServiceServicer):
    """Conforms. Each test overrides one thing."""

    families = tuple(FAMILIES)
    domain = "wellposed"
    most = 1000

    def Describe(self, request, context):
        families = [FAMILIES[name] for name in self.families]
        return DescribeResponse(verifier=NAME, spec_version=1, families=families)

    def Verify(self, request, context):
        if len(request.items) > self.most:
            detail = Any()
            detail.Pack(error_details_pb2.ErrorInfo(reason="TOO_MANY_ITEMS", domain=self.domain))
            status = status_pb2.Status(code=code_pb2.INVALID_ARGUMENT, details=[detail])
            context.abort_with_status(rpc_status.to_status(status))
        response = verify(request.items)
        self.spoil(request.items, response.judgements, context)
        return response

    def spoil(self, items, judgements, context):
        pass


@pytest.fixture
def serve():
    servers = []

    def start(credentials=None, options=(), **overrides):
        servicer = type("Faulty", (Sound,), overrides)()
        servicer.server = server = grpc.server(ThreadPoolExecutor(2), options=options)
        servers.append(server)
        add_VerifierServiceServicer_to_server(servicer, server)
        if credentials:
            port = server.add_secure_port("127.0.0.1:0", credentials)
        else:
            port = server.add_insecure_port("127.0.0.1:0")
        server.start()
        return f"127.0.0.1:{port}"

    yield start
    for server in servers:
        server.stop(None).wait()


def outcome_at(address, cases=FEW, timeout=60):
    with Target(address, timeout) as target:
        return runner.run(target, list(cases))


def failed(outcome):
    return [failure.id for failure in outcome.failures]


def describing(**changes):
    fields = {"verifier": NAME, "spec_version": 1, "families": FAMILIES.values()} | changes
    return {"Describe": lambda *_: DescribeResponse(**fields)}


def test_the_unspoiled_server_conforms(serve):
    outcome = outcome_at(serve())
    assert (outcome.conforms, outcome.not_run) == (True, 0)


@pytest.mark.parametrize(
    ("overrides", "shown"),
    [
        (describing(families=[]), "one or more families"),
        (describing(families=[0]), "one or more families"),
        (describing(spec_version=2), "spec_version 2"),
        (describing(verifier=""), "a name of 1 to 100"),
        ({"Describe": VerifierServiceServicer.Describe}, "UNIMPLEMENTED"),
        ({"Describe": lambda *_: 1 / 0}, "UNKNOWN"),
    ],
)
def test_a_bad_description_ends_the_run(serve, overrides, shown):
    outcome = outcome_at(serve(**overrides))
    assert (failed(outcome), outcome.passed) == (["calls/describe"], 0)
    assert shown in report.as_text(outcome)


def sorts(_, items, judgements, context):
    judgements.sort(key=lambda judgement: judgement.fingerprint)


def trusts_the_items_fingerprint(_, items, judgements, context):
    for item, judgement in zip(items, judgements, strict=True):
        judgement.fingerprint = item.fingerprint or judgement.fingerprint


def refuses_nothing_to_do(_, items, judgements, context):
    if not items:
        context.abort(grpc.StatusCode.INVALID_ARGUMENT, "no items")


@pytest.mark.parametrize(
    ("overrides", "rule"),
    [
        ({"spoil": sorts}, "calls/1000-items"),
        ({"most": 999}, "calls/1000-items"),
        ({"most": 1001}, "calls/1001-items"),
        ({"domain": "example.org"}, "calls/1001-items"),
        ({"spoil": trusts_the_items_fingerprint}, "calls/unread-fields"),
        ({"spoil": refuses_nothing_to_do}, "calls/empty"),
        (describing(verifier="another/1"), "calls/empty"),
        ({"options": [("grpc.max_receive_message_length", 2**20)]}, "calls/4-mib"),
    ],
)
def test_a_broken_rule_for_calls_is_named(serve, overrides, rule):
    assert rule in failed(outcome_at(serve(**overrides)))


@pytest.mark.parametrize(
    ("act", "shown"),
    [
        (lambda judgements, context: 1 / 0, "UNKNOWN"),
        (lambda judgements, context: judgements.pop(), "0 judgement(s) for 1 item(s)"),
        (lambda judgements, context: setattr(judgements[0], "verdict", 99), "verdict 99"),
        (lambda _, context: context.abort(grpc.StatusCode.UNAVAILABLE, "\x1b[2J"), r"\u001b[2J"),
    ],
)
def test_a_bad_response_fails_its_case_and_the_run_goes_on(serve, act, shown):
    def spoil(_, items, judgements, context):
        if list(items) == [VICTIM.item]:
            act(judgements, context)

    outcome = outcome_at(serve(spoil=spoil))
    assert (failed(outcome)[0], outcome.not_run) == (VICTIM.id, 0)
    assert FEW[2].id not in failed(outcome)
    assert shown in report.as_text(outcome)


def test_a_call_that_hangs_fails_its_case(serve):
    def spoil(_, items, judgements, context):
        if list(items) == [VICTIM.item]:
            ended = threading.Event()
            context.add_callback(ended.set)
            ended.wait(60)

    outcome = outcome_at(serve(spoil=spoil), timeout=3)
    assert (failed(outcome)[0], outcome.not_run) == (VICTIM.id, 0)
    assert "DEADLINE_EXCEEDED" in report.as_text(outcome)


def test_a_server_that_dies_fails_the_case_that_killed_it(serve):
    def spoil(self, items, judgements, context):
        if list(items) == [VICTIM.item]:
            self.server.stop(None)

    outcome = outcome_at(serve(spoil=spoil), timeout=2)
    assert failed(outcome) == [VICTIM.id]
    assert "2 passed, 1 failed, 6 could not be run." in report.as_text(outcome)


def linear_only(_, items, judgements, context):
    """Takes every liberty of section 11."""
    for item, judgement in zip(items, judgements, strict=True):
        if item.family and item.family != FAMILIES["linear"]:
            judgement.CopyFrom(Judgement(verdict=VERDICTS["undecidable"]))
        elif item.family and judgement.verdict == VERDICTS["not-linear"]:
            judgement.ClearField("answers")
            judgement.ClearField("certificate")


def test_a_verifier_of_one_family_conforms_if_it_declares_no_other(serve):
    outcome = outcome_at(serve(spoil=linear_only, families=["linear"]), CASES.values())
    assert (failed(outcome), outcome.families) == ([], ["linear"])
    assert outcome.unsupported > 300


def test_a_declared_family_must_be_decided_wherever_it_turns_up(serve):
    cases = [*FEW, CASES["verdicts/quadratic-as-linear"]]
    outcome = outcome_at(serve(spoil=linear_only, families=["linear", "quadratic"]), cases)
    assert failed(outcome) == ["quadratic/two-roots", "verdicts/quadratic-as-linear"]


@pytest.mark.parametrize(
    "guess",
    [
        Judgement(verdict=VERDICTS["wrong-family"]),
        Judgement(verdict=VERDICTS["undecidable"], fingerprint="1,5,6"),
        Judgement(verdict=VERDICTS["undecidable"], answers=["2"]),
    ],
)
def test_an_undeclared_family_cannot_be_guessed_at(serve, guess):
    def spoil(_, items, judgements, context):
        for item, judgement in zip(items, judgements, strict=True):
            if item.family != FAMILIES["linear"]:
                judgement.CopyFrom(guess)

    assert failed(outcome_at(serve(spoil=spoil, families=["linear"]))) == ["quadratic/two-roots"]


def test_the_command_shows_a_failure_in_full(serve, run):
    def spoil(_, items, judgements, context):
        for item, judgement in zip(items, judgements, strict=True):
            if item.statement == VICTIM.item.statement:
                judgement.answers[:] = ["31/3"]
                judgement.fingerprint = "s:0"

    address = serve(spoil=spoil)
    text = run("conformance", "--target", address, status=1).stdout
    for part in (
        "FAIL linear/two-step",
        '"3x + 5 = 26"',
        'expected answers ["7"]',
        'got      answers ["31/3"]',
        "=(+(*(3,u1),5),26)",
        f"arithmetic. {VICTIM.note}",
        "does not conform",
    ):
        assert part in text
    outcome = json.loads(run("conformance", "--target", address, "--json", status=1).stdout)
    [failure] = outcome["failures"]
    assert (outcome["conforms"], failure["id"]) == (False, VICTIM.id)
    assert failure["differences"][0] == {"field": "answers", "expected": ["7"], "got": ["31/3"]}


def test_the_command_uses_tls_and_sends_its_token_with_every_call(serve, run, tmp_path):
    def guarded(method):
        def call(self, request, context):
            if ("authorization", "Bearer sesame") not in context.invocation_metadata():
                context.abort(grpc.StatusCode.UNAUTHENTICATED, "a token is needed")
            return method(self, request, context)

        return call

    made = certificates.make(tmp_path)
    tls = grpc.ssl_server_credentials([(made.key.read_bytes(), made.cert.read_bytes())])
    address = serve(tls, Describe=guarded(Sound.Describe), Verify=guarded(Sound.Verify))
    trusting = {"WELLPOSED_TLS_CA": made.ca}
    run("conformance", "--target", address, env=trusting | {"WELLPOSED_TOKEN": "sesame"})
    refused = run("conformance", "--target", address, env=trusting, status=2)
    assert "a token is needed" in refused.stderr
