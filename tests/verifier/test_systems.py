import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from wellposed_verifier.kernel.verdicts import judge

VALUES = st.fractions(-5, 5, max_denominator=3)


@pytest.mark.parametrize(
    ("statement", "answers", "verdict"),
    [
        ("0.5x + y/3 = 2; 2(x - y) = -2", ["(2, 3)"], "well-posed"),
        ("x + y = 3; x - y = 1; 2x + y = 5", ["(4/2, 1)", "(2, 1)"], "well-posed"),
        ("x*(y + 1) - x*y = 2; y = x", ["(2, 2)"], "well-posed"),
        ("sqrt(2)x + y = 1; x = y", ["(1/(1 + sqrt(2)), sqrt(2) - 1)"], "well-posed"),
        ("x + y = 3; x - y = 1", ["(1, 2)"], "answer-mismatch"),
        ("x + y = 3; x - y = 1", ["2", "1"], "answer-mismatch"),
        ("x + y = 3; x - y = 1", ["(2, 1, 0)"], "answer-mismatch"),
        ("x + y = 3; x - y = 1", ["(2, 1)", "(0, 0)"], "answer-mismatch"),
        ("x + y = 3; x - y = 1; x = 5", [], "no-solution"),
        ("x + y = 1; 2x + 2y = 2", ["(0, 1)"], "infinitely-many"),
        ("x + 0y = 1; x = 1", [], "infinitely-many"),
        ("x*y = 1; x = 1", ["(1, 1)"], "undecidable"),
        ("x^2 = y; x = 1", ["(1, 1)"], "undecidable"),
        ("x/y = 1; x = 0", [], "undecidable"),
        ("|x| = y; x = 1", ["(1, 1)"], "undecidable"),
        ("x/(y - y) = 1; x = 1", [], "malformed"),
    ],
)
def test_a_system_gets_its_verdict(statement, answers, verdict):
    assert judge(statement, ["x", "y"], answers, "system", ["infinitely-many"]).verdict == verdict


@settings(derandomize=True, deadline=None, max_examples=120)
@given(st.data(), st.sampled_from(["xy", "xyz"]), st.sampled_from([0, 0, 1]))
def test_a_system_built_from_a_point_agrees_with_sympy(data, letters, error):
    point = [data.draw(VALUES) for _ in letters]
    row = st.lists(st.integers(-2, 2), min_size=len(letters), max_size=len(letters))
    rows = data.draw(st.lists(row, min_size=2, max_size=4))
    totals = [sum(a * x for a, x in zip(row, point, strict=True)) for row in rows]
    totals[0] += error
    statement = "; ".join(
        " + ".join(f"({a}){x}" for a, x in zip(row, letters, strict=True)) + f" = {total}"
        for row, total in zip(rows, totals, strict=True)
    )
    matrix, column = sympy.Matrix(rows), sympy.Matrix([sympy.Rational(t) for t in totals])

    judgement = judge(statement, list(letters), [f"({', '.join(map(str, point))})"], "system", [])

    if matrix.row_join(column).rank() > matrix.rank():
        assert (judgement.verdict, judgement.answers) == ("no-solution", [])
    elif matrix.rank() < len(letters):
        assert (judgement.verdict, judgement.answers) == ("infinitely-many", [])
    else:
        assert judgement.verdict == ("answer-mismatch" if error else "well-posed")
        solved = matrix.gauss_jordan_solve(column)[0]
        assert judgement.answers == [f"({', '.join(map(str, solved))})"]
    determinant = matrix.det() if matrix.is_square else None
    assert str(judgement.analysis.solution.determinant) == str(determinant)
