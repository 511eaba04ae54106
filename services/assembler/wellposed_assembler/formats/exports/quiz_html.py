"""The HTML of a question, its options and its feedback, for Moodle and Canvas alike.

Both show LaTeX between \\( and \\) with MathJax.
"""

import html
import re

from wellposed.solutions.steps import Piece
from wellposed.v1.algebra_pb2 import Formula
from wellposed_assembler.formats.exports import templating
from wellposed_assembler.formats.exports.document import Document, Formulas, Problem
from wellposed_assembler.formats.exports.marking import Choice, Typed

_TYPE_A_NUMBER = {
    "en": "Type the value of {0} as a whole number or a decimal, without “{0} =”.",
    "zh": "请只填写 {0} 的值（整数或小数），不要写“{0} =”。",
}
_CHOOSE = {"en": "Choose the complete answer.", "zh": "请选出完整的答案。"}
# Each begins something that MathJax, a filter or the importer would act on: \(, $$, [tex],
# {mlang}, @@PLUGINFILE@@, `x` and _____. None of them looks across the end of an element.
_ACTED_ON = re.compile(r"[\\$\[{@`_]")


class QuizHtml:
    """What it returns is plain `str`, so that a template escapes it once more, for XML."""

    def __init__(self, document: Document, formulas: Formulas) -> None:
        self._document = document
        self._phrase = templating.phrasing(formulas, _prose, _mathematics)

    def question(self, problem: Problem) -> str:
        language = self._document.language
        how = _TYPE_A_NUMBER if isinstance(problem.marking, Typed) else _CHOOSE
        instruction = how[language].format(problem.unknowns[0])
        return self._paragraph(problem.question) + self._paragraph([Piece(instruction)])

    def options(self, choice: Choice) -> list[str]:
        return [self._paragraph(option) for option in choice.options]

    def feedback(self, problem: Problem) -> str:
        assert problem.key
        rows = "".join(
            f'<tr><td style="padding-right: 1em">{self._phrase(row.move)}</td>'
            f"<td>{self._phrase(row.line)}</td></tr>"
            # Learners read the feedback, and the steps would show them a story's equation.
            for row in ([] if problem.story else problem.key.rows)
        )
        label = f"<strong>{self._document.words.answer}</strong>\u2002"
        answer = f"<p>{label}{self._phrase(problem.key.answer)}</p>"
        if problem.key.label:
            answer += self._paragraph([Piece(problem.key.label)])
        return f"<table><tbody>{rows}</tbody></table>{answer}" if rows else answer

    def _paragraph(self, pieces: list[Piece]) -> str:
        return f"<p>{self._phrase(pieces)}</p>"


def _prose(text: str) -> str:
    """
    >>> _prose("<b>$$")
    '&lt;b&gt;<span>$</span><span>$</span>'
    """
    return _ACTED_ON.sub(r"<span>\g<0></span>", html.escape(text, quote=False))


def _mathematics(formula: Formula) -> str:
    # Canvas takes an option with no attribute in it for plain text, and then shows "&lt;" as it is.
    return rf'<span class="formula">\({html.escape(formula.latex, quote=False)}\)</span>'
