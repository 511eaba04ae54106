"""Undoes what changes the look of a text and not what it says: scripts, markup and disguises.

What comes out is lower-case ASCII, Chinese, and a few signs. Where a mark may either join or part
its neighbours, there is a reading for each.
"""

import html
import re
import unicodedata
from functools import lru_cache
from typing import Final

from wellposed_verifier.algebra.screening.errors import UndecidedError
from wellposed_verifier.algebra.screening.number_words import CARDINAL

HAN: Final = "\u3400-\u9fff"
_SEAM: Final = "\u200b"
_SIGNS: Final = {
    **dict.fromkeys("−–‐‑‒﹣➖", "-"), **dict.fromkeys("×·⋅∙∗✕✖", " * "),
    **dict.fromkeys("÷∕➗", "/"), **dict.fromkeys("≈≡≅🟰", "="), **dict.fromkeys("≤⩽≦", "<"),
    **dict.fromkeys("≥⩾≧", ">"), **dict.fromkeys("‘’ʼ", "'"), **dict.fromkeys("“”「」『』", '"'),
    **dict.fromkeys("€£¥￥₹", "$"), "➕": "+", "∓": "±", "≠": "≠", "。": ". ", "、": ", ",
    "，": ", ", "—": " - ", "٫": ".", "٬": ",", "🔟": " 10 ", "💯": " 100 ", "∞": " inf ",
    "π": " pi ", "Ø": "∅", "ß": "ss", "ı": "i", "〇": "零",
    **{face: f" {pips} " for pips, face in enumerate("⚀⚁⚂⚃⚄⚅", 1)},
}  # fmt: skip
_BLANK_LETTERS: Final = "\u115f\u1160\u3164\uffa0\u2800"
_HIDING: Final = re.compile("[\u202d\u202e\u2067\u2801-\u28ff\U000e0020-\U000e007e]")
_RAISED: Final = re.compile("[⁰¹²³⁴-⁹⁻]+")
_LOWERED: Final = re.compile("[₀-₉]+")
_TALLY: Final = re.compile("([•■-➿⬀-⭕\U0001f300-\U0001faff])(?:[ \ufe0f]?\\1)+")
_GREEK_WORD: Final = re.compile("(?=[a-zα-ω]{3})[a-z]{0,20}[α-ω]")

_EQUATION_LABEL: Final = re.compile("(?<=方程)[①②③]")
_TAG: Final = re.compile(r"</?(?:[biusp]|em|strong|span|div|br|code|su[bp]|math|m[a-z]{1,5}) ?/?>")
_ESCAPE: Final = re.compile(r"\\u([0-9a-fA-F]{4})|(?<!\d)%(3\d)")
_COMMANDS: Final = {
    "times": " * ", "cdot": " * ", "div": "/", "over": "/", "pm": "±", "mp": "±", "approx": "=",
    "le": "<", "leq": "<", "leqslant": "<", "lt": "<", "ge": ">", "geq": ">", "geqslant": ">",
    "gt": ">", "ne": "≠", "neq": "≠", "infty": " inf ", "emptyset": "∅", "varnothing": "∅",
    "sqrt": "√", "%": "%", "{": " ( ", "}": " ) ", "\\": " ; ", "lvert": "|", "rvert": "|",
    **dict.fromkeys((",", "!", ";", ":"), _SEAM),
    **dict.fromkeys(("(", ")", "[", "]", " ", "$", "quad", "displaystyle", "boxed"), " "),
    **dict.fromkeys(("left", "right", "big", "Big"), ""),
}  # fmt: skip
_COMMAND: Final = re.compile(r"\\([a-zA-Z]+|.)")
_STYLE: Final = re.compile(r"\\(?:text[a-z]{0,2}|math[a-z]{2,3}|mbox|boxed) ?\{([^{}]*)\}")
_GROUP: Final = r"(\{(?:[^{}]|\{[^{}]{0,80}\}){0,80}\}|\w)"
_FRACTION: Final = re.compile(rf"(\d ?)?\\[dtc]?frac ?{_GROUP} ?{_GROUP}")
_INDEXED_ROOT: Final = re.compile(rf"\\sqrt ?\[(\d+)\] ?{_GROUP}")
_LABEL: Final = re.compile(
    r"(?<![a-z])([a-z])(?:_\(?[123](?:, ?2)?\)?|(?<![\d)].)[12](?= ?=))(?!\d)"
)
_TIMES: Final = re.compile(r"(?<=[\d)]) ?\* ?(?=[-(.]?\d)")
_EMPHASIS: Final = re.compile(r"(?<![\w)])\*+(?=\S)|(?<=\S)\*+(?![\w(√$-])|\*\*+|[_`~]+")

_ROMAN: Final = re.compile(
    r"(?<![A-Za-z\d'])(?:[IVXLCDM]{2,15}|[ivxl]{2,9})(?![A-Za-z'])"
    r"|(?:(?<=[=是为于])|(?<=[=是为于] )|(?<=[xyr] is )|(?<=equals )|(?<=numeral )|(?<=t's ))"
    r"[IVXLCDMv](?= ?(?:[.,!?]|$|in Roman))"
)
_MAYBE_ROMAN: Final = re.compile(r"[IVXLCDMivxl](?<![A-Za-z].)[IVXLCDMivxl]*(?<![^ivxl]x)\b", re.A)
_ROMAN_SHAPE: Final = re.compile("M{0,3}(CM|CD|D?C{0,3})(XC|XL|L?X{0,3})(IX|IV|V?I{0,4})")
_ROMAN_DIGITS: Final = dict(zip("IVXLCDM", (1, 5, 10, 50, 100, 500, 1000), strict=True))
_SPELLED: Final = re.compile(
    rf"\b(?<!')[a-z](?:[^a-z\d=+{HAN}]{{1,3}}[a-z]\b){{2,}}|answeris[a-z]+", re.A
)
_PARTED: Final = re.compile(f"(?<=[{HAN}])[-. */|]+(?=[{HAN}])")
_BROKEN: Final = re.compile(r"(?<=[a-z])[-.*/|](?=[a-z])")
_LOOKALIKE: Final = re.compile(r"\b(?=[a-z]*[013457@])(?=(?:[\d@]*[a-z]){2})[a-z013457@]{3,9}\b")
_LOOKALIKES: Final = str.maketrans("013457@", "oieasta")
_DISGUISE: Final = re.compile(r"[-.*/|013457@](?:(?<=[a-z].)[a-z]|[a-z]{2}|(?<=[a-z]{2}\d))")
_STRETCHED: Final = re.compile(r"([a-z])\1\1+")


def readings(text: str) -> list[str]:
    r"""Each way in which a reader may take the text, the plainest first.

    >>> readings(r"$x_1 = -\frac{６}{4}$ or VII")
    ['x = -(6/4) or 7']
    >>> readings("s-i-x")
    ['s-i-x', 'six']
    """
    text = _plain(_EQUATION_LABEL.sub("", text) if "方程" in text else text)
    found = [text.replace(_SEAM, ""), text.replace(_SEAM, " ")] if _SEAM in text else [text]
    found = [" ".join(_lower(each).replace("\n", " ; ").split()) for each in found]
    undisguised = _SPELLED.sub(_joined, found[0])
    if not undisguised.isascii():
        undisguised = _PARTED.sub("", undisguised)
    undisguised = _STRETCHED.sub(r"\1", undisguised)
    if _DISGUISE.search(undisguised):
        undisguised = _BROKEN.sub("", undisguised)
        undisguised = _LOOKALIKE.sub(lambda match: match[0].translate(_LOOKALIKES), undisguised)
    return list(dict.fromkeys([*found, undisguised]))


def _joined(spelled: re.Match[str]) -> str:
    return CARDINAL.sub(r" \g<0> ", re.sub("[^a-z]", "", spelled[0])).replace("  ", " ").strip()


def _plain(text: str) -> str:
    if "&" in text:
        text = html.unescape(re.sub(r"&#\d{8,}", " ", text))
    if "</" in text or "/>" in text:
        text = _TAG.sub(_SEAM, text.replace("<sup>", "^"))
    if "\\" in text or "%" in text:
        text = _without_latex(_ESCAPE.sub(lambda match: chr(int(match[1] or match[2], 16)), text))
    if not (text.isascii() and text.isprintable()):
        if _HIDING.search(text):
            raise UndecidedError("it has characters that hide or reorder text")
        text = _RAISED.sub(lambda match: f"^{unicodedata.normalize('NFKC', match[0])}", text)
        text = _LOWERED.sub(lambda match: f"_{unicodedata.normalize('NFKC', match[0])}", text)
        text = _TALLY.sub(lambda match: f"{match[0]} {match[0].count(match[1])} ", text)
        text = "".join(map(_character, text))
        if _GREEK_WORD.search(text.lower()):
            raise UndecidedError("it has words in a script that is not read")
    text = text.replace("$", "").replace("{", "(").replace("}", ")")
    if "*" in text or "_" in text or "`" in text or "~" in text or "=" in text:
        text = re.sub(r"(?<=[\w)])\*\*(?=\d(?!\d*\*\*))", "^", _LABEL.sub(r"\1", text))
        text = _EMPHASIS.sub(_SEAM, _TIMES.sub(" * ", text))
    return text


@lru_cache(maxsize=8192)
def _character(mark: str) -> str:
    if mark in _SIGNS:
        return _SIGNS[mark]
    if " " <= mark <= "~" or "\u3400" <= mark <= "\u9fff" or mark == "\n":
        return mark
    if mark.isspace():
        return " "
    kind = unicodedata.category(mark)
    if kind[0] == "M":
        return ""
    if kind[0] == "C" or mark in _BLANK_LETTERS:
        return _SEAM
    if kind == "Nd":
        return str(unicodedata.digit(mark))
    if "\u1ea0" <= mark <= "\u1ef9":
        # Without their accents, Vietnamese numbers look like English words.
        raise UndecidedError("it has words in a script that is not read")
    parts = unicodedata.normalize("NFKD", mark)
    if (value := unicodedata.numeric(mark, None)) is not None:
        return f" {parts}" if "⁄" in parts else f"{_SEAM}{value:.12g}{_SEAM}"
    if parts != mark:
        return "".join(map(_character, parts))
    name = unicodedata.name(mark, "")
    if letter := re.search(r"(?:LATIN|REGIONAL) .*(?:LETTER|CAPITAL) ([A-Z])\b", name):
        return letter[1].lower()
    if kind[0] == "L" and not name.startswith(("GREEK", "LATIN")):
        raise UndecidedError("it has words in a script that is not read")
    return mark


def _without_latex(text: str) -> str:
    text = re.sub(r"\\mathbb ?\{?R\}?", " all real numbers ", text.replace("{,}", ","))
    text = re.sub(r"\\(?:overline|bar|dot) ?\{(\d{1,9})\}", r"\1\1\1", text)
    text = _INDEXED_ROOT.sub(r"(\2^(1/\1))", _STYLE.sub(rf"{_SEAM}\1{_SEAM}", text))
    for _ in range(3):
        text = _FRACTION.sub(_fraction, text)
    if re.search(r"\\[dtc]?frac", text):
        raise UndecidedError("it has a fraction that cannot be read")
    return _COMMAND.sub(lambda match: _COMMANDS.get(match[1], f" {match[1]} "), text)


def _fraction(match: re.Match[str]) -> str:
    whole, top, bottom = match[1] or "", match[2].strip("{ }"), match[3].strip("{ }")
    if not (top.isdigit() and bottom.isdigit()):
        return f"{whole}({match[2]}/{match[3]})"
    return f"{whole} {top}/{bottom}" if whole else f"({top}/{bottom})"


def _lower(text: str) -> str:
    return (_ROMAN.sub(_roman, text) if _MAYBE_ROMAN.search(text) else text).lower()


def _roman(match: re.Match[str]) -> str:
    if not _ROMAN_SHAPE.fullmatch(match[0].upper()):
        return match[0]
    values = [_ROMAN_DIGITS[letter] for letter in match[0].upper()]
    pairs = zip(values, [*values[1:], 0], strict=True)
    return str(sum(-value if value < following else value for value, following in pairs))
