"""The rules that need neither a model nor a verifier."""

import pytest

from wellposed.v1.generator_pb2 import WRITING_WAY_STORIES, WritingInput
from wellposed.v1.item_pb2 import FAMILY_INEQUALITY, FAMILY_LINEAR, Item
from wellposed_generator.writing import inputs, proposals, stories
from wellposed_generator.writing.masking import masked
from wellposed_runtime.errors import Invalid

ITEM = Item(statement="3x + 5 = 26", unknowns=["x"], answers=["7"])


def reason(fault):
    return getattr(fault, "reason", None)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Mail o'neil+maths@mail.school.example.", "Mail [email]."),
        ("有问题请写信给li@example.com或打13800138000。", "有问题请写信给[email]或打[phone]。"),
        ("Call (555) 010-4477 or 555.010.4477", "Call [phone] or [phone]"),
        ("电话１３８ ００１３ ８０００", "电话[phone]"),
        ("+33 1 23 45 67 89, tonight", "[phone], tonight"),
        ("x² - 1200 - 3500 = 2(350 - 125), 12.34567", None),
        ("(x + 1000)(x - 2000) = 0 @ page 4", None),
    ],
)
def test_contact_details_are_masked_and_mathematics_is_not(text, left):
    assert masked(text) == (left or text)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"topic": None}, "give a topic"),
        ({"topic": " "}, "give a topic"),
        ({"topic": None, "notes": "a" * 8001}, "8,000"),
        ({"count": 0}, "1 to 50"),
        ({"count": 51}, "1 to 50"),
        ({"levels": [6]}, "no level 6"),
        ({"kinds": [0]}, "kinds"),
        ({"language": "fr"}, "en, zh"),
        ({"way": 9}, "way must be"),
        ({"way": WRITING_WAY_STORIES}, "need a source_pool"),
        ({"source_pool": "pools/a"}, "take none"),
    ],
)
def test_bad_input_is_refused_with_its_cause(fields, cause):
    with pytest.raises(Invalid, match=cause):
        inputs.frozen(WritingInput(**{"topic": "ratios", "count": 3, **fields}), "m")


def test_a_pool_follows_from_all_that_decides_its_items():
    def digest(model="m", **fields):
        asked = WritingInput(**{"topic": "ratios", "count": 3, **fields})
        return inputs.digest(inputs.frozen(asked, model))

    changes = [{}, {"model": "n"}, {"topic": "b"}, {"count": 4}, {"levels": [2]}, {"variant": 1}]
    assert len({digest(**each) for each in [*changes, {"language": "zh"}, {"way": 2}]}) == 8
    assert digest() == digest(language="en", kinds=[2], prompt_version=9, way=1)


@pytest.mark.parametrize(
    ("story", "language", "expected"),
    [
        ("3 pens and a $5 pad cost $26. What is x, a pen's price?", "en", None),
        ("3支笔和一本5元的本子共26元。每支笔的价格x是多少元？", "zh", None),
        ("3支笔和一本5元的本子共26元。", "en", "wrong-language"),
        ("3 pens and a $5 pad cost $26.", "zh", "wrong-language"),
        ("Solve 3x + 5 = 26.", "en", "shows-equation"),
        ("Mia finds that 3x and 5 make 26.", "en", "shows-equation"),
        ("Mia finds that 3 × x and 5 make 26.", "en", "shows-equation"),
        ("Mia has {statement} pens.", "en", "not-plain-prose"),
        ("See https://pens.example for 3 pens.", "en", "not-plain-prose"),
        ("Mia has \u202e62 pens.", "en", "not-plain-prose"),
        ("", "en", "not-plain-prose"),
        ("Pens. " * 101, "en", "not-plain-prose"),
    ],
)
def test_a_story_is_plain_prose_without_its_equation(story, language, expected):
    assert reason(stories.fault_of_form(story, ITEM, language)) == expected


@pytest.mark.parametrize(
    ("statement", "answer", "story", "expected"),
    [
        ("3x + 5 = 26", "7", "3 pens and 1 pad for $5.00 cost $26.", None),
        ("3x + 5 = 26", "7", "3 pens and a pad cost $26.", "wrong-numbers"),
        ("3x + 5 = 26", "7", "3 pens, a $5 pad and 2 bags cost $26.", "wrong-numbers"),
        ("3x + 5 = 26", "7", "3 pens at $7 and a $5 pad cost $26.", "states-answer"),
        ("2x = 5", "5/2", "2 pens at $2.50 cost $5.", "states-answer"),
        ("x^3 = 1728", "12", "A cube holds 1,728 litres.", None),
    ],
)
def test_a_story_has_the_items_numbers_and_no_more(statement, answer, story, expected):
    item = Item(statement=statement, answers=[answer])
    assert reason(stories.fault_of_numbers(story, item)) == expected


@pytest.mark.parametrize("answers", [[], ["2", "3"], ["1+sqrt(2)"], ["(-inf, 3]"]])
def test_a_story_needs_a_single_rational_answer(answers):
    assert stories.suits(Item(answers=answers))


def test_a_point_suits_a_story_and_an_interval_that_looks_like_it_does_not():
    assert not stories.suits(Item(answers=["(2, 3)"]))
    assert stories.suits(Item(answers=["(2, 3)"], family=FAMILY_INEQUALITY))


@pytest.mark.parametrize(
    "statement", ["x = 7", "-1/2=y", "x <= 3", "1 < x < 4", "x + y = 3; y = 1"]
)
def test_a_statement_may_not_state_its_answer(statement):
    proposal = proposals.Proposal(statement, ["7"], FAMILY_LINEAR, 1)
    assert reason(proposals.candidate(proposal, WritingInput())) == "already-solved"


def test_adding_to_a_story_may_mend_its_numbers_but_earns_no_second_solving():
    longer = "Mia has 3 pens. She pays $26."
    assert stories.fault_of_repeating(longer, {"Mia has 3 pens.": "solver-disagrees"})
    assert not stories.fault_of_repeating(longer, {"Mia has 3 pens.": "wrong-numbers"})
