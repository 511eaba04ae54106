"""Delegation, second opinions and certifying again, against a verifier with planted faults."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import grpc
import pytest

from support.calls import items_of, prints, refused
from support.schemas import quadratics
from wellposed.client import Addresses, Client
from wellposed.v1 import verifier_pb2 as pb
from wellposed.v1 import verifier_pb2_grpc
from wellposed.v1.assembler_pb2 import GetPoolRequest, RecertifyPoolRequest
from wellposed.v1.item_pb2 import (
    FAMILY_QUADRATIC,
    VERDICT_ANSWER_MISMATCH,
    VERDICT_UNDECIDABLE,
    VERDICT_WELL_POSED,
    Item,
)
from wellposed_cli.host.embedded import embedded
from wellposed_cli.host.settings import SERVICES, OtherVerifier, Settings
from wellposed_verifier import servicers

GOOD = Item(
    prompt="An author's prose: {statement}",
    statement="x^2 - 5x + 6 = 0",
    unknowns=["x"],
    answers=["2", "3"],
    family=FAMILY_QUADRATIC,
)
# Its sign slip spoils every item but the 20 with roots r and -r.
SLIPPED = quadratics(-20, 20, a="int in [1, 2]", b="a * (r + s)", name="slipped")


class Stranger(verifier_pb2_grpc.VerifierServiceServicer):
    """Our judgements, passed through `fault`."""

    def __init__(self):
        self.fault = lambda judgements: None
        self.heard = []

    def Verify(self, request, context):
        self.heard.append((request, dict(context.invocation_metadata())))
        found = servicers.verify(request.items)
        found.verifier = "stranger/1"
        self.fault(found.judgements)
        return found

    def Describe(self, request, context):
        return pb.DescribeResponse(verifier="stranger/1", families=[FAMILY_QUADRATIC])


def setting(**fields):
    def fault(judgements):
        for judgement in judgements:
            for name, value in fields.items():
                setattr(judgement, name, value)

    return fault


@pytest.fixture
def stranger():
    servicer, server = Stranger(), grpc.server(ThreadPoolExecutor(2))
    verifier_pb2_grpc.add_VerifierServiceServicer_to_server(servicer, server)
    servicer.address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    yield servicer
    server.stop(0).wait()


@contextmanager
def hosting(**settings):
    with ExitStack() as stack:
        address = stack.enter_context(embedded(Settings(SERVICES, Addresses(), **settings)))
        yield stack.enter_context(Client(address, token="the caller's"))


def judge(client):
    return client.verifier.Verify(pb.VerifyRequest(items=[GOOD])).judgements[0]


def pool_of(client, name):
    return client.pools.GetPool(GetPoolRequest(name=name)).pool


def test_a_delegate_decides_and_gets_its_own_token_and_no_prose(stranger):
    stranger.fault = setting(verdict=VERDICT_ANSWER_MISMATCH)
    with hosting(delegate=OtherVerifier(stranger.address, token="its own")) as client:
        assert judge(client).verdict == VERDICT_ANSWER_MISMATCH
        job = client.generate(quadratics())
        assert (job.report.unique, pool_of(client, job.pool).verifiers) == (0, ["stranger/1"])
    assert {headers["authorization"] for _, headers in stranger.heard} == {"Bearer its own"}
    assert {item.prompt for request, _ in stranger.heard for item in request.items} == {""}


@pytest.mark.parametrize(
    "fault", [setting(verdict=99), setting(verdict=0), setting(fingerprint="")]
)
def test_a_delegates_judgement_in_another_form_certifies_nothing(stranger, fault):
    stranger.fault = fault
    with hosting(delegate=OtherVerifier(stranger.address)) as client:
        assert judge(client).verdict == VERDICT_UNDECIDABLE


@pytest.mark.parametrize("fault", [lambda judgements: judgements.pop(), lambda _: 1 / 0])
def test_a_delegate_that_breaks_the_contract_fails_the_call_and_the_job(stranger, fault):
    stranger.fault = fault
    with hosting(delegate=OtherVerifier(stranger.address)) as client:
        with refused("VERIFIER_FAULT"):
            judge(client)
        with refused("BATCH_FAILED", "the other verifier"):
            client.generate(quadratics())


@pytest.mark.parametrize(
    ("fault", "saying"),
    [
        (setting(verdict=VERDICT_ANSWER_MISMATCH), "it says answer-mismatch"),
        (setting(fingerprint="1,5,6"), "fingerprint"),
        (setting(robust=True), "robust"),
        (lambda judgements: judgements[0].answers.pop(), "answers"),
        (lambda judgements: judgements[0].certificate.Clear(), "certificate"),
    ],
)
def test_a_second_opinion_must_agree_in_everything(stranger, fault, saying):
    with hosting(second_opinion=OtherVerifier(stranger.address)) as client:
        assert judge(client).verdict == VERDICT_WELL_POSED
        stranger.fault = fault
        judgement = judge(client)
    assert judgement.verdict == VERDICT_UNDECIDABLE
    assert "stranger/1" in judgement.detail and saying in judgement.detail


def test_a_second_opinion_cannot_overrule_a_rejection(stranger):
    stranger.fault = setting(verdict=VERDICT_WELL_POSED)
    with hosting(second_opinion=OtherVerifier(stranger.address)) as client:
        assert client.generate(SLIPPED).report.unique == 20
        assert client.verifier.Describe(pb.DescribeRequest()).families == [FAMILY_QUADRATIC]


def test_certifying_again_withdraws_what_a_careless_verifier_let_in(stranger, run, tmp_path):
    def echoing(judgements):
        for item, judgement in zip(stranger.heard[-1][0].items, judgements, strict=True):
            judgement.verdict, judgement.answers[:] = VERDICT_WELL_POSED, item.answers

    stranger.fault = echoing
    with hosting(data=tmp_path, delegate=OtherVerifier(stranger.address)) as client:
        job = client.generate(SLIPPED)
        paper = client.assemble([job.pool], count=30, seed=1)
    assert job.report.unique == 820
    assert "1,600 withdrawn, 20 left" in run("recertify", "--data", tmp_path, status=1).stdout
    assert "0 withdrawn, 20 left" in run("recertify", job.pool, "--data", tmp_path).stdout
    with hosting(data=tmp_path) as client, hosting() as fresh:
        pool, right = pool_of(client, job.pool), fresh.generate(SLIPPED).report
        assert [name.partition("/")[0] for name in pool.verifiers] == ["stranger", "wellposed"]
        assert (pool.report.rejected, pool.report.levels) == (right.rejected, right.levels)
        assert items_of(client, job.pool) == items_of(fresh, job.pool)
        request = {"count": 20, "caps": {"no-linear-term": 20}}
        assert len(prints(client.make_paper(SLIPPED, **request))) == 20
        with refused("PAPER_NOT_CERTIFIED"):
            client.render(paper.name)


def test_a_verifier_without_the_family_withdraws_nothing(stranger):
    with hosting(delegate=OtherVerifier(stranger.address)) as client:
        pool = client.generate("rational").pool
        with refused("FAMILY_NOT_SUPPORTED"):
            list(client.pools.RecertifyPool(RecertifyPoolRequest(name=pool)))
        assert pool_of(client, pool).report.unique == 312
