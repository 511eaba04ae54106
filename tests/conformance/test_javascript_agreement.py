"""The two verifiers give the same judgements, each as a black box behind gRPC."""

import random
import re
from collections import Counter

import grpc
import pytest

from support import javascript
from wellposed.v1.item_pb2 import Family, Item, Verdict
from wellposed.v1.verifier_pb2 import VerifyRequest
from wellposed.v1.verifier_pb2_grpc import VerifierServiceStub
from wellposed_generator import bundled
from wellposed_generator.expansion import build, plan
from wellposed_generator.schema import load

FAMILIES = [Family.Value(f"FAMILY_{n}") for n in ["LINEAR", "SYSTEM", "QUADRATIC", "RATIONAL"]]
LINEAR, SYSTEM, QUADRATIC, RATIONAL = FAMILIES
SCHEMAS = [name for name in bundled.names() if load(bundled.source(name)).family in FAMILIES]
# The size of a pool when no limit is given.
POOL_LIMIT = 100_000
TOKENS = [*"xy0123()|+-*/^=<>;,. []", "<=", "sqrt(", "root(3, ", " and ", " or ", "inf", "0.50"]


@pytest.fixture(scope="module")
def judged(private_address):
    """Yields each item with our judgement and the other's, both without their details."""
    with (
        javascript.serving() as address,
        grpc.insecure_channel(private_address) as ours,
        grpc.insecure_channel(address) as theirs,
    ):
        stubs = [VerifierServiceStub(ours), VerifierServiceStub(theirs)]

        def judge(items):
            for start in range(0, len(items), 1000):
                request = VerifyRequest(items=items[start : start + 1000])
                calls = [stub.Verify.future(request, timeout=120) for stub in stubs]
                results = [call.result().judgements for call in calls]
                for item, first, second in zip(request.items, *results, strict=True):
                    first.detail = second.detail = ""
                    yield item, first, second

        yield judge


def test_each_family_has_a_bundled_schema():
    assert {load(bundled.source(name)).family for name in SCHEMAS} == set(FAMILIES)


@pytest.mark.parametrize("name", SCHEMAS)
@pytest.mark.slow
def test_they_agree_on_every_candidate_of_a_bundled_schema(judged, name):
    schema = load(bundled.source(name))
    items = build(schema, plan(schema, POOL_LIMIT).indices)
    assert items
    for item, ours, theirs in judged(items):
        assert ours == theirs, item


def number(rng):
    return rng.choice(["0", "1", "1", "2", "2", "3", "4", "6", "12", "0.5", "2.50", "(2/3)"])


def expression(rng, letters, depth):
    if depth == 0:
        letter = rng.choice(letters)
        return rng.choice([number(rng), letter, number(rng) + letter, f"{letter} - {number(rng)}"])
    a, b = (expression(rng, letters, rng.randrange(depth)) for _ in range(2))
    forms = [f"{a} + ({b})", f"{a} - ({b})", f"-({a})", f"{number(rng)}({a})", f"({a})/4"]
    if len(letters) == 1 or rng.random() < 0.1:
        forms += [f"({a})({b})", f"({a})/({b})", f"({a})/({b})", f"({a})^2"]
    return rng.choice(forms)


def factored(rng):
    """A high degree, with the rational and surd roots that every verifier must find."""

    def factor():
        a, b, c = rng.randint(1, 3), rng.randint(0, 4), rng.randint(0, 5)
        return rng.choice([f"({a}x - {b})", f"({a}x + {b})", f"({a}x^2 + {b}x - {c})"])

    above, below = ("".join(factor() for _ in range(rng.randint(1, n))) for n in (4, 2))
    return f"{above}/({below}) = 0"


def statement(rng):
    letters = rng.choice(["x", "x", "x", "T", "xy", "abc"])
    count = 1 if len(letters) == 1 else len(letters) + rng.choice([0, 0, 0, 1, -1])
    sides = [[expression(rng, letters, rng.randrange(4)) for _ in "lr"] for _ in range(count)]
    return factored(rng) if rng.random() < 0.1 else "; ".join(map(" = ".join, sides))


def mutated(rng, text):
    at = rng.randint(0, len(text))
    return text[:at] + rng.choice(["", *TOKENS]) + text[at + rng.randrange(2) :]


def respelled(rng, answer):
    forms = [f"({answer})", f"2*({answer})/2", f"{answer} + sqrt(8) - 2sqrt(2)", f"|{answer}|"]
    return rng.choice([answer, answer, answer, mutated(rng, answer), rng.choice(forms)])


def random_item(rng):
    text = statement(rng)
    if rng.random() < 0.3:
        text = mutated(rng, text)
    fitting = [SYSTEM] if ";" in text else [RATIONAL] if "/(" in text else [LINEAR, QUADRATIC]
    return Item(
        statement=text,
        unknowns=sorted(set(re.findall("[A-Za-z]", re.sub("sqrt|root|and|or", "", text)))) or ["x"],
        family=rng.choice(fitting if rng.random() < 0.85 else [*FAMILIES, 0]),
        allow=[verdict for verdict in Verdict.values() if rng.random() < 0.5],
    )


@pytest.mark.slow
def test_they_agree_on_random_and_mutated_items_wherever_both_decide(judged):
    rng = random.Random(2)
    items = [random_item(rng) for _ in range(5000)]
    for item, (_, ours, _) in zip(items, list(judged(items)), strict=True):
        item.answers.extend(respelled(rng, answer) for answer in ours.answers)

    compared = Counter()
    for item, ours, theirs in judged(items):
        both = [ours, theirs]
        decided = all(j.HasField("certificate") for j in both)
        if not decided and re.search(r"sqrt|root|\||;", item.statement) and theirs.fingerprint:
            # A verifier that does not decide these need not notice a division by zero.
            assert ours.fingerprint in ["", theirs.fingerprint], item
            continue
        assert (ours.fingerprint, ours.robust) == (theirs.fingerprint, theirs.robust), item
        if decided:
            assert (ours.answers, ours.certificate) == (theirs.answers, theirs.certificate), item
        if all(j.verdict != Verdict.VERDICT_UNDECIDABLE for j in both):
            assert ours.verdict == theirs.verdict, item
            compared[ours.verdict] += 1
    assert compared.total() > 0.85 * len(items)
    unreached = set(Verdict.values()) - set(compared)
    assert unreached == {Verdict.VERDICT_UNSPECIFIED, Verdict.VERDICT_UNDECIDABLE}
