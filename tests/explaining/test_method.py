"""Which moves the method chooses, and that it gives no line that the kernel does not confirm."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wellposed_verifier.algebra.explaining import method
from wellposed_verifier.algebra.explaining.cases import solutions
from wellposed_verifier.algebra.explaining.method import explain
from wellposed_verifier.algebra.explaining.moves import Kind, Move, Step
from wellposed_verifier.kernel.answers import same_set

FIRST_MOVES = [
    ("3(x + 2) = 9", "expand", ("3(x + 2)",), "3x + 6 = 9"),
    ("7x - 4 + x = 52", "collect", ("7x + x",), "8x - 4 = 52"),
    ("x = 4/6", "simplify", ("4/6",), "x = 2/3"),
    ("3 < x", "swap-sides", (), "x > 3"),
    ("6x - 9 = 2x + 19", "add-to-both-sides", ("-2x",), "4x - 9 = 19"),
    ("x/2 - 2 = 3", "add-to-both-sides", ("2",), "x/2 = 5"),
    ("(2/3)x = 6", "multiply-both-sides", ("3/2",), "x = 9"),
    ("-x/2 < 3", "multiply-and-turn-sign", ("-2",), "x > -6"),
    ("1.2x = 0.3", "divide-both-sides", ("1.2",), "x = 0.25"),
    ("-2 < -2x <= 6", "divide-and-turn-sign", ("-2",), "1 > x >= -3"),
    ("x/3 - (x + 2)/4 = 4", "clear-denominators", ("12",), "4x - 3(x + 2) = 48"),
    ("1/(x^2 - 4) = 1/(2 - x)", "clear-denominators", ("(x + 2)(x - 2)",), "1 = -(x + 2)"),
    ("2(1 + 1/x) = 3", "clear-denominators", ("x",), "2x + 2 = 3x"),
    ("7/3 = (x + 1)/6", "cross-multiply", ("3", "6"), "42 = 3(x + 1)"),
    ("12x^2 - 21x = 0", "factor", ("3", "x", "4x - 7"), "3x(4x - 7) = 0"),
    ("3x(x - 2) - 5(x - 2) = 0", "factor", ("x - 2", "3x - 5"), "(x - 2)(3x - 5) = 0"),
    ("x^4 - 4x^2 - 45 = 0", "factor", ("x^2 + 5", "x^2 - 9"), "(x^2 + 5)(x^2 - 9) = 0"),
    ("x(x - 1) = 0", "zero-product", ("x", "x - 1"), "x = 0 or x - 1 = 0"),
    ("(x - 4)^2 = 8", "take-square-roots", ("x - 4", "8"), "x - 4 = 2sqrt(2) or x - 4 = -2sqrt(2)"),
    ("x^3 = 2", "take-roots", ("3", "x", "2"), "x = root(3, 2)"),
    ("x^2 - 8x = -10", "complete-square", ("16",), "x^2 - 8x + 16 = 6"),
    ("x^2 + x + 1 = 0", "quadratic-formula", ("1", "1", "1", "-3"), "0 = 1"),
    ("sqrt(x) + 2 = x", "isolate-root", ("-2",), "sqrt(x) = x - 2"),
    ("sqrt(x) = x - 2", "square-both-sides", ("sqrt(x)", "x - 2"), "x = (x - 2)^2"),
    ("|x + 2| = 2x - 4", "split-cases", ("x + 2",), "x + 2 = 2x - 4 or x + 2 = -2x + 4"),
    ("root(3, x + 1) = -2", "raise-both-sides", ("3", "root(3, x + 1)", "-2"), "x + 1 = -8"),
    ("|x - 5| > 3", "split-cases", ("x - 5",), "x - 5 < -3 or x - 5 > 3"),
    ("|x - 5| <= 3", "remove-bars", ("x - 5",), "-3 <= x - 5 <= 3"),
    ("x < 2x + 1 < 5", "split-chain", (), "x < 2x + 1 and 2x + 1 < 5"),
    ("(x - 1)/(x + 2) >= 0", "sign-chart", ("-2", "1"), "x < -2 or x >= 1"),
    ("x > 0; x <= 2", "intersect", (), "0 < x <= 2"),
    ("x > 1 or x > 2", "unite", (), "x > 1"),
    ("5x + y = 24; x - y = 6", "eliminate", ("y", "1"), "6x = 30; x - y = 6"),
    ("y = x + 4; 3x + 2y = 3", "substitute", ("y", "x + 4"), "y = x + 4; 3x + 2(x + 4) = 3"),
    ("|x| = -1", "no-solution", (), "0 = 1"),
    ("x(x + 1)/x = 3", "cancel", ("x",), "x + 1 = 3"),
    ("1/x - 2 < 0", "combine-fractions", ("x",), "(-2x + 1)/x < 0"),
    ("x^3 - x^2 - 4x + 4 = 0", "group", ("x - 1",), "x^2(x - 1) - 4(x - 1) = 0"),
    ("sqrt(x) < 2", "remove-root", ("x", "2"), "0 <= x < 4"),
    ("sqrt((x - 1)^2) < 3", "root-of-square", ("x - 1",), "|x - 1| < 3"),
    ("|x| = x", "split-ranges", ("x",), "x < 0 and -x = x or x >= 0 and x = x"),
    ("3sqrt(x) = x + 2", "square-both-sides", ("3sqrt(x)", "x + 2"), "9x = (x + 2)^2"),
    ("|x| < |x + 2|", "square-both-sides", ("|x|", "|x + 2|"), "x^2 < (x + 2)^2"),
    ("x/4 = 0.75", "multiply-both-sides", ("4",), "x = 3"),
    ("x*sqrt(x) > 8", "sign-chart", ("0", "4"), "x > 4"),
    ("5 = 5", "always-true", (), "0 = 0"),
]


@pytest.mark.parametrize(("statement", "kind", "operands", "line"), FIRST_MOVES)
def test_the_first_move_is_a_teachers(statement, kind, operands, line):
    step = explain(statement).steps[0]
    assert (step.kind, step.moves[0].operands, step.line) == (kind, operands, line)


def test_a_false_candidate_is_named_and_discarded():
    last = explain("sqrt(x + 2) = x").steps[-1]
    assert last == Step(Kind.CHECK_CANDIDATES, (Move(("-1",)),), "x = 2")


def test_a_named_method_is_followed_where_another_is_shorter():
    assert explain("2x^2 - 6x + 4 = 0", prefer=Kind.COMPLETE_SQUARE).lines[1:5] == [
        "x^2 - 3x + 2 = 0",
        "x^2 - 3x = -2",
        "x^2 - 3x + 9/4 = 1/4",
        "(x - 3/2)^2 = 1/4",
    ]
    assert explain("x^2 - 2x + 1 = 0", prefer=Kind.QUADRATIC_FORMULA).lines[1:] == [
        "x = (2 + sqrt(0))/2 or x = (2 - sqrt(0))/2",
        "x = 1",
    ]


def test_cases_take_a_move_together():
    (step,) = explain("x - 2 = 0 or x + 3 = 0").steps
    assert step.moves == (Move(("2",), 1), Move(("-3",), 2))


def test_a_multiplied_equation_is_put_back_before_substituting():
    assert explain("3x + 5y = 20; 5x + 4y = 29").lines[1:3] == [
        "15x + 25y = 100; 15x + 12y = 87",
        "13y = 13; 5x + 4y = 29",
    ]


@pytest.mark.parametrize(
    ("statement", "reached", "last"),
    [
        ("3(x + 2) = 9", "x + 2 = 9/3", "x = 1"),
        ("1.2x - 1.5 = 1.5", "12x = 30", "x = 2.5"),
        ("x^2 - 5x + 6 = 0", "(x - 5/2)^2 = 1/4", "x = 3 or x = 2"),
        ("x^2 - 5x + 6 = 0", "x(x - 2) - 3(x - 2) = 0", "x = 2 or x = 3"),
        ("sqrt(x + 2) = x", "sqrt(x + 2)^2 = x^2", "x = 2"),
        ("|x + 2| = 2x - 4", "x + 2 = 2x - 4 or x + 2 = -(2x - 4)", "x = 6"),
        ("2/x = 6/(x + 6)", "x/2 = (x + 6)/6", "x = 3"),
        ("|x - 5| < 3", "(x - 5)^2 < 9", "2 < x < 8"),
        ("x + y = 10; x - y = 2", "2x = 12", "x = 6; y = 4"),
        ("x + y = 10; x - y = 2", "x = 10 - y", "x = 6; y = 4"),
    ],
)
def test_it_goes_on_from_a_learners_own_way(statement, reached, last):
    explanation = explain(statement, reached)
    assert (explanation.obstacle, explanation.lines[-1]) == ("", last)


@pytest.mark.parametrize(
    ("statement", "last"),
    [
        ("sqrt(x) > 2", "x > 4"),
        ("sqrt(x + 2) > x", "-2 <= x < 2"),
        ("sqrt(x + 2) <= x", "x >= 2"),
        ("sqrt(x) > sqrt(4 - x)", "2 < x <= 4"),
        ("sqrt(x) + x < sqrt(x) + 1", "0 <= x < 1"),
        ("1/x < 2", "x < 0 or x > 1/2"),
        ("1 < |x| < 3", "-3 < x < -1 or 1 < x < 3"),
        ("|x| = x", "x >= 0"),
        ("|x - 1| + |x + 2| = 3", "-2 <= x <= 1"),
        ("x*|x| = 4", "x = 2"),
        ("x*sqrt(x) = 8", "x = 4"),
        ("(x - 1)sqrt(x - 2) = 0", "x = 2"),
        ("root(3, x)^2 - root(3, x) = 2", "x = -1 or x = 8"),
        ("1/(1 + 1/x) = 3", "x = -3/2"),
        ("6/(3/x) = 4", "x = 2"),
        ("x^4 - 2x^2 - 1 = 0", "x = sqrt(1 + sqrt(2)) or x = -sqrt(1 + sqrt(2))"),
        ("x^2 - 2sqrt(2)x + 1 = 0", "x = 1 + sqrt(2) or x = -1 + sqrt(2)"),
        ("(2x - 1)^3 > 2", "x > (1 + root(3, 2))/2"),
        ("x + y + z = 1; x - y = 0", "x = (1 - z)/2; y = (1 - z)/2"),
    ],
)
def test_shapes_beyond_the_bundled_schemas_are_worked(statement, last):
    explanation = explain(statement)
    assert (explanation.obstacle, explanation.lines[-1]) == ("", last)
    for line in explanation.lines[1:-1]:
        assert not explain(statement, line).obstacle


def test_a_dependent_system_names_the_unknown_that_is_free():
    system = "x + y = 1; 2x + 2y = 2"
    assert explain(system).steps[-1] == Step(Kind.FREE_UNKNOWNS, (Move(("y",)),), "x = 1 - y")
    assert explain(system, "y = 1 - x").steps[-1].moves == (Move(("x",)),)


def test_a_rule_that_loses_an_equation_of_a_dependent_system_is_caught(monkeypatch):
    system = "x + y + z = 1; x - y = 0"
    faulty = {system: Step(Kind.ELIMINATE, (Move(),), "x = y")}
    monkeypatch.setattr(method, "next_step", lambda text, *_: faulty.get(text))
    assert "does not confirm" in explain(system).obstacle


def test_a_solved_line_needs_no_steps():
    assert explain("sqrt(x + 2) = x", "x = 2") == method.Explanation("x = 2")


@pytest.mark.parametrize(
    ("statement", "reached", "why"),
    [
        ("2x = 6", "x = 4", "does not have the statement's solutions"),
        ("2x = 6", "x^2 = 9", "does not have the statement's solutions"),
        ("x^2 = 9", "x = 3", "does not have the statement's solutions"),
        ("sqrt(x) = 2", "0 = 0", "does not have the statement's solutions"),
        ("x + y = 10; x - y = 2", "2x = 8", "does not have the statement's solutions"),
        ("2x = 6", "y = 3", "no unknown y"),
        ("2x = ", "", "column 6"),
        ("x^3 + x = 1", "", "cannot write"),
        ("x^4 + x + 1 = 0", "", "finds no factor"),
        ("x^2 < 9", "x = 3", "does not have the statement's solutions"),
        ("x^2 < 9", "x = 3 or x = -4", "does not have the statement's solutions"),
        ("sqrt(x) < 2", "x < 4", "does not have the statement's solutions"),
        ("x + y = 1; 2x + 2y = 2", "x = 1", "does not have the statement's solutions"),
        ("2/x = 1", "x = 2 and |x - 2| > 0", "does not have the statement's solutions"),
    ],
)
def test_where_there_is_no_way_it_says_why(statement, reached, why):
    explanation = explain(statement, reached)
    assert why in explanation.obstacle
    assert not explanation.steps


@pytest.mark.parametrize(
    ("kind", "line"),
    [(Kind.DIVIDE, "x = 4"), (Kind.DIVIDE, "x = 3 or x = -3"), (Kind.SQUARE, "x^2 = 9")],
)
def test_a_faulty_rule_gives_no_steps(monkeypatch, kind, line):
    faulty = {"2x = 6": Step(kind, (Move(),), line)}
    monkeypatch.setattr(method, "next_step", lambda text, *_: faulty.get(text))
    explanation = explain("2x = 6")
    assert (explanation.steps, "does not confirm" in explanation.obstacle) == ((), True)


EXPRESSIONS = st.recursive(
    st.sampled_from(["x", "x", "2x", "0", "1", "3", "0.5", "sqrt(2)"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            ["{} + ({})", "{} - ({})", "({})({})", "({})/({})", "({})^2", "sqrt({})", "|{}|"]
        ),
        inner,
        inner,
    ),
    max_leaves=4,
)


@settings(deadline=None, max_examples=300, derandomize=True)
@given(EXPRESSIONS, st.sampled_from(["=", "=", "<", ">="]), EXPRESSIONS)
def test_any_statement_gets_its_solutions_or_a_reason(left, sign, right):
    statement = f"{left} {sign} {right}"
    explanation = explain(statement)
    if explanation.obstacle:
        assert not explanation.steps
    else:
        assert same_set(solutions(explanation.lines[-1]), solutions(statement))
