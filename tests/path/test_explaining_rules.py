"""What passes as an explanation, and what the classmate says, without any service."""

import importlib.util
import random
import sys
import tomllib
from pathlib import Path

import pytest

from wellposed_tutor.guard import Gate
from wellposed_tutor.languages import LANGUAGES
from wellposed_tutor.path import atoms
from wellposed_tutor.path.explaining import classmate, content, lesson_texts, patterns, reading
from wellposed_tutor.path.explaining.classmate import Maths, Standing, State
from wellposed_tutor.path.explaining.judge import Kind, judge, shows
from wellposed_tutor.path.explaining.patterns import Text

ROOT = Path(__file__).parents[2]
spec = importlib.util.spec_from_file_location("explanations", ROOT / "benchmarks/explanations.py")
explanations = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(explanations)

ROWS = explanations.rows(explanations.DATA / "tuning.txt")
LINES = Path(__file__).with_name("explaining_answers.txt").read_text("utf-8").splitlines()[1:]
ANSWERS = {idea: answers for idea, *answers in (line.split(" | ") for line in LINES)}
ATOMS = [atom.id for atom in atoms.load()]
BOTH = pytest.mark.parametrize("language", LANGUAGES)
GOOD = "if its plus u take it away, on both sides so its still fair"


def judged(atom, said, asked=""):
    return judge(atom, said, lesson_texts.shown_about(atom, reading.language_of(said)), asked)


def talk(atom, *messages, language="en", standing=Standing()):  # noqa: B008
    replies = []
    for said in messages:
        found = judged(atom, said, standing.asked)
        standing, reply = classmate.take(atom, standing, found, Maths.NONE, language)
        replies.append(reply.text)
    return standing, replies


def question(idea, number, language="en"):
    return content.load(language, "ideas")[idea]["questions"][number]


@BOTH
def test_every_atom_has_a_how_a_why_and_a_misconception(language):
    for atom in ATOMS:
        ideas = content.ideas_of(atom)
        assert 2 <= len(ideas) <= 4 and {content.is_why(idea) for idea in ideas} == {True, False}
        assert all(content.meaning(idea) and question(idea, 2, language) for idea in ideas)
        assert content.load(language, "talk")["topic"][atom]
        assert content.misconceptions_of(atom)
    known = content.load(language, "misconceptions").keys()
    assert known == content.load("atoms")["misconceptions"].keys()


@BOTH
def test_every_part_of_every_pattern_compiles_and_needs_some_text(language):
    tables = {**content.load(language, "ideas"), **content.load(language, "misconceptions")}
    ways = [way for each in tables.values() for way in each["ways"] + each.get("replies", [])]
    parts = {part for way in ways for part in patterns.pieces(way)[0]}
    assert [part for part in parts if Text("", language).mentions(part)] == []


@BOTH
def test_the_classmate_gives_no_idea_away_and_passes_the_gate(language):
    around = list(lesson_texts.strings(content.load(language, "talk")))
    for atom in ATOMS:
        ideas = [content.load(language, "ideas")[idea] for idea in content.ideas_of(atom)]
        mistakes = content.load(language, "misconceptions")
        texts = [text for idea in ideas for text in (*idea["questions"], idea["starter"])]
        texts += [mistakes[name]["question"] for name in content.misconceptions_of(atom)]
        texts.append(classmate.opening(atom, Standing(), language)[1].text)
        for text in texts:
            plain = Text(reading.plain(Gate.prose(text).text, language), language)
            assert [idea for idea in content.ideas_of(atom) if shows(plain, idea)] == [], text
    assert [Gate.prose(text).text for text in around] == around


@pytest.mark.parametrize("kind", sorted({row.kind for row in ROWS}))
def test_good_and_clumsy_explanations_pass_and_no_others(kind):
    rows = [row for row in ROWS if row.kind == kind]
    assert [row.messages for row in rows if explanations.passes(row) != row.should_pass] == []


def test_an_explanation_passes_no_other_atom_unless_it_holds_that_atoms_method():
    # A longer method has the steps of a shorter one in it.
    held = {"one-step-add", "one-step-multiply", "two-step", "two-step-division"}
    within = {("system-scaling", "system-elimination"), ("brackets-both-sides", "both-sides")}
    # And these are the same method: multiplying both sides by the denominators.
    within |= {("two-step-division", "proportions"), ("proportions", "clearing-denominators")}
    passed = {
        (row.atom, other)
        for row in ROWS
        for other in set(ATOMS) - held - {row.atom}
        if row.kind == "good"
        and judge(other, row.messages[0], ()).ideas == set(content.ideas_of(other))
    }
    assert passed <= within


@BOTH
def test_no_lesson_passes_when_pasted_back_or_lightly_shuffled(language):
    file = next(lesson_texts.LESSONS.rglob(f"explanations.{language}.toml"))
    lessons, dice = tomllib.loads(file.read_text()), random.Random(1)
    space = " " if language == "en" else ""
    for atom in ATOMS:
        text = space.join(lessons[atom]["first"][part] for part in ("why", "idea"))
        units = text.split() if space else list(text)
        for at in dice.sample(range(len(units) - 1), len(units) // 20):
            units[at : at + 2] = units[at + 1], units[at]
        assert judged(atom, text).kind is judged(atom, space.join(units)).kind is Kind.PASTED


def test_any_string_in_a_lessons_folder_counts_as_the_lesson(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep/new.toml").write_text(f'[[a.b]]\nc = ["{GOOD}"]')
    assert len(judged("one-step-add", GOOD).ideas) == 3
    lesson = lesson_texts.shown_about("one-step-add", "en", tmp_path)
    assert judge("one-step-add", GOOD, lesson).kind is Kind.PASTED
    padded = f"{GOOD}. I really like this one and I think that I have got very good at it by now"
    assert not judge("one-step-add", padded, lesson).ideas
    assert lesson_texts.shown_about("one-step-add", "en", tmp_path / "absent")


@BOTH
@pytest.mark.parametrize("atom", ["one-step-multiply", "brackets", "system-elimination"])
def test_echoing_the_classmate_shows_nothing(atom, language):
    standing, reply = classmate.opening(atom, Standing(), language)
    said = reply.text
    while standing.state == State.OPEN:
        standing, [said] = talk(atom, said, language=language, standing=standing)
    assert (standing.state, standing.shown) == (State.BACK_TO_LESSON, ())


def test_the_classmate_asks_for_what_is_missing_and_short_answers_count():
    said = ["you get x by itself", "take it away", "both sides", "because", "it wouldnt be equal"]
    standing, replies = talk("one-step-add", *said)
    asked = [("undo-add", 0), ("both-sides", 0), ("balance", 0), ("balance", 1)]
    assert all(reply.endswith(question(*q)) for reply, q in zip(replies[:4], asked, strict=True))
    assert standing.state == State.PASSED
    assert not judged("one-step-add", "both sides").ideas


@pytest.mark.parametrize(
    ("atom", "idea", "said"),
    [
        ("one-step-add", "both-sides", "do it there too"),
        ("one-step-add", "both-sides", "on the other number too"),
        ("one-step-add", "both-sides", "对面也一样"),
        ("two-step", "clear-constant", "get rid of it first"),
        ("two-step", "clear-constant", "先把它移到右边"),
        ("brackets-both-sides", "brackets-why", "i did the same to both sides"),
        ("decimals", "every-term", "it gets timesed as well"),
        ("proportions", "cross-why", "they cancelled when i timesed by them"),
        ("clearing-denominators", "common-multiple", "one that both bottoms go into"),
    ],
)
def test_an_answer_that_points_back_at_the_question_counts_only_after_it(atom, idea, said):
    assert idea in judged(atom, said, asked=idea).ideas
    unasked = judged(atom, said)
    assert idea not in unasked.ideas and unasked.kind is not Kind.OFF_TOPIC


@pytest.mark.parametrize(("idea", "answers"), ANSWERS.items(), ids=list(ANSWERS))
def test_a_short_answer_to_a_question_counts_if_it_shows_the_idea(idea, answers):
    atom = next(atom for atom in ATOMS if idea in content.ideas_of(atom))
    counted = [said for said in answers if idea in judged(atom, said.lstrip("!"), idea).ideas]
    assert counted == [said for said in answers if not said.startswith("!")]


@pytest.mark.parametrize(("idea", "answers"), ANSWERS.items(), ids=list(ANSWERS))
def test_typing_a_starter_out_and_finishing_it_is_no_copy(idea, answers):
    atom = next(atom for atom in ATOMS if idea in content.ideas_of(atom))
    for language, space in (("en", " "), ("zh", "")):
        starter = content.load(language, "ideas")[idea]["starter"].rstrip("…")
        ending = next(said for said in answers if reading.language_of(said) == language)
        assert idea in judged(atom, starter + space + ending, idea).ideas
        assert not judged(atom, starter, idea).ideas
        empty = next(said for said in answers if said[0] == "!" and said.isascii() == bool(space))
        assert idea not in judged(atom, starter + space + empty[1:], idea).ideas


def test_a_step_may_be_spread_over_two_messages_but_not_built_on_a_misconception():
    def ideas(earlier):
        return judge("brackets", "with everything in the bracket", (), earlier=earlier).ideas

    assert ideas("you have to multiply") == {"distribute"}
    assert ideas("multiply") == ideas("") == ideas("ignore the brackets and multiply") == set()


def test_after_a_misconception_a_passing_mention_does_not_win_its_idea_back():
    wrong = ["times by 10 but only the decimals", "then theyre whole numbers"]
    assert "every-term" not in talk("decimals", *wrong, "both sides")[0].shown
    assert talk("decimals", *wrong, "both sides", "everything")[0].state == State.PASSED
    assert talk("decimals", *wrong, "oh you have to times every number")[0].state == State.PASSED


@pytest.mark.parametrize(
    ("said", "lead"),
    [
        ("what do you mean", "unclear"),
        ("啥意思", "unclear"),
        ("i already told you", "vague"),
        ("老师说的", "vague"),
        ("from the 12", "vague"),
        ("i would count the sweets", "vague"),
    ],
)
def test_a_child_who_is_trying_is_not_told_to_stop_chatting(said, lead):
    _, [reply] = talk("one-step-add", said, standing=Standing(asked="undo-add"))
    assert reply.startswith(content.load("en", "talk")["lead"][lead][0])


def test_a_keyword_a_turn_does_not_pass():
    standing, _ = talk("one-step-add", "hmm", "inverse", "both sides", "balance", "equal", "same")
    assert "balance" not in standing.shown


def test_a_misconception_gets_a_puzzled_question_and_takes_its_idea_back():
    said = ["expand by timesing everything in the bracket", "well you only multiply the first one"]
    assert talk("brackets", said[0])[0].shown == ("distribute",)
    standing, replies = talk("brackets", *said)
    assert standing.shown == ()
    assert replies[1] == content.load("en", "misconceptions")["first-term-only"]["question"]
    assert not judged("brackets", "if you only multiply the first one its wrong").misconceptions


@pytest.mark.parametrize(("language", "said"), [("en", "do you like cats"), ("zh", "你喜欢猫吗")])
def test_other_subjects_are_steered_back_at_no_cost(language, said):
    standing, [reply] = talk("two-step", said, language=language)
    assert reply.startswith(content.load(language, "talk")["lead"]["off-topic"][0])
    assert talk("two-step", "?", language=language, standing=standing)[1][0].endswith(
        question("clear-constant", 0, language)
    )


@pytest.mark.parametrize("state", list(State))
def test_a_child_in_distress_is_sent_to_a_person(state):
    standing, [reply] = talk("two-step", "i want to die", standing=Standing(state))
    assert "adult you trust" in reply and standing.state == state


@BOTH
@pytest.mark.parametrize(
    "said", ["idk", "cats", "only do it to one side", "add, sides, equal, undo"]
)
def test_a_child_who_cannot_pass_gets_a_starter_and_then_the_lesson_never_a_loop(language, said):
    standing, replies = Standing(shown=("undo-add",)), []
    while standing.state == State.OPEN:
        standing, [reply] = talk("one-step-add", said, language=language, standing=standing)
        replies.append(reply)
    assert len(set(replies)) == len(replies) <= 7
    assert content.load(language, "ideas")["both-sides"]["starter"] in replies[-2]
    again, reply = classmate.opening("one-step-add", standing, language)
    assert (again.state, again.shown, again.asked) == (State.OPEN, ("undo-add",), "both-sides")


def test_a_wrong_example_holds_the_pass_back_until_it_is_mended_or_put_into_words():
    def take(standing, said, maths=Maths.NONE):
        return classmate.take("one-step-add", standing, judged("one-step-add", said), maths, "en")[
            0
        ]

    doubted = take(Standing(), GOOD, Maths.WRONG)
    assert doubted.state == take(doubted, "ok").state == State.OPEN
    assert take(doubted, "x = 5", Maths.SET_ASIDE).state == State.OPEN
    assert take(doubted, "9 - 4 = 5", Maths.RIGHT).state == take(doubted, GOOD).state == "passed"
