"""The cases are well-formed, agree with each other, and cover the specification."""

import hashlib
import json
import re
from collections import Counter
from pathlib import Path

from wellposed.names import FAMILIES, VERDICTS
from wellposed.v1.item_pb2 import Certificate
from wellposed_cli.conformance import catalogue

RECORDS = catalogue.records()
CASES = {case.id: case for case in catalogue.load()}
FIELDS = {"verdict", "answers", "fingerprint", "shape", "robust", "certificate"}
ROOT = Path(__file__).parents[2]


def test_there_are_hundreds_and_no_id_comes_twice():
    assert len(CASES) == len(RECORDS) >= 350
    assert [name for name in CASES if not re.fullmatch(r"[a-z]+/[a-z0-9-]+", name)] == []


def test_no_key_is_misspelled():
    """The runner would take a misspelled expectation for one that is not fixed."""
    required = {"id", "fault", "note", "item", "expect"}
    optional = {"or", "statement_families", "same_fingerprint_as", "other_fingerprint_than"}
    for record in RECORDS:
        assert required <= record.keys() <= required | optional, record
        assert record["item"].keys() <= {"statement", "unknowns", "answers", "family", "allow"}
        assert {"verdict", "fingerprint", "robust"} <= record["expect"].keys(), record
        assert set(record.get("statement_families", ())) <= FAMILIES.keys(), record
        for fields in (record["expect"], *record.get("or", ())):
            assert fields.keys() <= FIELDS, record
            assert "verdict" not in fields or fields["verdict"] in VERDICTS, record
            assert set(fields.get("certificate") or ()) <= {*Certificate.DESCRIPTOR.fields_by_name}


def test_each_names_a_known_fault_and_says_how_it_shows():
    assert {case.fault for case in CASES.values()} | {"calls"} == catalogue.faults().keys()
    assert [case.id for case in CASES.values() if not case.note.endswith(".")] == []


def test_every_verdict_is_demanded():
    demanded = {case.expect["verdict"] for case in CASES.values() if not case.alternatives}
    assert demanded == VERDICTS.keys()


def test_every_family_must_both_accept_and_reject():
    demanded = Counter(
        (case.item.family, case.expect["verdict"])
        for case in CASES.values()
        if not case.alternatives
    )
    for name, family in FAMILIES.items():
        assert demanded[family, "well-posed"] >= 15, name
        assert demanded[family, "wrong-family"], name
        assert demanded[family, "answer-mismatch"], name


def test_an_alternative_only_ever_gives_up():
    for case in CASES.values():
        for changes in case.alternatives:
            giving_up = {"verdict": "undecidable", "answers": [], "certificate": None}
            assert changes.items() <= giving_up.items(), case.id


def test_each_hash_is_that_of_the_shape_beside_it():
    hashed = [case for case in CASES.values() if case.expect["fingerprint"].startswith("s:")]
    assert hashed
    for case in hashed:
        digest = hashlib.sha256(case.expect["shape"].encode()).hexdigest()
        assert case.expect["fingerprint"] == f"s:{digest[:32]}", case.id


def test_fingerprints_are_equal_or_differ_as_the_cases_claim():
    for key, equal in (("same_fingerprint_as", True), ("other_fingerprint_than", False)):
        pairs = [(record["id"], record[key]) for record in RECORDS if key in record]
        assert len(pairs) >= 10
        for pair in pairs:
            first, second = (CASES[name].expect["fingerprint"] for name in pair)
            assert (first == second) is equal, pair


def test_the_specifications_own_fingerprints_are_among_the_cases():
    spec = (ROOT / "protos/wellposed/v1/verifier.proto").read_text()
    printed = set(re.findall(r"s:[0-9a-f]{32}", spec))
    assert printed
    assert printed <= {case.expect["fingerprint"] for case in CASES.values()}


def test_long_texts_come_out_on_either_side_of_the_limit():
    assert len(CASES["limits/statement-2000"].item.statement) == 2000
    assert len(CASES["limits/many-terms-2001"].item.statement) == 2001
    assert CASES["limits/digits-1000"].expect["answers"] == ["9" * 1000]


def test_the_manuals_examples_are_real_cases():
    manual = (ROOT / "docs/conformance.md").read_text()
    examples = re.findall(r"^```json\n(.*?)^```", manual, re.M | re.S)
    assert examples
    assert [text for text in examples if json.loads(text) not in RECORDS] == []
