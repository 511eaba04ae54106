"""Checks a chain of expressions, each of which should equal the one before."""

import re
from contextlib import suppress
from itertools import product
from string import ascii_letters
from typing import Final

from wellposed_verifier.algebra.expressions import read_expression
from wellposed_verifier.algebra.scanning import tokenise
from wellposed_verifier.algebra.tokens import RELATIONS, Token, UnreadableError, split
from wellposed_verifier.algebra.trees import letters_of, substituted
from wellposed_verifier.algebra.working.findings import Finding, at_line
from wellposed_verifier.algebra.working.lines import Line, expression, parse, solve
from wellposed_verifier.algebra.working.naming import results, very_line
from wellposed_verifier.algebra.working.polynomials import equal, plain
from wellposed_verifier.kernel.evaluation import evaluate
from wellposed_verifier.kernel.limits import Budget, UndecidableError, UndefinedError
from wellposed_verifier.kernel.real import compare
from wellposed_verifier.kernel.tree import Negative, Node, Quotient, Relation

_INSTRUCTION: Final = re.compile(
    r"^(?:(?:simplify|expand|factori[sz]e|factor|evaluate|calculate)\b|化简|计算|因式分解|分解因式)\s*:?"
    r"|^原式",
    re.IGNORECASE,
)
_PRODUCT: Final = re.compile(
    r"(?<![A-Za-z\\])(?!(?:or|and|abs|of|is|to|no|if)\b)[a-z]{2,3}(?![a-z])"
)
_SAMPLES: Final[list[Node]] = [2, Negative(3), 7, Quotient(1, 3), Negative(Quotient(1, 2)), 101]


def is_chain(lines: list[tuple[int, str]]) -> bool:
    """Whether the working begins with an expression, or with an identity that "=" continues."""
    try:
        tokens = _tokens(lines[0][1], set())
    except UnreadableError:
        return False
    sides, signs = split(tokens, RELATIONS)
    if not signs or (signs == ["="] and not all(sides)):
        return True
    carried_on = len(lines) > 1 and all(text[0] == "=" for _, text in lines[1:])
    return carried_on and set(signs) == {"="} and len(sides[0]) > 1


def check_chain(lines: list[tuple[int, str]]) -> Finding:
    letters: dict[str, str] = {}
    before: Node | None = None
    for index, text in lines:
        with at_line(index):
            nodes = _expressions(text, letters)
            for node in nodes:
                if before is not None and not _same_value(before, node):
                    if text[0] != "=" and [bool(letters_of(n)) for n in nodes] == [True, False]:
                        raise UndecidableError("it is an equation, but the problem is not")
                    mistake = very_line(results(expression(before)), expression(node))
                    return Finding(index, mistake, "it is not equal to the expression before")
                before = node
    return Finding()


def _tokens(text: str, known: set[str]) -> list[Token]:
    # No statement names the letters here, and "ab" is far more often a product than a word.
    names = known | set("".join(_PRODUCT.findall(text)))
    return tokenise(text, names, phrases=_INSTRUCTION)


def _expressions(text: str, letters: dict[str, str]) -> list[Node]:
    """Read a line, and add its new letters to those known."""
    tokens = [token for token in _tokens(text, set(letters)) if token.kind != "&"]
    earlier = dict(letters)
    for name in (token.text for token in tokens if token.kind == "name"):
        if name not in letters and name.swapcase() in earlier:
            letters[name] = earlier[name.swapcase()]
        elif name not in letters:
            if len(letters) >= len(ascii_letters):
                raise UnreadableError(f"it is past the limit of {len(ascii_letters)} letters")
            letters[name] = ascii_letters[len(letters)]
    sides = [side for side in split(tokens, {"="})[0] if side]
    if not sides:
        raise UnreadableError("an expression is expected")
    return [parse(f"{read_expression(side, letters, []).text} = 0").sides[0] for side in sides]


def _same_value(first: Node, second: Node) -> bool:
    """Whether they are equal wherever both are defined."""
    if equal(first, second):
        return True
    if plain(first, second):
        return False
    letters, budget = letters_of(first, second), Budget()
    if not letters:
        return not compare(evaluate(first, None, budget), evaluate(second, None, budget), budget)
    # One point can show that they differ. No number of points shows that they are equal.
    for start, stride in product(range(len(_SAMPLES)), range(3)):
        point = {x: _SAMPLES[(start + n * stride) % len(_SAMPLES)] for n, x in enumerate(letters)}
        with suppress(UndefinedError):
            one, other = (evaluate(substituted(n, point), None, budget) for n in (first, second))
            if compare(one, other, budget):
                return False
    if len(letters) > 1:
        raise UndecidableError("roots and bars are compared in one letter only")
    differ = Line((Relation([first, second], ["<"]), Relation([first, second], [">"])), either=True)
    return not solve(differ).answers
