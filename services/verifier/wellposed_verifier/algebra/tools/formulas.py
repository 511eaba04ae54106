"""Reads formulas, as people and models write them, into trees. Nothing is evaluated."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Final, TypeAlias

from wellposed_verifier.algebra.tokens import RELATIONS, Token
from wellposed_verifier.algebra.tools.outcomes import ToolError, bad, past_limit
from wellposed_verifier.algebra.tools.words import tokenise
from wellposed_verifier.kernel.limits import MAX_DEPTH, MAX_DIGITS


@dataclass(frozen=True, slots=True)
class Apply:
    """A function, a constant, or one of: + and * of many, - and / of one, and ^ of two."""

    operator: str
    operands: tuple[Formula, ...] = ()


Formula: TypeAlias = Fraction | str | Apply


@dataclass(frozen=True, slots=True)
class Relation:
    left: Formula
    sign: str
    right: Formula


_END: Final = Token("end", "")
_PAIRS: Final = {"(": ")", "[": "]", "{": "}"}
_FACTORS: Final = frozenset({*_PAIRS, "number", "name", "constant", "function", "frac", "∞"})
_ARITIES: Final = {"log": (1, 2), "root": (2,), "rational": (2,)}


def read_formula(text: str, names: Collection[str] = ()) -> Formula:
    """
    >>> read_formula("2x**2") == read_formula("2 * x²")
    True
    """
    parser = _Parser(tokenise(text, names))
    formula = parser.sum()
    parser.expect("end")
    return formula


def read_relations(text: str, names: Collection[str]) -> list[Relation]:
    """One or more, parted by commas or semicolons. A bare expression is equal to zero."""
    parser = _Parser(tokenise(text, names))
    relations = parser.relations()
    while parser.accept(";") or parser.accept(","):
        relations += parser.relations()
    parser.expect("end")
    return relations


def parts(formula: Formula) -> Iterator[Formula]:
    yield formula
    for operand in formula.operands if isinstance(formula, Apply) else ():
        yield from parts(operand)


def names_in(*formulas: Formula) -> list[str]:
    return sorted({p for formula in formulas for p in parts(formula) if isinstance(p, str)})


def sides(relations: list[Relation]) -> list[Formula]:
    return [side for relation in relations for side in (relation.left, relation.right)]


def _joined(operator: str, operands: list[Formula]) -> Formula:
    return Apply(operator, tuple(operands)) if operands[1:] else operands[0]


def _over(dividend: Formula, divisor: Formula) -> Formula:
    return Apply("*", (dividend, Apply("/", (divisor,))))


def _two_ways(form: str, first: str, second: str) -> ToolError:
    return bad(f"a form like {form} can be read in two ways: write {first} or {second}")


def _number(text: str) -> Fraction:
    digits, _, exponent = text.lower().partition("e")
    if len(digits.replace(".", "")) + abs(int(exponent or 0)) > MAX_DIGITS:
        raise past_limit("a number", MAX_DIGITS, "digits")
    return Fraction(text)


def _called(name: str, operands: list[Formula]) -> Formula:
    if len(operands) not in _ARITIES.get(name, (1,)):
        raise bad(f"{name} does not take {len(operands)} argument{'s' * (len(operands) > 1)}")
    match name, operands:
        case "rational", [top, bottom]:
            return _over(top, bottom)
        case "log", [value, base]:
            return _over(Apply("log", (value,)), Apply("log", (base,)))
        case "sqrt" | "cbrt", [radicand]:
            return Apply("^", (radicand, Fraction(1, 2 if name == "sqrt" else 3)))
        case "root", [Fraction(denominator=1) as index, radicand] if index > 1:
            return Apply("^", (radicand, 1 / index))
        case "root", _:
            raise bad("root takes a whole index first, as in root(3, x)")
    return Apply(name, tuple(operands))


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        # Backwards, so that taking the next token is a pop.
        self.tokens = [_END, *reversed(tokens)]
        self.closers: list[str] = []
        self.depth = 0

    @property
    def next(self) -> str:
        return self.tokens[-1].kind

    def accept(self, kind: str) -> bool:
        return self.next == kind and bool(self.tokens.pop())

    def expect(self, kind: str) -> None:
        if not self.accept(kind):
            raise self.unexpected()

    def unexpected(self) -> ToolError:
        if self.next != "end":
            return bad(f"{self.tokens[-1].text[:30]!r} is not expected where it stands")
        return bad("a bracket is never closed" if self.closers else "a number or a name is missing")

    def relations(self) -> list[Relation]:
        if self.accept("Eq"):
            self.expect("(")
            return [Relation(self.until(","), "=", self.until(")"))]
        left, found = self.sum(), []
        while self.next in RELATIONS:
            found.append(Relation(left, self.tokens.pop().kind, left := self.sum()))
        if not names_in(*sides(found), left):
            # This is what 1,200 or 2,5 would leave.
            raise bad("an equation has no unknown; a comma cannot stand inside a number")
        return found or [Relation(left, "=", Fraction(0))]

    def sum(self) -> Formula:
        terms = [self.term()]
        while self.next in ("+", "-"):
            terms.append(self.term())
        return _joined("+", terms)

    def negated(self) -> bool:
        negative = False
        while self.next in ("+", "-"):
            negative ^= self.tokens.pop().kind == "-"
        return negative

    def term(self) -> Formula:
        negative, factors = self.negated(), [self.power()]
        while True:
            if self.accept("*"):
                factors.append(self.signed())
            elif self.accept("/"):
                divisor = self.signed()
                numeric = isinstance(factors[-1], Fraction) and isinstance(divisor, Fraction)
                if self.factor_follows() and not numeric:
                    raise _two_ways("a/2x", "(a/2)x", "a/(2x)")
                factors.append(Apply("/", (divisor,)))
            elif self.next == "number":
                raise bad(f"a sign is missing before {self.tokens[-1].text[:30]}")
            elif self.factor_follows():
                factors.append(self.power())
            else:
                product = _joined("*", factors)
                return Apply("-", (product,)) if negative else product

    def factor_follows(self) -> bool:
        return self.closers[-1:] != ["|"] if self.next == "|" else self.next in _FACTORS

    def signed(self) -> Formula:
        return Apply("-", (self.power(),)) if self.negated() else self.power()

    def power(self) -> Formula:
        if self.depth > MAX_DEPTH:
            raise past_limit("the nesting of brackets and powers", MAX_DEPTH, "levels")
        self.depth += 1
        value = self.base()
        if self.accept("!"):
            value = Apply("factorial", (value,))
        if self.accept("^"):
            bare = self.next == "number"
            exponent = self.signed()
            if bare and self.next == "name" and not names_in(value):
                raise _two_ways("e^2x", "e^2*x", "e^(2x)")
            if bare and exponent == 1 and self.next == "/" and self.tokens[-2].kind == "number":
                raise _two_ways("x^1/2", "x^(1/2)", "x/2")
            value = Apply("^", (value, exponent))
        self.depth -= 1
        return value

    def base(self) -> Formula:
        if self.next not in _FACTORS and self.next != "|":
            raise self.unexpected()
        token = self.tokens.pop()
        match token.kind:
            case "number":
                return _number(token.text)
            case "name":
                return token.text
            case "constant":
                return Apply(token.text)
            case "∞":
                return Apply("oo")
            case "|":
                return Apply("abs", (self.until("|"),))
            case "frac":
                return _over(self.braced(), self.braced())
            case "function":
                return self.call(token.text)
        return self.until(_PAIRS[token.kind])

    def until(self, closer: str) -> Formula:
        self.closers.append(closer)
        inner = self.sum()
        self.expect(closer)
        self.closers.pop()
        return inner

    def braced(self) -> Formula:
        self.expect("{")
        return self.until("}")

    def call(self, name: str) -> Formula:
        if name == "sqrt" and self.accept("["):
            inner = self.until("]")
            indexed = self.next == "{"
            return _called("root", [inner, self.braced()]) if indexed else _called(name, [inner])
        if self.next == "^" and self.tokens[-2].kind == "number":
            self.tokens.pop()
            exponent = self.base()
            return Apply("^", (_called(name, self.operands(name)), exponent))
        return _called(name, self.operands(name))

    def operands(self, name: str) -> list[Formula]:
        if self.next not in _PAIRS:
            # Without brackets, sin 2x is sin(2x), and sin x cos x is a product.
            factors = [self.power()]
            while self.next in ("name", "constant"):
                if name in ("sqrt", "cbrt"):
                    raise _two_ways("√2x", "√(2x)", "√(2)x")
                factors.append(self.power())
            return [_joined("*", factors)]
        self.closers.append(_PAIRS[self.tokens.pop().kind])
        operands = [self.sum()]
        while self.accept(","):
            operands.append(self.sum())
        self.expect(self.closers[-1])
        self.closers.pop()
        return operands
