import json

import pytest

from wellposed import papers
from wellposed.client import Client
from wellposed.v1.verifier_pb2 import VerifyRequest


@pytest.fixture(scope="module")
def client(private_address):
    with Client(private_address) as connected:
        yield connected


@pytest.fixture
def document(client):
    """A rational item and a quadratic one, as a paper's parsed JSON."""
    paper = client.make_paper(["rational", "quadratic"], count=2, seed=1, preview=True)
    document = json.loads(papers.dumps(paper))
    document["items"].sort(key=lambda item: item["family"])
    return document


def faults(client, document):
    items = papers.loads(json.dumps(document)).items
    judgements = client.verifier.Verify(VerifyRequest(items=items)).judgements
    return {failure.number: failure.fault for failure in papers.failures(items, judgements)}


def kiln(*items):
    return {"format": "kiln.paper/1", "title": "旧卷", "seed": 1, "items": list(items)}


def kiln_item(family, payload, answers, fingerprint="r:"):
    fields = {"family": family, "payload": payload.split(), "answers": answers.split()}
    return fields | {"question": "…", "level": 1, "tags": [], "fingerprint": fingerprint}


def test_a_paper_reads_back_as_it_was_written(client):
    paper = client.make_paper("quadratic", levels={2: 3, 5: 9}, language="zh", preview=True)
    # They name pools, which mean nothing outside their store.
    paper.ClearField("origins")
    assert papers.loads(papers.dumps(paper)) == paper


@pytest.mark.parametrize("number", [1, 2])
@pytest.mark.parametrize(
    ("field", "change", "fault"),
    [
        ("statement", lambda old: old.replace("= ", "= 0 - 1000x + "), None),
        ("statement", lambda old: "import os", "malformed"),
        ("answers", lambda old: ["77", *old[1:]], "answer-mismatch"),
        ("answers", lambda old: old[1:], "answer-mismatch"),
        ("answers", lambda old: [*old, "77"], "answer-mismatch"),
        ("fingerprint", lambda old: "1,-155,6", "fingerprint-mismatch"),
        ("certificate", lambda old: old | {"normal_form": "x = 77"}, "certificate-mismatch"),
        ("certificate", lambda old: old | {"note": "trust me"}, "certificate-mismatch"),
        ("certificate", lambda old: {}, "certificate-mismatch"),
        ("certificate", lambda old: "checked", "certificate-mismatch"),
        ("robust", lambda old: not old, "robustness-mismatch"),
        ("family", lambda old: "cubic", "wrong-family"),
    ],
)
def test_a_changed_claim_fails_its_item_alone(client, document, number, field, change, fault):
    assert faults(client, document) == {}
    item = document["items"][number - 1]
    item[field] = change(item[field])
    found = faults(client, document)
    assert list(found) == [number]
    assert fault in (None, found[number])


def test_a_misspelled_family_or_payload_is_named_as_the_cause(client):
    broken = kiln(kiln_item("Quadratic", "1 -5 6", "2 3"), kiln_item("quadratic", "1 -5", "2 3"))
    items = papers.loads(json.dumps(broken)).items
    found = papers.failures(items, client.verifier.Verify(VerifyRequest(items=items)).judgements)
    assert '"family" is none of linear' in found[0].detail
    assert '"payload"' in found[1].detail


def test_answers_may_be_spelled_and_ordered_otherwise(client, document):
    item = document["items"][0]
    item["answers"] = [f" {2 * int(answer)}/2 " for answer in reversed(item["answers"])]
    item["fingerprint"] = item["fingerprint"].replace(",", ", ")
    assert faults(client, document) == {}


def test_kilns_papers_are_verified_from_their_payloads(client):
    document = kiln(
        kiln_item("quadratic", "-3 7 -2", "1/3 2", "3,-7,2"),
        kiln_item("quadratic", "1/2 0 -8", "-4 4", "1,0,-16"),
        kiln_item("rational", "1 -2 0 3 -1/3", "1"),
        kiln_item("quadratic", "1 -7 10", "2", "1,-7,10"),
        kiln_item("quadratic", "1 -7 10", "2 5", "1,7,10"),
        kiln_item("rational", "4 1 4 1 3", "-4"),
        kiln_item("quadratic", "1 x 10", "2 5", "1,-7,10"),
        kiln_item("quadratic", "0 1 -2", "2", "0,1,-2"),
    )
    assert faults(client, document) == {
        4: "answer-mismatch",
        5: "fingerprint-mismatch",
        6: "extraneous-root",
        7: "malformed",
        8: "not-quadratic",
    }


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("", "line 1, column 1.*the end of the file"),
        ("{\n“format”: 1}", "line 2, column 1.*LEFT DOUBLE QUOTATION MARK"),
        ('{"format"： 1}', "FULLWIDTH COLON"),
        ("[]", "must be an object"),
        ("[" * 100_000, "nested too deeply"),
        ('{"format": "wellposed.paper/2"}', "paper/2.* is unknown"),
        ('{"format": "kiln.paper/1", "items": []}', "1 to 1,000 items, not 0"),
        ('{"format": "kiln.paper/1", "items": [], "items": []}', '"items" stands twice'),
        ('{"format": "wellposed.paper/1", "items": [{}]}', 'item 1 has no "statement"'),
        ('{"format": "wellposed.paper/1", "items": [{"allow": ["all"]}]}', "no verdict"),
        (json.dumps(kiln(kiln_item("quadratic", "", "") | {"answers": [0.5]})), "texts in quotes"),
        (json.dumps(kiln(kiln_item("quadratic", "", "") | {"level": 10**12})), "must be from 0"),
        (json.dumps(kiln(kiln_item("quadratic", "", "\ud800"))), "half of a character"),
        ('{"seed": ' + "9" * 5000 + "}", "too many digits"),
    ],
    ids=lambda value: value[:30],
)
def test_text_that_is_no_paper_is_refused_with_the_cause(text, saying):
    with pytest.raises(papers.PaperError, match=saying):
        papers.loads(text)
