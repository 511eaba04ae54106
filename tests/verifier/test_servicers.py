import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version

import grpc
import pytest
from google.rpc.error_details_pb2 import ErrorInfo
from grpc_status import rpc_status

from wellposed.v1 import algebra_pb2_grpc, item_pb2, verifier_pb2_grpc
from wellposed.v1.algebra_pb2 import TypesetRequest
from wellposed.v1.item_pb2 import Certificate, Item
from wellposed.v1.verifier_pb2 import DescribeRequest, Judgement, VerifyRequest
from wellposed_verifier import servicers
from wellposed_verifier.algebra.servicer import Algebra
from wellposed_verifier.kernel.verdicts import judge

GOOD = Item(
    statement="2x^2 - 10x + 12 = 0", unknowns=["x"], answers=["3", "2"], family="FAMILY_QUADRATIC"
)
# Short texts, whose square roots take thousands of steps to simplify, and too many.
LONG = Item(
    statement="x^2 = 10^12 + 39",
    unknowns=["x"],
    answers=["-sqrt(1000000000039)", "sqrt(1000000000039)"],
    family="FAMILY_POLYNOMIAL",
)
HOPELESS = Item(statement="x^2 = 10^18 + 3", unknowns=["x"], family="FAMILY_POLYNOMIAL")


@pytest.fixture
async def channel():
    server = grpc.aio.server()
    verifier_pb2_grpc.add_VerifierServiceServicer_to_server(servicers.Verifier(), server)
    algebra_pb2_grpc.add_AlgebraServiceServicer_to_server(Algebra(), server)
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    async with grpc.aio.insecure_channel(f"127.0.0.1:{port}") as channel:
        yield channel
    await server.stop(None)


async def verify(channel, items):
    stub = verifier_pb2_grpc.VerifierServiceStub(channel)
    return list((await stub.Verify(VerifyRequest(items=items), timeout=30)).judgements)


async def typeset(channel, texts):
    stub = algebra_pb2_grpc.AlgebraServiceStub(channel)
    return list((await stub.Typeset(TypesetRequest(texts=texts), timeout=30)).formulas)


async def test_each_item_is_judged_by_itself_and_in_order(channel):
    odd = Item(statement="x = 1", unknowns=["x"], answers=["1"], family=99, allow=[99])
    empty, good, wrong = await verify(channel, [Item(), GOOD, odd])
    assert (empty.verdict, empty.fingerprint) == (item_pb2.VERDICT_MALFORMED, "")
    assert good == Judgement(
        verdict="VERDICT_WELL_POSED",
        answers=["2", "3"],
        fingerprint="1,-5,6",
        robust=False,
        certificate=Certificate(normal_form="x^2 - 5x + 6 = 0", discriminant="1"),
    )
    assert (wrong.verdict, wrong.answers) == (item_pb2.VERDICT_WRONG_FAMILY, ["1"])


def test_a_certificate_shows_what_was_excluded_and_discarded():
    item = Item(
        statement="y^2/(y^2 - y) = 2/(y - 1) - 1/(1/(y - 2))*0",
        unknowns=["y"],
        family="FAMILY_RATIONAL",
        allow=["VERDICT_EXTRANEOUS_ROOT", "VERDICT_NO_SOLUTION"],
    )
    [judgement] = servicers.verify([item]).judgements
    assert (judgement.verdict, judgement.robust) == (item_pb2.VERDICT_WELL_POSED, True)
    assert judgement.certificate == Certificate(
        normal_form="y^2 - 2y = 0",
        discriminant="4",
        excluded_values=["0", "1", "2"],
        discarded_candidates=["0", "2"],
    )


@pytest.mark.parametrize(
    ("statement", "certificate"),
    [
        ("y = x/2; x + y = 3", Certificate(determinant="-3/2")),
        ("x + y = 1; 2x + 2y = 2", Certificate(determinant="0")),
        ("x < 1", Certificate()),
        ("1/(x^2 - 4) < 1", Certificate(excluded_values=["-2", "2"])),
        ("1/(x + |x|) = 1", Certificate()),
        ("1/(x^3 + x + 1) = 0", Certificate(normal_form="1 = 0")),
        ("sqrt(x) = 2 - x^2", Certificate(normal_form="x^4 - 4x^2 - x + 4 = 0")),
        ("sqrt(x) = -sqrt(2)", Certificate(discarded_candidates=["2"])),
        (
            "sqrt(x + 2) = x",
            Certificate(
                normal_form="x^2 - x - 2 = 0", discriminant="9", discarded_candidates=["-1"]
            ),
        ),
    ],
)
def test_each_family_has_its_certificate(statement, certificate):
    [judgement] = servicers.verify([Item(statement=statement)]).judgements
    assert judgement.HasField("certificate")
    assert judgement.certificate == certificate


async def test_the_verifier_names_itself_and_supports_every_family(channel):
    stub = verifier_pb2_grpc.VerifierServiceStub(channel)
    description = await stub.Describe(DescribeRequest(), timeout=30)
    response = await stub.Verify(VerifyRequest(), timeout=30)
    assert description.verifier == response.verifier == f"wellposed/{version('wellposed')}"
    assert (description.spec_version, list(description.families)) == (1, list(range(1, 9)))


def test_a_fault_in_the_kernel_rejects_only_its_item(monkeypatch):
    def faulty(statement, *rest):
        if statement == "x = 13":
            raise RuntimeError
        return judge(statement, *rest)

    monkeypatch.setattr(servicers, "judge", faulty)
    judgements = servicers.verify([Item(statement="x = 13"), GOOD]).judgements
    assert [j.verdict for j in judgements] == [
        item_pb2.VERDICT_UNDECIDABLE,
        item_pb2.VERDICT_WELL_POSED,
    ]


@pytest.fixture
def finished(monkeypatch):
    """The thread in which each item got its judgement."""
    threads = []

    def spy(*arguments):
        judgement = judge(*arguments)
        threads.append(threading.current_thread())
        return judgement

    monkeypatch.setattr(servicers, "judge", spy)
    return threads


def of_size(size):
    """One item, which makes a request of so many bytes."""
    items = ([Item(statement="x = 1", prompt="?" * n)] for n in range(size))
    return next(each for each in items if VerifyRequest(items=each).ByteSize() == size)


@pytest.mark.parametrize(
    ("items", "on_the_loop"),
    [
        ([GOOD] * 4, True),
        ([GOOD] * 5, False),
        (of_size(512), True),
        (of_size(513), False),
        ([LONG], False),
    ],
)
async def test_only_small_and_quick_work_stays_on_the_loop(channel, finished, items, on_the_loop):
    await verify(channel, items)
    assert [each is threading.current_thread() for each in finished] == [on_the_loop] * len(items)


@pytest.mark.capped
async def test_a_hard_item_changes_nothing_for_its_neighbours(channel):
    items = [GOOD, LONG, HOPELESS, GOOD]
    judgements = await verify(channel, items)
    assert judgements == [servicers.verify([item]).judgements[0] for item in items]
    assert [j.verdict == item_pb2.VERDICT_WELL_POSED for j in judgements] == [1, 1, 0, 1]
    assert "200,000 steps" in judgements[2].detail


async def test_a_long_batch_gives_way_to_another_and_ends_with_its_caller(monkeypatch, finished):
    monkeypatch.setattr(servicers, "_TURN_SECONDS", -1)
    loop = asyncio.get_running_loop()
    loop.set_default_executor(ThreadPoolExecutor(1))
    verifier = servicers.Verifier()
    long = asyncio.create_task(verifier.Verify(VerifyRequest(items=[GOOD] * 1000), None))
    short = await verifier.Verify(VerifyRequest(items=[GOOD] * 5), None)
    assert len(short.judgements) == 5
    assert long.cancel()
    await asyncio.wait([long])
    await loop.shutdown_default_executor()
    assert len(finished) < 20


async def test_an_unreadable_text_does_not_fail_its_neighbours(channel):
    bad, good = await typeset(channel, ["<script>", "x^2 = 4"])
    assert (bool(bad.error), bad.mathml, bad.latex) == (True, "", "")
    assert (good.error, good.mathml[:5], good.latex) == ("", "<math", "x^2 = 4")


@pytest.mark.capped
@pytest.mark.parametrize(
    ("call", "entry"), [(verify, GOOD), (typeset, "1")], ids=["items", "texts"]
)
async def test_a_call_takes_a_thousand_and_no_more(channel, call, entry):
    assert len(await call(channel, [entry] * 1000)) == 1000
    with pytest.raises(grpc.aio.AioRpcError) as refusal:
        await call(channel, [entry] * 1001)
    info = ErrorInfo()
    rpc_status.from_call(refusal.value).details[0].Unpack(info)
    assert refusal.value.code() == grpc.StatusCode.INVALID_ARGUMENT
    assert (info.reason, info.domain) == ("TOO_MANY_ITEMS", "wellposed")
