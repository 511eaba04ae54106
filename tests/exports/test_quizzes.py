"""Moodle XML and QTI, read by small importers and marked by each system's own rules."""

import html
import io
import re
import zipfile
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from wellposed.v1.item_pb2 import FAMILY_LINEAR, FAMILY_QUADRATIC, VERDICT_DOUBLE_ROOT, Item
from wellposed.v1.paper_pb2 import Paper

SYSTEMS = pytest.mark.parametrize("form", ["moodle", "qti"])


class Shown(HTMLParser):
    """What a browser shows. MathJax takes \\( and \\) for delimiters only within one text node."""

    def __init__(self, markup):
        super().__init__()
        self.nodes, self.tags = [], set()
        self.feed(markup)
        self.close()
        self.formulas = [f for node in self.nodes for f in re.findall(r"\\\((.*?)\\\)", node)]
        self.text = "".join(re.sub(r"\\\((.*?)\\\)", r"\1", node) for node in self.nodes)

    def handle_data(self, data):
        self.nodes.append(data)

    def handle_starttag(self, tag, _):
        self.tags.add(tag)


@dataclass
class Question:
    shown: Shown
    feedback: Shown
    options: list[tuple[Shown, bool]] = field(default_factory=list)
    accepts: object = None
    """For a typed question, whether a response earns the mark."""


def moodle(content):
    category, *elements = ElementTree.fromstring(content).findall("question")
    questions = []
    for element in elements:
        texts = (element.findtext(f"{part}/text") for part in ("questiontext", "generalfeedback"))
        question = Question(*map(Shown, texts))
        if element.get("type") == "numerical":
            [answer] = element.findall("answer[@fraction='100']")
            key, tolerance = float(answer.findtext("text")), float(answer.findtext("tolerance"))
            question.accepts = _moodle_marker(key, tolerance + 1e-14 * max(1, abs(key)))
        else:
            assert (element.get("type"), element.findtext("single")) == ("multichoice", "true")
            question.options = [
                (Shown(answer.findtext("text")), float(answer.get("fraction")) == 100)
                for answer in element.findall("answer")
            ]
        questions.append(question)
    path = re.split("(?<!/)/(?!/)", category.findtext("category/text"))
    assert len(path) == 3 and "<" not in path[2] and len(path[2].replace("//", "/")) <= 255
    return html.unescape(path[2].replace("//", "/")).strip(), questions


def _moodle_marker(key, tolerance):
    def accepts(response):
        """Moodle reads the number at the start, and takes the rest for a unit."""
        number = re.match(r"[+-]?(\d+\.?\d*|\.\d+)", response.replace(" ", "").replace(",", "."))
        return bool(number) and abs(float(number[0]) - key) <= tolerance

    return accepts


def canvas(content):
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        [file] = manifest.findall(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file")
        quiz = ElementTree.fromstring(package.read(file.get("href"))).find("{*}assessment")
    items = quiz.findall(".//{*}item")
    assert len({item.get("ident") for item in items}) == len(items)
    return quiz.get("title"), [_canvas_question(item) for item in items]


def _canvas_question(item):
    fields = {label.text: entry.text for label, entry in item.findall(".//{*}qtimetadatafield")}
    assert fields["points_possible"] == "1"
    question = Question(
        Shown(item.findtext("{*}presentation/{*}material/{*}mattext")),
        Shown(item.findtext("{*}itemfeedback[@ident='general_fb']//{*}mattext")),
    )
    [scoring] = item.findall(".//{*}respcondition[{*}setvar='100']/{*}conditionvar")
    if fields["question_type"] == "numerical_question":
        key = Decimal(scoring.findtext("{*}or/{*}varequal"))
        margin = Decimal(scoring.findtext("{*}or/{*}and/{*}varlte")) - key
        question.accepts = lambda response: abs(_canvas_number(response) - key) <= margin
    else:
        assert fields["question_type"] == "multiple_choice_question"
        right = scoring.findtext("{*}varequal")
        question.options = [
            (Shown(label.findtext(".//{*}mattext")), label.get("ident") == right)
            for label in item.findall(".//{*}render_choice/{*}response_label")
        ]
    return question


def _canvas_number(response):
    try:
        return Decimal(response.replace(",", ""))
    except InvalidOperation:
        return Decimal(0)


IMPORTERS = {"moodle": moodle, "qti": canvas}


def linear(*solved, prompt="Solve {statement}"):
    return [
        Item(prompt=prompt, statement=s, unknowns=["x"], answers=[a], family=FAMILY_LINEAR)
        for s, a in solved
    ]


@pytest.fixture
def imported(local):
    return lambda form, items, **how: IMPORTERS[form](
        local.export(Paper(items=items), form, **how)
    )[1]


@SYSTEMS
@pytest.mark.parametrize("language", ["en", "zh"])
def test_only_the_solution_set_earns_the_mark(exported, cases, is_solution, form, language):
    _, questions = IMPORTERS[form](exported(language, form))
    for case, question in zip(cases, questions, strict=True):
        assert is_solution(" and ".join(question.shown.formulas), case.said)
        assert is_solution(case.statement, re.split("Answer|答", question.feedback.text)[1])
        if question.accepts:
            number = Decimal(case.said.removeprefix("x = "))
            assert question.accepts(str(number))
            assert not any(question.accepts(str(n)) for n in (-number, number + Decimal("0.001")))
        else:
            assert sorted(right for _, right in question.options) == [False, False, False, True]
            for option, right in question.options:
                assert is_solution(case.statement, option.text) == right
    typed = [case.said for case, question in zip(cases, questions, strict=True) if question.accepts]
    assert typed == ["x = 1.25", "x = 5", "x = 3"]
    assert "-3x = 21" in questions[0].feedback.formulas


@SYSTEMS
def test_a_typed_number_may_be_spelled_in_any_way_that_the_question_allows(imported, form):
    whole, decimal = imported(form, linear(("2x = 2400", "1200"), ("0.4x = -0.1", "-1/4")))
    assert all(map(whole.accepts, ["1200", "+1200", "1200.0", " 1200 "]))
    assert all(map(decimal.accepts, ["-0.25", "-.25", "-0.250"]))
    assert not any(map(decimal.accepts, ["0.25", "-0.3", "", "no solution"]))
    assert "whole number or a decimal" in whole.shown.text


@SYSTEMS
@pytest.mark.parametrize(
    "awkward",
    [("2x = 5", "5/2"), ("0.3x = 1", "10/3"), ("0.5x = 0.00001", "1/50000")],
)
def test_a_number_that_would_be_typed_as_a_fraction_or_rounded_is_chosen(imported, form, awkward):
    [question] = imported(form, linear(awkward))
    assert question.options


@SYSTEMS
def test_a_questions_type_does_not_hint_at_its_answer(imported, form):
    alike = linear(("2x = 6", "3"), ("2x = 5", "5/2"))
    other = linear(("2x = 8", "4"), prompt="Find x: {statement}")
    [double] = linear(("x^2 - 2x + 1 = 0", "1"))
    double.family, double.allow[:] = FAMILY_QUADRATIC, [VERDICT_DOUBLE_ROOT]
    questions = imported(form, [*alike, *other, double])
    assert [bool(question.accepts) for question in questions] == [False, False, True, False]


def test_canvas_gets_no_box_for_zero_since_it_reads_any_word_as_zero(imported):
    items = linear(("2x + 1 = 1", "0"))
    assert imported("qti", items)[0].options
    [question] = imported("moodle", items)
    assert question.accepts("0") and not question.accepts("none")


@SYSTEMS
def test_every_question_is_a_choice_if_asked(imported, form):
    assert imported(form, linear(("2x = 6", "3")), all_choice=True)[0].options


@SYSTEMS
def test_an_authors_text_stays_text(exported, hostile, form):
    title, [question] = IMPORTERS[form](exported("hostile", form))
    assert title.startswith(hostile)
    assert question.shown.text.count(hostile) == 2
    assert (question.shown.formulas, question.shown.tags) == (["-3x + 5 = 26"], {"p", "span"})
    assert not any(re.search(r"\$\$|_____|\[tex|\{g|@h", node) for node in question.shown.nodes)


@SYSTEMS
def test_a_title_is_cut_to_what_the_system_keeps(local, papers, form):
    papers["hostile"].title = "/<" * 400
    title, _ = IMPORTERS[form](local.export(papers["hostile"], form))
    assert title.startswith("/</<") and len(title) <= 255


def test_only_the_same_quiz_would_replace_one_in_canvas(exported):
    packages = [exported("en", "qti"), exported("zh", "qti"), exported("hostile", "qti")]
    assert len({zipfile.ZipFile(io.BytesIO(each)).namelist()[1] for each in packages}) == 3
