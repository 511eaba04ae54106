"""Which equations in an explanation are queried, and which are set aside."""

import pytest

from wellposed.v1.working_pb2 import Working
from wellposed_tutor.path.explaining.claims import workings
from wellposed_tutor.path.explaining.open_work import OpenWork
from wellposed_verifier.algebra.working.call import check_all


def queried(said, atom="two-step"):
    results = check_all([Working(lines=lines) for lines in workings(said, atom)]).results
    return any(result.HasField("first_error") for result in results)


@pytest.mark.parametrize(
    ("said", "right", "wrong"),
    [
        ("for 2x + 3 = 11 take away 3 to get 2x = {}, then x = 4", 8, 14),
        ("2x+3=11\n2x=8\nx={}", 4, 5),
        ("x plus 5 equals 12, so x is {}.", 7, 17),
        ("12 take away 5 is {}", 7, 8),
        ("3 x 4 = {}", 12, 7),
        ("3*4 = 12+1 = {}", 13, 14),
        ("3x + 2x = {}x", 5, 6),
        ("3(x + 2) = 3x + {}", 6, 2),
        ("x/4 = 3/2 so 2x = {}", 12, 6),
        ("0.5x = 2 so 5x = {}.", 20, 2),
        ("x + y = 10 and x - y = 2, add them, 2x = {}", 12, 8),
        ("比如２ｘ＋３＝１１，两边减3得2x={}。", 8, 14),
        ("12减5等于{}", 7, 6),
        ("x + 1 = 3 so x = 2. And x - 4 = 5 gives x = {}", 9, 1),
    ],
)
def test_a_wrong_line_is_found_and_a_right_one_is_left(said, right, wrong):
    assert not queried(said.format(right)) and queried(said.format(wrong))


@pytest.mark.parametrize(
    "said",
    [
        "if x + 5 = 12 you subtract, but if x - 3 = 4 you add",
        "x + 5 = 12 or x - 3 = 9",
        "you get 3 = 5, which can't be",
        "x + 5 = 12 doesn't give x = 17",
        "3x + 2x = 6x is wrong",
        "3x = 12, divide by 3 x = 4",
        "with 3x + 2 the 2 is 1 of the terms",
        "3x + 5 = 26 minus 5 from both sides so 3x = 21",
        "x + 4 = 9 take away 4 and x = 5",
        "2x+3=11减3得2x=8",
        "9" * 2000,
        "(" * 900 + "=" + "1+" * 500,
    ],
    ids=lambda said: said[:40],
)
def test_what_is_no_claim_is_not_queried(said):
    assert not queried(said)


def test_an_equation_with_no_solution_is_a_fair_example_of_one():
    assert not queried("2(x + 3) = 2x + 3 has none", "how-many-solutions")


@pytest.mark.parametrize(
    ("problem", "line"),
    [
        ("3x + 5 = 26", "26 = 5 + 3y, y = {}"),
        ("3x + 5 = 26", "6x + 10 = 52, x = {}"),
        ("3x + 5 = 26", "3x + 6 = 27, x = {}"),
        ("3x + 5 = 26", "3*{} + 5 = 26"),
        ("3x + 5 = 26", "21/3 = {}"),
        ("5x + 2 = 2x + 23", "3x = 21, x = {}"),
        ("x + 5 = 12", "x + 6 = 13, x = {}"),
        ("0.3x + 0.5 = 2.6", "3x + 5 = 26, x = {}"),
        ("x + y = 10; x - y = 4", "2x = 14, x = {}"),
    ],
)
def test_an_open_problem_is_set_aside_in_its_other_forms_whatever_is_claimed(problem, line):
    work = OpenWork(statements=(problem,))
    assert all(work.is_touched_by(workings(line.format(n), "two-step")) for n in (7, 8))


def test_being_set_aside_does_not_tell_which_value_solves_an_open_problem():
    work = OpenWork(statements=("3x + 5 = 26",))
    probes = [workings(f"11x = {11 * value}, so x = 100", "two-step") for value in range(1, 20)]
    assert all(probes) and not any(map(work.is_touched_by, probes))
    assert all(map(OpenWork(in_test=True).is_touched_by, probes))
