"""A Word document: one column of numbered paragraphs, so that a teacher can add and delete."""

from collections.abc import Sequence

from markupsafe import Markup

from wellposed.solutions.steps import Piece
from wellposed_assembler.formats.exports import notations, templating
from wellposed_assembler.formats.exports.document import Document, Formulas

_PARTS = {
    "[Content_Types].xml": "types.xml",
    "_rels/.rels": "package-relations.xml",
    "docProps/core.xml": "properties.xml",
    "word/_rels/document.xml.rels": "document-relations.xml",
    "word/document.xml": "document.xml",
    "word/footer1.xml": "footer.xml",
    "word/numbering.xml": "numbering.xml",
    "word/settings.xml": "settings.xml",
    "word/styles.xml": "styles.xml",
}


def write(document: Document, formulas: Formulas) -> bytes:
    phrase = templating.phrasing(formulas, _run, lambda formula: notations.office(formula.mathml))

    def inline(pieces: Sequence[Piece]) -> Markup:
        return Markup(phrase(pieces))

    def alone(pieces: Sequence[Piece]) -> Markup:
        content = phrase(pieces)
        if len(pieces) == 1 and content.startswith("<m:oMath>"):
            # Word sets an equation that stands alone at full size, and centres it unless told.
            left = '<m:oMathParaPr><m:jc m:val="left"/></m:oMathParaPr>'
            content = f"<m:oMathPara>{left}{content}</m:oMathPara>"
        return Markup(content)

    names = {"run": _run, "inline": inline, "alone": alone, "split": _split}
    return templating.archive(
        {
            part: templating.fill(f"docx/{template}", document, **names)
            for part, template in _PARTS.items()
        }
    )


def _run(text: str) -> Markup:
    return Markup('<w:r><w:t xml:space="preserve">{}</w:t></w:r>').format(text)


def _split(question: list[Piece]) -> tuple[list[Piece], list[Piece]]:
    """A last statement with a fraction gets a line of its own, since Word shrinks one in prose."""
    if len(question) == 2 and question[1].formula and "/" in question[1].text:
        return question[:1], question[1:]
    return question, []
