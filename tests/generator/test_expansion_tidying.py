"""Statements are written as a teacher would write them, and keep the template's value."""

import ast
import operator
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wellposed_generator.expansion import build
from wellposed_generator.schema import load


def printed(template: str, **values: object) -> str:
    params = "  ".join(f"{name}: {value}" for name, value in values.items())
    head = 'schema "s" family linear ask "{poly}" solution none'
    return build(load(f'{head} param {{ {params} }} statement "{template}"'), [0])[0].statement


@pytest.mark.parametrize(
    ("template", "a", "b", "expected"),
    [
        ("{a}x^2 + {b}x + 6 = 0", 1, -5, "x^2 - 5x + 6 = 0"),
        ("{a}x^2 + {b}x + 0 = 0", -1, 4, "-x^2 + 4x = 0"),
        ("{a}x^2 + {b}x = 1", 0, -1, "-x = 1"),
        ("{a}x + {b} = 0", 0, 0, "0 = 0"),
        ("(x + 3)/(x - {a}) = {b}", 0, "-1/2", "(x + 3)/x = -1/2"),
        ("sqrt({a}x+3)=x+{b}", 2, -1, "sqrt(2x + 3) = x - 1"),
        ("{a}abs(x - {b}) = 3", 1, -1, "|x + 1| = 3"),
        ("{a}|x||x + {b}| = 3", -2, 1, "-2|x|*|x + 1| = 3"),
        ("abs({a}abs(x) - {b}) = 3", 2, 1, "|2*|x| - 1| = 3"),
        ("{a}^2x = {b}({a}/5)", 3, 2, "3^2*x = 2*(3/5)"),
        ("{a as decimal}x + {b as decimal} = 3.70", "1/2", "-6/5", "0.5x - 1.2 = 3.70"),
        ("{a as decimal}x = {b as decimal}^2", 100, "-1/80", "100x = (-0.0125)^2"),
        ("root({a}, x) = root({b}, 5)", 2, 3, "sqrt(x) = root(3, 5)"),
        ("x<{a} or x>{b}", -1, 2, "x < -1 or x > 2"),
        ("{a}x^{b} + 007 = x", 3, 0, "3 + 7 = x"),
        ("{a}(x + {b}) = 5", 1, 3, "x + 3 = 5"),
        ("{a}(x + {b}) = 5", -1, 3, "-(x + 3) = 5"),
        ("{a}(x + {b}) = 5", 2, 0, "2x = 5"),
        ("(x - {a})(x - {b}) = 0", 3, 0, "x(x - 3) = 0"),
        ("(x - {a})(x - {b}) = 0", 0, 0, "x*x = 0"),
        ("{a}*x = 2{b}", 3, 4, "3x = 2*4"),
        ("x = {a}{b}", 3, "1/2", "x = 3*(1/2)"),
        ("x = {a}2 + {b}", 3, -4, "x = 3*2 - 4"),
        ("x^{a} = {b}^2", -1, "1/2", "1/x = (1/2)^2"),
        ("x^{a} + x/{b} = 1", 1, -2, "x - x/2 = 1"),
        ("{a}/({b}x) = 1", "1/2", 3, "(1/2)/(3x) = 1"),
        ("{a}/{b}*x = 1", 1, 2, "(1/2)x = 1"),
        ("{a}x/{b} = 1", 0, 0, "0/0 = 1"),
        ("{a}＜0.5x − 1 ≤ {b}", -1, 2, "-1 < 0.5x - 1 <= 2"),
    ],
)
def test_a_statement_is_tidy(template: str, a: object, b: object, expected: str) -> None:
    assert printed(template, a=a, b=b) == expected


OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


def value_of(text: str, x: Fraction) -> Fraction:
    """Reads mathematics with Python's grammar, which shares nothing with the generator's."""

    def walk(node: ast.expr) -> Fraction:
        match node:
            case ast.Constant(int(number)):
                return Fraction(number)
            case ast.Name("x"):
                return x
            case ast.UnaryOp(ast.USub(), operand):
                return -walk(operand)
            case ast.Call(ast.Name("abs"), [argument]):
                return abs(walk(argument))
            case ast.BinOp(left, symbol, right):
                return OPERATORS[type(symbol)](walk(left), walk(right))
        raise AssertionError(f"cannot read {text}")

    spelled, open_bars = "", 0
    for character in text:
        if character == "|":
            closes = open_bars and spelled[-1] in "0123456789x)"
            character, open_bars = (")", open_bars - 1) if closes else ("abs(", open_bars + 1)
        spelled += character
    explicit = re.sub(r"(?<=[\dx)])(?=[xa(])", "*", spelled).replace("^", "**")
    return walk(ast.parse(explicit, mode="eval").body)


def _larger(inner: st.SearchStrategy[str]) -> st.SearchStrategy[str]:
    shapes = ["A + B", "A - B", "A*B", "(A)(B)", "A/(B)", "A/{b} + B", "-A", "abs(A)", "(A)^{n}"]
    return st.builds(
        lambda shape, first, second: shape.replace("A", first).replace("B", second),
        st.sampled_from(shapes),
        inner,
        inner,
    )


LEAVES = ["x", "2", "{a}", "{b}", "{c}", "{a}x", "{c}x^2", "{a}{b}", "2{c}", "{b}2", "{a}^{n}"]
TEMPLATES = st.recursive(st.sampled_from(LEAVES), _larger, max_leaves=8)
VALUES = st.sampled_from(["0", "1", "-1", "2", "-3", "12", "1/2", "-5/3"])
UNTIDY = re.compile(r"(?<![\d^])[01][xa(]|[-+] -|--|[-+] 0(?![/^])|/\d+[xa(]")


@settings(max_examples=400, deadline=None)
@given(TEMPLATES, VALUES, VALUES, VALUES, st.integers(-2, 2))
def test_tidying_keeps_the_value(template: str, a: str, b: str, c: str, n: int) -> None:
    values = {"a": a, "b": b, "c": c, "n": n}
    tidied = printed(f"{template} = x", **values).removesuffix(" = x")
    plain = re.sub(r"\{(.)\}(2?)", lambda hole: f"({values[hole[1]]}){hole[2] and '*2'}", template)
    assert not UNTIDY.search(tidied)
    for x in (Fraction(7, 11), Fraction(-13, 5)):
        try:
            expected = value_of(plain, x)
        except ZeroDivisionError:
            continue
        assert value_of(tidied, x) == expected
