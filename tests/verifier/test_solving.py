"""The kernel against equations built from their roots, and against SymPy."""

import operator
from math import prod

import sympy
from hypothesis import assume, example, given, reject, settings
from hypothesis import strategies as st

from wellposed_verifier.kernel.analysis import analyse
from wellposed_verifier.kernel.limits import MalformedError
from wellposed_verifier.kernel.parser import parse_statement
from wellposed_verifier.kernel.surd import Surd, surd
from wellposed_verifier.kernel.verdicts import judge

X = sympy.Symbol("x")
SMALL = st.integers(-9, 9)
POSITIVE = st.integers(1, 5)
RADICANDS = st.sampled_from([1, 2, 3, 5, 6, 7])
SURDS = st.builds(surd, SMALL, SMALL, RADICANDS, POSITIVE)


def exact(number: Surd):
    return (number.a + number.b * sympy.sqrt(number.d)) / sympy.Integer(number.c)


def written(polynomial: sympy.Poly):
    return " + ".join(f"({c})x^{n}" if n else f"({c})" for (n,), c in polynomial.terms())


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.lists(SURDS, min_size=1, max_size=5), st.booleans())
@example([surd(0, 1, 2, 1), surd(577, 0, 1, 408), surd(1393, 0, 1, 985)], False)
@example([surd(n, 0, 1, 1) for n in range(1, 13)], False)
def test_a_polynomial_built_from_roots_has_just_those_roots(numbers, with_complex_roots):
    factors = [
        [n.c**2, -2 * n.a * n.c, n.a**2 - n.b**2 * n.d] if n.b else [n.c, -n.a] for n in numbers
    ]
    factors += [[1, 1, 1]] * with_complex_roots
    polynomial = prod(sympy.Poly(factor, X) for factor in factors)
    roots = {surd(n.a, sign * n.b, n.d, n.c) for n in numbers for sign in (1, -1)}
    answers = [str(root) for root in sorted(roots, key=lambda n: (n.a + n.b * n.d**0.5) / n.c)]

    judgement = judge(f"{written(polynomial)} = 0", ["x"], answers, "polynomial", [])

    assert (judgement.verdict, judgement.answers) == ("well-posed", answers)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(SURDS, SURDS)
def test_surds_are_ordered_by_value(first, second):
    assert (first < second) == bool(exact(first) < exact(second))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(SURDS)
def test_the_kernels_spelling_reads_back_as_the_same_number(root):
    statement = f"({root.c}x - ({root.a}))^2 = {root.b**2 * root.d}"
    found = judge(statement, ["x"], [], "polynomial", []).answers
    # Brackets make the kernel evaluate the answers, where it would have recognised their spelling.
    bracketed = [f"({answer})" for answer in found]
    assert judge(statement, ["x"], bracketed, "polynomial", []).verdict == "well-posed"


OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
FIELD, UNKNOWN = sympy.field([X], sympy.QQ)
TREES = st.recursive(
    st.sampled_from(["x", "x", 1, 2, ("-", "x", 1), ("+", "x", 1)]),
    lambda trees: st.tuples(st.sampled_from("//+-*"), trees, trees),
    max_leaves=6,
)


def text_of(tree):
    if isinstance(tree, tuple):
        return f"({text_of(tree[1])} {tree[0]} {text_of(tree[2])})"
    return str(tree)


def value_of(tree, divisors):
    """SymPy cancels as it goes, so the domain has to be noted on the way."""
    if not isinstance(tree, tuple):
        return UNKNOWN if tree == "x" else FIELD(tree)
    left, right = value_of(tree[1], divisors), value_of(tree[2], divisors)
    if tree[0] == "/":
        divisors.append(right)
    return OPERATORS[tree[0]](left, right)


def zeros(function):
    return set(sympy.Poly(function.numer.as_expr(), X).real_roots())


@settings(derandomize=True, deadline=None, max_examples=200)
@given(TREES, TREES)
def test_rational_equations_agree_with_sympy_and_a_domain_check(left, right):
    try:
        analysis = analyse(parse_statement(f"{text_of(left)} = {text_of(right)}"))
    except MalformedError:
        analysis = None
    divisors = []
    try:
        difference = value_of(("-", left, right), divisors)
    except ZeroDivisionError:
        assert analysis is None
        return
    assume("degree" not in analysis.obstacle)
    excluded = {root for divisor in divisors for root in zeros(divisor)}
    roots = zeros(difference) if difference else set()

    solution = analysis.solution
    if any(sympy.degree(sympy.minimal_polynomial(root, X), X) > 2 for root in roots | excluded):
        reject()
    assert [exact(value) for value in solution.excluded] == sorted(excluded)
    assert solution.identity == (not difference)
    if difference:
        assert [exact(answer) for answer in solution.answers] == sorted(roots - excluded)
