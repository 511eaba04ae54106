"""Reads the numbers in a solution set, and has the kernel evaluate them."""

import re
from typing import Final

from wellposed_verifier.algebra.expressions import both_signs, read_expression
from wellposed_verifier.algebra.tokens import Token, UnreadableError, outermost, split
from wellposed_verifier.kernel.answers import same_set
from wellposed_verifier.kernel.evaluation import evaluate
from wellposed_verifier.kernel.limits import MAX_ANSWERS, Budget, MalformedError
from wellposed_verifier.kernel.parser import parse_answer
from wellposed_verifier.kernel.real import Number
from wellposed_verifier.kernel.tree import Listing, Negative, Node, Product, Quotient, Root

COMMAS: Final = frozenset({",", ";"})
# A decimal, and then the same value as a fraction or a percentage: 2.5 (5/2).
_RESTATED: Final = re.compile(r"-?n \(-?n(?:/n|%)\)")
_WHOLE: Final = "([1-9][0-9]{0,20})"
_LITERAL: Final = re.compile(
    rf"(- )?(?:{_WHOLE}|{_WHOLE} / {_WHOLE}|\\d?frac \{{ {_WHOLE} \}} \{{ {_WHOLE} \}}"
    rf"|(?:{_WHOLE} )?(?:\\sqrt \{{ {_WHOLE} \}}|sqrt \( {_WHOLE} \)))"
)


class MisshapenError(Exception):
    """The text was read, and is not the solution set of any such problem."""


class Values:
    """Reads the numbers of one text, and keeps what was noticed on the way."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self.budget = Budget()
        self.count = 0
        self.written: list[tuple[list[Token], Node]] = []
        """How each value was written. Of a chain, only the last side is kept."""

    def each(self, tokens: list[Token]) -> list[Number]:
        """One value, or the two of a ±."""
        self.count += 1
        if (tree := _literal(tokens)) is not None and self.count <= MAX_ANSWERS:
            self.written.append((tokens, tree))
            return [evaluate(tree, None, self.budget)]
        kinds = {token.kind for token in tokens}
        if kinds.isdisjoint(("+-", "±", "∓")):
            return [self._evaluate(tokens, kinds)]
        self.count += 1
        # In an answer, though not in a statement, +- is how ± is typed.
        signed = [Token("±", t.text, t.spaced) if t.kind == "+-" else t for t in tokens]
        return [self._evaluate(variant, kinds | {"-"}) for variant in both_signs(signed)]

    def one(self, tokens: list[Token]) -> Number:
        first, *others = self.each(tokens)
        if others:
            raise UnreadableError("± stands where one value is expected")
        return first

    def chained(self, sides: list[list[Token]]) -> list[Number]:
        """The values of `5/2 = 2.5`, whose sides must agree."""
        if len(sides) == 1:
            return self.each(sides[0])
        start = len(self.written)
        first, *others = map(self.each, sides)
        del self.written[start : -len(first)]
        if not all(same_set([*other], [*first]) for other in others):
            raise MisshapenError("the values that it joins with = are not equal")
        return first

    def _evaluate(self, tokens: list[Token], kinds: set[str]) -> Number:
        if self.count > MAX_ANSWERS:
            raise UnreadableError(f"it is past the limit of {MAX_ANSWERS} values")
        if "name" in kinds and any(t.kind == "name" and t.text == "i" for t in tokens):
            raise UnreadableError("it holds i, and only real numbers are solutions here")
        if ("(" in kinds or "-" in kinds) and _looks_like_two(tokens):
            raise UnreadableError("a space may part two values here: write a comma or a sign")
        text = read_expression(tokens, {}, self.notes).text
        try:
            tree = parse_answer(text)
            assert not isinstance(tree, Listing)
            self.written.append((tokens, tree))
            return evaluate(tree, None, self.budget)
        except MalformedError as error:
            raise UnreadableError(str(error)) from None


def entries(tokens: list[Token], several: bool) -> list[list[Token]]:
    """The entries of a list. See `with_list_commas` for `several`."""
    return split(with_list_commas(tokens, several), COMMAS)[0]


def with_list_commas(tokens: list[Token], several: bool) -> list[Token]:
    """Cut `1,200` in two if `several` values are expected, and nothing else parts them.

    `1,000` stays whole, as nobody writes zero so.
    """
    if not several or not any("," in t.text for t in tokens if t.kind == "number"):
        return tokens
    outside = dict(outermost(tokens))
    if any(t.kind in (*COMMAS, "and", "or") for t in outside.values()):
        return tokens
    cut: list[Token] = []
    for index, token in enumerate(tokens):
        if index in outside and token.kind == "number" and ",0" not in token.text:
            first, *others = token.text.split(",")
            cut.append(Token("number", first, token.spaced))
            for other in others:
                cut += [Token(",", ","), Token("number", other)]
        else:
            cut.append(token)
    return cut


def _literal(tokens: list[Token]) -> Node | None:
    """The tree of a number like 3, -1/2 or 2√5. Only a short cut, which most values take."""
    match = len(tokens) <= 8 and _LITERAL.fullmatch(" ".join([token.text for token in tokens]))
    if not match:
        return None
    minus, whole, top, bottom, above, below, times, braced, bracketed = match.groups()
    tree: Node
    if whole:
        tree = int(whole)
    elif top or above:
        tree = Quotient(int(top or above), int(bottom or below))
    else:
        root = Root(int(braced or bracketed))
        tree = Product([int(times), root], False) if times else root
    return Negative(tree) if minus else tree


def _looks_like_two(tokens: list[Token]) -> bool:
    """Nobody leaves like terms uncollected in an answer, as `3 -2` or `√2 -√2` would."""
    if (
        len(tokens) > 3
        and [t.kind for t in tokens[-3:]] == ["(", "number", ")"]
        and tokens[-3].spaced
    ):
        # (-3) (4) is a product.
        return tokens[-4].kind in ("number", ")", "}") and tokens[0].kind != "("
    shape = "".join(
        " " * (token.spaced and token.kind == "(") + token.kind[0] for token in tokens[:12]
    )
    if _RESTATED.fullmatch(shape) and any("." in token.text for token in tokens):
        return True
    parts, _ = split(tokens, {"-"})
    if len(parts) != 2 or not all(parts) or parts[0][-1].kind not in ("number", ")", "}"):
        return False
    first, second = (any("sqrt" in token.kind for token in part) for part in parts)
    return first == second and tokens[len(parts[0])].spaced and not parts[1][0].spaced
