"""PDF, Word and LaTeX, read back by poppler, pandoc and TeX."""

import io
import json
import re
import subprocess
import unicodedata
import zipfile
from xml.etree import ElementTree

import pypdf
import pytest
import typst

from local_cluster.process import find
from wellposed.client import WellposedError
from wellposed_assembler.formats.exports import notations, pdf

IN_CHINESE = {
    "No real solution": "无实数解",
    "All real numbers": "全体实数",
    " or ": "或",
    " and ": "且",
}
LANGUAGES = pytest.mark.parametrize("language", ["en", "zh"])


def poppler(content):
    done = subprocess.run(
        [find("pdftotext"), "-raw", "-", "-"], input=content, capture_output=True, check=True
    )
    return done.stdout.decode()


def symbols(text, language="en"):
    """The letters, digits and signs of a text in order, however it is laid out."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    for english, chinese in IN_CHINESE.items() if language == "zh" else ():
        text = text.replace(english, chinese)
    text = re.sub("sqrt|root", "", text.replace("<=", "≤").replace(">=", "≥"))
    return "".join(re.findall(r"[\w.=<>≤≥+-]", text))


def pandoc(content, form):
    """The document's paragraphs, with each equation as LaTeX between ⟦ and ⟧."""
    command = [find("pandoc"), "--from", form, "--to", "json"]
    tree = json.loads(subprocess.run(command, input=content, capture_output=True).stdout)
    return re.sub(r"[^\S\n]+", " ", _text([tree["meta"].get("title", []), tree["blocks"]]))


def _text(node):
    match node:
        case list():
            return "".join(map(_text, node))
        case {"t": "Str", "c": text}:
            return text
        case {"t": "Space" | "SoftBreak"}:
            return " "
        case {"t": "Math", "c": [_, latex]}:
            # Pandoc ends a lone brace with a space command.
            return "⟦" + " ".join(latex.split()).removesuffix("\\") + "⟧"
        case {"t": "Para" | "Plain" | "MetaInlines", "c": inner}:
            return _text(inner) + "\n"
        case {"c": inner}:
            return _text(inner)
    return ""


def tex(source, folder):
    (folder / "paper.tex").write_bytes(source)
    command = [find("pdflatex"), "-interaction=nonstopmode", "-no-shell-escape", "paper.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
    assert done.returncode == 0 and "Overfull" not in done.stdout, done.stdout
    return (folder / "paper.pdf").read_bytes()


def assert_in_order(parts, text):
    for part in parts:
        assert part in text
        text = text.split(part, 1)[1]


@LANGUAGES
def test_a_pdf_sheet_prints_every_statement_under_its_number(exported, cases, language):
    prompt, title = {"en": ("Solve", "Week1"), "zh": ("求解", "第一周练习")}[language]
    asked = [f"{n}.{prompt}{symbols(c.statement, language)}" for n, c in enumerate(cases, 1)]
    assert_in_order([title, *asked], symbols(poppler(exported(language, "pdf"))))


@LANGUAGES
def test_a_pdf_key_has_each_answer_beside_its_statement(exported, cases, language):
    printed = symbols(poppler(exported(language, "pdf", key=True)))
    assert_in_order([symbols(c.statement + c.said, language) for c in cases], printed)
    steps = {"en": "Subtract5-3x=21Divideby-3x=-7", "zh": "两边减5-3x=21两边除以-3x=-7"}
    assert steps[language] in printed


@LANGUAGES
@pytest.mark.parametrize("form", ["docx", "latex"])
def test_equations_read_back_as_the_same_problems_and_answers(
    exported, cases, is_solution, form, language
):
    prompt, label = {"en": ("Solve", "Answer"), "zh": ("求解：", "答")}[language]
    sheet, key = (pandoc(exported(language, form, key=key), form) for key in (False, True))
    questions = re.findall(rf"{prompt}\s*(⟦.*⟧)", sheet)
    answers = re.findall(rf"^{label} ?(?!key)(\S.*)", key, re.MULTILINE)
    assert questions == re.findall(rf"{prompt}\s*(⟦.*⟧)", key)
    for case, question, answer in zip(cases, questions, answers, strict=True):
        assert is_solution(re.sub("[⟦⟧]", "", question), case.said)
        assert is_solution(case.statement, re.sub("[⟦⟧]", "", answer))
    assert {"en": "Divideby-3", "zh": "两边除以-3"}[language] in symbols(key)


@pytest.mark.parametrize("key", [False, True])
def test_tex_compiles_every_kind_of_problem(exported, cases, tmp_path, key):
    printed = symbols(poppler(tex(exported("en", "latex", key=key), tmp_path)))
    assert_in_order([f"{n}.Solve" for n in range(1, len(cases) + 1)], printed)
    assert ("Answerx=-2orx=3" in printed) == key


def test_the_fractions_of_a_system_are_kept_apart_in_tex(local, papers):
    papers["en"].items[14].statement = "x/2 + y/2 = 5; x/2 - y/2 = 1"
    assert rb"= 5 \\[2ex] \dfrac" in local.export(papers["en"], "latex")


def test_latex_loads_chinese_support_only_when_it_has_chinese(exported, local, papers):
    papers["en"].title = "9B 班"
    for source in (exported("zh", "latex"), local.export(papers["en"], "latex")):
        assert source.startswith(b"% !TEX program = xelatex") and b"{ctex}" in source
    assert b"ctex" not in exported("en", "latex")


def test_tex_prints_signs_that_its_text_fonts_lack(local, papers, tmp_path):
    papers["hostile"].title = "Cafe\u0301 ≤ π"
    assert "Café≤π" in symbols(poppler(tex(local.export(papers["hostile"], "latex"), tmp_path)))


@pytest.fixture
def read(tmp_path):
    readers = {
        "pdf": poppler,
        "docx": lambda content: pandoc(content, "docx"),
        "latex": lambda content: poppler(tex(content, tmp_path)),
    }
    return lambda content, form: "".join(readers[form](content).split())


@pytest.mark.parametrize("form", ["pdf", "docx", "latex"])
def test_an_authors_text_stays_text(exported, read, hostile, form):
    # The title, the prompt before and after its statement, and in a key the reason.
    for key, times in ((False, 3), (True, 4)):
        text = read(exported("hostile", form, key=key), form)
        assert text.count("".join(hostile.split())) == times
        assert "\u202e" not in text


@pytest.mark.parametrize("form", ["pdf", "docx", "latex"])
def test_a_sheet_depends_on_nothing_that_hints_at_an_answer(exported, local, papers, form):
    paper = papers["en"]
    paper.seed += 1
    for item in paper.items:
        item.level, item.reasons[:], item.tags[:] = 5, ["other"], []
    assert local.export(paper, form) == exported("en", form)
    assert local.export(paper, form, key=True) != exported("en", form, key=True)


def test_every_part_of_a_word_file_is_xml_and_its_equations_are_words_own(exported):
    with zipfile.ZipFile(io.BytesIO(exported("en", "docx"))) as package:
        parts = {name: ElementTree.fromstring(package.read(name)) for name in package.namelist()}
    declared = {part.get("PartName") for part in parts["[Content_Types].xml"]} - {None}
    assert declared == {f"/{name}" for name in parts if name[0] != "[" and "_rels" not in name}
    for structure in ("f", "sSup", "rad", "d", "m"):
        assert parts["word/document.xml"].find(f".//{{*}}oMath//{{*}}{structure}") is not None


def test_the_page_is_a4_or_letter(exported, tmp_path):
    for size, points in (("a4", (595, 842)), ("letter", (612, 792))):
        by_tex = tex(exported("hostile", "latex", page_size=size), tmp_path)
        for content in (exported("hostile", "pdf", page_size=size), by_tex):
            box = pypdf.PdfReader(io.BytesIO(content)).pages[0].mediabox
            assert (round(box.width), round(box.height)) == points
        with zipfile.ZipFile(io.BytesIO(exported("hostile", "docx", page_size=size))) as package:
            page = ElementTree.fromstring(package.read("word/document.xml")).find(".//{*}pgSz")
        assert tuple(round(int(twips) / 20) for twips in page.attrib.values()) == points


@pytest.mark.parametrize("key", [False, True])
def test_nothing_long_runs_off_a_pdfs_page(local, papers, key):
    paper, terms = papers["en"], " + ".join(f"{n}(x + 7)" for n in range(11, 40))
    first, second = paper.items[0], paper.items[1]
    first.statement, first.prompt = f"{terms} = 0", "Once more. " * 600 + "{statement} End"
    second.statement, second.answers[:] = f"({terms})/3 = 0", ["-7"]
    # Poppler leaves out what lies beyond the page.
    printed = symbols(poppler(local.export(paper, "pdf", key=key)))
    assert printed.count("Oncemore.") == 600 and "End" in printed
    assert symbols(second.statement) in printed and "39x+7=0End" in printed


def test_without_a_chinese_font_the_error_names_one(local, papers, monkeypatch):
    monkeypatch.setattr(pdf, "_fonts", lambda: typst.Fonts(include_system_fonts=False))
    assert "Week 1" in poppler(local.export(papers["en"], "pdf", key=True))
    with pytest.raises(WellposedError, match="fonts-wqy-microhei") as refusal:
        local.export(papers["zh"], "pdf")
    assert refusal.value.reason == "FONT_MISSING"


def test_a_character_that_no_font_has_is_named(local, papers):
    papers["hostile"].title = "a\u0378"
    with pytest.raises(WellposedError, match=r"U\+0378.*take it out"):
        local.export(papers["hostile"], "pdf")


@pytest.mark.parametrize("respell", [notations.typst, notations.office])
def test_mathematics_that_cannot_be_respelled_is_never_left_out(respell):
    with pytest.raises(ValueError, match="msub"):
        respell("<math><msub><mi>x</mi><mn>1</mn></msub></math>")
