"""Cuts a schema's text into tokens.

Outside strings, what a word processor or a Chinese keyboard makes of ASCII is read as ASCII. Each
such character is folded to exactly one other, so an offset in the folded text is the same offset
in the original, from which strings and the characters named in errors are taken.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from wellposed_generator.schema.errors import Position, SchemaError
from wellposed_generator.schema.limits import MAX_DIGITS, MAX_NAME, MAX_OPERATIONS, MAX_STRING

_FOLDED = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **str.maketrans("\u2212\u2010\u2011\u2012\u2013\u2014\ufe63", "-------"),
    **str.maketrans("×÷【】、", "*/[],"),
}
_SYNONYMS = {"≤": "<=", "≥": ">=", "≠": "!="}

NUMBER = r"[0-9]+(?:\.[0-9]+)?"
_TOKEN = re.compile(
    rf"""(?P<newline>\n) | (?P<blank>[^\S\n]+ | \#[^\n]*) | (?P<number>{NUMBER})
    | (?P<name>[A-Za-z_][A-Za-z0-9_]*) | (?P<string>["“”])
    | (?P<symbol>[<>=!]= | [-+*/^<>=≤≥≠(){{}}\[\]:,;])""",
    re.VERBOSE,
)
# In order of preference: a string ends with the kind of quote that opened it, so that it can hold
# the other kind. Failing that, any quote ends it, as editors curl only some of them.
_STRINGS = [
    re.compile(r'["＂]((?:[^"＂\\\n]|\\.)*+)["＂]'),
    re.compile(r"“((?:[^“”\n]|“[^“”\n]*+”)*+)”"),
    re.compile(r'.([^"＂“”\n]*+)["＂“”]'),
]
_ESCAPE = re.compile(r'\\(["\\])')
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")

Kind = Literal["number", "name", "string", "symbol", "end"]


class Token(NamedTuple):
    kind: Kind
    text: str
    at: Position
    starts_line: bool = False
    # No blank parts it from the token before.
    touches: bool = False


def fold(text: str) -> str:
    """Maps full-width characters and the many minus signs to ASCII, one for one.

    >>> fold("［−９，９］")
    '[-9,9]'
    """
    return text.translate(_FOLDED)


def ascii_symbol(symbol: str) -> str:
    return _SYNONYMS.get(symbol, symbol)


def name_character(character: str) -> str:
    """Names a character so that it can be found even if it is invisible.

    >>> name_character("²")
    "'²' (U+00B2 SUPERSCRIPT TWO)"
    """
    code = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    return f"'{character}' ({code})" if character.isprintable() else code


def _read_string(text: str, start: int, at: Position) -> tuple[str, int]:
    """The contents of the string that opens at `start`, and the offset after it."""
    for pattern in _STRINGS:
        if found := pattern.match(text, start):
            break
    else:
        raise SchemaError(*at, "this string does not end; expected a closing quote on its line")
    if len(found[1]) > MAX_STRING:
        raise SchemaError(*at, f"this string is over the limit of {MAX_STRING:,} characters")
    if odd := _UNPRINTABLE.search(found[1]):
        message = f"stray character {name_character(odd[0])} in a string; expected printable text"
        raise SchemaError(at.line, at.column + 1 + odd.start(), message)
    return _ESCAPE.sub(r"\1", found[1]), found.end()


def tokenize(text: str, start: Position) -> Iterator[Token]:
    """Yields the tokens of a text that begins at `start`, and then one of the kind "end"."""
    folded = fold(text)
    line, line_start = start.line, 1 - start.column
    offset, starts_line, touches = 0, False, False
    while offset < len(text):
        at = Position(line, offset - line_start + 1)
        found = _TOKEN.match(folded, offset)
        if found is None:
            raise SchemaError(
                *at,
                f"stray character {name_character(text[offset])}; "
                "expected a name, a number, a string or an operator",
            )
        word, end = found[0], found.end()
        kind: Kind
        match found.lastgroup:
            case "newline":
                line, line_start, offset, starts_line, touches = line + 1, end, end, True, False
                continue
            case "blank":
                offset, touches = end, False
                continue
            case "string":
                kind = "string"
                word, end = _read_string(text, offset, at)
            case "number":
                kind = "number"
                if len(word) - word.count(".") > MAX_DIGITS:
                    message = f"this number is over the limit of {MAX_DIGITS:,} digits"
                    raise SchemaError(*at, message)
            case "name":
                kind = "name"
                if len(word) > MAX_NAME:
                    raise SchemaError(*at, f"this name is over the limit of {MAX_NAME} characters")
            case _:
                kind, word = "symbol", ascii_symbol(word)
        yield Token(kind, word, at, starts_line, touches)
        offset, starts_line, touches = end, False, True
    yield Token("end", "the end of the schema", Position(line, offset - line_start + 1))


class Budget:
    """Counts the operations in one schema, those in the holes of its strings included."""

    def __init__(self) -> None:
        self._spent = 0

    def spend(self, at: Position) -> None:
        self._spent += 1
        if self._spent > MAX_OPERATIONS:
            raise SchemaError(*at, f"the schema is over the limit of {MAX_OPERATIONS:,} operations")


class Cursor:
    """Steps through tokens. They are cut on demand, so the first fault in the text is reported."""

    def __init__(self, tokens: Iterator[Token], budget: Budget) -> None:
        self._tokens = tokens
        self.budget = budget
        self.next = next(tokens)

    def advance(self) -> Token:
        token = self.next
        self.next = next(self._tokens, token)
        return token

    def sees(self, *words: str) -> bool:
        return self.next.text in words and self.next.kind != "string"

    def accept(self, *words: str) -> Token | None:
        return self.advance() if self.sees(*words) else None

    def expect(self, word: str, purpose: str = "") -> Token:
        if not self.sees(word):
            raise self.unexpected(f"'{word}' {purpose}".strip())
        return self.advance()

    def take(self, kind: Kind, expected: str) -> Token:
        if self.next.kind != kind:
            raise self.unexpected(expected)
        return self.advance()

    def unexpected(self, expected: str) -> SchemaError:
        token = self.next
        shown = token.text if len(token.text) <= 40 else token.text[:37] + "..."
        found = {"end": shown, "string": f'the string "{shown}"'}.get(token.kind, f"'{shown}'")
        return SchemaError(*token.at, f"found {found}; expected {expected}")
