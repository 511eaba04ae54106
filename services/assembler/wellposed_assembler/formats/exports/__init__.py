"""Writes a paper in other programs' formats. A format's module loads only when it is asked for."""

from dataclasses import dataclass
from enum import Enum, auto
from importlib import import_module

from wellposed.v1 import assembler_pb2 as pb
from wellposed_assembler.formats.exports.document import Document, Formulas


class Use(Enum):
    """What a format is for, which decides what it must be told of a paper."""

    PRINT = auto()
    QUIZ = auto()
    TABLE = auto()


@dataclass(frozen=True)
class Format:
    module: str
    use: Use
    suffix: str
    media_type: str

    def write(self, document: Document, formulas: Formulas) -> bytes:
        """It blocks: call it off the event loop."""
        content: bytes = import_module(f"{__name__}.{self.module}").write(document, formulas)
        return content

    def file_name(self, key: bool) -> str:
        sheet = "answers" if key else "worksheet"
        return {Use.PRINT: sheet, Use.QUIZ: "quiz", Use.TABLE: "items"}[self.use] + self.suffix


_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
FORMATS = {
    pb.EXPORT_FORMAT_PDF: Format("pdf", Use.PRINT, ".pdf", "application/pdf"),
    pb.EXPORT_FORMAT_DOCX: Format("word", Use.PRINT, ".docx", _WORD),
    pb.EXPORT_FORMAT_LATEX: Format("latex", Use.PRINT, ".tex", "text/x-tex; charset=utf-8"),
    pb.EXPORT_FORMAT_MOODLE: Format("moodle", Use.QUIZ, ".xml", "application/xml"),
    pb.EXPORT_FORMAT_QTI: Format("qti", Use.QUIZ, ".zip", "application/zip"),
    pb.EXPORT_FORMAT_CSV: Format("table", Use.TABLE, ".csv", "text/csv; charset=utf-8"),
}
