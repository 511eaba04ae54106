"""PDF, through Typst. An author's text reaches Typst only as string literals."""

import re
import unicodedata
from functools import cache
from xml.etree.ElementTree import Element, fromstring

from wellposed.v1.algebra_pb2 import Formula
from wellposed_assembler.formats.exports import notations, templating
from wellposed_assembler.formats.exports.document import Document, Formulas, Problem
from wellposed_runtime.errors import Refused

try:
    import typst
except ImportError:
    raise Refused(
        "FORMAT_NOT_INSTALLED",
        "PDF needs Typst where the assembler runs: pip install 'wellposed[pdf]'",
    ) from None

# The first is built into Typst. If none of the others is there, Typst takes any font that serves.
_FONTS = (
    "Libertinus Serif",
    "Noto Serif CJK SC",
    "Source Han Serif SC",
    "Songti SC",
    "SimSun",
    "Noto Sans CJK SC",
    "WenQuanYi Micro Hei",
)
_NO_GLYPH = re.compile(r'the text `?"(.+)"`? could not be displayed')
_ESCAPED = re.compile(r"\\u\{([0-9a-f]+)\}")
# More symbols than this may not fit a column.
_LONG_FORMULA = 30
_UNBREAKABLE = ("mn", "mfrac", "msup", "msqrt", "mroot", "mtd")


def write(document: Document, formulas: Formulas) -> bytes:
    source = templating.fill(
        "key.typ" if document.has_key else "sheet.typ",
        document,
        fonts=_FONTS,
        string=_string,
        may_be_tall=_may_be_tall,
        phrase=templating.phrasing(formulas, lambda text: f"#{_string(text)};", _equation),
    )
    compiler = typst.Compiler(source.encode(), font_paths=_fonts())
    try:
        # Only for PDF/A does Typst refuse a character that it has no font for. Otherwise it
        # prints a box. Tags would make a key six times as large.
        content = compiler.compile(format="pdf", pdf_standards=["a-2b"], pdf_tags=False)
    except typst.TypstError as error:
        if found := _NO_GLYPH.search(error.message):
            raise _no_font(_ESCAPED.sub(lambda code: chr(int(code[1], 16)), found[1])) from None
        raise
    assert isinstance(content, bytes)
    return content


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()


def _no_font(text: str) -> Refused:
    name = unicodedata.name(text[0], "a character with no name")
    advice = "install a font that has it, or take it out of the paper"
    if re.search("CJK|IDEOGRAPHIC|FULLWIDTH", name):
        advice = (
            "install a Chinese font, such as Noto Serif CJK SC or WenQuanYi Micro Hei "
            "(Debian's fonts-noto-cjk or fonts-wqy-microhei)"
        )
    return Refused(
        "FONT_MISSING",
        f'no font where the assembler runs has "{text}" (U+{ord(text[0]):04X}, {name}): {advice}',
    )


def _may_be_tall(problem: Problem) -> bool:
    """Whether a key's entry may be split between pages. To measure it would double the memory."""
    assert problem.key
    pieces = [*problem.question, *(piece for row in problem.key.rows for piece in row.line)]
    length = sum(map(len, [piece.text for piece in pieces] + problem.key.reasons))
    return len(problem.key.rows) > 14 or length > 600


def _string(text: str) -> str:
    r"""
    >>> print(_string('#read("a\\b")'))
    "#read(\"a\\b\")"
    """
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text) + '"'


def _equation(formula: Formula) -> str:
    """A short formula is kept whole. A long one breaks between terms, or else is made to fit."""
    math = fromstring(formula.mathml)
    manner = "long" if _is_long(math) else "short"
    if any(_is_long(part) for part in math.iter() if part.tag in _UNBREAKABLE):
        manner = "shrunk"
    return f"#{manner}(${notations.typst(formula.mathml)}$);"


def _is_long(part: Element) -> bool:
    return len("".join(part.itertext())) > _LONG_FORMULA
