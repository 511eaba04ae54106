"""Reads a text as a solution set, an expression or a statement.

The reader is told the letters and the kind of answer that was asked for, and never its value.
"""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Final, NamedTuple, TypeAlias

from wellposed_verifier.algebra.claims import Claim, Question, read_claim
from wellposed_verifier.algebra.expressions import read_expression
from wellposed_verifier.algebra.scanning import tokenise
from wellposed_verifier.algebra.sets import spelled_set
from wellposed_verifier.algebra.statements import Translation, kernel_letters, translate
from wellposed_verifier.algebra.symbols import FUNCTIONS, GREEK, SIGNS
from wellposed_verifier.algebra.tokens import (
    RELATIONS,
    DecimalMark,
    Token,
    UnreadableError,
)
from wellposed_verifier.algebra.trees import substituted
from wellposed_verifier.algebra.values import MisshapenError
from wellposed_verifier.kernel.limits import MalformedError
from wellposed_verifier.kernel.parser import parse_statement
from wellposed_verifier.kernel.surd import rational
from wellposed_verifier.kernel.tree import (
    Decimal,
    Negative,
    Node,
    Quotient,
    Relation,
    holds_letter,
)

_PLAIN: Final = re.compile(
    r"(?:([a-z]) ?= ?)?(-?)(0|[1-9]\d{0,20})(?:/([1-9]\d{0,20})|\.(\d{1,20}))?",
    re.ASCII,
)
_GLUED: Final = re.compile(r"(?<![A-Za-z\\_])[A-Za-z]{2,4}(?![A-Za-z])")
_LETTER: Final = re.compile(
    r"(?<![A-Za-z\\])(?![RU]\b|(?<=\d)[eE][-+]?\d)[A-Za-z](?![A-Za-z])|[α-ω]"
)
_RELATES: Final = re.compile(r"[=<>≤≥≠,;]")
_WORDS: Final = {"of", "is", "no", "not", "to", "if", "in", "so", "it", "the", "for", "all", "yes"}


class Expression(NamedTuple):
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


def read(
    text: str, question: Question, mark: DecimalMark, letters: Collection[str] | None
) -> Reading:
    """Read a prepared text. A run of `letters` is a product; with None, any short run is."""
    match = len(question.names) == 1 and _PLAIN.fullmatch(text)
    # The value of 1.200 depends on the locale.
    if match and (len(match[5] or "") != 3 or mark is DecimalMark.POINT):
        return _plain_number(match, question.names[0])
    is_algebra = not _RELATES.search(text) and bool(_LETTER.search(text))
    if is_algebra:
        # Only a short cut: no set is written as an expression in letters is.
        try:
            if reading := _algebra(text, mark, letters):
                return reading
        except UnreadableError:
            pass
    try:
        return read_claim(text, question, mark)
    except MisshapenError:
        # The first case of `x = 0 or x = y` looks like a point that lacks a value.
        with suppress(UnreadableError):
            if isinstance(reading := _algebra(text, mark, letters), Conditions):
                return reading
        raise
    except UnreadableError as refusal:
        try:
            reading = _algebra(text, mark, letters)
        except UnreadableError:
            if is_algebra or letters:
                raise
            raise refusal from None
        if found := reading or _worked_out(text, question, mark):
            return found
        raise


def spelled(reading: Reading) -> str:
    if isinstance(reading, Expression):
        return reading.text
    if isinstance(reading, Conditions):
        return reading.translation.restore(reading.translation.strict)
    return spelled_set(reading.answers)


def _plain_number(match: re.Match[str], unknown: str) -> Claim:
    """What `read_claim` would give, several times as fast. Most answers are this simple."""
    letter, minus, whole, below, places = match.groups()
    tokens, size = [Token("number", f"{whole}.{places}" if places else whole)], int(whole)
    tree: Node = Decimal(whole, places) if places else size
    if below:
        tokens += [Token("/", "/"), Token("number", below)]
        tree = Quotient(size, int(below))
    top, bottom = (int(whole + places), 10 ** len(places)) if places else (size, int(below or 1))
    decimals = (tokens[0].text,) if places else ()
    if minus:
        tokens, tree, top = [Token("-", "-"), *tokens], Negative(tree), -top
    named = (_in_case(letter, [unknown]),) if letter else ()
    stranger = letter if named and named[0] != unknown else ""
    return Claim([rational(top, bottom)], stranger, decimals, (), named, ((tokens, tree),))


def _worked_out(text: str, question: Question, mark: DecimalMark) -> Claim | None:
    """Read `6/2 = 3`, but neither `0 = 0` nor `0 = 5`, which say that all or none will do."""
    sides = [side.strip() for side in text.split("=")]
    if len(set(sides)) < 2 or len(question.names) > 1 or _LETTER.search(text):
        return None
    try:
        return read_claim(f"{question.names[0]} = {text}", question, mark)._replace(named=())
    except (UnreadableError, MisshapenError):
        return None


def _algebra(
    text: str, mark: DecimalMark, letters: Collection[str] | None
) -> Expression | Conditions | None:
    """None if it only gives values: what the reader of sets refuses must stay refused."""
    text = _GLUED.sub(lambda match: _spread(match, letters), text.removeprefix("="))
    if letters and any(letter.swapcase() in text for letter in letters):
        text = _LETTER.sub(lambda match: _in_case(match[0], letters), text)
    tokens = tokenise(text, letters or (), mark)
    names = {token.text for token in tokens if token.kind == "name"}
    if not names:
        return None
    if RELATIONS.isdisjoint([token.kind for token in tokens]):
        return expression_of(tokens)
    try:
        return _conditions(translate(text, (), mark))
    except MalformedError as error:
        raise UnreadableError(str(error)) from None


def expression_of(tokens: list[Token]) -> Expression:
    names = {token.text for token in tokens if token.kind == "name"}
    ours = kernel_letters(sorted(names))
    notes: list[str] = []
    written = read_expression(tokens, ours, notes).text
    try:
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
    # After a percentage it multiplies, as it did in the key, even where o and f are letters.
    if word == "of" and match.string[: match.start()].rstrip().endswith("%"):
        return word
    if letters and all(_in_case(letter, letters) in letters for letter in word):
        return " ".join(word)
    is_short = len(word) < 4 or list(word) == sorted(word)
    # In an answer, letters that the question lacks are a product only after a coefficient.
    counted = letters is None or (letters and match.string[: match.start()][-1:].isdigit())
    return " ".join(word) if counted and is_short and lower not in _WORDS else word


def _in_case(letter: str, letters: Collection[str]) -> str:
    """A phone puts the first letter in upper case. Beside R, the r of r_1 is no such slip."""
    is_slip = letter.swapcase() in letters and letter not in "".join(letters)
    return letter.swapcase() if is_slip else letter


def _renamed(node: Node, letters: Mapping[str, str]) -> Node:
    """The tree with each of the kernel's letters turned back into its name."""
    names = {letter: name for name, letter in letters.items() if name != letter}
    return substituted(node, names) if names else node
