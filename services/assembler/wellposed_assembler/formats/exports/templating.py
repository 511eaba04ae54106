"""The formats' templates, and the zip files that some are packed in."""

import io
import zipfile
from collections.abc import Callable, Mapping, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from wellposed.solutions.steps import Piece
from wellposed.v1.algebra_pb2 import Formula
from wellposed_assembler.formats.exports.document import Document, Formulas

_XML = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
# Braces and hashes are TeX's and Typst's own. Nothing is escaped unasked in these templates.
_SOURCE = _XML.overlay(
    autoescape=False,
    block_start_string="<%",
    block_end_string="%>",
    variable_start_string="<<",
    variable_end_string=">>",
    comment_start_string="<#",
    comment_end_string="#>",
)


def fill(template: str, document: Document, **names: object) -> str:
    environment = _XML if template.endswith(".xml") else _SOURCE
    return environment.get_template(template).render(names, document=document, words=document.words)


def phrasing(
    formulas: Formulas, prose: Callable[[str], str], formula: Callable[[Formula], str]
) -> Callable[[Sequence[Piece]], str]:
    """How a format writes a phrase. What the verifier could not typeset is shown as it is."""

    def phrase(pieces: Sequence[Piece]) -> str:
        return "".join(
            formula(formulas[piece.text])
            if piece.formula and not formulas[piece.text].error
            else prose(piece.text)
            for piece in pieces
            if piece.text
        )

    return phrase


def archive(files: Mapping[str, str]) -> bytes:
    """A zip file that tells neither when nor on what system it was made."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as zipped:
        for name, text in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            zipped.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
