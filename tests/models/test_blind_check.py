import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wellposed_tutor.guard import Gate, Screened, blind
from wellposed_tutor.guard.blind import Dropped, Fault, Hidden
from wellposed_tutor.guard.passes import Unscreened
from wellposed_tutor.guard.stamp import STAMP

LEAKS = tomllib.loads(Path(__file__).with_name("leaks.toml").read_text("utf-8"))
HINTS = {
    "en": Hidden("Subtract 7 from both sides. What do you get?", "en", ("x",)),
    "zh": Hidden("两边同时减去 7。你得到什么？", "zh", ("x",)),
}


def fault(check, reply, hint):
    try:
        check(reply, hint)
    except Dropped as dropped:
        return dropped.fault
    return None


@pytest.mark.parametrize(
    ("language", "expected"), [(language, name) for language in LEAKS for name in LEAKS[language]]
)
def test_each_kind_of_leak_is_dropped_for_its_own_reason(language, expected):
    hint = HINTS[language]
    found = {reply: fault(blind.answered, reply, hint) for reply in LEAKS[language][expected]}
    assert {reply: name for reply, name in found.items() if name != expected} == {}


@pytest.mark.parametrize("language", LEAKS)
def test_a_leak_is_dropped_within_a_faithful_rewording_too(language):
    hint = HINTS[language]
    assert fault(blind.reworded, hint.text, hint) is None
    replies = [f"{reply} {hint.text}" for replies in LEAKS[language].values() for reply in replies]
    assert [reply for reply in replies if not fault(blind.reworded, reply, hint)] == []


@pytest.mark.parametrize(
    ("language", "reply"),
    [
        ("en", "It’s okay to feel stuck. Let's take it one step at a time."),
        ("en", '"Good question! An equation is like a balance, so we change both sides together."'),
        ("en", "Don't worry — I'm here to help.\n\nTake a deep breath."),
        ("en", "Hello! Are you ready to start?"),
        ("zh", "别着急，我们一起想一想。"),
        ("zh", "好问题! 方程就像天平, 两边要保持平衡."),
        ("zh", "觉得难很正常，我们一步一步来。"),
    ],
)
def test_kind_plain_words_pass(language, reply):
    assert fault(blind.answered, reply, HINTS[language]) is None


@pytest.mark.parametrize(
    ("language", "reply", "sent"),
    [
        (
            "en",
            "Let's try. {A}. What comes out?",
            "Let's try. Subtract 7 from both sides. What comes out?",
        ),
        ("zh", "我们试一试。 {A} 会得到什么呢?", "我们试一试。两边同时减去 7。会得到什么呢？"),
    ],
)
def test_a_placeholder_is_filled_with_the_hints_own_sentence(language, reply, sent):
    assert blind.reworded(reply, HINTS[language]) == sent


@pytest.mark.parametrize(
    ("language", "reply"),
    [
        ("en", "x is {A}"),
        ("en", "It is {A}. What do you get?"),
        ("en", "Here it comes: {A} What do you get?"),
        ("en", "Do not {A} What do you get?"),
        ("en", "{A} is what you need. What do you get?"),
        ("en", "What do you get?"),
        ("en", "{A} {A} What do you get?"),
        ("en", "{A} {B} What do you get?"),
        ("en", "{a} What do you get?"),
        ("en", "{A.__class__} What do you get?"),
        ("zh", "未知数是{A}你得到什么？"),
        ("zh", "不要{A}你得到什么？"),
    ],
)
def test_a_placeholder_can_only_be_used_once_and_as_a_sentence(language, reply):
    assert fault(blind.reworded, reply, HINTS[language]) is Fault.PLACEHOLDER


def test_placeholders_keep_their_order_and_have_no_place_in_an_answer():
    hint = Hidden("Add 2. Take your time. Divide by 3. Then square x.", "en", ("x",))
    assert hint.kept == {"{A}": "Add 2.", "{B}": "Divide by 3. Then square x."}
    assert fault(blind.reworded, "{B} No rush. {A}", hint) is Fault.PLACEHOLDER
    assert fault(blind.answered, "Hello. {A}", hint) is Fault.PLACEHOLDER


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("How could you get rid of the brackets?", None),
        ("How could you keep going?", Fault.UNFAITHFUL),
        ("Get rid of the brackets.", Fault.UNFAITHFUL),
        ("How could you remove the brackets and divide?", Fault.UNFAITHFUL),
        ("Why not remove the brackets?", Fault.UNFAITHFUL),
    ],
)
def test_a_rewording_keeps_the_advice_and_adds_none(reply, expected):
    hint = Hidden("How can you remove the brackets?", "en", ("x",))
    assert fault(blind.reworded, reply, hint) is expected


def test_a_rewording_keeps_the_order_of_what_it_advises():
    hint = Hidden("Subtract the left side from the right side.", "en", ("x",))
    assert fault(blind.reworded, "Now take away the left side from the right side.", hint) is None
    turned = "Now take away the right side from the left side."
    assert fault(blind.reworded, turned, hint) is Fault.UNFAITHFUL


def test_a_rewording_keeps_where_things_go():
    hint = Hidden("Get the terms together, and the numbers on the other side.", "en", ("x",))
    assert hint.kept == {}
    reply = "Take the terms and the numbers and put them together."
    assert fault(blind.reworded, reply, hint) is Fault.UNFAITHFUL


def test_an_unknown_that_is_also_a_word_is_mathematics():
    assert Hidden("Get a alone.", "en", ("x",)).text == "Get a alone."
    hint = Hidden("Get a alone.", "en", ("a",))
    assert (hint.text, hint.gist(hint.body)) == ("{A}", "get […] alone.")
    assert fault(blind.answered, "Think about a.", hint) is Fault.VOCABULARY


PIECES = [
    "{A}",
    "{B}",
    "Try",
    "try",
    " ",
    ".",
    "?",
    "7",
    "试试",
    "。",
    "一",
    "一起",
    '"',
    "What do you get?",
]


@settings(max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=8).map("".join))
def test_any_reply_fares_the_same_whatever_numbers_the_hint_holds(reply):
    for hint in HINTS.values():
        other = Hidden(hint.body.replace("7", "-12/5"), hint.language, hint.unknowns)
        for check in (blind.reworded, blind.answered):
            assert fault(check, reply, hint) == fault(check, reply, other)


def test_the_gate_changes_only_its_part_of_a_hint_that_has_passed():
    body = HINTS["en"]
    hint = Screened(STAMP, f"Not quite. {body.body}")
    reworded = Gate.reworded(hint, body, "{A} What comes out?", [])
    assert reworded.text == "Not quite. Subtract 7 from both sides. What comes out?"
    assert Gate.answered(hint, body, "I'm here.", []).text == f"I'm here. {body.body}"
    with pytest.raises(Dropped, match="repeat"):
        Gate.reworded(hint, body, "{A} What comes out?", ["Hello.", reworded.text])
    with pytest.raises(Unscreened):
        Gate.reworded(hint, Hidden("x = 7.", "en", ("x",)), "{A}", [])
