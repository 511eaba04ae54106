"""The many ways to write each sign, and the marks that carry no mathematics."""

import re
import unicodedata
from functools import lru_cache
from typing import Final


def _table(spellings: dict[str, str]) -> dict[str, str]:
    return {spelling: kind for kind, row in spellings.items() for spelling in row.split()}


# Each spelling, and the kind of token that it is. Words are looked up in lower case.
SIGNS: Final = _table(
    {
        "+": "+",
        "-": "-",
        "+-": "+-",
        "±": r"± \pm +/-",
        "∓": r"∓ \mp -/+",
        "*": r"* × · ⋅ ∙ • ∗ ✕ ⨯ ・ \cdot \times \ast times",
        "/": "/ ⁄ ∕",
        "÷": r"÷ \div",
        ":": r": ∶ \colon",
        "^": "^ ** ˆ",
        "%": r"% \%",
        "=": "= ==",
        "≈": r"≈ ≒ \approx",
        "≠": r"≠ != <> =/= \ne \neq \not=",
        "<": r"< \lt &lt;",
        ">": r"> \gt &gt;",
        "<=": r"<= =< ≤ ⩽ ≦ \le \leq \leqq \leqslant &le; &lt;=",
        ">=": r">= => ≥ ⩾ ≧ \ge \geq \geqq \geqslant &ge; &gt;=",
        "(": r"( \lparen",
        ")": r") \rparen",
        "[": r"[ 【 \lbrack",
        "]": r"] 】 \rbrack",
        "{": r"{ \{ \lbrace",
        "}": r"} \} \rbrace",
        "|": r"| ∣ │ 丨 \vert \mid",
        "|(": r"\lvert",
        ")|": r"\rvert",
        ",": ", 、 和",
        ";": r"; \\ \cr \newline",
        "and": r"and && ∧ \land \wedge 且 并且 und",
        "or": r"or ∨ \lor \vee 或 或者 oder",
        "∪": r"∪ ⋃ \cup \bigcup union",
        "∈": r"∈ ∊ \in",
        "∞": r"∞ \infty inf infty infinity oo",
        "none": r"∅ Ø ø Φ ⌀ \emptyset \varnothing \empty",
        "all": r"ℝ \R \Reals",
        "except": r"∖ \setminus \backslash \smallsetminus",
        "frac": r"frac \frac \dfrac \tfrac \cfrac \nicefrac \sfrac",
        "over": r"\over",
        "sqrt": r"sqrt √ \surd 根号 根号下",
        "\\sqrt": r"\sqrt",
        "cbrt": "cbrt ∛",
        "∜": "∜",
        "root": "root",
        "abs": r"abs \abs",
    }
)

# Pi is left out: it is a number, and not one that the kernel knows.
_GREEK_NAMES: Final = (
    "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi rho sigma tau phi chi "
    "psi omega"
)
GREEK: Final = {
    name: unicodedata.lookup(f"greek small letter {name.replace('lambda', 'lamda')}")
    for name in _GREEK_NAMES.split()
}

# These are never products of letters, whichever unknowns a problem has.
FUNCTIONS: Final = re.compile(r"(?:arc|a)?(?:sin|cos|tan|cot|sec|csc)h?|ln|lg|log|exp|pi|π|mod")

THIN_SPACE: Final = "\u2009"

LETTER: Final = re.compile(r"(?<![A-Za-z])[A-Za-z](?![A-Za-z])")
"""An unknown, in the kernel's grammar."""

_LOOKALIKES: Final = {
    **dict.fromkeys("−–—‐‑‒―﹣⁃˗➖", "-"),
    **dict.fromkeys("\u00a0\u2007\u2009\u202f", THIN_SPACE),
    **dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\u2061\u2062\ufeff", ""),
    # Textbooks number the equations of a system with these.
    **dict.fromkeys("①②③④", " "),
    "。": ".",
    "’": "'",
    # A Chinese keyboard gives these for < and >.
    **dict.fromkeys("〈《", "<"),
    **dict.fromkeys("〉》", ">"),
    "又": " ",  # 3又1/4 is a mixed number.
    "\N{CYRILLIC SMALL LETTER HA}": "x",
    "\N{CYRILLIC SMALL LETTER U}": "y",
    "ℝ": "ℝ",
    "\r": "\n",
}
# Unicode's other compatibility forms change the meaning: they would turn x² into x2.
_SAME_MEANING: Final = ("<wide>", "<narrow>", "<small>", "<font>")

_DOUBLED_BACKSLASH: Final = re.compile(r"(?<!\\)\\\\(?=[a-z]{2})")
# The spaces tell these from the bars of |a||b| and the slash of 1/\sqrt2.
_LOGIC: Final = re.compile(r" (?:\|\||\\/|(?P<both>/\\)) (?=[^=<>]*[=<>])")
_REALS: Final = re.compile(r"\\(?:mathbb|mathbf|Bbb)\s*(?:\{\s*R\s*\}|R)")
# LaTeX would take the backslash of R \ {2} for a space, or for part of the brace.
_SET_MINUS: Final = re.compile(r"(?<=[Rℝ])\s*\\\s*(?=[\[({])")
_PROSE: Final = re.compile(
    r"\\(?:text(?:rm|it|bf|normal)?|math(?:rm|it|bf)|mbox|operatorname)\s*\{([^{}]*)\}"
)
_LAYOUT: Final = re.compile(
    r"""
      (?P<row> \\\\ ) (?: \[ [0-9.]+ (?:pt|ex|em|mm) \] )?
    | \\begin \s* \{ (?:array|alignat\*?|alignedat) \} \s* \{ [^{}]* \}
    | \\(?:begin|end) \s* \{
        (?: d?cases | align(?:ed)?(?:at)? | array | gather(?:ed)? | equation | eqnarray | split
          | matrix ) \*? \}
    | \\(?:hspace|tag|label|color|textcolor) \*? \{ [^{}]* \}
    | \\(?:left|right) \s* \.
    | \\(?: q?quad | (?:display|text)style | boxed | enspace | thinspace | space | nonumber
          | middle | [bB]igg?[lrm]? ) (?![A-Za-z])
    | \\[()\[\];:!$ ] | \\, | [$`~] | &nbsp;
    """,
    re.VERBOSE,
)
# A text without any of these has nothing to fold or take out.
_STYLED: Final = re.compile(
    r"[^ !\"#%'-QS-_a-{}²³√≤≥±×÷∞∪π](?<!\|(?!\|))"
    r"|\\(?![{}]|d?frac|sqrt|infty|cup|cdot|times|div|pm|pi|[lg]eq?\b|(?:left|right)[()\[\]|\\])"
)


def plain(text: str) -> str:
    r"""Fold look-alike characters, and take out LaTeX that only sets type.

    >>> plain(r"$ｘ\text{ or }−２$").split()
    ['x', 'or', '-2']
    """
    if not _STYLED.search(text):
        return text.strip()
    if not text.isascii() or "\r" in text:
        text = "".join(map(_folded, unicodedata.normalize("NFC", text)))
    if "||" in text or "\\" in text:
        text = _LOGIC.sub(lambda match: " and " if match["both"] else " or ", text)
    text = _REALS.sub("ℝ", _DOUBLED_BACKSLASH.sub(r"\\", text))
    text = _PROSE.sub(r" \1 ", _SET_MINUS.sub("∖", text))
    return _LAYOUT.sub(_in_place_of, text).strip()


@lru_cache(maxsize=1024)
def _folded(character: str) -> str:
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if unicodedata.decomposition(character).startswith(_SAME_MEANING):
        return unicodedata.normalize("NFKC", character)
    return character


def _in_place_of(layout: re.Match[str]) -> str:
    if layout["row"]:
        return ";"
    return {r"\,": THIN_SPACE, r"\!": ""}.get(layout[0], " ")
