"""Reads a key, and finds what kind of answer it asks for."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Final, NamedTuple

from wellposed_verifier.algebra.claims import Claim, Question, read_claim
from wellposed_verifier.algebra.grading.readings import (
    Conditions,
    Expression,
    Reading,
    read,
)
from wellposed_verifier.algebra.grading.reasons import BadRowError, UnclearError
from wellposed_verifier.algebra.grading.spelling import prepared
from wellposed_verifier.algebra.phrases import PHRASES
from wellposed_verifier.algebra.ratios import NotRationalError, Ring
from wellposed_verifier.algebra.scanning import read_name, tokenise
from wellposed_verifier.algebra.tokens import (
    RELATIONS,
    DecimalMark,
    Token,
    UnreadableError,
    enclosed,
    split,
    with_subscripts,
)
from wellposed_verifier.algebra.values import COMMAS, MisshapenError, entries
from wellposed_verifier.kernel.answers import Interval
from wellposed_verifier.kernel.limits import MalformedError, UndecidableError

_TUPLE: Final = re.compile(r"\(.*[,;]", re.DOTALL)
_BARE_COMMA: Final = re.compile(r"[^(\[{]*\d,\d[^)\]}]*")
_THOUSANDS: Final = re.compile(r"(?<![\d.,])[1-9]\d{0,2},[1-9]\d\d(?!\d)")
_PAIR: Final = re.compile(r"(?:\w\s*=\s*)?[(\[][^=]*[)\]]")
_TIGHT_PAIR: Final = re.compile(r"[(\[]-?\d+,\d+[)\]]")
_PADDED: Final = re.compile(r"\d,0\d(?!\d)")
_BRACED: Final = re.compile(r"\\?\{[^(=]*[,;][^(=]*\}")
_CLOSED_AT_INFINITY: Final = re.compile(r"\[ *- *(?:∞|\\?inf)|(?:∞|inf[a-z]*) *(?:\\right)?\]")
# Where the unknown is understood: "greater than 4", "x > 1 and < 5".
_NO_SUBJECT: Final = re.compile(
    r"(?:^|(?<=and )|(?<=or )|(?<=but )|(?<=[且或]))"
    r"(?=[<>]=? *-?\d[^<>]*(?:$|and|or|but|且|或))"
)
# A division, a root or a high power.
_MAY_FAIL: Final = re.compile(r"/|t\(|\)\^[4-9]|\^\d\d")
_OF_RANGES: Final = {"<", "<=", ">", ">=", "≠", "[", "]", "∞", "∪", "∈", "all"}


class Key(NamedTuple):
    reading: Reading
    question: Question
    named: bool
    """Whether the question's names were given, so that no other letter will do."""
    interval: Claim | None = None
    """The other meaning of `(2, 3)`, where no unknowns say that it is a point."""


@lru_cache(maxsize=1024)
def read_key(text: str, unknowns: tuple[str, ...], mark: DecimalMark) -> Key:
    """A class answers the same few questions, so keys are remembered."""
    try:
        names = tuple(dict.fromkeys(map(read_name, unknowns))) if unknowns else ()
    except UnreadableError as error:
        raise BadRowError(str(error)) from None
    try:
        text = prepared(text)
        if not text:
            raise BadRowError("the key is empty")
        # Keys are mostly written by programs, in which a comma between brackets parts a list.
        if mark is DecimalMark.COMMA and ";" not in text and not _BARE_COMMA.fullmatch(text):
            mark = DecimalMark.POINT
        return _key(text, names, mark)
    except (UnreadableError, MisshapenError, MalformedError, UndecidableError) as error:
        raise BadRowError(f"the key cannot be read: {error}") from None


def read_response(text: str, key: Key, mark: DecimalMark) -> tuple[Reading, Key]:
    """Also gives the key in the meaning that the response's notation calls for."""
    question = key.question
    if "," in text:
        _refuse_unclear_comma(text, mark)
    if len(question.names) > 1 and _BRACED.fullmatch(text) and "<" not in text:
        raise UnclearError("ambiguous", "a set has no order: write a pair as (1, 2)")
    if ("[" in text or "]" in text) and _CLOSED_AT_INFINITY.search(text):
        raise UnclearError("ambiguous", "no interval holds ∞: put a round bracket beside it")
    if not isinstance(wanted := key.reading, Claim):
        return read(text, question, mark, wanted.letters), key
    if len(text) == 1 and text in question.names:
        raise UnclearError("ambiguous", f"it gives no value for {text}")
    if len(question.names) == 1 and ("<" in text or ">" in text):
        text = _NO_SUBJECT.sub(question.names[0], text)
    if len(question.names) > 1 and not key.named:
        tokens = with_subscripts(tokenise(text, question.names, mark, PHRASES))
        names = sorted({token.text for token in tokens if token.kind == "name"})
        if len(names) < 2 and any(token.kind in _OF_RANGES for token in tokens):
            key = Key(key.interval or key.reading, Question(("x",), ranges=True), named=False)
        elif len(names) == len(question.names) and {*map(str.lower, names)} != {*question.names}:
            key = key._replace(question=Question(tuple(names)))
    elif len(question.names) == 1 and ("," in text or ";" in text) and _has_several(wanted):
        _refuse_unclear_list(text, mark)
    braced = text.startswith(("{", "\\{"))
    listing = key.question._replace(several=True) if braced else key.question
    return read(text, listing, mark, key.question.names if key.named else ()), key


def _refuse_unclear_comma(text: str, mark: DecimalMark) -> None:
    if mark is DecimalMark.COMMA and _TIGHT_PAIR.fullmatch(text):
        raise UnclearError("ambiguous", "(1,5) may be one number or two: write 1,5 or (1; 5)")
    if mark is DecimalMark.POINT and _PADDED.search(text):
        raise UnclearError("ambiguous", "a comma stands inside a number: use a decimal point")


def _has_several(claim: Claim) -> bool:
    return sum(not isinstance(answer, Interval) for answer in claim.answers or []) > 1


def _refuse_unclear_list(text: str, mark: DecimalMark) -> None:
    if mark is DecimalMark.POINT and text.count(",") == 1 and _THOUSANDS.search(text):
        parted = text.startswith(("{", "\\{")) or re.search(";|or|and|±|或", text)
        if not parted:
            raise UnclearError("ambiguous", "1,200 may be one value or two: write 1200 or 1, 200")
    if _PAIR.fullmatch(text):
        tokens = tokenise(text.partition("=")[2] or text, (), mark, PHRASES)
        if enclosed(tokens) and len(entries(tokens[1:-1], several=True)) == 2:
            raise UnclearError("ambiguous", "(a, b) may be an interval: list values without ( )")


def _key(text: str, names: tuple[str, ...], mark: DecimalMark) -> Key:
    if not names and (size := _dimension(text, mark)):
        question = Question(
            tuple("xyz"[:size] if size < 4 else (f"x_{n + 1}" for n in range(size)))
        )
        return Key(read_claim(text, question, mark), question, False, _interval(text, mark))
    question = Question(names or ("x",), ranges=True)
    braced = text.startswith(("{", "\\{"))
    reading = read(text, question._replace(several=True) if braced else question, mark, None)
    if isinstance(reading, Claim) and not reading.named:
        return Key(reading, question, bool(names))
    if isinstance(reading, Expression):
        # A key that has no value must not be held against the response.
        if _MAY_FAIL.search(reading.text):
            with suppress(NotRationalError):
                Ring(reading.letters).expand(reading.tree)
        if not names and "e" in reading.letters:
            # As the unknown, it keeps 2e+3 from being two thousand.
            return Key(reading, Question(("e",), ranges=True), named=False)
    if not isinstance(reading, Claim):
        if isinstance(reading, Conditions) and not names:
            names = tuple(reading.translation.letters)
        return Key(reading, Question(names or ("x",), ranges=True), bool(names))
    if not names:
        names = tuple(sorted({name[0] for name in reading.named}))
        if len(names) > 1:
            question = Question(tuple(sorted(set(reading.named))))
            try:
                return Key(read_claim(text, question, mark), question, named=True)
            except UnreadableError:
                return _key(text, question.names, mark)
    elif reading.stranger:
        raise BadRowError(f"the key names {reading.stranger}, but the unknown is {names[0]}")
    return Key(reading, Question(names, ranges=True), named=True)


def _dimension(text: str, mark: DecimalMark) -> int:
    """How many values each tuple has, if the text is a list of tuples. Otherwise 0."""
    if "(" not in text or "inf" in text or not _TUPLE.search(text):
        return 0
    try:
        tokens = tokenise(text, (), mark)
    except UnreadableError:
        return 0
    if any(token.kind in RELATIONS or token.kind in ("∞", "name") for token in tokens):
        return 0
    if enclosed(tokens) and tokens[0].kind == "{":
        tokens = tokens[1:-1]
    sizes = set(map(_size, split(tokens, COMMAS | {"and", "or"})[0]))
    return sizes.pop() if len(sizes) == 1 and min(sizes) > 1 else 0


def _size(tokens: list[Token]) -> int:
    is_round = enclosed(tokens) and tokens[0].kind + tokens[-1].kind == "()"
    return len(entries(tokens[1:-1], several=True)) if is_round else 0


def _interval(text: str, mark: DecimalMark) -> Claim | None:
    try:
        return read_claim(text, Question(("x",), ranges=True), mark)
    except (UnreadableError, MisshapenError):
        return None
