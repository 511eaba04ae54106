"""Cuts a formula into tokens. Unlike a statement, it may have functions and names of any length."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import Final

from wellposed_verifier.algebra import symbols
from wellposed_verifier.algebra.symbols import GREEK, SIGNS, plain
from wellposed_verifier.algebra.tokens import Token
from wellposed_verifier.algebra.tools.outcomes import bad

FUNCTIONS: Final = {
    **{name: name for name in ("sin", "cos", "tan", "asin", "acos", "atan", "exp", "log")},
    **{name: name for name in ("sqrt", "cbrt", "root", "abs", "factorial")},
    **{f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan")},
} | {"ln": "log", "√": "sqrt", "∛": "cbrt", "Abs": "abs", "Rational": "rational"}
_CONSTANTS: Final = {"pi": "pi", "π": "pi", "E": "E", "e": "E"}
_SIGNS: Final = {**SIGNS, "!": "!", "Eq": "Eq", "÷": "/", r"\div": "/", "\n": ";", "and": ";"}
_KINDS: Final = frozenset("+ - * / ^ ! ( ) [ ] { } | , ; = ≠ < <= > >= ∞ frac Eq".split())  # noqa: SIM905

NAME: Final = re.compile(r"(?:[A-Za-z]+|[α-ω])(?:_?[0-9]+|(?:_[A-Za-z0-9]+)+)?")
_TOKEN: Final = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    rf"|\\?(?P<word>{NAME.pattern})|\*\*|[<>=!]=|\n|\S"
)
_SUPERSCRIPT: Final = re.compile(r"[⁰¹²³⁴-⁹⁺⁻ⁿˣ]+")
_NOISE: Final = re.compile(r"\\(?:left|right)(?![A-Za-z])|\b(?:sympy|sp|math|np)\.")
_LONE_LETTER: Final = re.compile(r"(?<![A-Za-z\\])[A-Za-z](?![A-Za-z])")
_GLUED: Final = re.compile("|".join([*sorted(FUNCTIONS, key=len, reverse=True), "pi", "."]))


def tokenise(text: str, names: Collection[str]) -> list[Token]:
    """A declared name is a name, whatever else it might mean.

    >>> [token.text for token in tokenise("2xy + cost²", ["cost"])]
    ['2', 'x', 'y', '+', 'cost', '^', '(', '2', ')']
    """
    text = _NOISE.sub("", plain(text))
    text = _SUPERSCRIPT.sub(lambda match: f"^({unicodedata.normalize('NFKC', match[0])})", text)
    for letter in {"e", "E"} & set(names):
        # Where e is an unknown, 2e+1 is a sum.
        text = re.sub(rf"(?<=[0-9]){letter}(?=[-+])", f" {letter}", text)
    letters = {*names, *_LONE_LETTER.findall(text)}
    return list(_scan(text.replace("−", "-"), names, letters))


def _scan(text: str, names: Collection[str], letters: set[str]) -> Iterator[Token]:
    for match in _TOKEN.finditer(text):
        word = match["word"]
        if match["number"]:
            yield Token("number", match[0])
        elif token := (word and _known(word, names)) or _known(match[0], names):
            yield token
        elif word and word == match[0]:
            yield from _unknown(word, names, letters, text[match.end() :].startswith("("))
        else:
            raise bad(f"{match[0][:30]!r} cannot be read here")


def _known(word: str, names: Collection[str]) -> Token | None:
    if word in names or word in GREEK:
        return Token("name", word)
    if word in FUNCTIONS:
        return Token("function", FUNCTIONS[word])
    if word in _CONSTANTS:
        return Token("constant", _CONSTANTS[word])
    if kind := _SIGNS.get(word) or ("∞" if word.lower() in ("inf", "infinity") else None):
        if kind not in _KINDS:
            raise bad(f"{word!r} cannot be read here")
        return Token(kind, word)
    return None


def _unknown(word: str, names: Collection[str], letters: set[str], called: bool) -> list[Token]:
    """`xy` and `xsin(x)` are products, and `price` is a name."""
    if word == "I":
        raise bad("I is not a real number, and these tools work over the reals")
    if symbols.FUNCTIONS.fullmatch(word.lower()):
        raise bad(f"the function {word!r} is not known")
    if re.match(r"log[_0-9]", word):
        raise bad("write a logarithm as log(x), or with its base as log(x, 2)")
    parts = _GLUED.findall(word)
    if word.isalpha() and (
        len(word) <= 2 or all(len(part) > 1 or part in letters for part in parts)
    ):
        return [_known(part, names) or Token("name", part) for part in parts]
    if called and len(word) > 2 and "_" not in word:
        raise bad(f"the function {word[:30]!r} is not known; for a product, write *")
    if parts[0] in FUNCTIONS and (len(parts) == 2 or parts[1].isdigit()):
        raise bad(
            f"{word[:30]!r} may be a name or {parts[0]}(...): write the brackets, or rename it"
        )
    return [Token("name", word)]
