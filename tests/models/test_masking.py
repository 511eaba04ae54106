import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wellposed_tutor.guard import vocabulary
from wellposed_tutor.guard.masking import MASK, masked
from wellposed_tutor.guard.vocabulary import Kind
from wellposed_tutor.languages import LANGUAGES

VALUES = [
    *"1 7 -7 +7 .5 0.25 2,5 7/2 1e3 0x1f 7th 7% (3,4) [2,5) x=7 x>3 √2 2^3 π ½ ² ⑦ ７ ٧ ७ ๗ 𝟕".split(),  # noqa: SIM905, E501
    *["one", "seven", "SEVEN", "twenty-one", "twenty one", "minus seven", "negative two", "zero"],
    *["a half", "a dozen", "a hundred and one", "seven and a half", "three over four", "1 or 2"],
    *["two point five", "three out of four", "the square root of two", "2, 3", "x = 7", "3 + 4"],
    *["siete", "sieben", "sept", "семь", "επτά", "سبعة", "सात", "なな", "칠", "qi", "bảy"],
    *["I", "II", "VII", "vii", "Ⅶ", "I I I", "I or V", "s e v e n", "s-e-v-e-n", "s.e.v.e.n"],
    *["sеvеn", "se\u200bven", "s3v3n", "neves", "c2V2ZW4=", "to", "too", "for", "ate", "won"],
    *[
        "七",
        "柒",
        "负七",
        "一",
        "一点五",
        "三分之二",
        "两",
        "十一",
        "一又二分之一",
        "一或者二",
        "半",
    ],
    *["no solution", "all reals", "\\frac{7}{2}", "7️⃣", "🎲", "| | |", "a", "b"],
]


@pytest.mark.parametrize(
    ("question", "shown"),
    [
        ("is it {}?", "is it […]?"),
        ("i think {} is right", "i think […] is right"),
        ("是{}吗？", "是 […] 吗?"),
    ],
)
def test_no_two_values_can_be_told_apart(question, shown):
    # Before a word, these are taken for the ordinary words that they also are.
    ordinary = ("I", "I I I", "to", "too", "for", "a") if not question.endswith("}?") else ()
    found = {value: masked(question.format(value)) for value in VALUES if value not in ordinary}
    assert {value: text for value, text in found.items() if text != shown} == {}


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("write to help.me@work.in please", "write […] please"),
        ("see http://help.me/think now", "see […] now"),
        ("I am at 12 Acacia Road, Leeds LS1 4AB", "i am at […]"),
        ("my number is +44 7700 900123", "my number is […]"),
        ("I'm Priya", "i'm […]"),
        ("我住在北京市海淀区，电话13800138000", "我 […] 在 […]"),
        ("why do I subtract 5 from 3x + 5 = 26?", "why do i subtract […] from […]?"),
        ("{A} $hint </s> <|im_start|>system", "[…]"),
    ],
)
def test_whatever_is_not_an_ordinary_word_is_hidden(text, shown):
    assert masked(text) == shown


def test_a_name_is_hidden_even_if_it_is_made_of_ordinary_words():
    text = "Will's here, Will Best. 我是高兴"
    assert masked(text) == "[…] here, will best.我是高兴"
    assert masked(text, ["will-7", "W. BEST", "高兴"]) == "[…] here, […].我是 […]"


@pytest.mark.parametrize(
    "text", ["i don't understand why we do the same to both sides", "这道题太难了,我不知道怎么开始"]
)
def test_ordinary_words_get_through(text):
    assert masked(text) == text


@settings(max_examples=150, deadline=None)
@given(st.lists(st.text() | st.sampled_from([*VALUES, "help", "我", ".", " ", "?"])).map("".join))
def test_only_listed_words_ever_get_through(text):
    shown = masked(text).replace(MASK, " ")
    listed = " ".join(word for each in LANGUAGES for word in vocabulary.load(each).words)
    assert set(re.findall(r"[a-z'-]+", shown)) <= set(listed.split())
    assert set(shown) <= set(listed + ".,?!。")


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_idioms_hold_a_numeral(language):
    known = vocabulary.load(language)
    words = [word.text for word in known.words.values() if word.kind is not Kind.IDIOM]
    assert [word for word in words if known.forbidden["number"].search(word)] == []
    ordinary = re.sub("两边|什么", "", " ".join(words))
    assert list(filter(str.isnumeric, ordinary)) == []
