import pytest

from wellposed_verifier.algebra.claims import Question, read_claim
from wellposed_verifier.algebra.tokens import DecimalMark, UnreadableError
from wellposed_verifier.algebra.values import MisshapenError
from wellposed_verifier.kernel.answers import read_answers, same_set

ONE_ROOT = Question(("x",))
ROOTS = Question(("x",), several=True)
RANGES = Question(("x",), ranges=True)
SYSTEM = Question(("x", "y"))

# For each question and set, the ways that authors type it. The set's members are parted by " | ".
SPELLINGS = {
    (ONE_ROOT, "-7/2"): [
        "-7/2", "−3.5", "x = -3.50", "X=-3.5", "-3.5 = x", "=-3.5", "-3 1/2", "-3½", r"-3\frac12",
        r"$x=-\dfrac{7}{2}$", r"\boxed{-\frac72}", r"\boxed{x=-3.5}", "{-7/2}", "[-3.5]", "(-7/2)",
        "7/-2", "-(7)/(2)", "x = -7/2 = -3.5", "x=-3.5.", "-350%", "-3.5e0", "-35E-1",
        "ｘ＝－３．５", "Answer: x = -3.5", "The solution is x = -3.5.", "x is -3.5", "解：x=-3.5",
        "S = {-3.5}", "原方程的解为x=-3.5。", "x1 = x2 = -3.5", "x=-3.5 (double root)",
        "-3.5, -3.5", "x = -3.5 only", "x=-3.5, x=1 (extraneous)", "x = -3.5 (x = 1 is extraneous)",
        "x₁=-3.5，x₂=1（舍去）", "x=-3.5; 1 is an extraneous solution", "x = -3.5, x ≠ 0",
        "Conditional equation; x = -3.5", "x == -3.5", "x ≈ -3.5", "x ∈ {-3.5}",
    ],
    (ONE_ROOT, "1600"): ["1,600", "x = 1,600", "1.6×10³", r"1\,600"],
    (ONE_ROOT, "2/3"): [r"0.\overline{6}", "x = 2/3 ≈ 0.67", "⅔"],
    (ROOTS, "-1 | 6"): [
        "-1, 6", "6,-1", "-1; 6", "6 or -1", "-1 and 6", "x = -1 or x = 6", "x=-1,6", "x=6 or -1",
        "x1 = -1, x2 = 6", "x_1=-1; x_2=6", "x_{1}=6,x_{2}=-1", "x₁＝6，x₂＝－1", "x=6或x=-1",
        "6和-1", "6、-1", "{-1, 6}", r"\{-1,6\}", r"\left\{-1, 6\right\}", "(-1, 6)", "(6,-1)",
        "[-1, 6]", "(6), (-1)", "x ∈ {6; -1}", "x = {-1, 6}", "x = (-1, 6)", r"x=-1\text{ or }x=6",
        "x=-1 x=6", "x=-1\nx=6", "x = -1 & x = 6", "6 & -1", "$x=-1$ or $x=6$", "x = -1, or x = 6",
        "{-1} ∪ {6}", "x=-1 ∨ x=6", "(5±7)/2", "x = -1 OR x = 6", "{x | x = -1 or x = 6}",
        "x=-1,x=6", "x=6orx=-1", r"x=-1,\quad x=6", "Solutions: -1, 6", "(x=-1) or (x=6)",
        "{x=-1, x=6}",
    ],
    (ROOTS, "-100 | 100"): ["-100,100", "(-100,100)", "±100", "x = +-100", "+/-100", r"x=\pm100"],
    (ROOTS, "-8 | 8"): ["plus or minus 8", "x = + or - 8", "Two solutions: 8, -8"],
    (ROOTS, "1-sqrt(2)"): ["1 -√2"],
    (RANGES, "(-inf, 0) | (1, inf)"): ["(-inf, 0) and (1, inf)"],
    (ROOTS, "1200 | 1500"): ["1,200, 1,500", "1,200 or 1,500", "{1,200; 1,500}"],
    (ROOTS, "0 | 100 | 200"): ["0,100,200", "(0, 100, 200)", "100, 200, and 0"],
    (ROOTS, "-2 | -1 | 1 | 2"): ["±1, ±2", r"x=\pm1\text{ or }x=\pm2"],
    (ROOTS, "1-sqrt(3) | 1+sqrt(3)"): [
        "1 ± √3", r"x_{1,2}=1\pm\sqrt3", "x₁,₂ = 1 ± √3", "x1,2 = 1 ± √3",
        r"\frac{2\pm\sqrt{12}}{2}", "1 +- sqrt(3)", "1+sqrt3, 1-sqrt3", "1∓3^(1/2)",
        "x = 1+√3 ≈ 2.73 or x = 1-√3 ≈ -0.73",
    ],
    (ROOTS, ""): [
        "no solution", "No Solutions.", "no real solution", "No real roots", "none", "DNE", "∅",
        "does not exist", "{}", "{ }", r"\{\}", "[]", r"\emptyset", r"\varnothing", "Ø",
        "empty set", "the empty set", "x ∈ ∅", "S = ∅", r"\text{no solution}",
        "Contradiction; no solution", "There is no solution", "no solution (∅)",
        "no real number solutions", "无解", "无实数根", "原方程无解。", "没有实数解", "空集",
        "x=2是增根，原方程无解", "no solution (x = 2 is extraneous)", "x = 2 (extraneous)",
        "no_solution", "no\u00a0solution", "No solution, x ≠ 2", "no solution exists",
    ],
    (RANGES, "(-inf, inf)"): [
        "all real numbers", "All reals", "all", "any real number", "ℝ", "R", r"\mathbb{R}", "x ∈ R",
        r"x\in\mathbb R", "(-∞, +∞)", "(-oo, oo)", "(-infinity, infinity)", "]-∞; +∞[", "全体实数",
        "x为任意实数", "x is any real number", "true for all x", "-∞ < x < ∞", "{x | x ∈ ℝ}",
        "identity; all real numbers", "all real values of x", "x = all real numbers", "always true",
        "Infinitely many solutions (all real numbers)",
    ],
    (RANGES, "(-1, 6)"): [
        "(-1, 6)", "(-1;6)", "]-1, 6[", "-1 < x < 6", "6 > x > -1", "x > -1 and x < 6", "x>-1且x<6",
        "x > -1, x < 6", "x ∈ (-1, 6)", "{x | -1 < x < 6}", r"\{x \mid -1<x<6\}", "{x: -1<x<6}",
        "{x ∈ R | -1 < x < 6}", "解集为{x|-1＜x＜6}", r"\left(-1,6\right)", "(-1 < x) & (x < 6)",
    ],
    (RANGES, "[1, 200)"): ["[1,200)", "[1; 200[", "1 ≤ x < 200", r"\left[1, 200\right)"],
    (RANGES, "(-inf, 1200]"): ["x ≤ 1,200", "1200 >= x", "(-inf, 1,200]", r"(-\infty,1200]"],
    (RANGES, "(-inf, -1) | [6, inf)"): [
        "x < -1 or x ≥ 6", "x<-1或x≥6", "x < -1, x >= 6", "(-∞,-1)∪[6,∞)", "(-inf,-1)U[6,inf)",
        "(-inf, -1) u [6, inf)", "[6, inf) or (-inf, -1)", "(-inf, -1), [6, inf)", "R \\ [-1, 6)",
        r"x\in(-\infty,-1)\cup[6,+\infty)", "{x | x < -1} ∪ {x | x ≥ 6}", "]-∞;-1[ U [6;+∞[",
        "(-inf, -1) union [6, inf)", "{(-inf, -1), [6, inf)}",
    ],
    (RANGES, "0 | [1, inf)"): ["{0} ∪ [1, ∞)", "x = 0 or x ≥ 1", "0, [1, inf)"],
    (RANGES, "(-inf, 2) | (2, inf)"): [
        "x ≠ 2", "x != 2", r"x\ne2", "all real numbers except 2", "all reals except x = 2", "ℝ∖{2}",
        "R - {2}", r"\mathbb{R}\setminus\{2\}", "x ∈ R, x ≠ 2", "{x | x ≠ 2}", "x<2 or x>2",
        "all real numbers, x ≠ 2", "all x ≠ 2", "all real numbers but 2", "x≠2的一切实数",
    ],
    (RANGES, "(-inf, -2) | (-2, 2) | (2, inf)"): [
        "x ≠ ±2", "x ≠ -2, 2", "x ≠ 2 and x ≠ -2", "all real numbers except -2 and 2",
    ],
    (RANGES, "(0, 2) | (2, inf)"): ["x > 0 and x ≠ 2", "x>0, x≠2"],
    (RANGES, ""): ["x < -1 and x > 6", "6 < x < -1"],
    (SYSTEM, "(4, -1/2)"): [
        "(4, -1/2)", "（4，－0.5）", "4, -0.5", "[4, -0.5]", "(4; -0.5)", "{(4, -0.5)}",
        "x=4, y=-1/2", "y = -1/2 and x = 4", "x=4;y=-.5", "x=4 y=-0.5", "X = 4, Y = -0.5",
        "(x, y) = (4, -0.5)", "(y, x) = (-0.5, 4)", "x, y = 4, -0.5", "{x=4, y=-0.5}",
        "{x: 4, y: -0.5}", "(x=4, y=-0.5)", r"\begin{cases}x=4\\y=-\frac12\end{cases}",
        r"\left(4,-\frac{1}{2}\right)", "{x=4, y=-0.5", "S = {(4, -0.5)}",
        "方程组的解为x=4，y=-0.5", "x = 4 & y = -0.5", "x=4\ny=-0.5",
    ],
    (SYSTEM, "(1, 200)"): ["(1,200)", "x=1,y=200"],
    (SYSTEM, "(3, 3)"): ["x = y = 3"],
    (SYSTEM, ""): ["inconsistent", "No solution (inconsistent system)", "∅", "{}", "方程组无解"],
}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "question", "members"),
    [(text, *meaning) for meaning, row in SPELLINGS.items() for text in row],
)
def test_a_spelling_is_read_as_its_set(text, question, members):
    expected = read_answers(members.split(" | ") if members else [], len(question.names))
    claim = read_claim(text, question)
    assert same_set(claim.answers, expected)
    assert claim.stranger == ""


@pytest.mark.parametrize(
    "text",
    [
        "infinitely many", "Infinitely many solutions", "infinite solutions", "dependent system",
        "an infinite number of solutions", "consistent and dependent", "无数个解", "有无穷多组解",
    ],
)  # fmt: skip
def test_infinitely_many_names_no_set(text):
    assert read_claim(text, SYSTEM).answers is None


@pytest.mark.parametrize(
    ("text", "question"),
    [
        *((text, ROOTS) for text in [
            "see graph", "?", "2 3", "3 -2", "2x = 6", "x + 1", "±3i", "sqrt(-4)", "1/0", "9^9^9",
            "3 +", "(3", "±1 ± √2", "{∅}", "3 or no solution", "0.333...", "∞", "x", "x =", "5 m",
            "2 (rejected) 3", "extraneous", "independent", "nonempty", "1," * 200 + "1",
            "{" * 400 + "1" + "}" * 400, "not all real numbers", "all integers",
            "x∈" * 900 + "1", "NULL",
            "1/2 -1/2", "√2 -√2", "√(2) -√(2)", "3/2 (1.5)", "(2, 0), (-2, 0)",
            "Excluded values: x = 1",
        ]),
        ("(-inf, 2) and (-2, inf)", RANGES),
        *((text, RANGES) for text in ["x + 1 > 3", "(1, 2, 3)", "x > y", "x = 1 and x > 3"]),
        *((text, SYSTEM) for text in ["3", "(t, 2t)", "y = 2x", "a=1, b=2", "(±1, 2)", "x=1, x=2"]),
    ],
)  # fmt: skip
def test_unclear_text_is_not_guessed_at(text, question):
    with pytest.raises(UnreadableError):
        read_claim(text, question)


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("(5, 2)", RANGES),
        ("(3, -inf)", RANGES),
        ("x = 2 = 3", ROOTS),
        ("x = 2", SYSTEM),
        ("(1, 2, 3)", SYSTEM),
        ("all real numbers", SYSTEM),
    ],
)
def test_a_text_that_is_no_solution_set_is_told_from_an_unclear_one(text, question):
    with pytest.raises(MisshapenError):
        read_claim(text, question)


def test_another_letter_is_noticed():
    assert read_claim("t = 3", ONE_ROOT).stranger == "t"


@pytest.mark.parametrize(
    ("text", "members"),
    [("2,5", ["5/2"]), ("1.200,5", ["2401/2"]), ("1 200", ["1200"]), ("2,5; 3", ["5/2", "3"])],
)
def test_a_decimal_comma_is_read_when_it_is_the_mark(text, members):
    assert list(map(str, read_claim(text, ROOTS, DecimalMark.COMMA).answers)) == members
