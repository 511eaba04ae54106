"""Reads the mathematics in `statement` and `solution` strings.

A template is read into a tree, and not filled in as text, because only the tree can say what a
hole's value means where it stands: `{a}^2` needs brackets around -3, and `{a}x` around 1/2.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, takewhile

from wellposed_generator.schema.errors import Position, SchemaError
from wellposed_generator.schema.expressions import Expression, read_number
from wellposed_generator.schema.limits import MAX_NESTING
from wellposed_generator.schema.tokens import (
    NUMBER,
    Budget,
    Cursor,
    Token,
    ascii_symbol,
    fold,
    name_character,
    tokenize,
)
from wellposed_generator.schema.trees import (
    Atom,
    Bars,
    Hole,
    Node,
    Power,
    Product,
    Root,
    Sum,
    Template,
)

_PIECE = re.compile(
    rf"""(?P<blank>\s+) | (?P<hole>\{{) | (?P<number>{NUMBER}) | (?P<word>[A-Za-z]+)
    | (?P<symbol>[<>]= | [-+*/^<>=≤≥()\[\],;|])""",
    re.VERBOSE,
)
_WORD = re.compile(r"([A-Za-z]{0,2}?)(sqrt|root|abs|inf|)")
_LEADING_ZEROS = re.compile(r"^0+(?=\d)")
_LESS, _MORE = ("<", "<="), (">", ">=")
_RELATIONS = ("=", *_LESS, *_MORE)
_JOINERS = {";": "; ", "and": " and ", "or": " or "}
_HINTS = {
    "√": "'sqrt(...)'",
    "²": "'^2'",
    "³": "'^3'",
    "∞": "'inf'",
    "±": "one solution with '+' and one with '-'",
    "∪": "each interval as a solution of its own",
    **dict.fromkeys("!≠", "'=' or an inequality sign; write 'x != 1' as 'x < 1 or x > 1'"),
}


def read_statement(string: Token, budget: Budget) -> Template:
    """Reads equations or inequalities, with one of `;`, `and` and `or` between them."""
    reader = _Reader(string, budget, is_answer=False)
    cursor = reader.cursor
    parts = reader.relation()
    joiner = cursor.next.text
    while cursor.sees(*_JOINERS):
        if not cursor.accept(joiner):
            raise cursor.unexpected(f"'{joiner}' again, as ';', 'and' and 'or' do not mix")
        parts += [_JOINERS[joiner], *reader.relation()]
    if cursor.sees(","):
        raise cursor.unexpected("';' between the equations of a system")
    template = reader.finish(parts)
    if not template.letters:
        raise SchemaError(*string.at, "the statement has no unknown; expected a letter such as x")
    return template


def read_solution(string: Token, budget: Budget) -> Template:
    """Reads a number, an interval or a tuple."""
    reader = _Reader(string, budget, is_answer=True)
    cursor = reader.cursor
    if not (reader.is_list and (opening := cursor.accept("(", "["))):
        return reader.finish([reader.sum()])
    parts: list[Node | str] = [opening.text, reader.sum()]
    while cursor.accept(","):
        parts += [", ", reader.sum()]
    if not cursor.sees(")", "]"):
        raise cursor.unexpected("',', ')' or ']'")
    return reader.finish([*parts, cursor.advance().text])


class _Reader:
    def __init__(self, string: Token, budget: Budget, *, is_answer: bool) -> None:
        self._at = string.at
        self._is_answer = is_answer
        self._holes: list[Expression] = []
        self._letters: set[str] = set()
        self._decimals: set[int] = set()
        self._depth = 0
        self._in_bars = False
        self._holes_read = 0
        tokens = list(self._cut(string.text, budget))
        self.is_list = _is_list([token.text for token in tokens])
        self.cursor = Cursor(iter(tokens), budget)

    def _cut(self, text: str, budget: Budget) -> Iterator[Token]:
        """Yields the template's tokens, with a whole hole as the one symbol "{"."""
        folded, offset = fold(text), 0
        line, first_column = self._at.line, self._at.column + 1
        while offset < len(text):
            at = Position(line, first_column + offset)
            found = _PIECE.match(folded, offset)
            if found is None:
                expected = _HINTS.get(folded[offset], "mathematics, or a hole such as {a}")
                character = name_character(text[offset])
                raise SchemaError(*at, f"stray character {character}; expected {expected}")
            offset = found.end()
            if found.lastgroup == "hole":
                end = folded.find("}", offset) + 1
                if not end:
                    raise SchemaError(*at, "this hole does not end; expected '}'")
                inside = Cursor(tokenize(text[offset:end], Position(line, at.column + 1)), budget)
                budget.spend(at)
                self._read_hole(inside)
                offset = end
                yield Token("symbol", "{", at)
            elif found.lastgroup == "word":
                yield from _split_word(found[0], at)
            elif found.lastgroup == "number":
                yield Token("number", _LEADING_ZEROS.sub("", found[0]), at)
            elif found.lastgroup == "symbol":
                yield Token("symbol", ascii_symbol(found[0]), at)
        yield Token("end", "the end of the string", Position(line, first_column + offset))

    def _read_hole(self, inside: Cursor) -> None:
        self._holes.append(read_number(inside))
        if inside.accept("as"):
            inside.expect("decimal", "after 'as'")
            self._decimals.add(len(self._holes) - 1)
        inside.expect("}", "or an operator, or 'as decimal'")

    def finish(self, parts: list[Node | str]) -> Template:
        self.cursor.take("end", "an operator or the end of the string")
        letters = tuple(sorted(self._letters))
        return Template(
            tuple(parts), tuple(self._holes), frozenset(self._decimals), letters, self._at
        )

    def relation(self) -> list[Node | str]:
        """An equation, or a chain of inequalities."""
        cursor = self.cursor
        parts: list[Node | str] = [self.sum()]
        if not cursor.sees(*_RELATIONS):
            raise cursor.unexpected("an operator, '=' or an inequality sign")
        may_follow = _LESS if cursor.sees(*_LESS) else _MORE if cursor.sees(*_MORE) else ()
        parts += [f" {cursor.advance().text} ", self.sum()]
        while sign := cursor.accept(*may_follow):
            parts += [f" {sign.text} ", self.sum()]
        if cursor.sees(*_RELATIONS):
            raise cursor.unexpected("';' or 'and': only inequalities of one direction make a chain")
        return parts

    def sum(self) -> Node:
        terms = [("+", self._product())]
        while sign := self.cursor.accept("+", "-"):
            terms.append((sign.text, self._product()))
        return Sum(tuple(terms)) if len(terms) > 1 else terms[0][1]

    def _product(self) -> Node:
        cursor = self.cursor
        factors = [("*", self._factor())]
        while True:
            if operator := cursor.accept("*", "/"):
                factors.append((operator.text, self._factor()))
            elif self._sees_a_factor():
                operator_before, before = factors[-1]
                if operator_before == "/":
                    raise cursor.unexpected("brackets, as 1/2x can mean (1/2)x or 1/(2x)")
                if cursor.next.kind == "number" and isinstance(before, Atom):
                    raise cursor.unexpected("an operator before the number, such as '^' or '*'")
                factors.append(("*", self._factor()))
            else:
                return Product(tuple(factors)) if len(factors) > 1 else factors[0][1]

    def _sees_a_factor(self) -> bool:
        # After a factor, a bar closes the innermost bracket if that is a bar.
        if self.cursor.sees("|"):
            return not self._in_bars
        return self.cursor.next.kind in ("name", "number") or self.cursor.sees("(", "{")

    def _factor(self) -> Node:
        if self._depth > MAX_NESTING:
            message = f"the mathematics is nested over the limit of {MAX_NESTING} deep"
            raise SchemaError(*self.cursor.next.at, message)
        self._depth += 1
        node: Node
        if sign := self.cursor.accept("+", "-"):
            node = Sum(((sign.text, self._factor()),))
        else:
            node = self._atom()
            if self.cursor.accept("^"):
                node = Power(node, self._exponent())
        self._depth -= 1
        return node

    def _exponent(self) -> Node:
        at = self.cursor.next.at
        exponent = self._factor()
        if not _is_whole(exponent):
            message = "expected a whole number or one hole as the exponent; a root is 'sqrt(...)'"
            raise SchemaError(*at, message)
        return exponent

    def _atom(self) -> Node:
        cursor = self.cursor
        if cursor.accept("{"):
            self._holes_read += 1
            return Hole(self._holes_read - 1)
        if cursor.accept("|"):
            return Bars(self._up_to("|"))
        if cursor.accept("abs"):
            return Bars(self._bracketed())
        if cursor.accept("sqrt"):
            return Root(self._bracketed())
        if cursor.accept("root"):
            cursor.expect("(")
            if not (cursor.next.text.isdigit() or cursor.sees("{")):
                raise cursor.unexpected("the root's index first, as in 'root(3, x)'")
            index = self._atom()
            cursor.expect(",", "after the root's index")
            return Root(self._up_to(")"), index)
        if cursor.sees("("):
            return self._bracketed()
        if cursor.next.kind == "number" or (self._is_answer and cursor.sees("inf")):
            return Atom(cursor.advance().text)
        if self._is_answer:
            raise cursor.unexpected("a number, or a hole such as {r}")
        if cursor.next.kind != "name" or cursor.sees("inf"):
            raise cursor.unexpected("a number, a letter, '(' or a hole such as {a}")
        self._letters.add(cursor.next.text)
        return Atom(cursor.advance().text)

    def _bracketed(self) -> Node:
        self.cursor.expect("(")
        return self._up_to(")")

    def _up_to(self, closing: str) -> Node:
        outer, self._in_bars = self._in_bars, closing == "|"
        inside = self.sum()
        self.cursor.expect(closing)
        self._in_bars = outer
        return inside


def _is_whole(node: Node) -> bool:
    """Whether it is a whole number or a hole, with any signs before it."""
    while isinstance(node, Sum) and len(node.terms) == 1:
        node = node.terms[0][1]
    return isinstance(node, Hole) or (isinstance(node, Atom) and node.text.isdigit())


def _is_list(texts: list[str]) -> bool:
    """Only a comma of its own tells the bracket of `(1, 2)` from that of `(1 + root(3, 5))/2`."""
    depths = accumulate((text in ("(", "[")) - (text in (")", "]")) for text in texts)
    return (",", 1) in zip(texts, takewhile(bool, depths), strict=False)


def _split_word(word: str, at: Position) -> Iterator[Token]:
    """`xy` is a product and so is `xsqrt`, but `sin` is surely not meant as one."""
    if word in _JOINERS:
        yield Token("symbol", word, at)
        return
    found = _WORD.fullmatch(word)
    if found is None:
        raise SchemaError(*at, f"found '{word[:40]}'; expected sqrt, root, abs or a letter")
    for offset, name in enumerate([*found[1], found[2]]):
        if name:
            yield Token("name", name, Position(at.line, at.column + offset))
