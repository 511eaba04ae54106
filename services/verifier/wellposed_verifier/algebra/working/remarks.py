"""Takes off a line the words that say what is being done, and keeps its mathematics."""

import re
from contextlib import suppress
from typing import Final

from wellposed_verifier.algebra.grading import chinese, english
from wellposed_verifier.algebra.symbols import plain
from wellposed_verifier.algebra.tokens import UnreadableError

_CONNECTIVE: Final = re.compile(
    r"\s*(?:(?:<?=+>|-+>|[⇒⇔⟹⟺→∴]|所以|解得|于是|或者?|即|得|则|解\s*:|经?检验|验算"
    r"|\\(?:Rightarrow|Leftrightarrow|implies|iff|therefore)(?![a-z])"
    # A label: "Step 2", "2.", "2)", or which equations were added.
    r"|step\s*\d+\s*[:.]|\d{1,2}(?:\.\s|\))|\(\d\)\s*[-+]\s*\(\d\)\s*:"
    r"|(?:so|then|thus|hence|therefore|check|or|and)\b)\s*[,:]?\s*)*",
    re.IGNORECASE,
)
_VERB: Final = (
    r"(?:add|subtract|take|multipl[yi]|divid|expand|distribut|collect|combin|simplif[yi]|factor"
    r"|squar|mov|substitut|isolat|rearrang|cross|complet|flip)[a-z]*\b"
)
_RELATION: Final = "=<>≤≥≠"
_REMARK: Final = re.compile(
    "|".join(
        (
            rf"^{_VERB}[^{_RELATION}:]*(?::|$)",
            rf"\(\s*{_VERB}[^{_RELATION}()]*\)$",
            # 移项，得 and 把x=6代入①，得
            rf"^(?:[^{_RELATION}]*|[把将].*代入.*)得\s*[,:]?",
            r"^(?:移项|去分母|去括号|合并同类项|系数化为1|因式分解|配方|整理|化简)\s*[,:]?",
            r"是原?(?:分式)?方程的[解根]\.?$| is the (?:answer|solution)\.?$",
        )
    ),
    re.IGNORECASE,
)
# German schools note the next step behind a bar: 3x = 21 | :3
_NEXT_STEP: Final = re.compile(r"^([^|]*[=<>≤≥][^|]*)\|\s*[-+*/:·×÷][^|=]*$")
_ARROW: Final = re.compile(r"[⇒⇔⟹⟺→]|\\(?:Rightarrow|Leftrightarrow|implies|iff)(?![a-z])")
_PLUS_OR_MINUS: Final = re.compile(r"(?<==)\s*\+-|\+-(?=\s*(?:\\?sqrt|√))")


def steps_in(line: str, is_problem: bool) -> list[str]:
    """An arrow within a line begins another step. The problem's words are for its own reader."""
    found: list[str] = []
    for part in _ARROW.split(plain(line)):
        text = _NEXT_STEP.sub(r"\1", _CONNECTIVE.sub("", part, count=1))
        if found or not is_problem:
            text = _REMARK.sub("", text.strip())
            # Words that are refused here are left for the reader, if checking gets that far.
            with suppress(UnreadableError):
                text = chinese.with_digits(text)
                text = english.with_digits(text)
        if text := _PLUS_OR_MINUS.sub(" ±", text).strip(" \t\n✓✔"):
            found.append(text)
    return found
