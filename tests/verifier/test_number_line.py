"""Roots, bars and inequalities: against known solutions, exact substitution and SymPy."""

import operator
from itertools import pairwise

import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from wellposed_verifier.kernel import tree
from wellposed_verifier.kernel.analysis import analyse
from wellposed_verifier.kernel.answers import Interval
from wellposed_verifier.kernel.limits import MalformedError
from wellposed_verifier.kernel.parser import parse_answer, parse_statement
from wellposed_verifier.kernel.verdicts import judge

X = sympy.Symbol("x")
SMALL = st.integers(-6, 6)
SIGNS = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def solve(text):
    return analyse(parse_statement(text)).solution


@pytest.mark.parametrize(
    ("statement", "answers", "discarded"),
    [
        ("sqrt(x - 5)*(x - 3) = 0", "5", "3"),
        ("sqrt(3x - 1) = sqrt(x - 3)", "", "-1"),
        ("sqrt(x) + sqrt(x + 5) = 5", "4", ""),
        ("sqrt(x) - sqrt(x + 5) = 5", "", "4"),
        ("sqrt(7 + sqrt(x)) = 3", "4", ""),
        ("sqrt(x + 2sqrt(x - 1)) + sqrt(x - 2sqrt(x - 1)) = 2", "[1, 2]", ""),
        ("sqrt(x^2) = -x", "(-inf, 0]", ""),
        ("sqrt(x) + sqrt(-x) = 0", "0", ""),
        # Clearing a denominator, inside a root or out, must bring in no candidate of its own.
        ("sqrt((x + 1)/(x - 1)) = 2", "5/3", ""),
        ("x/sqrt(x - 1) = 2/sqrt(x - 1)", "2", ""),
        # A constant root has no conjugate, so 3 - 2*sqrt(2) is no candidate.
        ("sqrt(x) = 1 + sqrt(2)", "3+2*sqrt(2)", ""),
        ("(x^2 - 2)/(x - sqrt(2)) = 0", "-sqrt(2)", "sqrt(2)"),
        ("x = sqrt(-4)", "", ""),
        ("root(3, 2x + 1) = -3", "-14", ""),
        ("root(3, x + 34) - root(3, x - 3) = 1", "-61; 30", ""),
        ("root(4, x) + sqrt(x) = 6", "16", "81"),
        ("sqrt(x)^3 = 2", "root(3, 4)", ""),
        ("x^5 = root(3, 2)", "root(5, root(3, 2))", ""),
        ("sqrt(|x|) = x - 2", "4", ""),
        ("|x - 1| = 2x", "1/3", ""),
        ("||x| - 2| = 1", "-3; -1; 1; 3", ""),
        ("|x - 1| + |x - 2| + |x - 3| + |x - 4| = 4", "[2, 3]", ""),
        ("x/|x| = 1", "(0, inf)", ""),
        ("x^2*(x^2 - 1)/(x - 2) >= 0 and x < 3", "[-1, 1]; (2, 3)", ""),
        ("x^2/(x^2 - 1) >= 0", "(-inf, -1); 0; (1, inf)", ""),
        ("sqrt(x + 2) > x", "[-2, 2)", ""),
        ("1 < x^3 <= 2", "(1, root(3, 2)]", ""),
        ("x^3 + x + 1 > 0 and x > 0", "(0, inf)", ""),
        ("x = 0 or 1/x = 2", "0; 1/2", ""),
        ("x = 0 and 1/x < 2", "", ""),
        ("x^4 - 5x^2 + 6 = 0", "-sqrt(3); -sqrt(2); sqrt(2); sqrt(3)", ""),
        ("(x^2 + x)^2 - 8(x^2 + x) + 12 = 0", "-3; -2; 1; 2", ""),
        ("x^4 - 2x^2 = 1", "-sqrt(1+sqrt(2)); sqrt(1+sqrt(2))", ""),
        ("((x - 1)^3 + 5)(x - 7) = 0", "1-root(3, 5); 7", ""),
        ("(x^3 - 2)(x^2 + 1) = 0", "root(3, 2)", ""),
        ("(sqrt(2) + sqrt(3))x = 1 + sqrt(2)", "-2-sqrt(2)+sqrt(3)+sqrt(6)", ""),
    ],
)
def test_the_solutions_and_the_discarded_candidates(statement, answers, discarded):
    solution = solve(statement)
    assert "; ".join(map(str, solution.answers)) == answers
    assert "; ".join(map(str, solution.discarded)) == discarded


def test_a_false_candidate_counts_even_if_it_cannot_be_written():
    assert judge("sqrt(x) = 2 - x^2", ["x"], ["1"], "radical", []).verdict == "extraneous-root"


@settings(derandomize=True, deadline=None, max_examples=100)
@given(SMALL, SMALL.filter(bool), st.integers(0, 6))
def test_a_radical_equation_built_from_a_root_keeps_the_other_only_if_it_is_true(r, a, value):
    c = value - r
    other = a - 2 * c - r
    statement = f"sqrt(({a})x + ({value**2 - a * r})) = x + ({c})"
    if other + c < 0:
        verdict = "extraneous-root"
    else:
        verdict = "well-posed" if other == r else "answer-mismatch"
    assert judge(statement, ["x"], [str(r)], "radical", []).verdict == verdict


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(SMALL, min_size=1, max_size=3), st.lists(SMALL, max_size=2), st.booleans())
def test_an_inequality_built_from_factors_agrees_with_sympy(zeros, poles, strict):
    top, bottom = ("".join(f"(x - ({n}))" for n in ns) or "1" for ns in (zeros, poles))
    product = sympy.prod(X - n for n in zeros + poles)
    relation = product < 0 if strict else product <= 0
    expected = sympy.solveset(relation, X, sympy.Reals) - sympy.FiniteSet(*poles)
    answers = solve(f"{top}/({bottom}) {'<' if strict else '<='} 0").answers
    assert sympy.Union(*map(as_set, answers)) == expected


class Undefined(Exception):
    pass


def sign(value):
    """SymPy cannot always prove a nested root to be zero, so fifty digits stand in for proof."""
    close = value.evalf(60)
    return 0 if abs(close) < 1e-50 else sympy.sign(close)


def substitute(node, x):
    """SymPy's value of a tree, with the check of the real domain that SymPy leaves out."""
    match node:
        case int():
            return sympy.Integer(node)
        case str():
            return x
        case tree.Sum(terms):
            return sum(substitute(term, x) for term in terms)
        case tree.Product(factors):
            return sympy.prod(substitute(factor, x) for factor in factors)
        case tree.Negative(inner):
            return -substitute(inner, x)
        case tree.Brackets(inner):
            return substitute(inner, x)
        case tree.Absolute(inner):
            return sign(value := substitute(inner, x)) * value
        case tree.Quotient(dividend, divisor):
            if not sign(value := substitute(divisor, x)):
                raise Undefined
            return substitute(dividend, x) / value
        case tree.Root(inner, index):
            side = sign(value := substitute(inner, x))
            if side < 0 and index % 2 == 0:
                raise Undefined
            return side * sympy.root(side * value, index)


def exact(number, default=None):
    return default if number is None else substitute(parse_answer(str(number)), None)


def as_set(answer):
    if not isinstance(answer, Interval):
        return sympy.FiniteSet(exact(answer))
    low, high = exact(answer.low, -sympy.oo), exact(answer.high, sympy.oo)
    return sympy.Interval(low, high, not answer.low_closed, not answer.high_closed)


EXPRESSIONS = st.recursive(
    st.sampled_from(["x", "x - 1", "x + 2", "3 - x", "2"]),
    lambda inner: (
        st.builds("({}) {} ({})".format, inner, st.sampled_from("+-*/"), inner)
        | st.builds(str.format, st.sampled_from(["sqrt({})", "(|{}|)", "root(3, {})"]), inner)
    ),
    max_leaves=3,
)


@settings(derandomize=True, deadline=None, max_examples=120)
@given(EXPRESSIONS, st.sampled_from(list(SIGNS)), EXPRESSIONS)
def test_a_number_is_in_the_solution_set_just_if_substituting_it_works(left, symbol, right):
    statement = parse_statement(f"{left} {symbol} {right}")
    try:
        solution = analyse(statement).solution
    except MalformedError:
        solution = None
    assume(solution)
    sets = [as_set(answer) for answer in solution.answers]
    ends = sorted({end for part in sets for end in (part.inf, part.sup) if end.is_finite})
    middles = [sympy.Rational(((a + b) / 2).evalf(10)) for a, b in pairwise(ends)]

    for x in [*ends, *middles, *map(sympy.Integer, range(-3, 5))]:
        try:
            first, second = (substitute(side, x) for side in statement.relations[0].sides)
            holds = bool(SIGNS[symbol](sign(first - second), 0))
        except Undefined:
            holds = False
        assert any(x in part for part in sets) == holds
