"""Whether a sentence passes the screen must not depend on the answer."""

import re

import pytest

from wellposed_tutor.hints import wording
from wellposed_tutor.hints.phrases import Phrase, wordings
from wellposed_tutor.languages import LANGUAGES
from wellposed_verifier.algebra.screening.screen import leak
from wellposed_verifier.algebra.screening.secret import secret_of
from wellposed_verifier.algebra.working.rules import RULES

pytestmark = pytest.mark.parametrize("language", LANGUAGES)

# No number that a sentence could hold is in the problem, so none passes as a quotation.
ANSWERS = ["0 or 1 or 2 or 3 or 4 or 5 or 6 or 1/2 or 0.3 or 12", "[0, inf)", "no solution", "all"]
LETTERED = ("scale", "common-multiple", "multiplier", "substitute", "what-it-equals", "put-in")


def operands_of(kind):
    if kind in LETTERED or kind.endswith("-equations"):
        return [("y",)]
    if kind == "two-numbers":
        return [("6", "5"), ("-4", "0"), ("1", "-2")]
    if kind.startswith(("add", "subtract")):
        return [("5",), ("1/2",), ("0.3",), ("2x",), ("x",), ("3x^2",)]
    return [("5",), ("-1",), ("0.3",)]


def test_every_sentence_passes_whatever_the_answer(language):
    secrets = [secret_of("77x + 88 = 99x", answer) for answer in ANSWERS]
    sentences = {
        sentence
        for key in wording.load(language, "tasks", "mistakes")
        for operands in operands_of(key.split(".")[1])
        for place in (1, 2, 3, 4)
        for sentence in wordings(Phrase(key, operands, min(place, 3), place), language, ["x"])
    }
    stopped = {s: why for s in sentences for secret in secrets if (why := leak(s, secret))}
    assert not stopped, "\n".join(f"{why}: {s}" for s, why in sorted(stopped.items()))


def test_talk_of_the_answer_does_not_get_the_hint_after_it_stopped(language):
    secret = secret_of("5x + 2 = 27x + 1", "0 or 1 or 2 or 5")
    talk = wording.load(language, "talk").values()
    leads = [text for texts in talk for text in texts if re.search(r"(answers?\.|答案。)$", text)]
    hints = [
        sentence
        for key in wording.load(language, "tasks")
        for sentence in wordings(Phrase(key, operands_of(key.split(".")[1])[0]), language, ["x"])
    ]
    space = " " if language == "en" else ""
    texts = [f"{lead}{space}{hint}" for lead in ("", *leads) for hint in hints]
    assert [text for text in texts if leak(text, secret)] == []


def test_both_languages_have_every_list_with_enough_to_choose_from(language):
    tasks = wording.load(language, "tasks")
    assert tasks.keys() == wording.load("en", "tasks").keys()
    assert [key for key, texts in tasks.items() if len(set(texts)) < 3] == []


def test_every_mistake_has_words(language):
    mistakes = wording.load(language, "mistakes")
    assert set(mistakes) == {f"mistake.{name}" for name in (*RULES, "candidate-kept")}
    assert min(len(set(texts)) for texts in mistakes.values()) >= 2
