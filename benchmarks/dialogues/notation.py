"""The simulated learners' own reading and writing of mathematics, with none of wellposed's code."""

import re
from functools import cache

import sympy

_TOKEN = re.compile(r"\d+(?:\.\d+)?|sqrt|root\(3,|[a-z]|\S")
_SIGN = re.compile(r" *([<>]=?|=) *")
_BRACKET = re.compile(r"(?<!sqrt)\(([^()]* [-+] [^()]*)\)")


class _Reader:
    def __init__(self, text: str) -> None:
        self.tokens = ["", *reversed(_TOKEN.findall(text))]
        self.in_bars = False

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.tokens[-1] in wanted else ""

    def sum(self) -> sympy.Expr:
        total = self.product()
        while sign := self.take("+", "-"):
            total += self.product() if sign == "+" else -self.product()
        return total

    def product(self) -> sympy.Expr:
        factors = [self.power()]
        while True:
            ahead = self.tokens[-1]
            opens = ahead[:1].isalpha() or ahead == "(" or (ahead == "|" and not self.in_bars)
            if self.take("/"):
                factors.append(1 / self.power())
            elif opens or self.take("*"):
                factors.append(self.power())
            else:
                return sympy.Mul(*factors)

    def power(self) -> sympy.Expr:
        if self.take("-"):
            return -self.power()
        base = self.atom()
        return base ** self.atom() if self.take("^") else base

    def atom(self) -> sympy.Expr:
        token = self.tokens.pop()
        if token[:1].isdigit():
            whole, _, places = token.partition(".")
            return sympy.Rational(int(whole + places), 10 ** len(places))
        if token == "sqrt":
            return sympy.sqrt(self.atom())
        if token == "root(3,":
            self.tokens.append("(")
            inner = self.atom()
            return sympy.real_root(inner, 3) if inner.is_number else sympy.cbrt(inner)
        if token.isalpha():
            return sympy.Symbol(token)
        if token in ("(", "|"):
            outer, self.in_bars = self.in_bars, token == "|"
            inner, self.in_bars = self.sum(), outer
            if self.take(")" if token == "(" else "|"):
                return inner if token == "(" else sympy.Abs(inner)
        raise ValueError(f"cannot read on from {token!r}")


@cache
def value(text: str) -> sympy.Expr:
    reader = _Reader(text)
    found = reader.sum()
    if reader.tokens != [""]:
        raise ValueError(f"cannot read {text!r}")
    return found


@cache
def written(expression: sympy.Expr, decimal: bool = False) -> str:
    """As a pupil would type it, with the plain number last."""
    text = ""
    for term in sorted(expression.as_ordered_terms(), key=lambda each: each.is_number):
        number, rest = term.as_coeff_Mul()
        letters = "" if rest == 1 else str(rest).replace("**", "^").replace("*", "")
        letters = re.sub(r"\(?([^()]*)\)?\^\(1/3\)", r"root(3, \1)", letters)
        letters = re.sub(r"Abs\(([^()]*)\)", r"|\1|", letters)
        top, below = str(abs(number.p)), f"/{number.q}" * (number.q > 1)
        if decimal and 10**4 % number.q == 0:
            top, below = f"{abs(number.p) / number.q:g}", ""
        if letters.startswith("1/"):
            letters = letters[1:]
        elif letters and top == "1":
            top = ""
        text += f" {'-' if number < 0 else '+'} {top}{letters}{below}"
    return text[3:] if text[1] == "+" else f"-{text[3:]}"


@cache
def worked(text: str, decimal: bool = False) -> str:
    return written(sympy.expand(value(text)), decimal)


@cache
def cancelled(text: str) -> str:
    return written(sympy.expand(sympy.cancel(value(text))))


def sides(relation: str) -> list[str]:
    return _SIGN.split(relation)[::2]


def signs(relation: str) -> list[str]:
    return _SIGN.split(relation)[1::2]


def terms(side: str) -> list[str]:
    """As they are written, each with its sign."""
    found = [""]
    for chunk in re.split(r" (?=[-+] )", side):
        so_far = found[-1]
        if so_far and so_far.count("(") == so_far.count(")") and so_far.count("|") % 2 == 0:
            found.append(chunk.replace("- ", "-", 1) if chunk[0] == "-" else chunk[2:])
        else:
            found[-1] = f"{so_far} {chunk}".strip()
    return found


def added(*parts: str) -> str:
    return " + ".join(parts).replace("+ -", "- ")


def brackets(text: str) -> list[str]:
    """What is inside each bracket that holds a sum."""
    return _BRACKET.findall(text)


@cache
def holds(relation: str, x: sympy.Expr) -> bool:
    left, right = (value(side).subs("x", x) for side in sides(relation))
    if not (left.is_real and right.is_real):
        return False
    (sign,) = signs(relation)
    return bool(sympy.Rel(sympy.expand(left - right), 0, "==" if sign == "=" else sign))
