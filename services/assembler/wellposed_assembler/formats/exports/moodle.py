"""Moodle XML: the paper's questions, in a category of their own."""

import html

from wellposed_assembler.formats.exports import templating
from wellposed_assembler.formats.exports.document import Document, Formulas
from wellposed_assembler.formats.exports.quiz_html import QuizHtml

# Moodle keeps 255 characters of a category's name, and the sheet's code must fit too.
_LONGEST_TITLE = 240


def write(document: Document, formulas: Formulas) -> bytes:
    return templating.fill(
        "moodle.xml",
        document,
        html=QuizHtml(document, formulas),
        category=_category(document.title, document.code),
    ).encode()


def _category(title: str, code: str) -> str:
    """Moodle strips tags from the name, and takes a lone slash for a step down the path.

    >>> _category("/ 1/2 < x", "759-38D")
    '$course$/top/ // 1//2 &lt; x (759-38D)'
    """
    title = title[:_LONGEST_TITLE]
    while len(name := html.escape(title, quote=False)) > _LONGEST_TITLE:
        title = title[:-1]
    gap = " " * name.startswith("/")
    return f"$course$/top/{gap}{name.replace('/', '//')} ({code})"
