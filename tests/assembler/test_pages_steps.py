"""The worked steps of an answer key."""

import html
import re

import pytest

from wellposed.solutions.move_wording import MOVES
from wellposed.solutions.steps import question
from wellposed.v1.explaining_pb2 import WorkedMove, WorkedStep
from wellposed.v1.item_pb2 import Item
from wellposed.v1.paper_pb2 import Paper
from wellposed_assembler.formats import pages
from wellposed_generator import bundled
from wellposed_generator.expansion import build, plan
from wellposed_generator.schema import load
from wellposed_verifier.algebra.explaining.call import explain_all
from wellposed_verifier.algebra.explaining.moves import Kind
from wellposed_verifier.algebra.servicer import typeset_all


def render(statement, answers, language="en", unknowns="x", steps=None):
    item = Item(prompt="{statement}", statement=statement, answers=answers, unknowns=list(unknowns))
    paper = Paper(items=[item], language=language)
    if steps is None:
        steps = explain_all([question(item)]).solutions[0].steps
    worked = {statement: steps}
    texts = pages.texts(paper, worked)
    return pages.render(paper, dict(zip(texts, typeset_all(texts).formulas, strict=True)), worked)


def shown(files, pattern):
    parts = re.findall(pattern, files["answers.html"], re.DOTALL)
    return [" ".join(html.unescape(re.sub("<.*?>", "", part)).split()) for part in parts]


def rows(files):
    return shown(files, "<p><small>.*?</p>")


def test_each_line_is_shown_with_its_move():
    assert rows(render("5 - 2x > 11", ["(-inf, -3)"])) == [
        "Subtract 5 −2x>6",
        "Divide by −2, turn the sign x<−3",
    ]


def test_a_chinese_key_has_chinese_moves_and_joiners():
    assert rows(render("x^2 - 5x + 6 = 0", ["2", "3"], "zh")) == [
        "因式分解 (x−2)(x−3)=0",
        "令各因式为 0 x−2=0 或 x−3=0",
        "移项 x=2 或 x=3",
    ]
    files = render("x + 1 > 0 and x < 3", ["(-1, 3)"], "zh")
    assert shown(files, '<p class="question">.*?</p>') == ["x+1>0 且 x<3"]
    assert rows(files)[0] == "两边减 1 x>−1 且 x<3"


def test_a_system_shows_only_the_equation_that_changed():
    assert rows(render("x + y = 10; x - y = 2", ["(6, 4)"], unknowns="xy"))[:3] == [
        "(2) + (1): eliminate y (2) 2x=12",
        "Divide by 2 (2) x=6",
        "Substitute for x (1) 6+y=10",
    ]


@pytest.mark.parametrize(
    ("statement", "answers", "answer"),
    [
        ("2x < 6", ["(-inf, 3)"], "x<3"),
        ("|x| >= 1", ["(-inf, -1]", "[1, inf)"], "x≤−1 or x≥1"),
        ("0.2x = 0.5", ["5/2"], "x=2.5"),
        ("x + 1 = x + 1", ["(-inf, inf)"], "All real numbers"),
        ("x > 2; x < 1", [], "No real solution"),
        ("sqrt(x) > 2", ["(4, inf)"], "x>4"),
    ],
)
def test_the_answer_is_written_as_teachers_expect(statement, answers, answer):
    assert shown(render(statement, answers), '<p class="answer">.*?</p>') == [answer]


def test_cases_with_conditions_are_typeset():
    files = render("|x| = x", ["[0, inf)"])
    assert rows(files)[0].startswith("Remove the bars on each range")
    assert "<code>" not in files["answers.html"]


def test_an_item_without_steps_keeps_its_answer():
    files = render("2x < 6", ["(-inf, 3)"], steps=[])
    assert shown(files, '<p class="answer">.*?</p>') == ["x∈(−∞,3)"]


def test_operands_with_unknowns_are_typeset():
    files = render("x/(x - 1) = 2", ["2"])
    assert rows(files)[0] == "Multiply by x−1 x=2(x−1)"
    assert "<code>" not in files["answers.html"]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("quadratic_completing_square", "complete-square"),
        ("quadratic_formula", "quadratic-formula"),
        ("quadratic_square_roots", "take-square-roots"),
        ("system_elimination", "eliminate"),
        ("system_scaling", "eliminate"),
        ("system_substitution", "substitute"),
    ],
)
def test_the_steps_follow_the_method_that_the_prompt_names(name, kind, language):
    source = bundled.source(name)
    prompt = re.search(f'ask {"zh " * (language == "zh")}"(.*)"', source)[1]
    schema = load(source)
    items = build(schema, plan(schema, 20).indices)
    asked = [question(Item(prompt=prompt, statement=item.statement)) for item in items]
    for worked in explain_all(asked).solutions:
        assert kind in [step.kind for step in worked.steps], worked


def test_steps_change_only_the_key():
    worked, bare = render("2x = 6", ["3"]), render("2x = 6", ["3"], steps=[])
    assert [name for name in worked if worked[name] != bare[name]] == ["answers.html"]
    assert rows(bare) == []


def test_a_move_that_has_no_words_still_shows_its_line():
    step = WorkedStep(kind="guess", moves=[WorkedMove()], line="x = 3")
    assert rows(render("2x = 6", ["3"], steps=[step])) == ["x=3"]


@pytest.mark.parametrize("language", MOVES)
def test_every_move_of_the_verifier_has_words(language):
    assert set(Kind) <= set(MOVES[language])
