"""Reads what a key or a typed answer claims that the solutions are.

The reader is told what kind of problem was asked, and never its solutions.
"""

from dataclasses import replace
from itertools import pairwise
from typing import Final, NamedTuple

from wellposed_verifier.algebra.number_sets import NumberSetReader
from wellposed_verifier.algebra.phrases import PHRASES
from wellposed_verifier.algebra.points import read_points
from wellposed_verifier.algebra.scanning import tokenise
from wellposed_verifier.algebra.statements import without_layout
from wellposed_verifier.algebra.tokens import (
    CLOSERS,
    END,
    OPENERS,
    RELATIONS,
    DecimalMark,
    Token,
    UnreadableError,
    enclosed,
    outermost,
    split,
    with_subscripts,
)
from wellposed_verifier.algebra.values import COMMAS, Values
from wellposed_verifier.kernel.answers import Answer
from wellposed_verifier.kernel.tree import Node

_SEPARATORS: Final = COMMAS | {"and", "or", "∪"}
_BUT: Final = frozenset({"but", "但", "但是"})
_SAID: Final = {"is": "=", "where": ",", "signs": "±"}
# No other kind of token changes its meaning with what stands beside it.
_SETTLED: Final = frozenset(
    {"number", "+", "-", "±", "*", "/", "÷", "^", "%", "frac", "sqrt", "\\sqrt", "vulgar", "∞"}
    | {"(", ")", "{", "}", "|", "|(", ")|", "or", "∪", "∈", *RELATIONS}
)
_FILLERS: Final = COMMAS | {":", "(", ")", "and", "or", "-"}
_ONLY_WORDS: Final = ({"none"}, {"all"}, {"many", "all"})


class Question(NamedTuple):
    """What the statement settles about how its answer is read."""

    names: tuple[str, ...]
    ranges: bool = False
    """Whether `(a, b)` is an interval, and not two roots."""
    several: bool = False
    """Whether `1,200` is two values, and not one."""


class Claim(NamedTuple):
    answers: list[Answer] | None
    """None if it says only that there are infinitely many."""
    stranger: str = ""
    """A letter that it gives values to, and that is not the unknown."""
    decimals: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    named: tuple[str, ...] = ()
    """With one unknown, every letter that it gives values to."""
    written: tuple[tuple[list[Token], Node], ...] = ()
    """Each value as it was typed, and as it was parsed."""


def read_claim(text: str, question: Question, mark: DecimalMark = DecimalMark.POINT) -> Claim:
    """Read a solution set, or raise `UnreadableError`, `MisshapenError` or `UndecidableError`.

    >>> print(*read_claim("x = 1 ± √8", Question(("x",))).answers)
    1-2*sqrt(2) 1+2*sqrt(2)
    >>> print(*read_claim("(1, 2)", Question(("x",), ranges=True)).answers)
    (1, 2)
    >>> print(*read_claim("y = 1, x = 2", Question(("x", "y"))).answers)
    (2, 1)
    """
    names = question.names
    tokens = tokenise(text, names, mark, PHRASES)
    open_ = {token.kind for token in tokens} - _SETTLED
    tokens = _settled(tokens, open_, names) if open_ else without_layout(tokens)
    if tokens and tokens[0].kind == "=":
        tokens = tokens[1:]
    if not tokens:
        raise UnreadableError("it gives no value")
    words = {token.kind for token in tokens} - _FILLERS if open_ else open_
    if words == {"many"} or (words == {"many", "all"} and len(names) > 1):
        return Claim(None)
    if words in _ONLY_WORDS:
        tokens = [Token(min(words), "")]
    elif "many" in words and [token.kind for token in tokens[:2]] == ["many", ","]:
        # "Identity, x ≠ 2" goes on to say which.
        tokens = tokens[2:] if words & {"all", "≠", "∞"} else tokens

    values, stranger = Values(), ""
    named: tuple[str, ...] = ()
    if len(names) > 1:
        answers = read_points(tokens, names, values)
    else:
        reader = NumberSetReader(values, question.ranges, question.several)
        answers = reader.read(tokens)
        named = tuple(reader.named)
        # Roots are often numbered: x_1, x_2.
        if named:
            stranger = next((name for name in named if names[0] not in (name, name[0])), "")
    decimals = [t.text for t in tokens if "." in t.text and t.kind == "number"]
    notes = tuple(dict.fromkeys(values.notes)) if values.notes else ()
    return Claim(answers, stranger, tuple(decimals), notes, named, tuple(values.written))


def _settled(tokens: list[Token], kinds: set[str], names: tuple[str, ...]) -> list[Token]:
    """Make each pass that could change tokens of these kinds."""
    rare = not kinds <= {"name", ",", "[", "]"}
    letters = {token.text for token in tokens if token.kind == "name"}
    if rare or not letters.isdisjoint("UuR"):
        tokens, rare = _with_signs(tokens, names), True
    if letters:
        tokens = with_subscripts(tokens)
    if rare or kinds != {","}:
        tokens = _in_context(tokens)
    tokens = without_layout(tokens)
    if rare:
        tokens = _exact(_without_spurious(tokens))
    return [_named(token, names) for token in tokens] if letters else tokens


def _with_signs(tokens: list[Token], names: tuple[str, ...]) -> list[Token]:
    """Find what stands for a sign only in an answer, such as U between two sets."""
    found: list[Token] = []
    for token, following in pairwise([*tokens, Token("", "")]):
        before = found[-1].kind if found else ""
        letter = token.text if token.kind == "name" else ""
        if letter in ("U", "u") and {before, following.kind} <= OPENERS | CLOSERS:
            token = replace(token, kind="∪")
        elif letter == "R" and "R" not in names and following.kind != "=":
            token = replace(token, kind="all")
        elif token.kind == "-" and before == "all" and following.kind == "{":
            token = replace(token, kind="except")
        elif token.kind == "except" and token.text.lower() in _BUT and _ends_in_a_bound(found):
            # "x > 1 but x < 5" takes nothing out. "x > 1 but x ≠ 5" is the same with "and".
            token = replace(token, kind="and") if following.kind == "name" else token
        elif token.kind in _SAID:
            token = replace(token, kind=_SAID[token.kind])
        elif (token.kind, before) == (":", "many"):
            token = replace(token, kind=",")
        elif token.kind == "&" and not {before, following.kind} & (RELATIONS | {"", ";", "{"}):
            token = replace(token, kind="and")
        found.append(token)
    return found


def _ends_in_a_bound(tokens: list[Token]) -> bool:
    clause = split(tokens, {"or"})[0][-1]
    return any(token.kind in ("<", "<=", ">", ">=") for token in clause)


def _in_context(tokens: list[Token]) -> list[Token]:
    """Turn round the brackets of ]1; 2[, and put a comma in `x = 1 y = 2`."""
    found: list[Token] = []
    for token, following in pairwise([*tokens, END]):
        kind, before = token.kind, found[-1].kind if found else ";"
        if kind == "]" and (before in _SEPARATORS or before in ("∈", "=")):
            token = Token("(", token.text, token.spaced)
        elif kind == "[" and following.kind in _SEPARATORS:
            token = Token(")", token.text, token.spaced)
        elif kind in ("name", "(") and _lacks_comma(found, token, following):
            found.append(Token(",", ","))
        elif (
            following.kind == "="
            and token.text == "2"
            and [each.text[-2:] for each in found[-2:]] == ["_1", ","]
        ):
            # x1,2 = 1 ± √3
            found.pop()
            continue
        found.append(token)
    return found


def _lacks_comma(found: list[Token], token: Token, following: Token) -> bool:
    before = found[-1].kind if found else ""
    if before in ("all", "many"):
        return True
    return (
        (token.kind, token.spaced, following.kind) == ("name", True, "=")
        and before in ("number", "vulgar", ")", "}")
        and any(earlier.kind == "=" for earlier in found)
    )


def _without_spurious(tokens: list[Token]) -> list[Token]:
    """Drop the candidates that the text itself rejects: `x = 2, x = -1 (extraneous)`."""
    if not any(token.kind == "spurious" for token in tokens):
        return tokens
    aside = next(
        (i for i in range(1, len(tokens)) if tokens[i].kind == "(" and enclosed(tokens[i:])), 0
    )
    if aside and tokens[-2].kind == "spurious":
        tokens = [*tokens[:aside], Token(",", ","), *tokens[aside + 1 : -1]]
    kept: list[Token] = []
    for clause in split(tokens, _SEPARATORS)[0]:
        if clause and clause[-1].kind == "spurious":
            if len(clause) == 1:
                raise UnreadableError("it does not say which value it rejects")
        else:
            kept += [Token(",", ","), *clause]
    return kept[1:] or [Token("none", "")]


def _exact(tokens: list[Token]) -> list[Token]:
    """`x = √2 ≈ 1.41` claims √2, while `x ≈ 1.41` claims 1.41."""
    kept: list[Token] = []
    outside = dict(outermost(tokens))
    skipping = False
    for index, token in enumerate(tokens):
        if index in outside and token.kind in _SEPARATORS:
            skipping = False
        elif index in outside and token.kind == "≈":
            skipping = bool(kept) and kept[-1].kind not in _SEPARATORS | {"name"}
            token = replace(token, kind="=")
        if not skipping:
            kept.append(token)
    return kept


def _named(token: Token, names: tuple[str, ...]) -> Token:
    """A spreadsheet or a phone puts the first letter in upper case."""
    if token.kind != "name" or token.text in names:
        return token
    other = token.text.swapcase()
    return replace(token, text=other) if other in names or other[0] in names else token
