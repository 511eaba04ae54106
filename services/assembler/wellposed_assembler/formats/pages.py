"""The worksheet and its key, as HTML pages that stand alone, and the worksheet as Markdown.

The worksheet's templates are given the title, the prompts and the statements, and nothing else of
the paper. So no change to a template can put a hint into the page that learners get.
"""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup, escape

from wellposed.solutions import steps
from wellposed.v1.algebra_pb2 import Formula
from wellposed.v1.explaining_pb2 import WorkedStep
from wellposed.v1.item_pb2 import Item
from wellposed.v1.paper_pb2 import Paper
from wellposed_assembler.formats.wording import LANGUAGES

_PLACEHOLDER = "{statement}"
# Browsers do not break MathML into lines. A text longer than this may not fit a phone.
_LONG_FORMULA = 40

Worked = Mapping[str, Sequence[WorkedStep]]
"""The verifier's steps, by statement. A statement may have none."""


@dataclass(frozen=True)
class _Question:
    """The prose of a prompt, cut at each place where its statement goes. A story has none."""

    prose: list[str]
    statement: list[steps.Piece]


def texts(paper: Paper, worked: Worked | None = None) -> list[str]:
    """The distinct texts whose formulas `render` needs."""
    found = []
    for item in paper.items:
        proof = item.certificate
        found += [item.statement, *item.answers]
        found += [proof.normal_form, proof.discriminant, proof.determinant]
        found += [*proof.excluded_values, *proof.discarded_candidates]
        found += steps.texts(working_of(item, worked, paper))
    return list(dict.fromkeys(filter(None, found)))


def render(
    paper: Paper, formulas: Mapping[str, Formula], worked: Worked | None = None, pupil: str = ""
) -> dict[str, str]:
    """The pages by file name. `formulas` holds the verifier's rendering of each of `texts`."""
    sheet = sheet_view(paper, formulas, pupil)
    workings = [working_of(item, worked, paper) for item in paper.items]
    contexts = {
        "worksheet.html": sheet,
        "answers.html": {**sheet, "paper": paper, "workings": workings},
        "worksheet.md": sheet,
    }
    return {name: TEMPLATES.get_template(name).render(seen) for name, seen in contexts.items()}


def sheet_view(paper: Paper, formulas: Mapping[str, Formula], pupil: str) -> dict[str, object]:
    """All that a worksheet's template may see.

    A text that the verifier could not typeset is shown as it is written.
    """

    def mathml(text: str) -> Markup:
        if formulas[text].error:
            return Markup("<code>{}</code>").format(text)
        element = Markup(formulas[text].mathml)
        long = len(text) > _LONG_FORMULA
        return Markup('<span class="long">{}</span>').format(element) if long else element

    def latex(text: str) -> str:
        return _markdown(text) if formulas[text].error else f"${formulas[text].latex}$"

    def in_markdown(pieces: Sequence[steps.Piece]) -> str:
        return " ".join(latex(p.text) if p.formula else _markdown(p.text) for p in pieces)

    words = LANGUAGES[paper.language or "en"].claiming(stories=has_stories(paper))
    return {
        "pupil": pupil,
        "words": words,
        "title": paper.title.strip() or words.untitled,
        "code": sheet_code(paper),
        "questions": [_question(item, paper.language or "en") for item in paper.items],
        "mathml": mathml,
        "in_markdown": in_markdown,
    }


def has_stories(paper: Paper) -> bool:
    return any(item.model_written.story for item in paper.items)


def sheet_code(paper: Paper) -> str:
    """A short code that matches a key to its sheet. It tells nothing that the sheet does not.

    >>> sheet_code(Paper(items=[Item(statement="x^2 = 4")]))
    '759-38D'
    """
    statements = "\n".join(item.statement for item in paper.items)
    digits = hashlib.sha256(statements.encode()).hexdigest().upper()
    return f"{digits[:3]}-{digits[3:6]}"


def working_of(item: Item, worked: Worked | None, paper: Paper) -> steps.Working:
    return steps.working(item, (worked or {}).get(item.statement, ()), paper.language or "en")


def _question(item: Item, language: str) -> _Question:
    if item.model_written.story:
        return _Question([item.prompt], [])
    prompt = item.prompt if _PLACEHOLDER in item.prompt else f"{item.prompt} {_PLACEHOLDER}"
    return _Question(prompt.split(_PLACEHOLDER), steps.working(item, (), language).statement)


def _markdown(text: str) -> str:
    r"""Text on one line that Markdown leaves alone, anywhere but at the start of a line.

    >>> print(_markdown("$5 for *two*\n| <b>"))
    \$5 for \*two\* \| \<b\>
    """
    return re.sub(r"[\\`*_{}\[\]<>#|$~&^@]", r"\\\g<0>", " ".join(text.split()))


def _css_text(text: str) -> Markup:
    r"""Text for a style sheet's string, with every character escaped so that none can end it.

    >>> print(_css_text('A"<'))
    \000041\000022\00003c
    """
    return Markup("".join(f"\\{ord(character):06x}" for character in text))


def _fill(sentence: str, **parts: object) -> Markup:
    """Fills a sentence's braces. Parts are escaped, unless they are markup already."""
    return escape(sentence).format(**parts)


TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=select_autoescape(["html"]),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
TEMPLATES.filters.update(markdown=_markdown, fill=_fill, css_text=_css_text)
