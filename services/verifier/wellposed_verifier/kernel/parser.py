"""Reads statements and answers in the grammar of verifier.proto, one method to a rule.

What is certified must be what a pupil reads, so a text that people read in two ways is refused,
with a message that says what to write.
"""

import re
from string import ascii_letters, digits
from typing import Final

from .limits import MAX_CHARACTERS, MAX_DEPTH, MAX_DIGITS, MAX_INDEX, MalformedError
from .tree import (
    Absolute,
    Brackets,
    Decimal,
    Infinity,
    Listing,
    Negative,
    Node,
    Place,
    Power,
    Product,
    Quotient,
    Relation,
    Root,
    Statement,
    Sum,
)

# Any stray character is a token too, so that nothing but spaces is ever skipped.
_TOKEN: Final = re.compile(r"[0-9]+(?:\.[0-9]+)?|[A-Za-z]+|[<>]=|[^ ]")
_END: Final = " "  # The one character that is never a token.
_DIGITS: Final = frozenset(digits)
_LETTERS: Final = frozenset(ascii_letters)
_SMALL_NUMBERS: Final = {str(n): n for n in range(1_000)}  # A look-up is cheaper than `number`.
_INDEXES: Final = frozenset(str(n) for n in range(3, MAX_INDEX + 1))
_SIGNS: Final = frozenset({"=", "<", "<=", ">", ">="})
_JOINERS: Final = frozenset({";", "and", "or"})
_AFTER_RUN: Final = _SIGNS | _JOINERS | {"+", "-", "*", "/", ")", "]", ",", _END}


def parse_statement(text: str) -> Statement:
    """Read a statement, or raise `MalformedError`.

    >>> parse_statement("-x^2 < 4").relations
    [Relation(sides=[Negative(operand=Power(base='x', exponent=2)), 4], signs=['<'])]
    """
    return _Parser(text).statement()


def parse_answer(text: str) -> Node | Listing:
    """Read a number, a tuple or an interval, or raise `MalformedError`.

    >>> parse_answer("(-inf, 3]")
    Listing(opening='(', entries=[Infinity(negative=True), 3], closing=']')
    """
    return _Parser(text).answer()


class _Parser:
    __slots__ = ("closers", "constant_roots", "letters", "places", "text", "tokens")

    def __init__(self, text: str) -> None:
        if len(text) > MAX_CHARACTERS:
            raise MalformedError(f"the text is past the limit of {MAX_CHARACTERS:,} characters")
        self.text = text
        # Backwards, so that the next token is the last, and taking it is a pop.
        self.tokens: list[str] = _TOKEN.findall(text)
        self.tokens.append(_END)
        self.tokens.reverse()
        self.closers: list[str] = []
        self.letters: list[str] = []
        self.places: set[Place] = set()
        self.constant_roots = False

    def statement(self) -> Statement:
        tokens = self.tokens
        relations = [self.relation()]
        joiner = ""
        while tokens[-1] in _JOINERS:
            if joiner and tokens[-1] != joiner:
                raise self.error("join the parts with only one of ';', 'and' and 'or'")
            joiner = tokens.pop()
            relations.append(self.relation())
        self.take(_END)
        letters = sorted(set(self.letters))
        return Statement(relations, joiner, letters, self.places, self.constant_roots)

    def relation(self) -> Relation:
        tokens = self.tokens
        sides = [self.sum()]
        signs: list[str] = []
        while tokens[-1] in _SIGNS:
            if signs and (signs[0] == "=" or signs[0][0] != tokens[-1][0]):
                raise self.error("a chain is of inequalities that point one way; use 'and'")
            signs.append(tokens.pop())
            sides.append(self.sum())
        if not signs:
            raise self.expected("one of = < <= > >=")
        return Relation(sides, signs)

    def answer(self) -> Node | Listing:
        # Each root(n, a) has a comma of its own.
        listed = self.tokens.count(",") > self.tokens.count("root")
        answer = self.listing() if listed else self.sum()
        self.take(_END)
        if self.letters:
            raise MalformedError(f"an answer holds no unknown, but this has {self.letters[0]}")
        return answer

    def listing(self) -> Listing:
        tokens = self.tokens
        if tokens[-1] not in ("(", "["):
            raise self.error("a comma belongs in a tuple or an interval, such as (1, 2)")
        opening = tokens.pop()
        entries = [self.entry()]
        while tokens[-1] == ",":
            tokens.pop()
            entries.append(self.entry())
        if tokens[-1] not in (")", "]") or len(entries) == 1:
            raise self.expected("a comma or a closing bracket")
        listing = Listing(opening, entries, tokens.pop())
        _check_ends(listing)
        return listing

    def entry(self) -> Node | Infinity:
        negative = self.tokens[-2:] == ["inf", "-"]
        if negative:
            self.tokens.pop()
        if self.tokens[-1] != "inf":
            return self.sum()
        self.tokens.pop()
        return Infinity(negative)

    def sum(self) -> Node:
        tokens = self.tokens
        terms: list[Node] = []
        sign = tokens.pop() if tokens[-1] == "-" else "+"
        while True:
            term = self.power()
            if tokens[-1] not in _AFTER_RUN:
                term = self.run(term)
            if tokens[-1] in ("*", "/"):
                term = self.term(term)
            terms.append(Negative(term) if sign == "-" else term)
            if tokens[-1] not in ("+", "-"):
                return Sum(terms) if len(terms) > 1 else terms[0]
            sign = tokens.pop()

    # The next three take what has been read so far, so that a plain term need not call them.

    def term(self, first: Node) -> Node:
        factors = [self.quotient(first)]
        while self.tokens[-1] == "*":
            self.tokens.pop()
            factors.append(self.quotient(self.run(self.power())))
        return Product(factors, True) if len(factors) > 1 else factors[0]

    def quotient(self, dividend: Node) -> Node:
        tokens = self.tokens
        if tokens[-1] != "/":
            return dividend
        tokens.pop()
        seen = len(self.letters)
        divisor = self.power()
        if len(self.letters) > seen:
            self.places.add("divisor")
        if tokens[-1] == "/":
            raise self.error("a/b/c can be read in two ways: write (a/b)/c or a/(b/c)")
        if self.factor_follows():
            raise self.error("a form like 1/2x can be read in two ways: write (1/2)x or 1/(2x)")
        return Quotient(dividend, divisor)

    def run(self, first: Node) -> Node:
        factors = [first]
        while self.tokens[-1] in _LETTERS or self.factor_follows():
            last = factors[-1]
            if self.tokens[-1][0] in _DIGITS:
                raise self.error("write an operator before this number")
            if isinstance(last, Power):
                last = last.base
                if isinstance(last, (int, Decimal)):
                    raise self.error("a form like 2^3x can be read in two ways: write 2^3*x")
            if isinstance(last, Absolute):
                raise self.error("bars can be paired in two ways: write |a|*b or |a*|b||")
            factors.append(self.power())
        return Product(factors, False) if len(factors) > 1 else first

    def factor_follows(self) -> bool:
        token = self.tokens[-1]
        if token in _AFTER_RUN:
            return False
        if token == "|":
            return self.closers[-1:] != ["|"]
        return token == "(" or token[0] in _LETTERS or token[0] in _DIGITS

    def power(self) -> Node:
        tokens = self.tokens
        token = tokens[-1]
        base: Node
        if token in _LETTERS:
            base = tokens.pop()
            self.letters.append(token)
        elif token in _SMALL_NUMBERS:
            base = _SMALL_NUMBERS[tokens.pop()]
        elif token[0] in _DIGITS:
            base = self.number()
        else:
            base = self.group()
        if tokens[-1] != "^":
            return base
        tokens.pop()
        exponent = self.number() if tokens[-1][0] in _DIGITS else 0
        if not isinstance(exponent, int) or exponent == 0:
            raise self.error("an exponent is a whole number from 1 up, with no brackets")
        if tokens[-1] == "^":
            raise self.error("a^b^c can be read in two ways: write (a^b)^c, or one exponent")
        return Power(base, exponent)

    def number(self) -> int | Decimal:
        token = self.tokens[-1]
        if len(token) > 1:
            if len(token) - ("." in token) > MAX_DIGITS:
                raise self.error(f"the number is past the limit of {MAX_DIGITS:,} digits")
            if token[0] == "0" and token[1] != ".":
                raise self.error("write the number without leading zeros")
        self.tokens.pop()
        if "." not in token:
            return int(token)
        whole, places = token.split(".")
        return Decimal(whole, places)

    def group(self) -> Node:
        token = self.tokens[-1]
        if token == "(":
            return Brackets(self.enclosed("(", ")", None))
        if token == "|":
            return Absolute(self.enclosed("|", "|", "bars"))
        if token == "sqrt":
            self.tokens.pop()
            return Root(self.enclosed("(", ")", "root"))
        if token == "root":
            return self.root()
        if token == "-":
            raise self.error("a sign cannot follow an operator: write brackets, as in 2*(-3)")
        if token.isalpha() and token.isascii() and token not in _JOINERS:
            raise self.error("an unknown is one letter: for a product, write x*y")
        raise self.expected("a number, a letter or a bracket")

    def root(self) -> Root:
        self.tokens.pop()
        self.take("(")
        if self.tokens[-1] not in _INDEXES:
            raise self.error(f"write root(n, a) with n from 3 to {MAX_INDEX}, or sqrt(a)")
        index = int(self.tokens.pop())
        return Root(self.enclosed(",", ")", "root"), index)

    def enclosed(self, opener: str, closer: str, place: Place | None) -> Node:
        if len(self.closers) == MAX_DEPTH:
            raise self.error(f"brackets are past the limit of {MAX_DEPTH} deep")
        self.take(opener)
        self.closers.append(closer)
        seen = len(self.letters)
        inner = self.sum()
        if place and len(self.letters) > seen:
            self.places.add(place)
        elif place:
            self.constant_roots = True
        self.take(self.closers.pop())
        return inner

    def take(self, token: str) -> None:
        if self.tokens[-1] != token:
            raise self.expected(_quoted(token))
        self.tokens.pop()

    def expected(self, what: str) -> MalformedError:
        return self.error(f"expected {what}, found {_quoted(self.tokens[-1])}")

    def error(self, message: str) -> MalformedError:
        # Positions are worked out only now, which keeps them off the path of a good text.
        starts = [match.start() for match in _TOKEN.finditer(self.text)] + [len(self.text)]
        return MalformedError(f"column {starts[-len(self.tokens)] + 1}: {message}")


def _quoted(token: str) -> str:
    return "the end" if token == _END else ascii(token[:20])


def _check_ends(listing: Listing) -> None:
    entries = listing.entries
    if len(entries) > 2 and listing.opening + listing.closing != "()":
        raise MalformedError("an interval has two ends, and a tuple has round brackets")
    for index, entry in enumerate(entries):
        if isinstance(entry, Infinity):
            bracket = listing.opening if entry.negative else listing.closing
            if len(entries) > 2 or entry.negative != (index == 0) or bracket in "[]":
                raise MalformedError("write an endless interval as (-inf, a) or (a, inf)")
