"""Reads a text as a solution set, an expression or a statement.

The reader is told the letters and the kind of answer that was asked for, and never its value.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from string import ascii_letters
from typing import Final, TypeAlias

from wellposed_verifier.algebra.claims import Claim, Question, read_claim
from wellposed_verifier.algebra.expressions import read_expression
from wellposed_verifier.algebra.grading import chinese, english
from wellposed_verifier.algebra.statements import Translation, translate
from wellposed_verifier.algebra.symbols import FUNCTIONS, GREEK, SIGNS, plain
from wellposed_verifier.algebra.tokens import RELATIONS, DecimalMark, UnreadableError, tokenise
from wellposed_verifier.kernel.limits import MAX_CHARACTERS, MalformedError
from wellposed_verifier.kernel.parser import parse_statement
from wellposed_verifier.kernel.tree import (
    Absolute,
    Brackets,
    Negative,
    Node,
    Power,
    Product,
    Quotient,
    Relation,
    Root,
    Sum,
    holds_letter,
)

_CHINESE: Final = re.compile("[〇一-鿿]")
_PERIOD: Final = re.compile(r"\d[.,]\d*\(\d+\)(?![\w(])")
_GLUED: Final = re.compile(r"(?<![A-Za-z\\_])[A-Za-z]{2,4}(?![A-Za-z])")
_LETTER: Final = re.compile(r"(?<![A-Za-z\\])(?![RU]\b)[A-Za-z](?![A-Za-z])|[α-ω]")
_RELATES: Final = re.compile(r"[=<>≤≥≠,;]")
_WORDS: Final = {"of", "is", "no", "not", "to", "if", "in", "so", "it", "the", "for", "all", "yes"}


@dataclass(frozen=True, slots=True)
class Expression:
    tree: Node
    """Its letters are the names that were typed."""
    letters: frozenset[str]
    text: str
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Conditions:
    """Equations or inequalities that do not simply give values."""

    translation: Translation
    relations: list[Relation]
    """Their letters are the names that were typed."""
    joiner: str

    @property
    def letters(self) -> frozenset[str]:
        return frozenset(self.translation.letters)

    @property
    def notes(self) -> tuple[str, ...]:
        return self.translation.notes


Reading: TypeAlias = Claim | Expression | Conditions


def prepared(text: str) -> str:
    """The text without typesetting, and with digits for its number words."""
    if len(text) > MAX_CHARACTERS:
        raise UnreadableError(f"the text is past the limit of {MAX_CHARACTERS:,} characters")
    text = plain(text)
    if not text.isascii() and _CHINESE.search(text):
        text = chinese.with_digits(text)
    if _PERIOD.search(text):
        raise UnreadableError("0.1(6) may be a product or a repeating decimal: write a fraction")
    return english.with_digits(text)


def read(
    text: str, question: Question, mark: DecimalMark, letters: Collection[str] | None
) -> Reading:
    """Read a prepared text. A run of `letters` is a product; with None, any short run is."""
    is_algebra = bool(_LETTER.search(text)) and not _RELATES.search(text)
    if is_algebra:
        # Only a short cut: no set is written as an expression in letters is.
        try:
            if reading := _algebra(text, mark, letters):
                return reading
        except UnreadableError:
            pass
    try:
        return read_claim(text, question, mark)
    except UnreadableError as refusal:
        try:
            reading = _algebra(text, mark, letters)
        except UnreadableError:
            if is_algebra or letters:
                raise
            raise refusal from None
        if reading is None:
            raise
        return reading


def spelled(reading: Reading) -> str:
    if isinstance(reading, Expression):
        return reading.text
    if isinstance(reading, Conditions):
        return reading.translation.restore(reading.translation.strict)
    if reading.answers is None:
        return "infinitely many"
    return " or ".join(map(str, reading.answers)) or "no solution"


def _algebra(
    text: str, mark: DecimalMark, letters: Collection[str] | None
) -> Expression | Conditions | None:
    """None if it only gives values: what the reader of sets refuses must stay refused."""
    text = _GLUED.sub(lambda match: _spread(match, letters), text.removeprefix("="))
    if letters:
        text = _LETTER.sub(lambda match: _in_case(match[0], letters), text)
    tokens = tokenise(text, letters or (), mark)
    names = {token.text for token in tokens if token.kind == "name"}
    if not names:
        return None
    try:
        if any(token.kind in RELATIONS for token in tokens):
            return _conditions(translate(text, (), mark))
        if len(names) > len(ascii_letters):
            raise UnreadableError(f"it has more than {len(ascii_letters)} letters")
        free = (letter for letter in ascii_letters if letter not in names)
        ours = {n: n if len(n) == 1 and n.isascii() else next(free) for n in sorted(names)}
        notes: list[str] = []
        written = read_expression(tokens, ours, notes).text
        tree = parse_statement(f"{written}=0").relations[0].sides[0]
    except MalformedError as error:
        raise UnreadableError(str(error)) from None
    if any(name != letter for name, letter in ours.items()):
        written, tree = Translation(written, ours, ()).restore(written), _renamed(tree, ours)
    return Expression(tree, frozenset(names), written, tuple(notes))


def _conditions(translation: Translation) -> Conditions | None:
    statement = parse_statement(translation.strict)
    relations = [
        Relation([_renamed(side, translation.letters) for side in each.sides], each.signs)
        for each in statement.relations
    ]
    lettered = ([side for side in each.sides if holds_letter(side)] for each in relations)
    if all(len(sides) == 1 and isinstance(sides[0], str) for sides in lettered):
        mixed = len(translation.letters) > 1 and any(each.signs != ["="] for each in relations)
        if not mixed:
            return None
    return Conditions(translation, relations, statement.joiner)


def _spread(match: re.Match[str], letters: Collection[str] | None) -> str:
    word = match[0]
    lower = word.lower()
    if lower in SIGNS or lower in GREEK or FUNCTIONS.fullmatch(lower):
        return word
    if letters and all(_in_case(letter, letters) in letters for letter in word):
        return " ".join(word)
    is_short = len(word) < 4 or list(word) == sorted(word)
    # In an answer, letters that the question lacks are a product only after a coefficient.
    counted = letters is None or (letters and match.string[: match.start()][-1:].isdigit())
    return " ".join(word) if counted and is_short and lower not in _WORDS else word


def _in_case(letter: str, letters: Collection[str]) -> str:
    """A phone puts the first letter in upper case."""
    return letter.swapcase() if letter not in letters and letter.swapcase() in letters else letter


def _renamed(node: Node, letters: Mapping[str, str]) -> Node:
    """The tree with each of the kernel's letters turned back into its name."""
    names = {letter: name for name, letter in letters.items() if name != letter}
    return substituted(node, names) if names else node


def substituted(node: Node, values: Mapping[str, Node]) -> Node:
    match node:
        case str():
            return values.get(node, node)
        case Sum(terms):
            return Sum([substituted(term, values) for term in terms])
        case Product(factors, starred):
            return Product([substituted(factor, values) for factor in factors], starred)
        case Quotient(dividend, divisor):
            return Quotient(substituted(dividend, values), substituted(divisor, values))
        case Power(inner, count) | Root(inner, count):
            return type(node)(substituted(inner, values), count)
        case Negative(inner) | Brackets(inner) | Absolute(inner):
            return type(node)(substituted(inner, values))
    return node
