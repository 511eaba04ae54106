from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from wellposed_verifier.algebra.expressions import read_expression
from wellposed_verifier.algebra.scanning import tokenise
from wellposed_verifier.algebra.statements import translate
from wellposed_verifier.algebra.tokens import DecimalMark, UnreadableError
from wellposed_verifier.kernel.answers import read_answers
from wellposed_verifier.kernel.parser import parse_statement

# Each statement in the kernel's grammar, and the ways that people write it.
SPELLINGS = {
    "2x - 3 = 8": [
        "2x−3=8", "2x – 3 == 8", "２ｘ－３＝８", "2𝑥 − 3 = 8", "2 x\u00a0- 3 =\u200b 8",
        "+2x - 03 = 8.", "$2x-3=8$", "$$2x-3=8$$", r"\(2x-3=8\)", r"\[ 2x-3=8 \]",
        r"\displaystyle 2\,x\;-\;3\quad=8", r"\begin{equation*}2x-3=8\end{equation*}", "{2x-3=8}",
        "2x - 3 &= 8", "2x-3=8\n", "2x-3\n=8", "Solve 2x - 3 = 8.", "solve: 2x-3=8",
        "Solve for x: 2x-3=8", "Solve 2x-3=8 for x", "Solve the following equation. 2x-3=8",
        "Find x if 2x-3=8", r"\text{Solve } 2x-3=8", "Solve the equation $2x-3=8$ for $x$.",
        "Find the value of x: 2x-3=8", "2x-3=8, solve for x", "解方程：2x-3=8。",
        "解关于x的方程 2x-3=8", "求方程2x-3=8的解", "解下列一元一次方程：2x-3=8",
    ],
    "x^2 = 7": ["x²=7", "x**2=7", "x^{2}=7", "x^(2)=7", "{x}^{2}=7", "x ^ 2 = 7", "Solve x^2=7"],
    "x^12 = 1": ["x¹²=1", "x^{12}=1", "x^12=1"],
    "(1/2)x = 9": [
        r"\frac{1}{2}x=9", r"\dfrac12 x=9", r"\tfrac 1 2 x=9", r"\frac1{2}x=9", "½x=9", "(1/2)x=9",
        r"{1 \over 2}x=9", "1/2 x=9", "1/2x=9", r"\\frac{1}{2}x=9", "1⁄2x=9",
    ],
    "x/2 = 9": [r"\frac x2=9", r"\frac{x}2=9", "x÷2=9", r"x \div 2=9", "x:2=9", "x∕2=9"],
    "(x + 1)/(2x) = 3": [r"\frac{x+1}{2x}=3", r"\frac{\left(x+1\right)}{2x}=3", "[x+1]/[2x]=3"],
    "(1/x)/(2/3) = 1": [r"\cfrac{\frac1x}{\frac23}=1", "1/x ÷ 2/3 = 1"],
    "(x/2)/3 = 1": ["x/2/3=1", "x÷2÷3=1"],
    "x/4 = 3/5": ["x:4=3:5", "x∶4＝3∶5", "解比例：x：4=3：5"],
    "3*x = 6": ["3×x=6", "3·x=6", "3⋅x=6", r"3\cdot x=6", r"3\times x=6", "3∗x=6"],
    "x = 2*(-3)": ["x=2*-3", "x=2×−3"],
    "x + (-3) = 1": ["x + -3 = 1", "x+-3=1"],
    "x - (-3) = 1": ["x--3=1", "x - (-3) = 1"],
    "-x^2 = -(x + 1)": ["−x²=−(x+1)", "Solve -x^2=-(x+1)"],
    "0.5x = 1200": [".5x=1,200", r"0.5x=1{,}200", r"0.5x=1\,200", "0{,}5x=1200", "Solve .5x=1200"],
    "x = 1234567.5": ["x=1,234,567.5"],
    "x = 1.5*10^3": ["x=1.5e3", "x=1.5×10³", "x=1.5E3"],
    "2e + 1 = 5": ["2e+1=5"],
    "(15/100)x = 6": ["15%x=6", r"15\% x=6", "15％x=6"],
    "15/100*x = 6": ["15% of x = 6"],
    "(3 + 1/4)x = 1": ["3 1/4 x=1", r"3\frac{1}{4}x=1", "3¼x=1", "3 ¼ x=1", "3又1/4x=1"],
    "x - (3 + 1/4) = 1": ["x-3 1/4=1", r"x-3\frac14=1"],
    "3(x/4) = 1": [r"3\frac{x}{4}=1"],
    "x = 0.1 + 6/90": [r"x=0.1\overline{6}", r"x=0.1\dot{6}", "x=0.16\u0305"],
    "2(3 - (x + 1)) = x": [
        "2[3-(x+1)]=x", r"2\left[3-\left(x+1\right)\right]=x",
        "2【3-（x+1）】=x",
    ],
    "2(x + 1) = x": [r"2\{x+1\}=x", r"2\bigl(x+1\bigr)=x", r"2\left\{x+1\right\}=x"],
    "x(x - 1)(x + 2)^2 = 0": ["x (x−1) (x+2)²=0"],
    "x^2*x = 8": ["x²x=8"],
    "2sqrt(x + 1) = 6": [r"2\sqrt{x+1}=6", "2√(x+1)=6", "2 Sqrt[x+1]=6", "2SQRT(x+1)=6"],
    "sqrt(x) + 1 = 6": ["√x+1=6", r"\sqrt x+1=6", "x^(1/2)+1=6", "x^0.5+1=6", "sqrtx+1=6"],
    "sqrt(x + 1) = 6": [r"(x+1)^{\frac12}=6", "(x+1)**(1/2)=6", r"\sqrt[2]{x+1}=6"],
    "x*sqrt(2) = 4": ["xsqrt(2)=4", "x√2=4"],
    "sqrt(2)x = 4": [r"\sqrt2x=4", "√(2)x=4"],
    "root(3, x) = 2": [r"\sqrt[3]{x}=2", "∛x=2", "cbrt(x)=2", "x^{1/3}=2", "root(3, x)=2"],
    "root(3, x)^2 = 4": ["x^(2/3)=4", r"x^\frac{2}{3}=4"],
    "1/x^2 = 4": ["x^-2=4", "x⁻²=4", "x^{-2}=4", "x**(-2)=4"],
    "1/sqrt(x) = 4": [r"x^{-\frac{1}{2}}=4"],
    "x/x = 1": ["x^0=1"],
    "|x - 1| = 2": [
        "abs(x-1)=2", "Abs[x-1]=2", r"\left|x-1\right|=2", r"\lvert x-1\rvert=2", "｜x-1｜=2",
        r"\vert x-1\vert=2", r"\left\vert x-1\right\vert=2", r"\left\lvert x-1\right\rvert=2",
        r"\operatorname{abs}(x-1)=2", "∣x−1∣=2", r"\big|x-1\big|=2",
    ],
    "||x| - 1| = 2": ["||x|-1|=2", "abs(abs(x)-1)=2"],
    "|2*|x| - 1| = 3": [r"\left|2\left|x\right|-1\right|=3", "abs(2abs(x)-1)=3"],
    "|x|*|x - 1| = 2": ["|x||x-1|=2"],
    "x <= 4": [
        "x≤4", "x⩽4", "x≦4", "x=<4", r"x\le4", r"x\leq 4", r"x\leqslant 4", "x＜＝4", "x &lt;= 4",
        "解不等式：x≤4", "Solve the inequality x<=4",
    ],
    "x >= 4": ["x≥4", r"x\ge 4", r"x\geqslant4", "x=>4"],
    "-1 < x <= 4": [r"-1\lt x\le 4", "−1＜x≤4"],
    "x > 1 and x < 4": [
        "x>1且x<4", r"x>1\text{ and }x<4", "x>1, x<4", "x>1; x<4", "x>1 && x<4", r"x>1\land x<4",
        "(x>1) & (x<4)", "x>1 AND x<4", r"\begin{cases}x>1\\x<4\end{cases}", "x>1, and x<4",
    ],
    "x < 1 or x > 4": ["x<1或x>4", r"x<1 \quad\text{or}\quad x>4", "x<1, or x>4", "x<1orx>4"],
    "x < 2 or x > 2": ["x≠2", "x != 2", r"x\neq 2"],
    "x + y = 5; x - y = 1": [
        "x+y=5,x-y=1", "x+y=5，x-y=1。", "x+y=5\nx-y=1", "x+y=5\r\nx-y=1\r\n", "x+y=5 and x-y=1",
        "{x+y=5; x-y=1", "{x+y=5, x-y=1}", "x+y=5 ①；x-y=1 ②", "$x+y=5$, $x-y=1$", "x+y=5;x-y=1;",
        r"\begin{cases} x+y=5, \\ x-y=1. \end{cases}", "解方程组：x+y=5，x-y=1",
        r"\begin{aligned} x+y &= 5 \\[2pt] x-y &= 1 \\ \end{aligned}",
        r"\left\{\begin{array}{rcl} x+y &=& 5 \\ x-y &=& 1 \end{array}\right.",
        r"\begin{array}{rcrcr} x &+& y &=& 5 \\ x &-& y &=& 1 \end{array}",
        "Solve the system of equations: x+y=5; x-y=1", "Solve for x and y: x+y=5, x-y=1",
    ],
    "x + y = 2x - y; 2x - y = 3": ["x+y=2x-y=3"],
    "x^2 = 4 and x > 0": ["x²=4 (x>0)", "x²=4, x>0"],
    "x^2 = x and |x - (1)| > 0": ["x²=x, x≠1"],
    "x + y = 1200; x - y = 4": ["x+y=1,200, x-y=4"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("written", "strict"), [(text, strict) for strict, row in SPELLINGS.items() for text in row]
)
def test_a_spelling_is_translated_into_the_grammar(written, strict):
    assert translate(written).strict == strict


@pytest.mark.parametrize("strict", SPELLINGS)
def test_the_grammar_is_read_as_it_stands(strict):
    parse_statement(strict)
    assert translate(strict).strict == strict


REFUSALS = {
    "beyond this verifier": [
        "sin(x)=1", r"\sin x=1", "log(x)=2", "ln x=1", "pi x=3", r"\pi x=3", "πx=3", "e^x=2",
        "2^{x+1}=8", "2ˣ=8",
    ],
    "the word": ["sinx=1", "five x = 10", "x = 5 cm", "Solve in integers 2x=3", "xy=4"],
    "two ways": [
        "x/2y=1", "1/x(x+1)=2", "6÷2x=3", "√2x=4", "√x^2=4", "2^3x=8", "x^2^3=1", "x^1/2=3",
        "|2|x|-1|=3", r"2\frac32x=1", "x+1:2=3",
    ],
    "a sign is missing": ["x2-4=0", "x3-x2=0", "(x+1)2=9", "3 x 4=x", "2 3x=1"],
    "never closed": ["x=2(x+1", "|x=1"],
    "is missing": ["x+=1", "x=", "=3"],
    "is expected": ["2x+1", "x=1; 7"],
    "problem's number": ["(2) x+1=3"],
    "decimal comma": ["0,5x=2", "x=2,5"],
    "thousands or two": ["x+y=1,200x-y=3"],
    "between the equations": ["x+y=3 x-y=1", "x+y=3 -x+y=1"],
    "one way": ["1<x>0", "2x=4=x", "2x=4 => x=2"],
    "cannot mix": ["x<1 or x>2 and x<5"],
    "character": ["x!=3!", "x=30°", "x=⑦", "x=٣", "x=1\x00"],
    "which digits repeat": ["x=0.33...", "x=0.33…"],
    "LaTeX command": [r"\int x=1"],
    "empty": ["", " $ $ ", "Solve"],
    "past the limit": [
        "x=" + "1+" * 1000 + "1", "1=" + "(" * 60 + "x" + ")" * 60, "x=" + "√" * 500 + "2",
        "(" * 30 + "x" + ")^0" * 30 + "=1", "x=" + r"\frac" * 300 + " x",
    ],
    "index of a root": [r"\sqrt[13]{x}=1", r"\sqrt[n]{x}=1", "x^0.33=2"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("written", "cause"), [(text, cause) for cause, row in REFUSALS.items() for text in row]
)
def test_a_refusal_names_its_cause(written, cause):
    with pytest.raises(UnreadableError, match=cause):
        translate(written)


def test_a_reading_that_was_chosen_by_rule_is_noted():
    assert "(1/2)x" in translate("3/4x = 6").notes[0]
    assert translate(r"\frac34x = 6").notes == ()


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (r"2\theta = 1", "2θ = 1"),
        ("α+a=1; α-a=0", "α + a = 1; α - a = 0"),
        ("x1+x2=3; x1-x2=1", "x_1 + x_2 = 3; x_1 - x_2 = 1"),
        ("sqrt(v_{0})=2", "sqrt(v_0) = 2"),
    ],
)
def test_other_names_become_letters_and_come_back(written, shown):
    translation = translate(written)
    assert parse_statement(translation.strict).letters == sorted(translation.letters.values())
    assert translation.restore(translation.strict) == shown


def test_the_declared_unknowns_must_be_the_statements():
    assert translate("xy = 4", ["x", "y"]).strict == "x*y = 4"
    with pytest.raises(UnreadableError, match="given as x, but the statement has t"):
        translate("2t = 4", ["x"])


def test_the_decimal_mark_decides_commas_and_points():
    assert translate("0,5x = 1.200", mark=DecimalMark.COMMA).strict == "0.5x = 1200"
    with pytest.raises(UnreadableError, match="decimal mark"):
        translate("x = 1.200", mark=None)


def _combined(parts):
    (a, x), (b, y), form = parts
    forms = {
        "sum": (f"{{{a}}}+{{{b}}}", lambda: x + y),
        "difference": (f"{{{a}}}−{{{b}}}", lambda: x - y),
        "product": (rf"{{{a}}}\cdot-{{{b}}}", lambda: x * -y),
        "run": (f"{{{a}}}{{{b}}}", lambda: x * y),
        "fraction": (rf"\frac{{{a}}}{{{b}}}", lambda: x / y),
        "power": (f"{{{a}}}^{{-2}}", lambda: x**-2),
        "bars": (rf"\lvert {a}\rvert", lambda: abs(x)),
    }
    text, value = forms[form]
    try:
        return text, value()
    except ZeroDivisionError:
        assume(False)


_FORMS = st.sampled_from(["sum", "difference", "product", "run", "fraction", "power", "bars"])
_EXPRESSIONS = st.recursive(
    st.integers(-9, 9).map(lambda n: (str(n), Fraction(n))),
    lambda inner: st.tuples(inner, inner, _FORMS).map(_combined),
    max_leaves=8,
)


@given(_EXPRESSIONS)
def test_translation_keeps_an_expressions_value(expression):
    text, value = expression
    (read,) = read_answers([read_expression(tokenise(text), {}, []).text], 1)
    assert str(read) == str(value)
