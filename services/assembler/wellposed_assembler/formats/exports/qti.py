"""A QTI 1.2 package in the dialect that Canvas imports as a quiz."""

import hashlib

from wellposed_assembler.formats.exports import templating
from wellposed_assembler.formats.exports.document import Document, Formulas
from wellposed_assembler.formats.exports.quiz_html import QuizHtml

_LONGEST_TITLE = 255


def write(document: Document, formulas: Formulas) -> bytes:
    # Canvas replaces a quiz that it has imported under the same identifier, so only the very
    # same quiz may have it.
    name = "wellposed_" + hashlib.sha256(repr(document).encode()).hexdigest()[:24]
    path = f"{name}/{name}.xml"
    quiz = templating.fill(
        "qti.xml",
        document,
        name=name,
        title=document.title[:_LONGEST_TITLE],
        html=QuizHtml(document, formulas),
    )
    manifest = templating.fill("qti-manifest.xml", document, name=name, path=path)
    return templating.archive({"imsmanifest.xml": manifest, path: quiz})
