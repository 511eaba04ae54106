"""Model-written pieces of working. "~" parts the lines, and "!" marks the first wrong one."""

import pytest

from wellposed_verifier.algebra.working.checking import check
from wellposed_verifier.algebra.working.findings import UncheckableError

RIGHT = """
5x - 2 = 18 ~ 5x = 18 + 2 = 20 ~ x = 20/5 = 4 ~ 5(4) - 2 = 18
5x - 2 = 18 ~ => 5x = 20 ~ so X = 4
5x - 2 = 18 ~ 5x = 18 + 2 ~ = 20 ~  ~ ∴ x = 4 ✓
解方程：3（y＋2）＝12 ~ 解：3y＋6＝12 ~ 得 y＝2
2θ + 1 = 8 ~ 2θ = 7 ~ θ = 3 1/2 ~ 3.5
\\frac{x}{3} + 1 = \\frac12 ~ 2x + 6 = 3 ~ $x = -\\frac{3}{2}$
x^2 - 7x + 12 = 0 ~ x - 3 = 0, x - 4 = 0 ~ x = 3 and x = 4 ~ x = 3 or 4 ~ {3, 4}
x^2 - 7x + 12 = 0 ~ x₁ = 3, x₂ = 4 ~ x1 = 3; x2 = 4 ~ x = 3, 4 ~ x=3或x=4
x^2 - 4x + 1 = 0 ~ (x - 2)^2 = 3 ~ x - 2 = ±√3 ~ x - 2 = +-sqrt(3) ~ x = 2 +- sqrt(3)
x^2 - 4x + 1 = 0 ~ x = (4 ± sqrt(16 - 4))/2 = 2 ± sqrt(3) ~ x = 2 ± √3
x^2 = 2 ~ x = ±√2 ≈ ±1.41
x^2 = 16 ~ |x| = 4 ~ x = +-4 ~ x = +/-4
x^2 - 6x + 9 = 0 ~ (x - 3)^2 = 0 ~ x = 3 (double root) ~ x₁ = x₂ = 3
x^3 = 4x ~ x(x^2 - 4) = 0 ~ x = 0 or x = ±2 ~ x = 0, x = ±2
x^2 + 4 = 0 ~ x^2 = -4 ~ no real solutions ~ 无解
2(x + 1) = 2x + 5 ~ 2 = 5 ~ no solution
2(x + 1) = 2x + 2 ~ 0 = 0 ~ all real numbers ~ infinitely many solutions
sqrt(x + 6) = x ~ x + 6 = x^2 ~ x = 3 or x = -2 ~ x = 3
sqrt(x + 6) = x ~ x + 6 = x^2 ~ x = 3, x = -2 (extraneous)
sqrt(x + 6) = x ~ x + 6 = x^2 ~ x = 3 or x = -2 ~ sqrt(4) = -2 ~ x = 3
sqrt(x + 6) = x ~ x >= 0 ~ x + 6 = x^2 ~ x = 3
sqrt(x + 6) = x ~ x + 6 = x^2, x >= 0 ~ x = 3
sqrt(x + 6) = x ~ (sqrt(x + 6))^2 = x^2 ~ x + 6 = x^2 ~ x = 3
sqrt(x) = -3 ~ x = 9 ~ no solution
sqrt(x - 3) = sqrt(2x - 1) ~ x - 3 = 2x - 1 ~ x = -2 ~ no solution
sqrt(x + 5) + sqrt(x) = 1 ~ x + 5 = 1 - 2sqrt(x) + x ~ sqrt(x) = -2 ~ x = 4 ~ ∅
x^2/(x - 5) = 25/(x - 5) ~ x ≠ 5 ~ x^2 = 25 ~ x = ±5 ~ x = -5
x^2/(x - 5) = 25/(x - 5) ~ x^2 = 25, x ≠ 5 ~ x = -5
x^2/(x - 5) = 25/(x - 5) ~ x^2 = 25 ~ x = 5 or x = -5 ~ x ≠ 5 ~ x = -5
1/(x - 1) = 3/(x^2 - 1) ~ x^2 - 1 = 3(x - 1) ~ x = 1 or x = 2 ~ x = 2
|x - 1| = 2x + 4 ~ x - 1 = 2x + 4 or x - 1 = -2x - 4 ~ x = -5 or x = -1 ~ x = -1
|x - 1| = 2x + 4 ~ (x - 1)^2 = (2x + 4)^2 ~ x = -1
4 - 3x ≥ 10 ~ -3x ≥ 6 ~ -2 ≥ x ~ (-∞, -2] ~ x ∈ (-inf, -2]
|2x - 1| < 5 ~ -5 < 2x - 1 < 5 ~ x > -2, x < 3 ~ (-2, 3)
|x| > 2 ~ x < -2, x > 2 ~ x < -2 or x > 2 ~ (-∞, -2) U (2, ∞)
2x > 6; x + 1 < 2 ~ x > 3, x < 1 ~ no solution
x^3 - x > 0 ~ -1 < x < 0 or x > 1
sqrt(x - 1) < 2 ~ x - 1 < 4 ~ x < 5 ~ 1 <= x < 5
(x^2 - 9)/(x - 3) = 0 ~ x^2 - 9 = 0 ~ x = ±3 ~ x = -3
x^2 - 5x + 6 > 0 ~ (x - 2)(x - 3) = 0 ~ x = 2, x = 3 ~ x < 2 or x > 3
2x + y = 7; x + y = 4 ~ x = 3 ~ 3 + y = 4 ~ y = 4 - 3 = 1 ~ (3, 1) ~ (x, y) = (3, 1)
y = x + 1, 2x + 3y = 8 ~ 2x + 3(x + 1) = 8 ~ 5x = 5 ~ x = 1 ~ y = 2 ~ x = 1 and y = 2
x + y = 1; 2x + 2y = 5 ~ 2x + 2y = 2 ~ 0 = 3 ~ no solution
x + y = 1; 2x + 2y = 5 ~ y = 1 - x ~ 2x + 2(1 - x) = 5 ~ 2 = 5
x + y = 1; 2x + 2y = 2 ~ 0 = 0 ~ infinitely many solutions
x + y + z = 6; x - y = -1; y - z = -1 ~ 2x + z = 5; x - z = -2 ~ x = 1 ~ (1, 2, 3)
2x + 3y = 6 ~ 3y = 6 - 2x ~ y = 2 - 2x/3
(a + b)^2 - (a - b)^2 ~ = a^2 + 2ab + b^2 - (a^2 - 2ab + b^2) ~ = 4ab
(p + 2)(p - 2) = p^2 - 2p + 2p - 4 ~ = p^2 - 4
Simplify (x^2 - 9)/(x - 3) ~ (x + 3)(x - 3)/(x - 3) = x + 3
1/x + 1/y ~ (x + y)/(xy)
sqrt(50) + sqrt(2) ~ 5√2 + √2 ~ 6√2
sqrt(x^2) ~ |x|
2x + 4 ~ 2(X + 2)
2 + 3*4 ~ 2 + 12 ~ 14
4x + 1 = 9 | -1 ~ Step 1: 4x = 8 (subtract 1) ~ divide by 4 ~ 2. x = two
4x + 1 = 9 ~ 移项，得 4x = 8 → x等于二 ~ 经检验，x=2是原方程的解
x + y = 7; x - y = 1 ~ ①+②得 2x = 8 ~ x = 4 ~ 把x=4代入①，得 y = 3
x^4 - 10x^2 + 9 = 0 ~ let u = x^2 ~ u^2 - 10u + 9 = 0 ~ u = 1 or 9 ~ x = ±1 or x = ±3
(x + 2)^2 = 5(x + 2) ~ 令y=x+2 ~ y^2 = 5y ~ y₁=0, y₂=5 ~ x=-2或x=3
x^2 - 7x + 12 = 0 ~ a = 1, b = -7, c = 12 ~ Δ = b² - 4ac ~ Δ = 1 ~ x = (-b ± sqrt(Δ))/(2a)
x^2 - 7x + 12 = 0 ~ x - 3 = 0 ~ x = 3 ~ or x - 4 = 0 ~ x = 4 ~ x = 3 || x = 4
3x > 6; x - 1 < 4 ~ x > 2 ~ x < 5 ~ 2 < x < 5
sqrt(x + 6) = x ~ x + 6 = x^2 ~ x = 3 or x = -2 ~ x = -2 is extraneous ~ x = 3
sqrt(x + 6) = x ~ x + 6 = x^2 ~ x = 3 or x = -2 ~ x = -2（舍去）
x^3 + x = 1 ~ x^3 = 1 - x
x^90/2 + x^90/3 + x^90/6 ~ x^90
x + y = 9; x - y = 1 ~ x = sqrt(25); y = 4
1/f = 1/u + 1/v ~ f = uv/(u + v)
4x - 2y < 6 ~ -2y < 6 - 4x ~ y > 2x - 3
xy = 12; x + y = 7 ~ y = 7 - x ~ x(7 - x) = 12 ~ x = 3, x = 4 ~ y = 4 or 3 ~ (3, 4), (4, 3)
y = x^2; y = -2 ~ x^2 = -2 ~ no solution
"""

WRONG = """
moved-without-sign-change: 4x - 7 = 13 ~ !4x = 6 ~ x = 1.5
moved-without-sign-change: x + 8 = 11 ~ !x = 19
moved-without-sign-change: 5x + 2 = 2x + 11 ~ !7x = 13
moved-without-sign-change: 4x - 7 = 13 ~ !x = 3/2
moved-without-sign-change: x^2 = 3x + 4 ~ !x^2 + 3x + 4 = 0
moved-without-sign-change: 2x + 1 < 9 ~ !2x < 10
moved-without-sign-change: x + y = 9; x - y = 1 ~ x = 5 ~ 5 + y = 9 ~ !y = 14
moved-without-sign-change: x + y = 9; x - y = 1 ~ !y = 9 + x
moved-without-sign-change: sqrt(x + 6) = x ~ x + 6 = x^2 ~ !x^2 + x + 6 = 0
one-side-only: 4x - 7 = 13 ~ !4x = 13
one-side-only: 4x + 8 = 20 ~ !x + 2 = 20
one-side-only: 1 < x + 2 < 7 ~ !1 < x < 5
one-side-only: sqrt(x + 1) = 5 ~ !x + 1 = 5
one-side-only: x + 2y = 5; 3x - y = 1 ~ !3x + 6y = 5; 3x - y = 1
partial-distribution: 6(x - 2) = 18 ~ !6x - 2 = 18
partial-distribution: 2(x + 1) + 3(x + 2) = 18 ~ !2x + 1 + 3x + 2 = 18
partial-distribution: 7 - 2(x + 3) = 5 ~ !7 - 2x + 3 = 5
partial-distribution: 3(a + 2b) ~ != 3a + 2b
minus-not-distributed: 9 - (2x + 1) = 4 ~ !9 - 2x + 1 = 4
minus-not-distributed: -4(x - 2) = 4 ~ !-4x - 8 = 4
minus-not-distributed: 5a - (a - b) ~ !4a - b
minus-not-distributed: 2 - (x + 1)/3 = 5 ~ !6 - x + 1 = 15
unlike-terms-combined: 4x + 5 = 18 ~ !9x = 18
unlike-terms-combined: 7x - 2 = 15 ~ !5x = 15
unlike-terms-combined: 2a + 3b ~ !5ab
wrong-inverse: 5x = 20 ~ !x = 15
wrong-inverse: 5x = 20 ~ !x = 100
wrong-inverse: x/3 = 12 ~ !x = 4
wrong-inverse: -5x = 20 ~ !x = 25
wrong-inverse: x^2 = 36 ~ !x = 18
wrong-inverse: 12/x = 3 ~ !x = 36
inverted-division: 3/x = 5 ~ !x = 5/3
inverted-division: 8x = 2 ~ !x = 4
inverted-division: -7x = 3 ~ !x = -7/3
term-not-scaled: x/5 - 1 = 3 ~ !x - 1 = 15
term-not-scaled: 4x + 8 = 20 ~ !x + 8 = 5
one-side-only: x/2 + x/3 = 5 ~ !3x + 2x = 5
term-not-scaled: (x + 1)/2 + 1 = x/3 ~ !3(x + 1) + 1 = 2x
term-not-scaled: 6/x + 1 = 3 ~ !6 + 1 = 3x
sign-dropped: -4x = 20 ~ !x = 5
sign-dropped: 4x = -20 ~ !x = 5
sign-dropped: sqrt(x) = -3 ~ !sqrt(x) = 3 ~ x = 9 ~ no solution
sign-dropped: 3 - x = 10 ~ !x = 7
sign-dropped: 5 - 2x = 11 ~ !2x = 6
sign-dropped: 5 - 2x = 11 ~ -2x = 6 ~ !2x = 6
inequality-not-flipped: -5x ≤ 10 ~ !x ≤ -2
inequality-not-flipped: -x < 4 ~ !x < -4
inequality-not-flipped: 1 - 2x > 7 ~ !x > -3
inequality-not-flipped: -x/2 > 4 ~ !(-8, ∞)
inequality-not-flipped: -4 < -2x < 6 ~ !2 < x < -3
root-lost: x^2 = 4 ~ !x = 2
root-lost: (x - 1)^2 = 9 ~ !x - 1 = 3 ~ x = 4
root-lost: x(x - 2) = 3(x - 2) ~ !x = 3
root-lost: |x + 1| = 4 ~ !x + 1 = 4
root-lost: x^3 = 9x ~ !x^2 = 9
root-lost: x^2 - 2x - 1 = 0 ~ !x = 1 + √2
root-lost: sqrt(x + 6) = x ~ x + 6 = x^2 ~ x = 3 or x = -2 ~ !x = -2
square-of-sum: (x - 4)^2 = 9 ~ !x^2 - 16 = 9
square-of-sum: x^2 + 9 = 25 ~ !x + 3 = 5
square-of-sum: (2a + b)^2 ~ !4a^2 + b^2
square-of-sum: sqrt(x + 7) = x + 1 ~ !x + 7 = x^2 + 1
square-of-sum: sqrt(x^2 + 16) ~ !x + 4
elimination-sign-error: 3x + y = 11; x + y = 5 ~ !2x = 16
elimination-sign-error: 3x + y = 11; x - y = 1 ~ !4x = 10; x - y = 1
elimination-sign-error: x + 2y = 8; 3x - y = 3 ~ 3x + 6y = 24 ~ !5y = 21
substitution-without-brackets: y = x + 2; x + 3y = 14 ~ !x + 3x + 2 = 14
wrong-unknown-substituted: x + 3y = 11; x - y = -1 ~ y = 3 ~ !3 + 3y = 11
values-swapped: x + y = 9; x - y = 1 ~ !x = 4, y = 5
values-swapped: x + y = 9; x - y = 1 ~ x = 5 ~ y = 4 ~ !(4, 5)
moved-without-sign-change: x^3 + x = 1 ~ !x^3 = 1 + x
moved-without-sign-change: v = u + at ~ !v + u = at
moved-without-sign-change: y = x^2; y = x + 6 ~ x^2 = x + 6 ~ !x^2 + x + 6 = 0
inequality-not-flipped: 4x - 2y < 6 ~ -2y < 6 - 4x ~ !y < 2x - 3
root-lost: x^4 - 10x^2 + 9 = 0 ~ u = x^2 ~ u = 1 or u = 9 ~ !x = 1 or x = 3
root-lost: x^2 = 4 ~ !x = 2 ~ x = ±2
root-lost: sqrt(x + 6) = x ~ x + 6 = x^2 ~ x = 3 or x = -2 ~ !reject x = 3
root-lost: xy = 12; x + y = 7 ~ !x = 3
: x^2 = 4 ~ x = 2 ~ x = -2 ~ !x = 7
: 3x > 6; x - 1 < 4 ~ !x > 2
: xy = 12; x + y = 7 ~ x(7 - x) = 12 ~ !x = 3 or x = 4 or x = 5
: xy = 12; x + y = 7 ~ !(3, 4)
: 4x - 7 = 13 ~ !4x = 21
: 5x + 2 = 3x + 10 ~ !7x = 13x
: x^2 > 4 ~ !x > 2
: x + y = 10; x - y = 2 ~ !x = 6; y = 5
: 4x = 20 ~ !x = 6
: 4x = 20 ~ !x = -5
: 4x = 20 ~ !x = 20/4 = 6
: 4x = 20 ~ !no solution
: 3x = 1 ~ !x = 0.33
: 2x > 6 ~ !x < 3
: 2x > 6 ~ !x ≥ 3
: 2x = 6 ~ !x = 3 or x = 5 ~ x = 3
: x^2 = -4 ~ !x = ±2
: sqrt(x + 6) = x ~ !x + 6 = x^2 ~ x = 3 or x = -2
: x/(x - 3) = 3/(x - 3) ~ !x = 3
: x/(x - 3) = 3/(x - 3) ~ !x = 41 ~ no solution
: 1/x < 1 ~ !1 < x
: x + y = 9; x - y = 1 ~ !x + y = 9; 2x + 2y = 18
: x + y = 9; x - y = 1 ~ !no solution
: x + y = 1; x + y = 2 ~ !0 = 0
: x + y = 1; x + y = 2 ~ !x = 17
: sqrt(x^2) ~ !x
: 4x = 20 ~ !x = 6 ~ what?
"""

UNCHECKABLE = {
    "": "no lines",
    "2x = 6 ~ I give up": "line 1",
    "2x = 6 ~ 2x": "line 1",
    "2x = 6 ~ y = 3": "y is not an unknown",
    "2x = 6 ~ x = 6/0": "divides by zero",
    "x^13 + x = 1 ~ x^13 = 1 - x": "line 0",
    "2x = 6 ~ a = 3 ~ a = 3": "a is not an unknown",
    "x^2 = x + 1 ~ D = 1 + 4 = 6 ~ x = 1": "values that differ",
    "E = mc^2 ~ c = sqrt(E/m)": "signs of the letters",
    "xy = 12; x + y = 7 ~ x = 3 ~ y = 4": "one solution",
    "x + 2 = 5 ~ x = 5+-2": "or a sum",
    "2x = 5 ~ x = 2,5": "decimals",
    "2x + 1 = 7 ~ -1 ~ 2x = 6": "a number alone",
    "2x + 1 = 7 ~ 7 - 1 = 6 ~ x = 3": "on the side",
    "x + y = 9 ~ x - y = 1 ~ 2x = 10": "one line",
    "x^2 - 9 ~ (x - 3)(x + 3) = 0": "an equation",
    "x^2 > 9 ~ x = ±3": "critical values",
    "3x = 1 ~ x ≈ 0.33": "rounded",
    "2x + 2 = 6 ~ 2x = 4 => x = 2": "arrow",
    "x*y = 6; x^2 + y^2 = 13 ~ x = 2": "linear",
    "x + y = 9; x - y = 1 ~ 2x = 10 (3)": "label",
    "sqrt(a)*sqrt(b) ~ sqrt(a*b)": "one letter",
    "(a + b + c + d)^60 ~ 1": "limit",
    "9^99999999 ~ 1": "limit",
    "x = 1" + " ~ x = 1" * 100: "100 lines",
    "x = 1" + " → x = 1" * 100: "100 steps",
    f"x^2 = 1 ~ u = x{'+x' * 19} ~ v = u{'+u' * 19} ~ x = 1": "200 symbols",
    "x^4 < 5x^2 - 4 ~ u = x^2 ~ u = (1, 4) ~ x = 1": "as an inequality",
    "x = " + "1" * 2000: "2,000 characters",
}


def lines_of(text):
    return [line.strip() for line in text.split("~")]


@pytest.mark.parametrize("working", RIGHT.strip().splitlines())
def test_right_working_passes(working):
    assert check(lines_of(working)).first_error is None


@pytest.mark.parametrize("row", WRONG.strip().splitlines())
def test_the_first_wrong_line_is_found_and_named_only_if_a_rule_fits(row):
    mistake, working = row.split(": ", 1)
    lines = lines_of(working)
    wrong = next(index for index, line in enumerate(lines) if line.startswith("!"))
    finding = check([line.removeprefix("!") for line in lines])
    assert (finding.first_error, finding.mistake) == (wrong, mistake or None)


@pytest.mark.parametrize(("working", "cause"), UNCHECKABLE.items(), ids=lambda text: text[:40])
def test_what_cannot_be_read_or_decided_gets_no_verdict(working, cause):
    with pytest.raises(UncheckableError, match=cause):
        check(lines_of(working))
