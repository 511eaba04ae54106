"""A LaTeX document that stands alone, with a numbered list that a teacher can add to."""

import re
import unicodedata

from wellposed_assembler.formats.exports import templating
from wellposed_assembler.formats.exports.document import Document, Formulas

_GREEK = "alpha beta gamma delta theta lambda mu pi rho sigma phi omega"
# The text fonts lack these, and authors of prompts use them.
_FROM_MATHEMATICS = {
    "≤": r"\le",
    "≥": r"\ge",
    "≠": r"\ne",
    "≈": r"\approx",
    "−": "-",
    "√": r"\surd",
    "∞": r"\infty",
    "∈": r"\in",
    "→": r"\to",
    "Δ": r"\Delta",
    **dict(zip("αβγδθλμπρσφω", (f"\\{name}" for name in _GREEK.split()), strict=True)),
}
_ESCAPES = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "#$%&_{}"},
        # After \item or \\, a bracket would open an argument.
        **{sign: f"{{{sign}}}" for sign in "[]*"},
        **{sign: rf"\({command}\)" for sign, command in _FROM_MATHEMATICS.items()},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "`": r"\textasciigrave{}",
        "\u2002": r"\enskip{}",
    }
)
_LIGATURE = re.compile(r"([-,'])(?=\1)")


def write(document: Document, formulas: Formulas) -> bytes:
    phrase = templating.phrasing(formulas, _text, lambda formula: rf"\({formula.latex}\)")
    body = templating.fill(
        "key.tex" if document.has_key else "sheet.tex", document, text=_text, phrase=phrase
    )
    # An English paper may have a Chinese title.
    chinese = any(unicodedata.east_asian_width(letter) in "WF" for letter in set(body))
    preamble = templating.fill("preamble.tex", document, text=_text, chinese=chinese)
    return (preamble + body).encode()


def _text(text: str) -> str:
    r"""
    >>> print(_text(r"\input{a} -- 5% ≤ $1"))
    \textbackslash{}input\{a\} -\kern0pt - 5\% \(\le\) \$1
    """
    composed = unicodedata.normalize("NFC", text)
    return _LIGATURE.sub(r"\1\\kern0pt ", composed.translate(_ESCAPES))
