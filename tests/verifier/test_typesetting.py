from xml.etree import ElementTree

import pytest

from wellposed_verifier.algebra.typeset import typeset

CASES = [
    ("x^2-5x+6=0", "x^2 - 5x + 6 = 0", "x2−5x+6=0"),
    ("-x^12 + 0.50 = 1x", "-x^{12} + 0.50 = 1x", "−x12+0.50=1x"),
    ("(x + 3)/x = -1/2", r"\dfrac{x + 3}{x} = -\dfrac{1}{2}", "x+3x=−12"),
    ("(1/2)x = 1/(2x)", r"\dfrac{1}{2}x = \dfrac{1}{2x}", "12x=12x"),
    ("(x + 1)^2/2 = 0", r"\dfrac{(x + 1)^2}{2} = 0", "(x+1)22=0"),
    ("2(1/2)", r"2\left(\dfrac{1}{2}\right)", "2(12)"),
    ("(1/2)^2", r"\left(\dfrac{1}{2}\right)^2", "(12)2"),
    ("2*3*x = 1 - (-2)", r"2 \times 3 \cdot x = 1 - (-2)", "2×3⋅x=1−(−2)"),
    ("1 < |-x| <= sqrt(x)", r"1 < \left|-x\right| \le \sqrt{x}", "1<|−x|≤x"),
    ("x < 0 or x >= 1", r"x < 0 \text{ or } x \ge 1", "x<0\u2002or\u2002x≥1"),
    ("x = 1; y = 2", r"\begin{cases} x = 1 \\ y = 2 \end{cases}", "{x=1y=2"),
    ("1/2-3*sqrt(5)/2", r"\dfrac{1}{2} - \dfrac{3\sqrt{5}}{2}", "12−352"),
    ("2*root(3, x) = 1", r"2 \cdot \sqrt[3]{x} = 1", "2⋅x3=1"),
    ("2*sqrt(3)", r"2\sqrt{3}", "23"),
    ("(-inf, 3]", r"(-\infty, 3]", "(−∞,3]"),
    ("(6, -4)", "(6, -4)", "(6,−4)"),
]
CHILDREN = {"math": 1, "mfrac": 2, "msup": 2, "msqrt": 1, "mi": 0, "mn": 0, "mo": 0, "mtext": 0}
CHILDREN["mroot"] = 2


@pytest.mark.parametrize(("text", "latex", "symbols"), CASES)
def test_both_notations_show_what_was_written(text, latex, symbols):
    rendering = typeset(text)
    math = ElementTree.fromstring(rendering.mathml)
    assert (rendering.latex, "".join(math.itertext())) == (latex, symbols)
    for element in math.iter():
        if element.tag not in ("mrow", "mtable", "mtr", "mtd"):
            assert len(element) == CHILDREN[element.tag]


def test_only_a_unary_minus_is_set_close():
    math = ElementTree.fromstring(typeset("-x - 1 = -2").mathml)
    forms = [sign.get("form") for sign in math.iter("mo") if sign.text == "−"]
    assert forms == ["prefix", None, "prefix"]


def test_fractions_are_full_size_at_any_depth():
    math = ElementTree.fromstring(typeset("1/(1/x) = 2").mathml)
    assert [fraction.get("displaystyle") for fraction in math.iter("mfrac")] == ["true", "true"]
