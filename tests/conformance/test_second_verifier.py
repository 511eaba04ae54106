"""The JavaScript verifier, written from the specification alone, against ours."""

import json
import random
import subprocess

import pytest

from local_cluster.process import find
from support import javascript
from support.goldens import GOLDEN
from wellposed.client import Client
from wellposed.names import FAMILIES, FAMILY_NAMES
from wellposed.v1.item_pb2 import VERDICT_UNDECIDABLE, VERDICT_WELL_POSED, Item
from wellposed.v1.verifier_pb2 import DescribeRequest, VerifyRequest
from wellposed_generator import bundled, expansion, schema
from wellposed_verifier import servicers

SUPPORTED = {"linear", "system", "quadratic", "rational"}
SCHEMAS = {name: schema.load(bundled.source(name)) for name in bundled.names()}
COMPARED = [
    name
    for name, loaded in SCHEMAS.items()
    if FAMILY_NAMES[expansion.describe(loaded).family] in SUPPORTED
]


@pytest.fixture(scope="module")
def address():
    with javascript.serving() as listening:
        yield listening


def both(address, items):
    """Each item with our judgement and theirs, less the wording, which is not specified."""
    with Client(address) as client:
        for start in range(0, len(items), 1000):
            batch = items[start : start + 1000]
            theirs = client.verifier.Verify(VerifyRequest(items=batch)).judgements
            for item, *pair in zip(batch, servicers.verify(batch).judgements, theirs, strict=True):
                for judgement in pair:
                    judgement.ClearField("detail")
                    judgement.certificate.SetInParent()
                yield item, *pair


def candidates(name):
    return expansion.build(SCHEMAS[name], expansion.plan(SCHEMAS[name], 0).indices)


def test_it_passes_the_conformance_suite_for_its_four_families(address, run):
    with Client(address) as client:
        families = client.verifier.Describe(DescribeRequest()).families
    assert set(families) == {FAMILIES[name] for name in SUPPORTED}
    assert json.loads(run("conformance", "--target", address, "--json").stdout)["conforms"]


@pytest.mark.parametrize("name", COMPARED)
def test_it_certifies_every_item_of_a_bundled_schema_just_as_we_do(address, name):
    for item, ours, theirs in both(address, candidates(name)):
        assert ours == theirs and ours.verdict == VERDICT_WELL_POSED, item.statement


def test_it_agrees_on_statements_with_typing_slips(address):
    chance, slipped = random.Random(1), []
    for name in COMPARED:
        for item in expansion.build(SCHEMAS[name], expansion.plan(SCHEMAS[name], 150).indices):
            at = chance.randrange(len(item.statement))
            slip = chance.choice(["", *"0123456789x+-*/^(). "])
            text = item.statement[:at] + slip + item.statement[at + chance.randrange(2) :]
            slipped.append(
                Item(
                    statement=text, unknowns=item.unknowns, answers=item.answers, family=item.family
                )
            )
    verdicts = set()
    for item, ours, theirs in both(address, slipped):
        if VERDICT_UNDECIDABLE not in (ours.verdict, theirs.verdict):
            assert (ours.verdict, ours.fingerprint) == (theirs.verdict, theirs.fingerprint), item
            assert ours == theirs or not theirs.answers, item
            verdicts.add(ours.verdict)
    assert len(verdicts) >= 9


def check_paper(path, status):
    command = [find("node"), javascript.FOLDER / "check-paper.js", path]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_checks_a_paper_without_a_server(tmp_path, encoding):
    text = (GOLDEN / "mixed-zh/paper.json").read_text("utf-8")
    (tmp_path / "paper.json").write_bytes(text.encode(encoding))
    assert check_paper(tmp_path / "paper.json", 0) == "All 6 items hold.\n"


def test_it_fails_each_changed_item_and_passes_none_that_it_cannot_check(tmp_path):
    paper = json.loads((GOLDEN / "quadratic/paper.json").read_text("utf-8"))
    changes = [
        {"statement": "x^2 - 100x + 99 = 0"},
        {"answers": ["77"]},
        {"fingerprint": "1,0,-1"},
        {"certificate": {"normal_form": "x = 0"}},
        {"statement": "sqrt(x) = 2", "answers": ["4"], "family": "radical"},
    ]
    for item, change in zip(paper["items"], changes, strict=False):
        item.update(change)
    (tmp_path / "paper.json").write_text(json.dumps(paper))
    assert [
        line.split(": ")[1] for line in check_paper(tmp_path / "paper.json", 1).splitlines()
    ] == [
        "answer-mismatch",
        "answer-mismatch",
        "fingerprint-mismatch",
        "certificate-mismatch",
        "not-checked",
    ]
    (tmp_path / "paper.json").write_text("{")
    assert "paper.json" in check_paper(tmp_path / "paper.json", 2)
