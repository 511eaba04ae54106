"""Reads the mathematics in `statement` and `solution` strings.

A template is read into a tree, and not filled in as text, because only the tree can say what a
hole's value means where it stands: `{a}^2` needs brackets around -3, and `{a}x` around 1/2.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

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


@dataclass(frozen=True, slots=True)
class Atom:
    """A number, a letter or `inf`, as it was written."""

    text: str


@dataclass(frozen=True, slots=True)
class Hole:
    """The value of the template's expression with this index."""

    index: int


@dataclass(frozen=True, slots=True)
class Call:
    function: str
    argument: "Node"


@dataclass(frozen=True, slots=True)
class Power:
    base: "Node"
    exponent: "Node"


@dataclass(frozen=True, slots=True)
class Product:
    """Factors, each after "*" or "/"."""

    factors: tuple[tuple[str, "Node"], ...]


@dataclass(frozen=True, slots=True)
class Sum:
    """Terms, each after "+" or "-"."""

    terms: tuple[tuple[str, "Node"], ...]


Node = Atom | Hole | Call | Power | Product | Sum


@dataclass(frozen=True, slots=True)
class Template:
    # Mathematics, and the punctuation around it as it is printed.
    parts: tuple[Node | str, ...]
    holes: tuple[Expression, ...]
    # In alphabetical order.
    letters: tuple[str, ...]
    at: Position


_PIECE = re.compile(
    rf"""(?P<blank>\s+) | (?P<hole>\{{) | (?P<number>{NUMBER}) | (?P<word>[A-Za-z]+)
    | (?P<symbol>[<>!]= | [-+*/^<>=≤≥≠()\[\],;])""",
    re.VERBOSE,
)
_WORD = re.compile(r"([A-Za-z]{0,2}?)(sqrt|abs|inf|)")
_RELATIONS = ("=", "<", "<=", ">", ">=", "!=")
_HINTS = {"|": "'abs(...)'", "√": "'sqrt(...)'", "²": "'^2'", "³": "'^3'", "∞": "'inf'"}


def read_statement(string: Token, budget: Budget) -> Template:
    """Reads equations or inequalities, with semicolons between them."""
    reader = _Reader(string, budget, is_answer=False)
    cursor = reader.cursor
    parts: list[Node | str] = []
    while True:
        parts.append(reader.sum())
        if not cursor.sees(*_RELATIONS):
            raise cursor.unexpected("an operator, '=' or an inequality sign")
        while relation := cursor.accept(*_RELATIONS):
            parts += [f" {relation.text} ", reader.sum()]
        if not cursor.accept(";"):
            break
        parts.append("; ")
    template = reader.finish(parts)
    if not template.letters:
        raise SchemaError(*string.at, "the statement has no unknown; expected a letter such as x")
    return template


def read_solution(string: Token, budget: Budget) -> Template:
    """Reads a number, an interval or a tuple."""
    reader = _Reader(string, budget, is_answer=True)
    cursor = reader.cursor
    # Only a comma tells the bracket of `(1, 2)` from that of `(1 + sqrt(5))/2`.
    if not (reader.has_comma and (opening := cursor.accept("(", "["))):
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
        self._depth = 0
        self._holes_read = 0
        tokens = list(self._cut(string.text, budget))
        self.has_comma = any(token.text == "," for token in tokens)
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
                self._holes.append(read_number(inside))
                inside.expect("}", "or an operator")
                offset = end
                yield Token("symbol", "{", at)
            elif found.lastgroup == "word":
                yield from _split_word(found[0], at)
            elif found.lastgroup == "number":
                yield Token("number", found[0], at)
            elif found.lastgroup == "symbol":
                yield Token("symbol", ascii_symbol(found[0]), at)
        yield Token("end", "the end of the string", Position(line, first_column + offset))

    def finish(self, parts: list[Node | str]) -> Template:
        self.cursor.take("end", "an operator or the end of the string")
        return Template(tuple(parts), tuple(self._holes), tuple(sorted(self._letters)), self._at)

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
            elif cursor.next.kind in ("name", "number") or cursor.sees("(", "{"):
                operator_before, before = factors[-1]
                if operator_before == "/":
                    raise cursor.unexpected("brackets, as 1/2x can mean (1/2)x or 1/(2x)")
                if cursor.next.kind == "number" and isinstance(before, Atom):
                    raise cursor.unexpected("an operator before the number, such as '^' or '*'")
                factors.append(("*", self._factor()))
            else:
                return Product(tuple(factors)) if len(factors) > 1 else factors[0][1]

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
                node = Power(node, self._factor())
        self._depth -= 1
        return node

    def _atom(self) -> Node:
        cursor = self.cursor
        if cursor.accept("{"):
            self._holes_read += 1
            return Hole(self._holes_read - 1)
        if function := cursor.accept("sqrt", "abs"):
            return Call(function.text, self._bracketed())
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
        inside = self.sum()
        self.cursor.expect(")")
        return inside


def _split_word(word: str, at: Position) -> Iterator[Token]:
    """`xy` is a product and so is `xsqrt`, but `sin` is surely not meant as one."""
    found = _WORD.fullmatch(word)
    if found is None:
        raise SchemaError(*at, f"found '{word[:40]}'; expected 'sqrt', 'abs' or a single letter")
    for offset, name in enumerate([*found[1], found[2]]):
        if name:
            yield Token("name", name, Position(at.line, at.column + offset))
