"""Translates a statement, as people write it, into the kernel's grammar."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_letters
from typing import Final

from wellposed_verifier.algebra.expressions import both_signs, read_expression
from wellposed_verifier.algebra.scanning import read_name, tokenise
from wellposed_verifier.algebra.symbols import LETTER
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

# Only words that cannot change the problem: "Solve in whole numbers" must not be passed over.
_INSTRUCTION: Final = re.compile(
    r"""
      ^ (?: solve | find | determine ) \b
        (?: \s+ (?: the | this | each | following | given | all | real | linear | quadratic
                  | rational | radical | absolute | compound | simultaneous | system | of | if
                  | equations? | inequalit(?:y|ies) | solutions? | set | roots? | values? | to
                  | when | exactly
                  | (?:for\s+)? [a-z] (?: \s* (?:,|and) \s* [a-z] )* (?= \s* [:,] | \s+ if\b )
                  | for \s+ [a-z] ) \b )* \s* [:,.]? (?!\d) | ^ solve (?:\s*:)?
    | ^ (?:求解|解|求) (?:下列)? (?:关于 \s* [a-z] \s* 的)?
        (?:[一二三]元[一二]次|分式|绝对值|无理)? (?:方程|不等式|比例)? 组? \s* :?
    | 的(?:解集|解|根) [.?]? $
    | ,? \s* \b (?:solve\s+)? for \s+ [a-z] (?: \s* (?:,|and) \s* [a-z] )* \s* \.? $
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_EITHER_MARK: Final = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_JOINERS: Final = frozenset({";", ",", "and", "or"})


@dataclass(frozen=True, slots=True)
class Translation:
    """A statement in the kernel's grammar, and the way back to its author's names."""

    strict: str
    letters: Mapping[str, str]
    """The kernel's letter for each unknown, in the order in which a point gives their values."""
    notes: tuple[str, ...]

    def restore(self, text: str) -> str:
        """Put the author's names into mathematics that the kernel wrote."""
        names = {letter: name for name, letter in self.letters.items()}
        return LETTER.sub(lambda match: names.get(match[0], match[0]), text)


def translate(
    text: str, unknowns: Sequence[str] = (), mark: DecimalMark | None = DecimalMark.POINT
) -> Translation:
    r"""Read a statement, or raise `UnreadableError`. With no `mark`, either must do.

    >>> translate(r"Solve $\frac{2}{3}x² ≥ |−x|$.").strict
    '(2/3)x^2 >= |-x|'
    >>> system = translate("x₁ + x₂ = 3, x₁ = 2x₂")
    >>> system.strict, system.restore(system.strict)
    ('a + b = 3; a = 2b', 'x_1 + x_2 = 3; x_1 = 2x_2')
    """
    declared = list(dict.fromkeys(map(read_name, unknowns)))
    tokens = without_layout(tokenise(text, declared, mark or DecimalMark.POINT, _INSTRUCTION))
    for token in tokens if mark is None else []:
        if token.kind == "number" and _EITHER_MARK.fullmatch(token.text):
            raise UnreadableError(f"{token.text} may be a decimal or not: set the decimal mark")
    if not tokens:
        raise UnreadableError("the statement is empty")
    if [token.kind for token in tokens[:3]] == ["(", "number", ")"] and _is_label(tokens):
        raise UnreadableError(f"({tokens[1].text}) may be a factor or the problem's number")
    if _has_subscripts(tokens, declared):
        tokens = with_subscripts(tokens)
    found = {token.text for token in tokens if token.kind == "name"}
    letters = kernel_letters(declared if found <= set(declared) else sorted(found, key=_in_order))
    notes: list[str] = []
    strict = _joined(tokens, letters, notes)
    if declared and found != set(declared) and (found or len(declared) > 1):
        raise UnreadableError(
            f"the unknowns are given as {', '.join(declared)}, "
            f"but the statement has {', '.join(sorted(found)) or 'none'}"
        )
    return Translation(strict, letters or {"x": "x"}, tuple(notes))


def without_layout(tokens: list[Token]) -> list[Token]:
    """Drop a system's lone brace, its alignment marks, and line breaks that part nothing."""
    kinds = {token.kind for token in tokens}
    kept = tokens if kinds.isdisjoint(("&", ";", ",")) else _without_marks(tokens)
    if kept and kept[0].kind == "{":
        unclosed = sum([(token.kind in OPENERS) - (token.kind in CLOSERS) for token in kept])
        return kept[1:] if unclosed == 1 else kept
    return kept


def _without_marks(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    for token, following in pairwise([*tokens, END]):
        before = kept[-1].kind if kept else ";"
        if token.kind == "&":
            # Between two whole relations it means "and". Elsewhere it lines up columns.
            start = max((i for i, t in enumerate(kept) if t.kind in _JOINERS), default=-1)
            whole = _relates(kept[start + 1 :]) and _ends_value(before)
            if whole and following.kind not in RELATIONS | _JOINERS | {"&"}:
                kept.append(Token("and", "&", True))
        elif token.kind in (";", ",") and (
            before in _JOINERS or before == "{" or following.kind in (";", "and", "or", "}")
        ):
            continue
        elif token.text != "\n" or not {before, following.kind} & RELATIONS:
            kept.append(token)
    return kept


def _relates(tokens: list[Token]) -> bool:
    return any(token.kind in RELATIONS for token in tokens)


def _ends_value(kind: str) -> bool:
    return kind in CLOSERS or kind in ("number", "name", "|")


def _starts(kind: str) -> bool:
    return kind in OPENERS or kind in ("number", "name", "|", "frac")


def _is_label(tokens: list[Token]) -> bool:
    following = tokens[3] if len(tokens) > 3 else Token("", "")
    spaced = following.spaced and (_starts(following.kind) or following.kind in ("-", "sqrt"))
    return spaced and tokens[1].text.isdigit()


def _has_subscripts(tokens: list[Token], declared: list[str]) -> bool:
    """`x2` is more often a pasted x² than an unknown, except in a system that has x1 and no x."""
    names = {token.text for token in with_subscripts(tokens) if token.kind == "name"}
    if declared:
        return names == set(declared)
    numbered = {name[0] for name in names if "_" in name}
    several = sum(token.kind == "=" for token in tokens) > 1
    return several and all(f"{letter}_1" in names and letter not in names for letter in numbered)


def _in_order(name: str) -> tuple[str, int, str]:
    return name[0], len(name), name


def kernel_letters(names: list[str]) -> dict[str, str]:
    """Give each name that the kernel would not take a letter that is free."""
    if len(names) > len(ascii_letters):
        raise UnreadableError(f"it is past the limit of {len(ascii_letters)} letters")
    free = (letter for letter in ascii_letters if letter not in names)
    return {name: name if len(name) == 1 and name.isascii() else next(free) for name in names}


def _bare(tokens: list[Token]) -> list[Token]:
    return tokens[1:-1] if enclosed(tokens) else tokens


def _with_condition(tokens: list[Token]) -> list[Token]:
    """Read `x^2 = 4 (x > 0)` as two relations."""
    start = max((index for index, _ in outermost(tokens)), default=0) + 1
    while start < len(tokens) and not enclosed(tokens[start:]):
        start += 1
    if _relates(tokens[start:]) and tokens[start - 1].kind not in _JOINERS:
        return [*tokens[:start], Token("and", "and"), *tokens[start + 1 : -1]]
    return tokens


def _joined(tokens: list[Token], letters: Mapping[str, str], notes: list[str]) -> str:
    parts, joiners = split(_with_condition(_bare(tokens)), _JOINERS)
    for index, part in enumerate(parts):
        if not _relates(part):
            if "," in joiners[max(index - 1, 0) : index + 1]:
                raise UnreadableError(
                    "a comma parts no two equations; if it is a decimal comma, write a point "
                    "or set the decimal mark"
                )
            raise UnreadableError("an equation or inequality is expected, with one of = < > <= >=")
    # "x < 1, or x > 2" has lost its comma by now, so any that is left means "and".
    kinds = {"or" if joiner == "or" else "and" for joiner in joiners}
    relations: list[str] = []
    for part in parts:
        variants = both_signs(_bare(part))
        if len(variants) > 1:
            kinds.add("or")
        for variant in variants:
            links, kind = _relations(variant, letters, notes, among_others=len(parts) > 1)
            relations += links
            if len(links) > 1:
                kinds.add(kind)
    if len(kinds) > 1:
        raise UnreadableError("a statement cannot mix 'and' with 'or' or ±")
    if kinds == {"or"}:
        return " or ".join(relations)
    return ("; " if len(letters) > 1 else " and ").join(relations)


def _relations(
    tokens: list[Token], letters: Mapping[str, str], notes: list[str], among_others: bool
) -> tuple[list[str], str]:
    """The kernel's relations for one of ours, and the word that joins them."""
    parts, signs = split(tokens, RELATIONS)
    sides = [read_expression(part, letters, notes).text for part in parts]
    if any("," in token.text for part in parts[1:-1] for token in part if token.kind == "number"):
        raise UnreadableError("a comma may part thousands or two equations: write ';' or no comma")
    if signs == ["≠"] and among_others:
        # The grammar has no ≠, and cannot put an "or" inside an "and".
        return [f"|{sides[0]} - ({sides[1]})| > 0"], "and"
    if signs == ["≠"]:
        return [" < ".join(sides), " > ".join(sides)], "or"
    if set(signs) == {"="} and (len(signs) == 1 or len(letters) > 1):
        if any(_lacks_separator(part) for part in parts[1:-1]):
            raise UnreadableError("write ';' between the equations of a system")
        return [f"{left} = {right}" for left, right in pairwise(sides)], "and"
    if {sign[0] for sign in signs} not in ({"<"}, {">"}):
        raise UnreadableError("a chain is of inequalities that point one way; otherwise use 'and'")
    links = (f" {sign} {side}" for sign, side in zip(signs, sides[1:], strict=True))
    return [sides[0] + "".join(links)], "and"


def _lacks_separator(side: list[Token]) -> bool:
    """In `x + y = 3 x - y = 1`, the space after 3 may be all that is left of a line break."""
    return any(
        _ends_value(first.kind)
        and second.spaced
        and (_starts(second.kind) or (second.kind == "-" and not third.spaced))
        for (first, second), (_, third) in pairwise(pairwise([*side, Token("", "", True)]))
    )
