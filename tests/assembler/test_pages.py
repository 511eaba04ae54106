"""The worksheet and its key: what they show, what they keep back, and how they print."""

import os
import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader

from wellposed.v1.algebra_pb2 import Formula
from wellposed.v1.item_pb2 import Certificate, Item
from wellposed.v1.paper_pb2 import Paper
from wellposed_assembler.formats import pages
from wellposed_assembler.formats.wording import LANGUAGES
from wellposed_verifier.algebra.servicer import typeset_all

HOSTILE = "<script>alert(1)</script> </style> $5 *a* _b_ | {0} {{ 7*7 }} &amp; [c](d) `e` \\\n\n# f"
LONG = " + ".join(f"{100 + n}x^{n}" for n in range(12, 1, -1)) + " + 101x + 98765 = 0"


def item(statement="x^2 - 5x + 6 = 0", answers=("2", "3"), **fields):
    fields = {"prompt": "Solve {statement}", "unknowns": ["x"], "level": 2, **fields}
    return Item(statement=statement, answers=answers, **fields)


def render(*items, **fields):
    paper = Paper(items=items, **{"title": "Practice", **fields})
    texts = pages.texts(paper)
    return pages.render(paper, dict(zip(texts, typeset_all(texts).formulas, strict=True)))


class Page(HTMLParser):
    """A page's elements, and its text without the style sheet."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self._text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        if self.lasttag != "style":
            self._text += data

    @property
    def text(self):
        return " ".join(self._text.split())


def key_text(*items, **fields):
    return Page(render(*items, **fields)["answers.html"]).text


def test_each_text_is_asked_for_once():
    proof = Certificate(normal_form="x - 2 = 0", excluded_values=["3"], discarded_candidates=["4"])
    paper = Paper(items=[item(), item("2x = 4", ["2"], certificate=proof)])
    assert pages.texts(paper) == ["x^2 - 5x + 6 = 0", "2", "3", "2x = 4", "x - 2 = 0", "4"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_worksheet_depends_on_nothing_that_hints_at_answers(language):
    telling = item(
        id="0123456789abcdef",
        level=5,
        reasons=["both roots positive"],
        tags=["unit-root"],
        fingerprint="1,-5,6",
        robust=True,
        certificate=Certificate(discriminant="1"),
    )
    full = render(telling, language=language, seed=77, soft_cap_excess={"unit-root": 1})
    bare = render(item(answers=[]), language=language)
    assert full["worksheet.html"] == bare["worksheet.html"]
    assert full["worksheet.md"] == bare["worksheet.md"]


def test_the_name_and_time_of_a_paper_change_no_byte():
    assert render(item(), name="papers/1", create_time={"seconds": 99}) == render(item())


@pytest.mark.parametrize("name", ["worksheet.html", "answers.html"])
def test_a_page_loads_nothing(name):
    html = render(item(), item("x + y = 10; x - y = 2", ["(6, 4)"], unknowns=["x", "y"]))[name]
    page = Page(html)
    assert "math" in page.tags
    assert "code" not in page.tags
    assert not page.tags & {"script", "link", "img", "iframe", "object"}
    assert not page.attributes & {"src", "href"}
    assert not re.search(r"url\(|@import|http", html)


def test_the_sheet_code_is_on_every_file_and_follows_the_statements():
    code = pages.sheet_code(Paper(items=[item()]))
    assert all(f"Sheet {code}" in text for text in render(item()).values())
    assert code != pages.sheet_code(Paper(items=[item("x^2 - 5x + 4 = 0")]))


@pytest.mark.parametrize(
    ("unknowns", "answers", "language", "shown"),
    [
        ("x", ["2", "3"], "en", "x=2 or x=3"),
        ("x", ["2", "3"], "zh", "x=2 或 x=3"),
        ("t", ["-4", "-4"], "en", "t=−4"),
        ("x", [], "en", "No real solution"),
        ("x", [], "zh", "无实数解"),
        ("xy", ["(6, 4)"], "en", "(x,y)=(6,4)"),
        ("x", ["(-inf, 1)", "[3, inf)"], "en", "x∈(−∞,1) or x∈[3,∞)"),
    ],
)
def test_the_key_writes_out_each_kind_of_answer(unknowns, answers, language, shown):
    html = render(item(answers=answers, unknowns=list(unknowns)), language=language)["answers.html"]
    assert Page(re.search(r'<p class="answer">.*?</p>', html, re.DOTALL)[0]).text == shown


def test_the_key_gives_the_certificate_and_the_reasons_in_words():
    proof = Certificate(
        normal_form="x^2 - 5x + 6 = 0",
        discriminant="1",
        excluded_values=["0", "3"],
        discarded_candidates=["3"],
    )
    rational = item(
        "(x^2 - 5x + 6)/(x^2 - 3x) = 0",
        ["2"],
        certificate=proof,
        reasons=["one", "another"],
        fingerprint="the-print",
    )
    text = key_text(rational, seed=2**64 - 1, soft_cap_excess={"unit-root": 2})
    assert (
        "It reduces to x2−5x+6=0. The discriminant is 1. A denominator is zero at x=0 or x=3, "
        "which cannot be a solution. Discard x=3, which fits the reduced form but not the "
        "original. Level 2 one; another Fingerprint: the-print"
    ) in text
    assert "Seed 18446744073709551615" in text
    assert 'over the soft cap on "unit-root" by 2' in text


def test_a_chinese_page_has_no_english_furniture():
    proof = Certificate(
        normal_form="x = 2",
        discriminant="1",
        determinant="2",
        excluded_values=["3"],
        discarded_candidates=["3"],
    )
    chinese = item(prompt="解方程：{statement}", certificate=proof, tags=["甲"])
    files = render(chinese, title="", language="zh", soft_cap_excess={"甲": 1})
    for name in ("worksheet.html", "answers.html"):
        assert not re.search("[a-z]{2}", Page(files[name]).text)


def test_users_text_stays_text_in_html():
    hostile = item(prompt=HOSTILE + " {statement}", reasons=[HOSTILE], tags=[HOSTILE])
    files = render(hostile, title=HOSTILE, soft_cap_excess={HOSTILE: 1})
    for name, times in [("worksheet.html", 3), ("answers.html", 6)]:
        page = Page(files[name])
        assert "script" not in page.tags
        assert page.text.count(" ".join(HOSTILE.split())) == times


def test_users_text_stays_text_in_markdown():
    markdown = render(item(prompt=HOSTILE + " {statement}"), title=HOSTILE)["worksheet.md"]
    page = Page(MarkdownIt().enable("table").render(markdown))
    assert page.tags == {"h1", "p", "strong"}
    assert page.text.count(" ".join(HOSTILE.split())) == 2
    assert re.findall(r"(?<!\\)\$.*?\$", markdown) == ["$x^2 - 5x + 6 = 0$"]


@pytest.mark.parametrize(
    ("prompt", "shown"),
    [
        ("If {statement}, find x.", "If 2x=4, find x."),
        ("{statement} or {statement}", "2x=4 or 2x=4"),
        ("Solve.", "Solve. 2x=4"),
    ],
)
def test_the_statement_goes_where_the_prompt_says_and_is_never_lost(prompt, shown):
    assert (
        f"1. {shown} Answer" in Page(render(item("2x = 4", prompt=prompt))["worksheet.html"]).text
    )


def test_a_text_that_cannot_be_typeset_is_shown_as_written():
    paper = Paper(items=[item("2*x < 4")])
    files = pages.render(paper, dict.fromkeys(pages.texts(paper), Formula(error="too long")))
    assert "<code>2*x &lt; 4</code>" in files["worksheet.html"]
    assert r"2\*x \< 4" in files["worksheet.md"]


def printed(html, size, folder):
    """The text of each page that Chromium prints, without its spaces."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium")
    source, pdf = folder / "page.html", folder / "page.pdf"
    # This stands for the choice of paper in the print dialog.
    source.write_text(html.replace("</style>", f"@page {{ size: {size} }}</style>"), "utf-8")
    command = [
        chromium,
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        f"--user-data-dir={folder / 'profile'}",
        *(["--no-sandbox"] if os.geteuid() == 0 else []),
        "--no-pdf-header-footer",
        f"--print-to-pdf={pdf}",
        source.as_uri(),
    ]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    return ["".join(page.extract_text().split()) for page in PdfReader(pdf).pages]


def test_the_worksheet_prints_whole_items_on_numbered_pages(tmp_path):
    items = [item(f"(x + {n})/(x - 1) = 2") for n in range(12)] + [item(LONG)]
    sheets = printed(render(*items)["worksheet.html"], "letter", tmp_path)
    assert [(text.count("Solve"), text.count("Answer")) for text in sheets] == [
        (6, 6),
        (6, 6),
        (1, 1),
    ]
    code = pages.sheet_code(Paper(items=items))
    assert all(f"Page{n}of3" in text and code in text for n, text in enumerate(sheets, 1))
    assert "98765" in sheets[2]


def test_the_key_prints_whole_items(tmp_path):
    proof = Certificate(normal_form="x^2 - 5x + 6 = 0", discriminant="1")
    sheets = printed(render(*[item(certificate=proof)] * 25)["answers.html"], "A4", tmp_path)
    counts = [text.count("Solve") for text in sheets]
    assert len(counts) > 1
    assert sum(counts) == 25
    assert [text.count("Fingerprint") for text in sheets] == counts


@pytest.mark.parametrize(("joiner", "word"), [("and", "且"), ("or", "或")])
def test_the_word_between_two_inequalities_is_in_the_papers_language(joiner, word):
    both = item(f"2x > 1 {joiner} x < 4", prompt="解：{statement}")
    files = render(both, language="zh")
    assert f"解：2x>1 {word} x<4" in Page(files["worksheet.html"]).text
    assert f"$2x > 1$ {word} $x < 4$" in files["worksheet.md"]
    assert f"$2x > 1$ {joiner} $x < 4$" in render(both)["worksheet.md"]
