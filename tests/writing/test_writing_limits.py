"""Each limit of a model job, from both sides."""

import jsonschema
import pytest

from wellposed.v1.generator_pb2 import WritingInput
from wellposed.v1.item_pb2 import FAMILY_LINEAR, Item
from wellposed_generator.writing import inputs, proposals, replies, stories
from wellposed_generator.writing.outcomes import Fault, Harvest
from wellposed_generator.writing.proposals import Proposal
from wellposed_runtime.errors import Invalid

pytestmark = pytest.mark.capped


@pytest.mark.parametrize(
    ("fields_of", "most", "words"),
    [
        (lambda n: {"topic": "解" * n}, 200, "at most 200 characters"),
        (lambda n: {"topic": None, "notes": "解" * n}, 8000, "at most 8,000 characters"),
        (lambda n: {"count": n}, 50, "1 to 50"),
        (lambda n: {"kinds": [1] * n}, 50, "at most 50"),
        (lambda n: {"levels": [n]}, 5, "1 to 5"),
    ],
    ids=["topic", "notes", "count", "kinds", "level"],
)
def test_a_request_at_a_limit_is_taken_and_one_past_it_is_refused(fields_of, most, words):
    def frozen(n):
        return inputs.frozen(WritingInput(**{"topic": "ratios", "count": 1, **fields_of(n)}), "m")

    assert frozen(most).model == "m"
    with pytest.raises(Invalid, match=words):
        frozen(most + 1)


def test_a_proposed_statement_has_at_most_200_characters():
    def candidate(length):
        proposal = Proposal("2x = ".ljust(length, "2"), ["1"], FAMILY_LINEAR, 1)
        return proposals.candidate(proposal, WritingInput())

    assert len(candidate(200).statement) == 200
    assert candidate(201) == Fault("malformed", "it is longer than 200 characters")


def test_a_proposed_schema_has_at_most_a_million_combinations_of_which_300_are_tried():
    def proposed(size):
        text = 'schema "s" family linear ask "{poly}" statement "2x = {2 * r}"'
        return proposals.of_schema(f"{text} answer {{ r: int in [1, {size}] }}", lambda: None)

    assert len(proposed(10**6)) == 300
    assert proposed(10**6 + 1) == Fault("invalid-schema", "it has over 1,000,000 combinations")


@pytest.mark.parametrize(
    ("problems", "answers", "fits"), [(100, 12, True), (101, 12, False), (100, 13, False)]
)
def test_a_reply_has_at_most_100_problems_of_12_answers(problems, answers, fits):
    problem = {"statement": "", "answers": ["1"] * answers, "level": 1}
    reply = {"family": "linear", "problems": [problem] * problems}
    assert jsonschema.Draft202012Validator(replies.STATEMENTS.schema).is_valid(reply) == fits


def test_a_story_has_at_most_600_characters():
    item = Item(unknowns=["x"])
    assert stories.fault_of_form("笔" * 600, item, "zh") is None
    assert "1 to 600 characters" in stories.fault_of_form("笔" * 601, item, "zh").detail


def test_a_report_counts_every_rejection_and_keeps_the_first_100():
    harvest = Harvest()
    for n in range(101):
        harvest.reject(Fault("malformed", str(n)))
    assert harvest.report.rejected["malformed"] == 101
    assert [each.detail for each in harvest.report.rejections] == list(map(str, range(100)))
