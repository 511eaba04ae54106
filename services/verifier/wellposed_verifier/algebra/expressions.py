"""Reads one expression from tokens, into the kernel's grammar.

Where people read a text in two ways, it is refused, or read by one rule and noted. Nothing here
knows what the expression ought to be, so no reading can be chosen for being right.
"""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Final

from wellposed_verifier.algebra import strict
from wellposed_verifier.algebra.strict import Strict
from wellposed_verifier.algebra.tokens import Token, UnreadableError
from wellposed_verifier.kernel.limits import MAX_DEPTH

_END: Final = Token("end", "")
_PAIRS: Final = {"(": ")", "[": "]", "{": "}"}
_ROOTS: Final = {"sqrt": 2, "\\sqrt": 2, "cbrt": 3, "∜": 4}
_NUMBERS: Final = frozenset({"number", "repeating"})
_FACTORS: Final = _NUMBERS | {*_PAIRS, *_ROOTS, "name", "vulgar", "frac", "root", "abs", "|("}
_SIGNS: Final = {"+": 1, "-": -1, "+-": -1}
_PARTS: Final = frozenset({"number", "vulgar", "frac"})
_AFTER_TERM: Final = frozenset({*_SIGNS, *_PAIRS.values(), "end"})
_RATIONAL: Final = re.compile(r"-?\d{1,20}(\.\d{1,20}|/[1-9]\d{0,20})?")


def read_expression(tokens: list[Token], letters: Mapping[str, str], notes: list[str]) -> Strict:
    r"""Read all the tokens. `letters` gives the kernel's letter for each name that may appear.

    A reading that its author should check is added to `notes`.

    >>> from wellposed_verifier.algebra.scanning import tokenise
    >>> read_expression(tokenise(r"2\frac12 x² + -√3"), {"x": "x"}, []).text
    '(2 + 1/2)x^2 + (-sqrt(3))'
    """
    parser = _Parser(tokens, letters, notes)
    expression = parser.ratio()
    parser.expect("end")
    return expression


def both_signs(tokens: list[Token]) -> list[list[Token]]:
    """The one or two texts that a text with ± stands for."""
    kinds = [token.kind for token in tokens]
    if "±" not in kinds and "∓" not in kinds:
        return [tokens]
    if kinds.count("±") > 1 or kinds.count("∓") > 1:
        raise UnreadableError("two ± signs can mean two values or four: write each value out")
    choices = ({"±": "-", "∓": "+"}, {"±": "+", "∓": "-"})
    return [
        [Token(signs.get(token.kind, token.kind), token.text, token.spaced) for token in tokens]
        for signs in choices
    ]


def _two_ways(form: str, first: str, second: str) -> UnreadableError:
    return UnreadableError(f"a form like {form} can be read in two ways: write {first} or {second}")


class _Parser:
    def __init__(self, tokens: list[Token], letters: Mapping[str, str], notes: list[str]) -> None:
        # Backwards, so that taking the next token is a pop.
        self.tokens = [_END, _END, *reversed(tokens)]
        self.next = self.tokens[-1].kind
        self.letters, self.notes = letters, notes
        self.closers: list[str] = []
        self.depth = 0
        self.closed = 0
        """How many tokens were left after the last closing bracket."""

    def take(self) -> Token:
        token = self.tokens.pop()
        self.next = self.tokens[-1].kind
        return token

    def ahead(self, *kinds: str) -> bool:
        return tuple(token.kind for token in self.tokens[: -len(kinds) - 1 : -1]) == kinds

    def expect(self, kind: str) -> None:
        if self.next != kind:
            raise self.unexpected()
        self.take()

    def unexpected(self) -> UnreadableError:
        if self.next != "end":
            return UnreadableError(f"'{self.tokens[-1].text[:30]}' is not expected where it stands")
        if self.closers:
            return UnreadableError("a bracket or a bar is never closed")
        return UnreadableError("a number or a letter is missing")

    def ratio(self) -> Strict:
        left = self.sum()
        if self.next not in ("over", ":"):
            return left
        colon, right = self.take().kind == ":", self.sum()
        if colon and any(side.rank == strict.SUM and " " in side.text for side in (left, right)):
            raise _two_ways("a + b : c", "(a + b)/c", "a + b/c")
        return strict.over(left, right)

    def sum(self) -> Strict:
        total = self.signed(self.negated(), self.term()) if self.next in _SIGNS else self.term()
        while self.next in _SIGNS:
            sign = self.take().kind
            negated = self.negated() != (sign == "+-")
            total = strict.added(total, sign[0], self.signed(negated, self.term()))
        return total

    def negated(self) -> bool:
        sign = 1
        while self.next in _SIGNS:
            sign *= _SIGNS[self.take().kind]
        return sign < 0

    def signed(self, negated: bool, operand: Strict) -> Strict:
        return strict.negative(operand) if negated else operand

    def term(self) -> Strict:
        if self.tokens[-2].kind in _AFTER_TERM and self.next in ("number", "name"):
            # Only a short cut: most terms are one token.
            return self.base()
        value = self.quotient()
        while self.next in ("*", "÷"):
            dividing = self.take().kind == "÷"
            # A slash binds more tightly than ÷, so that 1/2 ÷ 3/4 divides two fractions.
            operand = self.signed(self.negated(), self.quotient(alone=dividing))
            value = strict.over(value, operand) if dividing else strict.times(value, operand)
        return value

    def quotient(self, alone: bool = False) -> Strict:
        value = self.power()
        if self.next not in _AFTER_TERM:
            value = self.run([value], alone)
        while self.next == "/":
            self.take()
            divisor = self.signed(self.negated(), self.power(mixed=False))
            fraction = value.is_number and divisor.is_number
            value = strict.over(value, divisor)
            if self.next == "/":
                self.note("a form like a/b/c is read as (a/b)/c")
            if self.factor_follows():
                if not fraction:
                    raise _two_ways("a/2x", "(a/2)x", "a/(2x)")
                self.note("a form like 1/2x is read as (1/2)x, not as 1/(2x)")
                value = self.run([value], alone)
        return value

    def note(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def run(self, factors: list[Strict], alone: bool) -> Strict:
        while self.factor_follows():
            if alone:
                raise _two_ways("a ÷ 2x", "(a/2)x", "a/(2x)")
            if self.next in _NUMBERS and not self.is_set_apart(factors[-1]):
                raise UnreadableError(
                    f"a sign is missing before {self.tokens[-1].text[:30]}: "
                    "write x^2 for a power, and x*2 for a product"
                )
            signed_bar = self.next == "|" and self.tokens[-2].kind in _SIGNS
            if signed_bar and any(factor.text[0] == "|" for factor in factors[:-1]):
                raise _two_ways("|2|x| - 1|", "|2*|x| - 1|", "|2|*x*|-1|")
            factors.append(self.power())
        return strict.side_by_side(factors)

    def is_set_apart(self, last: Strict) -> bool:
        """Whether the number of `(x + 1) 2` is a factor. That of `(a) 2` may follow a label."""
        closed = self.closed == len(self.tokens) and not last.text.strip("()").isalnum()
        return closed and self.tokens[-1].spaced

    def factor_follows(self) -> bool:
        return self.closers[-1:] != ["|"] if self.next == "|" else self.next in _FACTORS

    def power(self, mixed: bool = True) -> Strict:
        base = (mixed and self.tokens[-2].kind in _PARTS and self.mixed_number()) or self.base()
        if self.next == "^":
            self.take()
            base = strict.power(base, self.exponent(base))
            if self.next == "^":
                raise _two_ways("a^b^c", "(a^b)^c", "one exponent")
        if self.next != "%":
            return base
        self.take()
        return strict.over(base, Strict("100"))

    def exponent(self, base: Strict) -> Fraction | int:
        negated, bare = self.negated(), self.next == "number"
        written = self.argument(whole=True).text
        if any(map(str.isalpha, written)):
            raise UnreadableError("an unknown or a root in an exponent is beyond this verifier")
        digits = written if _RATIONAL.fullmatch(written) else strict.worked_out(written)
        if not _RATIONAL.fullmatch(digits):
            raise UnreadableError("an exponent is a whole number, a decimal or a fraction")
        if bare and base.is_number and self.next == "name":
            raise _two_ways("2^3x", "2^3*x", "2^(3x)")
        if bare and digits == "1" and self.ahead("/", "number"):
            raise _two_ways("x^1/2", "x^(1/2)", "x/2")
        size = int(digits) if digits.isdigit() else Fraction(digits)
        return -size if negated else size

    def mixed_number(self) -> Strict | None:
        """A whole number before a fraction of whole numbers is their sum."""
        if self.next != "number" or not self.tokens[-1].text.replace(",", "").isdigit():
            return None
        slashed = self.ahead("number", "number", "/", "number")
        if not slashed and self.tokens[-2].kind not in ("vulgar", "frac"):
            return None
        whole = self.base()
        if slashed:
            top, _, bottom = self.base(), self.take(), self.base()
            part = strict.over(top, bottom)
        else:
            part = self.base()
        if self.next == "^":
            raise _two_ways("2 1/2^2", "(2 + 1/2)^2", "2*(1/2)^2")
        numerator, _, denominator = part.text.partition("/")
        if not slashed and not (numerator.isdigit() and denominator.isdigit()):
            return strict.side_by_side([whole, part])
        if not (numerator + denominator).isdigit() or int(numerator) >= int(denominator):
            raise _two_ways("2 3/2", "2 + 3/2", "2*(3/2)")
        return strict.added(whole, "+", part)

    def base(self) -> Strict:
        if self.next not in _FACTORS and self.next != "|":
            raise self.unexpected()
        if self.depth > MAX_DEPTH or len(self.closers) > MAX_DEPTH:
            raise UnreadableError(f"brackets are past the limit of {MAX_DEPTH} deep")
        self.depth += 1
        value = self.begun_by(self.take())
        self.depth -= 1
        return value

    def begun_by(self, token: Token) -> Strict:
        match token.kind:
            case "number":
                return _number(token.text)
            case "repeating":
                return _repeating(token.text)
            case "vulgar":
                return Strict(token.text, strict.TERM)
            case "name":
                if token.text not in self.letters:
                    raise UnreadableError(f"it holds {token.text} where a number is expected")
                return Strict(self.letters[token.text])
            case "{":
                return self.until("}")
            case "(" | "[":
                return Strict(f"({self.until(_PAIRS[token.kind]).text})", bracketed=True)
            case "|" | "|(":
                return Strict(f"|{self.until('|' if token.kind == '|' else ')|').text}|")
            case "abs":
                return Strict(f"|{self.inside().text}|")
            case "frac":
                return strict.over(self.argument(), self.argument())
            case "root":
                self.expect("(")
                index, radicand = _index(self.until(",")), self.until(")")
                if radicand.is_number:
                    self.note("in root(a, b), a is read as the index")
                return strict.root(index, radicand)
            case _:
                return self.radical(token.kind)

    def until(self, closer: str) -> Strict:
        self.closers.append(closer)
        inner = self.ratio()
        self.expect(closer)
        self.closers.pop()
        self.closed = len(self.tokens)
        return inner

    def inside(self) -> Strict:
        """What the next brackets hold, without them."""
        if self.next not in _PAIRS:
            raise self.unexpected()
        return self.until(_PAIRS[self.take().kind])

    def argument(self, whole: bool = False) -> Strict:
        """As TeX does, take one digit only from a number that has no braces: \\frac12."""
        token = self.tokens[-1]
        if token.kind in _PAIRS:
            return self.inside()
        if not whole and token.kind == "number" and token.text[:2].isdigit() and token.text[1:]:
            self.tokens[-1] = Token("number", token.text[1:])
            return Strict(token.text[0])
        return self.base()

    def radical(self, kind: str) -> Strict:
        index = _ROOTS[kind]
        if self.next == "[" and (kind == "\\sqrt" or self.ahead("[", "number", "]", "{")):
            index = _index(self.inside())
        bare = self.next not in _PAIRS
        radicand = self.argument(whole=True)
        if bare and kind != "\\sqrt" and self.next in ("name", "^"):
            raise _two_ways("√2x", "√(2x)", "√(2)x")
        return strict.root(index, radicand)


def _index(written: Strict) -> int:
    if not written.text.isdigit():
        raise UnreadableError("the index of a root is a whole number")
    return int(written.text)


def _number(written: str) -> Strict:
    if written.isdigit() and written[0] != "0":
        return Strict(written)
    digits, _, exponent = written.partition("e")
    if not exponent or not int(exponent):
        return strict.number(digits)
    return strict.times(strict.number(digits), strict.power(Strict("10"), int(exponent)))


def _repeating(written: str) -> Strict:
    """0.1(6) is 0.1 + 6/90."""
    head, _, period = written.removesuffix(")").partition("(")
    nines = "9" * len(period) + "0" * len(head.partition(".")[2])
    tail = strict.over(strict.number(period), Strict(nines))
    return strict.added(strict.number(head.removesuffix(".")), "+", tail)
