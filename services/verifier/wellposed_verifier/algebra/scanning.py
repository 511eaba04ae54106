"""Cuts what people write into tokens."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from itertools import accumulate
from typing import Final

from wellposed_verifier.algebra.symbols import FUNCTIONS, GREEK, SIGNS, THIN_SPACE, plain
from wellposed_verifier.algebra.tokens import (
    CLOSERS,
    OPENERS,
    DecimalMark,
    Token,
    UnreadableError,
    check_length,
    with_subscripts,
)
from wellposed_verifier.kernel.limits import MAX_DEPTH

_SPACED_THOUSANDS: Final = rf"[1-9]\d{{0,2}}(?:(?:{THIN_SPACE}|\{{,\}})\d{{3}})+(?![\d/])"
_NUMBERS: Final = {
    DecimalMark.POINT: re.compile(
        rf"(?:{_SPACED_THOUSANDS}|(?<!\d,)[1-9]\d{{0,2}}(?:,\d{{3}})+(?!,?\d)|\d+)"
        r"(?:(?:\.|\{,\})\d+)?|\.\d+",
        re.ASCII,
    ),
    DecimalMark.COMMA: re.compile(
        rf"[1-9]\d{{0,2}}(?:[. {THIN_SPACE}]\d{{3}})+(?![\d/])(?:(?:,|\{{,\}})\d+)?"
        r"|\d+(?:(?:(?P<point>\.)|,|\{,\})\d+)?",
        re.ASCII,
    ),
}
_REPEATING: Final = re.compile(
    r"(\d*)[.,](\d*?)(\\(?:overline|bar)\s*(?:\{\d+\}|\d)|(?:\d[\u0304\u0305])+"
    r"|\\dot\s*\{?\d\}?(?:\d*\\dot\s*\{?\d\}?)?|\d\u0307(?:\d*\u0307)?)",
    re.ASCII,
)
_SCIENTIFIC: Final = re.compile(r"([eE])([-+]?)([0-9]+)")
_WORD: Final = re.compile(r"[A-Za-z]+|[α-ω]")
_LONE_LETTER: Final = re.compile(r"(?<![A-Za-z\\])[A-Za-z](?![A-Za-z])")
_GLUED: Final = re.compile(r"sqrt|abs|and|or|.")
_COMMAND: Final = re.compile(r"\\not=|\\[A-Za-z]+")
_SIZED: Final = re.compile(r"\\(left|right)(?![A-Za-z])\s*(\||\\vert(?![A-Za-z]))?")
_SUBSCRIPT: Final = re.compile(r"\s*_\s*(?:\{([\w, ]+)\}|([0-9]+|[a-z]))|([₀-₉]+(?:,[₀-₉]+)*)")
_SUPERSCRIPT: Final = re.compile(r"[⁰¹²³⁴-⁹⁺⁻ⁿˣ]+")
_SIGN: Final = re.compile("|".join(map(re.escape, sorted(SIGNS, key=len, reverse=True))))

# Most texts are made of the same few pieces, so each of those is scanned only once.
_SIZED_BRACKET: Final = r"\\(?:left|right)(?:[()\[\]|]|\\[{}])"
_COMPOUNDS: Final = [sign for sign in SIGNS if len(sign) > 1 and not re.search(r"\w", sign)]
_PIECE: Final = re.compile(
    rf" *(?:[0-9]+(?:\.[0-9]+)?|{_SIZED_BRACKET}|\\?[A-Za-z]+|[⁰¹²³⁴-⁹⁺⁻ⁿˣ]+"
    rf"|{'|'.join(map(re.escape, sorted(_COMPOUNDS, key=len, reverse=True)))}|.)",
    re.DOTALL,
)
_INDEPENDENT: Final = re.compile(rf"[A-Za-z]|sqrt|abs|inf|and|or|[⁰¹²³⁴-⁹]{{1,2}}|{_SIZED_BRACKET}")
# Pieces that join up, beside a decimal point and beside a decimal comma: 1,200 and 2e3.
_ENTANGLED: Final = [
    re.compile(rf"[0-9](?:{grouping}|[eE]|\{{,)|\+ *or") for grouping in (",[0-9]{3}", "[., ][0-9]")
]


def tokenise(
    text: str,
    names: Collection[str] = (),
    mark: DecimalMark = DecimalMark.POINT,
    phrases: re.Pattern[str] | None = None,
) -> list[Token]:
    r"""Cut a text up, given the unknowns that are expected in it.

    A match of `phrases` becomes a token whose kind is the name of the group, or nothing if no
    named group matched. A phrase has a word in it, other than those of `_INDEPENDENT`.

    >>> [token.kind for token in tokenise(r"2x₁ \leq −½")]
    ['number', 'name', '<=', '-', 'vulgar']
    """
    check_length(text)
    text = plain(text)
    tokens = _by_pieces(text, mark) or _Scanner(text, names, mark, phrases).scan()
    if len(tokens) > MAX_DEPTH:
        depths = accumulate((token.kind in OPENERS) - (token.kind in CLOSERS) for token in tokens)
        if max(depths) > MAX_DEPTH:
            raise UnreadableError(f"brackets are past the limit of {MAX_DEPTH} deep")
    return tokens


def read_name(unknown: str) -> str:
    """The name of an unknown, as tokens have it.

    >>> read_name("x1")
    'x_1'
    """
    try:
        tokens = with_subscripts(tokenise(unknown))
    except UnreadableError:
        tokens = []
    if [token.kind for token in tokens] != ["name"]:
        raise UnreadableError(f"the unknown '{unknown[:30]}' is not a letter, such as x or x_1")
    return tokens[0].text


def _by_pieces(text: str, mark: DecimalMark) -> list[Token] | None:
    """What the scanner would give, if no piece of the text depends on those beside it."""
    if _ENTANGLED[mark is DecimalMark.COMMA].search(text):
        return None
    tokens: list[Token] = []
    for piece in _PIECE.findall(text):
        if "0" <= piece[-1] <= "9":
            tokens.append(Token("number", piece.lstrip(), piece[0] == " "))
        elif known := _alone(piece):
            tokens += known
        else:
            return None
    return tokens


@lru_cache(maxsize=1024)
def _alone(piece: str) -> list[Token]:
    """The tokens of a piece that means the same wherever it stands. Otherwise none."""
    if not _INDEPENDENT.fullmatch(sign := piece.lstrip(" ")) and (
        sign not in SIGNS or sign.isalpha()
    ):
        return []
    return _Scanner(piece, (), DecimalMark.POINT, None).scan()


class _Scanner:
    def __init__(
        self, text: str, names: Collection[str], mark: DecimalMark, phrases: re.Pattern[str] | None
    ) -> None:
        self.text, self.names, self.mark, self.phrases = text, names, mark, phrases
        self.at = 0
        self.spaced = False
        self.tokens: list[Token] = []

    def scan(self) -> list[Token]:
        while self.at < len(self.text):
            self.step()
        return self.tokens

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match

    def add(self, kind: str, text: str = "") -> None:
        self.tokens.append(Token(kind, text or kind, self.spaced))
        self.spaced = False

    def step(self) -> None:
        character = self.text[self.at]
        if character.isspace():
            self.at += 1
            if character == "\n":
                self.add(";", "\n")
            self.spaced = True
        elif self.phrases and (match := self.take(self.phrases)):
            if match.lastgroup:
                self.add(match.lastgroup, match[0])
            self.spaced = True
        elif match := self.take(_REPEATING):
            period = "".join(filter(str.isdigit, match[3]))
            self.add("repeating", f"{match[1] or 0}.{match[2]}({period})")
        elif match := self.take(_NUMBERS[self.mark]):
            self.number(match)
        elif match := self.take(_WORD):
            self.word(match[0])
        elif match := self.take(_SIZED):
            if match[2]:
                self.add("|(" if match[1] == "left" else ")|", "|")
            elif match[1] == "left":
                # TeX ignores the space of 5 \left(3\right), so it sets off no label or remark.
                self.spaced = False
        elif match := self.take(_COMMAND):
            self.command(match[0])
        elif match := self.take(_SIGN):
            self.add(SIGNS[match[0]], match[0])
        elif match := self.take(_SUPERSCRIPT):
            self.add("^")
            self.tokens += tokenise(f"{{{unicodedata.normalize('NFKC', match[0])}}}")
        else:
            self.at += 1
            self.stray(character)

    def number(self, match: re.Match[str]) -> None:
        written = match[0]
        # Even beside decimal commas, the point of 2.5 can only be a decimal one.
        if self.mark is DecimalMark.COMMA and not match["point"]:
            digits = written.replace(".", "").replace("{,}", ".").replace(",", ".")
        else:
            digits = re.sub(r"\{,\}(?=\d{3}(?!\d))(?<!^0\{,\})", "", written).replace("{,}", ".")
        digits = "".join(digits.split())
        power = _SCIENTIFIC.match(self.text, self.at)
        # 2e+1 is a sum wherever e might be the unknown.
        if power and power[1] not in self.names and (self.names or not power[2]):
            self.at = power.end()
            digits += f"e{power[2]}{power[3]}"
        self.add("number", digits)

    def word(self, word: str) -> None:
        # A caller that can reckon with π gives it among the names.
        if FUNCTIONS.fullmatch(word.lower()) and word not in self.names:
            raise _beyond_algebra(word)
        if word.lower() in SIGNS:
            self.add(SIGNS[word.lower()], word)
        elif word == "of" and self.tokens and self.tokens[-1].kind == "%":
            self.add("*", word)
        elif len(word) == 1 or word in GREEK:
            self.name(GREEK.get(word, word))
        else:
            # Letters side by side are a product only if each is known to be an unknown.
            known = {*self.names, *_LONE_LETTER.findall(self.text), "sqrt", "abs", "and", "or"}
            parts = _GLUED.findall(word)
            if not (known.issuperset(parts) or re.fullmatch("[a-z]?sqrt[a-z]?", word)):
                raise UnreadableError(
                    f"the word '{word[:30]}' cannot be read; for a product of letters, write x*y"
                )
            for part in parts[:-1]:
                self.add(SIGNS.get(part, "name"), part)
            self.word(parts[-1])

    def name(self, letter: str) -> None:
        if match := self.take(_SUBSCRIPT):
            subscript = unicodedata.normalize("NFKC", match[1] or match[2] or match[3])
            letter += f"_{subscript.replace(' ', '')}"
        self.add("name", letter)

    def command(self, command: str) -> None:
        word = command[1:].removeprefix("var")
        if command in SIGNS:
            self.add(SIGNS[command], command)
        elif word in GREEK:
            self.name(GREEK[word])
        elif FUNCTIONS.fullmatch(word):
            raise _beyond_algebra(word)
        else:
            raise UnreadableError(f"the LaTeX command {command[:30]} cannot be read")

    def stray(self, character: str) -> None:
        if unicodedata.decomposition(character).startswith("<fraction>") and character != "⅟":
            self.add("vulgar", unicodedata.normalize("NFKC", character).replace("⁄", "/"))
        elif character == "&":
            self.add("&")
        elif character == "\\":
            self.add("except", character)
        elif character not in ".?" or not _ends_sentence(self.text[self.at :]):
            if character == "…" or self.text.startswith("..", self.at - 1):
                raise UnreadableError("dots do not say which digits repeat: write a fraction")
            raise UnreadableError(f"the character {character!r} cannot be read here")


def _ends_sentence(rest: str) -> bool:
    rest = rest.lstrip(" \t")
    return not rest or rest[0] in ";\n" or rest.strip() in ("}", r"\}", r"\right\}")


def _beyond_algebra(word: str) -> UnreadableError:
    return UnreadableError(
        f"'{word}' is beyond this verifier, which knows + - * /, powers, roots and absolute values"
    )
