import itertools
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wellposed_verifier.kernel.analysis import analyse
from wellposed_verifier.kernel.equations import is_robust
from wellposed_verifier.kernel.fingerprint import shape
from wellposed_verifier.kernel.parser import parse_statement

SPECIFICATION = Path(__file__).parents[2] / "protos/wellposed/v1/verifier.proto"
NUMBERS = st.integers(-(10**6), 10**6)
NONZERO = NUMBERS.filter(bool)


def fingerprint(text):
    return analyse(parse_statement(text)).fingerprint


def test_the_examples_of_the_specification_hold():
    examples = re.findall(r"^//   (.+?)  +(\S+)  +(s:\w{32})$", SPECIFICATION.read_text(), re.M)
    assert len(examples) == 3
    for text, its_shape, its_fingerprint in examples:
        assert (shape(parse_statement(text)), fingerprint(text)) == (its_shape, its_fingerprint)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x - (y + 1) = (0 + (x))", "=(+(*(+(1,u2),-),u1),+(0,u1))"),
        ("10.0|b|^2 = -sqrt(B)/2", "=(*(-,/(2),sqrt(u1)),*(10,^(abs(u2),2)))"),
        ("x = 1; y = x", "and(=(1,u1),=(u1,u2))"),
        ("x > 9 or 1 < x < 2", "or(<(9,u1),and(<(1,u1),<(u1,2)))"),
    ],
)
def test_shapes_never_change(text, expected):
    assert shape(parse_statement(text)) == expected


@pytest.mark.parametrize(
    "text",
    ["2x^2 - 10x + 12 = 0", "-x^2 + 5x - 6 = 0", "(t - 2)(t - 3) = 0", "0.5x^2 + 3 = (5/2)x"],
)
def test_a_quadratic_is_its_lowest_coefficients(text):
    assert fingerprint(text) == "1,-5,6"


@settings(derandomize=True, deadline=None)
@given(NONZERO, NUMBERS, NUMBERS, NONZERO, NONZERO, st.permutations(range(3)), st.integers(0, 3))
def test_a_quadratic_survives_any_scaling_and_reordering(a, b, c, top, bottom, order, split):
    terms = [f"({a})x^2", f"({b})x", f"({c})"]
    scaled = [f"(({top})/({bottom})){terms[index]}" for index in order]
    left, right = " + ".join(["0", *scaled[:split]]), " - ".join(["0", *scaled[split:]])
    assert fingerprint(f"{left} = {right}") == fingerprint(f"{' + '.join(terms)} = 0")
    assert not fingerprint(f"{left} = {right}").startswith("s:")


FACTORS = st.lists(st.sampled_from(["x", "2", "(x - 1)", "(1/x)", "|x|"]), min_size=1, max_size=3)
SIDES = st.lists(st.tuples(st.sampled_from("+-"), FACTORS), min_size=1, max_size=3)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(SIDES, SIDES, st.randoms(use_true_random=False))
def test_a_shape_survives_any_reordering(left, right, random):
    def shuffled(parts):
        return random.sample(parts, len(parts))

    def side(terms):
        written = [sign + "*".join(shuffled(factors)) for sign, factors in shuffled(terms)]
        return "".join(written).removeprefix("+")

    assert fingerprint(f"{side(left)} < {side(right)}") == fingerprint(
        f"{side(right)} > {side(left)}"
    )


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("2x + 1 = 7", "7=1+y*2"),
        ("2x + 1 = 7", "((2)(x) + (1)) = (7)"),
        ("x + (1 + 2x) - 3 = 0", "(x + 1) + 2x + (-3) = 0"),
        ("(-2)x/3 = 1", "-(2*x/3) = 1"),
        ("(1/2)x = 0.50", "1/2*x = 0.5"),
        ("x + y = 3; x - y = 1", "a - b = 1 and 3 = b + a"),
        ("1 < x <= 3", "3 >= x and x > 1"),
    ],
)
def test_the_same_problem_written_differently_is_a_repeat(first, second):
    assert fingerprint(first) == fingerprint(second)


def test_different_problems_are_not_repeats():
    texts = [
        *["2x = 6", "x + 4 = 7", "4x = 12", "-2x = -6", "2x < 6", "2x <= 6", "2x > 6"],
        *["x - 1 = 2", "1 - x = 2", "x/2 = 3", "2/x = 3", "2(x + 1) = 6", "2x + 1 = 6"],
        *["(x - 1)/x = 2", "x/(x - 1) = 2", "x^2 = 4", "x^2 < 4", "x^3/x = 4", "x^2 = sqrt(16)"],
        *["x < 1 or x > 0", "x < 1 and x > 0"],
    ]
    assert len({fingerprint(text) for text in texts}) == len(texts)


def test_robustness_is_what_trying_every_misprint_shows():
    def real_roots(a, b, c):
        return (b * b >= 4 * a * c) + (b * b > 4 * a * c)

    for a, b, c in itertools.product(range(1, 5), range(-9, 10), range(-9, 10)):
        misprints = [m for e in (1, -1) for m in ((a + e, b, c), (a, b + e, c), (a, b, c + e))]
        kept = all(real_roots(*m) == real_roots(a, b, c) for m in misprints if m[0])
        assert is_robust([c, b, a]) == kept
