import json
import random

import pytest
import sympy

from wellposed_verifier.algebra.tools import texts
from wellposed_verifier.algebra.tools.catalogue import use
from wellposed_verifier.algebra.tools.outcomes import ToolError
from wellposed_verifier.algebra.tools.symbolic import worker

X, Y = sympy.symbols("x y", real=True)


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    """No clock runs here, so a busy machine cannot fail these tests."""
    monkeypatch.setattr(texts.WORKERS, "reply", worker.answer)


def outcome(name, **arguments):
    try:
        return use(name, json.dumps(arguments)).value
    except ToolError as error:
        return error.code


def detail(name, **arguments):
    try:
        return use(name, json.dumps(arguments)).detail
    except ToolError as error:
        return error.detail


def read_back(text):
    """SymPy's own reading of a result, so that the tools' reader does not judge itself."""
    return sympy.sympify(text, {"x": X, "y": Y, "inf": sympy.oo})


def polynomial(rng, degree):
    return rng.randint(1, 3) * X**degree + sum(rng.randint(-4, 4) * X**n for n in range(degree))


def assert_same_points(found, expected):
    points = [[float(read_back(value)) for value in row.values()] for row in found]
    wanted = sorted([float(value) for value in point] for point in expected)
    assert points == [pytest.approx(point) for point in wanted]


def test_equations_agree_with_sympy_where_its_roots_are_in_the_domain():
    rng = random.Random(1)
    for _ in range(25):
        top, bottom = polynomial(rng, 2), polynomial(rng, 1)
        roots = {root for root in sympy.real_roots(top) if bottom.subs(X, root) != 0}
        found = outcome("solve_equations", exprs=[f"({top})/({bottom})"], vars=["x"])
        assert_same_points(found, [[root] for root in roots])
        roots = {root for root in sympy.real_roots(top - bottom**2) if top.subs(X, root) >= 0}
        found = outcome("solve_equations", exprs=[f"sqrt({top}) = abs({bottom})"], vars=["x"])
        if top != sympy.expand(bottom**2):
            assert_same_points(found, [[root] for root in roots])


def test_systems_agree_with_sympy():
    rng = random.Random(2)
    for power in [1, 2] * 8:
        first = X**power + rng.randint(1, 3) * Y**power - rng.randint(-2, 30)
        system = [first, rng.randint(1, 3) * X - Y - rng.randint(-4, 4)]
        expected = [(s[X], s[Y]) for s in sympy.solve(system, [X, Y], dict=True)]
        found = outcome("solve_equations", exprs=list(map(str, system)), vars=["x", "y"])
        assert_same_points(found, expected)


def test_simplify_agrees_with_sympy():
    rng = random.Random(3)
    for _ in range(20):
        a, b, c = (polynomial(rng, rng.randint(1, 2)) for _ in range(3))
        found = read_back(
            outcome("simplify", expr=f"({sympy.expand(a * b)})/({sympy.expand(a * c)})")
        )
        assert sympy.cancel(found - b / c) == 0
        assert sympy.degree(sympy.denom(sympy.together(found)), X) <= sympy.degree(c, X)


def test_limits_agree_with_sympy():
    rng = random.Random(4)
    for _ in range(25):
        point = rng.choice([0, 1, sympy.oo, -sympy.oo])
        small = rng.randint(1, 4) * (X - point if point in (0, 1) else 1 / X)
        top = rng.choice([sympy.sin(small), sympy.exp(small) - 1, sympy.log(1 + small), small + 1])
        value = top * polynomial(rng, 1) / (small ** rng.randint(1, 2) * polynomial(rng, 1))
        left, right = (sympy.limit(value, X, point, side) for side in "-+")
        found = outcome("limit", expr=str(value), var="x", to=str(point))
        assert found == "no_limit" if left != right else read_back(found) == left


@pytest.mark.parametrize(
    ("equations", "expected"),
    [
        ("x**2 - 5*x + 6", ["2", "3"]),
        ("x² = 2x + 1", ["1-sqrt(2)", "1+sqrt(2)"]),
        ("Eq(2*price + 3, 7)", ["2"]),
        (r"\frac{x}{2} == \sqrt[3]{-8}", ["-4"]),
        ("x^2 = 4, x > 0", ["2"]),
        ("x^2 + 1", []),
        ("sqrt(x-2)*(x-1)", ["2"]),
        ("sqrt(2x-1) = sqrt(x-2)", []),
        ("(x-1)^2/(x-1)", []),
        ("x/x = 1", ["(-inf, 0)", "(0, inf)"]),
        ("x^20 = 1", ["-1", "1"]),
        ("sqrt(x-2)*(x^20-1)", ["2"]),
        ("2^x = 8", ["3"]),
        ("2^x = 3^(x-1)", ["-log(3)/(-log(3) + log(2))"]),
        ("log(x) + log(x-3) = log(4)", ["4"]),
        ("(x+1)log(x)", ["1"]),
        ("xy = 6; x + y = 5; x < y", ["2 3"]),
        ("sqrt(x) + y = 3; x - y = 3", ["4 1"]),
        ("(x-1)^2/(x-1) = y; y = 0", []),
        ("pi x + y = 1; pi x + y = 2", []),
        ("x + y = 1; 2x + 2y = 2", "infinitely_many"),
        ("pi x + y = 1", "infinitely_many"),
        ("x^2 + y^2 = 1", "undecidable"),
        ("x^5 = x + 1", "undecidable"),
        ("sin(x)", "undecidable"),
        ("x^x = 1/4", "undecidable"),
        ("2^x = x^2", "undecidable"),
        ("x/0 = 1", "undefined"),
        ("x = 9^9^9", "too_large"),
    ],
)
def test_equations_are_solved_over_the_reals_or_not_at_all(equations, expected):
    found = outcome("solve_equations", exprs=[equations])
    assert (found if isinstance(found, str) else [" ".join(s.values()) for s in found]) == expected


def test_the_kernel_needs_no_worker(monkeypatch):
    monkeypatch.setattr(texts.WORKERS, "reply", None)
    found = outcome("solve_equations", exprs=["2e+1 = cost", "cost + e = 7"], vars="e, cost")
    assert found == [{"e": "2", "cost": "5"}]


def test_other_letters_are_parameters_of_linear_equations_only():
    assert outcome("solve_equations", exprs=["a*x + b"], vars=["x"]) == [{"x": "-b/a"}]
    assert detail("solve_equations", exprs=["a*x + b"], vars=["x"]) == "provided that a != 0"
    assert outcome("solve_equations", exprs=["x^2 = a"], vars=["x"]) == "undecidable"
    assert "vars has y" in detail("solve_equations", exprs=["x = 1"], vars=["x", "y"])
    assert "comma" in detail("solve_equations", exprs=["x = 1,200"])


@pytest.mark.parametrize(
    ("expr", "expected"),
    [
        ("0.1 + 0.2", "3/10"),
        ("-2^2 + 2^3^2 + 2**-1", "1017/2"),
        ("2xy + y x", "3*x*y"),
        ("1/2x", "x/2"),
        ("sin^2 x + cos(x)**2", "1"),
        ("sqrt(x^2 + 2x + 1)", "|x + 1|"),
        ("(-8)^(1/3)", "-2"),
        ("x^(1/3) x^(2/3)", "x"),
        ("1/(1 + sqrt(2))", "-1+sqrt(2)"),
        ("n!/factorial(n - 1)", "n"),
        ("log(8, 2) + ln(E) + tan(pi/4)", "5"),
        ("sqrt(-1)", "undefined"),
        ("0/(x - x)", "undefined"),
        ("1/(sin(1)^2 + cos(1)^2 - 1)", "undefined"),
        ("log(0)", "undefined"),
        ("tan(pi/2)", "undefined"),
        ("(1/2)!", "undefined"),
        ("0^0", "undefined"),
    ],
)
def test_simplify_is_exact_and_real(expr, expected):
    assert outcome("simplify", expr=expr) == expected


def test_simplify_says_what_it_cancelled():
    assert detail("simplify", expr="(x^2 - 1)/(x - 1)") == "provided that x - 1 != 0"


@pytest.mark.parametrize(
    ("expr", "to", "expected"),
    [
        ("sin(x)/x", 0, "1"),
        ("(1 + 1/x)^x", "oo", "E"),
        ("sqrt(x^2 + x) + x", "-inf", "-1/2"),
        ("2^x/x!", "∞", "0"),
        ("(x^2 - a^2)/(x - a)", "a", "2*a"),
        ("1/x^2", 0, "inf"),
        ("1/x", 0, "no_limit"),
        ("1/x", "0-", "-inf"),
        ("|x|/x", "0+", "1"),
        ("tan(x)", "pi/2", "no_limit"),
        ("cbrt(x)/x", 0, "inf"),
        ("x log(x)", 0, "0"),
        ("x^x", 0, "1"),
        ("sqrt(x)", "0-", "undefined"),
        ("sqrt(x)", -1, "undefined"),
        ("sin(1/x)", 0, "no_limit"),
        ("x sin(1/x)", 0, "0"),
        ("sin(x)^2 + cos(x)^2", "oo", "1"),
        ("exp(-x)/sin(x)", "oo", "undecidable"),
        ("a x", "oo", "undecidable"),
        ("x", "x + 1", "bad_arguments"),
    ],
)
def test_limits_have_two_sides_and_a_domain(expr, to, expected):
    assert outcome("limit", expr=expr, var="x", to=to) == expected


def test_a_limit_s_detail_tells_of_each_side():
    assert "-1 from the left, and 1 from the right" in detail("limit", expr="|x|/x", var="x", to=0)
    assert "not defined on the left" in detail("limit", expr="sqrt(x)", var="x", to=0)


@pytest.mark.parametrize(
    ("expr", "cause"),
    [
        ("", "is missing"),
        ("(x + 1", "never closed"),
        ("x = 1", "'=' is not expected"),
        ("__import__('os')", "'_' cannot be read"),
        ("x.real", "'.' cannot be read"),
        ("open(x)", "'open' is not known"),
        ("sinh(h)", "'sinh' is not known"),
        ("log_2(8)", "log(x, 2)"),
        ("sin(1, 2)", "does not take 2 arguments"),
        ("2 1/2", "a sign is missing"),
        ("2½", "cannot be read"),
        ("x/2y", "two ways"),
        ("x^1/2", "two ways"),
        ("e^2x", "two ways"),
        ("2*I", "over the reals"),
        ("oo - oo", "infinity is not a number"),
    ],
)
def test_text_that_is_no_formula_is_refused_with_the_cause(expr, cause):
    assert outcome("simplify", expr=expr) == "bad_arguments"
    assert cause in detail("simplify", expr=expr)


@pytest.mark.parametrize(
    ("within", "past", "limit"),
    [
        ("x".ljust(2000), "x".ljust(2001), "2,000 characters"),
        ("(" * 50 + "x" + ")" * 50, "(" * 51 + "x" + ")" * 51, "50 levels"),
        ("1^" * 50 + "1", "1^" * 900 + "1", "50 levels"),
        ("1e999", "1e1000", "1,000 digits"),
        ("10^3999", "10^4000", "4,000 digits"),
        ("1463!", "1464!", "4,000 digits"),
        ("1^9^9", "9**9**9", "4,000 digits"),
        ("2^(x + 9)", "2^(x + 9^9)", "4,000 digits"),
        ("3!", "(10^9)!", "4,000 digits"),
        ("x^100000", "x^100001", "100,000"),
        (
            "10^3999 * a + 3^8000 * b + 7^4700 * c + 11^3800 * d + 13^3500 * f",
            "10^3999*a + 3^8000*b + 7^4700*c + 11^3800*d + 13^3500*f + 17^3200*g",
            "20,000 characters",
        ),
    ],
    ids=lambda text: text[:20],
)
@pytest.mark.capped
def test_each_limit_on_a_formula_holds_on_both_sides(within, past, limit):
    assert outcome("simplify", expr=within) not in ("too_large", "bad_arguments", "undecidable")
    assert outcome("simplify", expr=past) == "too_large"
    assert limit in detail("simplify", expr=past)


@pytest.mark.capped
def test_each_limit_on_a_system_holds_on_both_sides():
    equations = [f"x{n} = {n}" for n in range(13)]
    assert len(outcome("solve_equations", exprs=equations[:12])[0]) == 12
    assert "12 unknowns" in detail("solve_equations", exprs=equations)
    assert outcome("solve_equations", exprs=["; ".join(["x = 1"] * 24)]) == [{"x": "1"}]
    assert "24 equations" in detail("solve_equations", exprs=["; ".join(["x = 1"] * 25)])
    # Each of y and z is one of as many values as x, whichever x is.
    ten, eleven = ("".join(f"(x - {n})" for n in range(count)) for count in (10, 11))
    assert len(outcome("solve_equations", exprs=["y = x", "z = x", ten])) == 10
    assert "1,000 candidate" in detail("solve_equations", exprs=["y = x", "z = x", eleven])
