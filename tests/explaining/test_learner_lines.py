"""The steps from lines that learners type, each by a method of their own. All are model-written."""

import pytest

from wellposed.v1.explaining_pb2 import ExplainRow
from wellposed_verifier.algebra.explaining.call import explain_all

NEXT_LINES = {
    "x^2 - 2x - 8 < 0": {
        "√((x-1)²) < 3": "|x - 1| < 3",
        "(x-1)^2 < 9": "|x - 1| < 3",
        "x^2-2x+1 < 9": "(x - 1)^2 < 9",
        "x^2-2x-8 = 0": "(x + 2)(x - 4) = 0",
        "x₁=-2，x₂=4": "-2 < x < 4",
        "(x+2>0且x-4<0)或(x+2<0且x-4>0)": "x > -2 and x < 4 or x < -2 and x > 4",
    },
    "x^2 - 5x + 6 = 0": {
        "x^2-5x = -6": "x^2 - 5x + 25/4 = 1/4",
        "x^2-5x+6.25 = 0.25": "(x - 2.5)^2 = 0.25",
        "4x^2-20x+25 = 1": "(2x - 5)^2 = 1",
        "x^2-2x-3x+6 = 0": "x(x - 2) - 3(x - 2) = 0",
        "x-2=0, x-3=0": "x = 2 or x = 3",
        "x₁-2=0, x₂-3=0": "x = 2 or x = 3",
        "x₁=(5+1)/2, x₂=(5-1)/2": "x = 3 or x = 2",
        r"x=\frac{5\pm\sqrt{25-24}}{2}": "x = 2 or x = 3",
    },
    "x^2 - 6x + 4 = 0": {"x^2-6x+9-5 = 0": "x^2 - 6x + 9 = 5"},
    "2x^2 + 3x - 1 = 0": {
        "2(x^2+(3/2)x) = 1": "x^2 + (3/2)x = 1/2",
        "x^2+1.5x-0.5 = 0": "x^2 + 1.5x = 0.5",
    },
    "x^2 + x + 1 = 0": {"x = (-1±√(-3))/2": "0 = 1"},
    "x^4 - 5x^2 + 4 = 0": {
        "(u-1)(u-4) = 0": "x^2 - 1 = 0 or x^2 - 4 = 0",
        "t²-5t+4 = 0": "x^4 - 5x^2 + 4 = 0",
        "x^2 = (5±3)/2": "x^2 = 1 or x^2 = 4",
    },
    "3(x + 2) = 21": {"so 3X = 21-6 = 15": "x = 5"},
    "|2x - 1| = 5": {"2x-1=5 or -(2x-1)=5": "2x - 1 = 5 or -2x + 1 = 5"},
    "|x - 1| = |2x + 4|": {"(x-1)^2-(2x+4)^2 = 0": "(3x + 3)(-x - 5) = 0"},
    "sqrt(x + 2) = x": {
        "(x-2)(x+1)=0, x≥0": "x - 2 = 0 and x >= 0 or x + 1 = 0 and x >= 0",
        "x=(1±3)/2, x≥0": "x = -1 and x >= 0 or x = 2 and x >= 0",
    },
    "sqrt(x + 5) + sqrt(x) = 5": {"√(x+5)√x = 10-x": "x(x + 5) = (10 - x)^2"},
    "2/x = 6/(x + 6)": {
        "2(x+6)=6x (x≠0, x≠-6)": "2x + 12 = 6x",
        "x(x+6)*2/x = x(x+6)*6/(x+6)": "2(x + 6) = 6x",
    },
    "3x + 5y = 20; 5x + 4y = 29": {
        "3x = 20-5y": "x = (20 - 5y)/3; 5x + 4y = 29",
        "x = (20-5y)/3": "x = (20 - 5y)/3; 5((20 - 5y)/3) + 4y = 29",
    },
}


def worked_from(statement, reached, **options):
    row = ExplainRow(statement=statement, reached=reached, typed=True, **options)
    return explain_all([row]).solutions[0]


@pytest.mark.parametrize(
    ("statement", "reached", "line"),
    [(statement, *pair) for statement, pairs in NEXT_LINES.items() for pair in pairs.items()],
)
def test_the_next_step_keeps_to_the_learners_method(statement, reached, line):
    worked = worked_from(statement, reached)
    assert [step.line for step in worked.steps[:1]] == [line], worked.obstacle


@pytest.mark.parametrize(
    ("statement", "reached", "start"),
    [
        ("x^2 - 5x + 6 = 0", "x = 2, 3", "x = 2 or x = 3"),
        ("x^2 < 4", "x∈(-2, 2)", "-2 < x < 2"),
        ("x^2 >= 4", "x≤-2, x≥2", "x <= -2 or x >= 2"),
        ("x = x + 1", "无解", "0 = 1"),
        ("x + y = 10; x - y = 2", "(6, 4)", "x = 6; y = 4"),
    ],
)
def test_an_answer_in_any_form_needs_no_steps(statement, reached, start):
    worked = worked_from(statement, reached)
    assert (worked.start, list(worked.steps), worked.obstacle) == (start, [], "")


@pytest.mark.parametrize("reached", ["3x = 21 - 5 = 15", "3x = 21 - 6 = 16", "5, 6", "x = 1/0"])
def test_a_wrong_line_is_not_put_right_by_reading_it(reached):
    worked = worked_from("3(x + 2) = 21", reached)
    assert not worked.start
    assert "the verifier failed" not in worked.obstacle


def test_a_decimal_comma_is_read_in_both_texts():
    assert worked_from("2x + 0,5 = 3,5", "2x = 3,0", decimal_comma=True).steps[-1].line == "x = 1.5"


def test_a_line_that_has_already_been_cleared_is_still_checked_at_the_end():
    assert worked_from("2/x = 6/(x + 6)", "4x = 12").steps[-1].kind == "check-candidates"
