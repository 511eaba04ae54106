import pytest

from wellposed_verifier.algebra.typeset import typeset
from wellposed_verifier.kernel.analysis import classify
from wellposed_verifier.kernel.limits import Budget, MalformedError, UndecidableError
from wellposed_verifier.kernel.parser import parse_statement
from wellposed_verifier.kernel.verdicts import judge

pytestmark = pytest.mark.capped


def outcome(statement, answers=(), family=None):
    try:
        parsed = parse_statement(statement)
        unknowns, family = parsed.letters, family or classify(parsed)
    except MalformedError:
        unknowns, family = ["x"], "polynomial"
    judgement = judge(statement, unknowns, list(answers), family, [])
    return judgement.verdict, judgement.detail


def nested(depth):
    return "(" * depth + "x" + ")" * depth


def system_with_roots(count):
    return f"0*({'+'.join(f'root(3,{100 + n}.5)' for n in range(count))}) + x = 1; y = 2"


def sum_of_roots(operations):
    return "sqrt(2)" + "+sqrt(3)" * operations


def odd_power(exponent):
    return f"root(3, x)^{exponent} = root(3, x)^{exponent} + x - 1"


@pytest.mark.parametrize(
    ("within", "past", "verdict", "limit"),
    [
        ("x = 1".ljust(2000), "x = 1".ljust(2001), "malformed", "2,000 characters"),
        (f"{nested(50)} = 1", f"{nested(51)} = 1", "malformed", "50 deep"),
        (f"x = {'9' * 1000}", f"x = {'9' * 1001}", "malformed", "1,000 digits"),
        (f"x = 0.{'9' * 999}", f"x = 0.{'9' * 1000}", "malformed", "1,000 digits"),
        ("x = 10^999", "x = 10^1000", "undecidable", "1,000 digits"),
        ("x = 9*10^999", "x = 9*10^999 + 10^999", "undecidable", "1,000 digits"),
        ("x = 2^3321", "x = 2^3322", "undecidable", "1,000 digits"),
        ("x^2 = 10^998", "x^2 = 4*10^999", "undecidable", "1,000 digits"),
        ("x^12 = 1", "x^13 = 1", "undecidable", "degree 12"),
        ("x^6*x^6 = 1", "x^6*x^7 = 1", "undecidable", "degree 12"),
        ("(x^2 - 1)^6 = 0", "(x^2 - 1)^7 = 0", "undecidable", "degree 12"),
        ("x^2 = 10^15 + 37", "x^2 = 10^18 + 3", "undecidable", "200,000 steps"),
        (f"{'|' * 50}1{'|' * 50} = x", f"{'|' * 51}1{'|' * 51} = x", "malformed", "50 deep"),
        (f"x = 1^{'9' * 1000}", f"x = 1^{'9' * 1001}", "malformed", "1,000 digits"),
        ("root(12, x) = 2", "root(13, x) = 2", "malformed", "from 3 to 12"),
        ("root(12, x) = 10^83", "root(12, x) = 10^84", "undecidable", "1,000 digits"),
        ("x = 10^999*y; y = 9", "x = 10^999*y; y = 10", "undecidable", "1,000 digits"),
        ("x^12 < 1", "x^13 < 1", "undecidable", "degree 12"),
        ("1/x^6*1/x^6 = 1", "1/x^6*1/x^7 = 1", "undecidable", "degree 12"),
        ("root(3, x) = x^8", "root(5, x) = x^5", "undecidable", "degree 24"),
        (odd_power(255), odd_power(256), "undecidable", "degree 255"),
        (system_with_roots(62), system_with_roots(63), "undecidable", "limit of 64"),
    ],
    ids=lambda value: value[:24],
)
def test_a_statement_is_solved_up_to_a_limit_and_refused_past_it(within, past, verdict, limit):
    assert outcome(within)[0] == "answer-mismatch"
    assert outcome(past)[0] == verdict
    assert limit in outcome(past)[1]


@pytest.mark.parametrize(
    ("within", "past", "verdict", "limit"),
    [
        (["1"] * 100, ["1"] * 101, "malformed", "100 answers"),
        (["1".ljust(2000)], ["1".ljust(2001)], "malformed", "2,000 characters"),
        (["10^999/10^999"], ["10^1000/10^1000"], "undecidable", "1,000 digits"),
        ([nested(50).replace("x", "1")], [nested(51).replace("x", "1")], "malformed", "50 deep"),
        ([f"1.{'0' * 999}"], [f"1.{'0' * 1000}"], "malformed", "1,000 digits"),
        (
            [f"1+({sum_of_roots(150)})*0"],
            [f"1+({sum_of_roots(151)})*0"],
            "undecidable",
            "150 operations",
        ),
    ],
    ids=lambda value: str(value)[:24],
)
def test_answers_are_read_up_to_a_limit_and_refused_past_it(within, past, verdict, limit):
    assert outcome("x = 1", within)[0] == "well-posed"
    assert outcome("x = 1", past)[0] == verdict
    assert limit in outcome("x = 1", past)[1]


@pytest.mark.parametrize(
    ("statement", "answers"),
    [
        (f"x = 9^{'9' * 999}", []),
        (f"(x + 1)^{'9' * 999} = 0", []),
        ("x = (((9^99)^99)^99)^99", []),
        ("x^12 + 7^900*x^7 + 3^2000*x^3 + 11^900*x = 5^1000", []),
        ("7^900*x^3 - 3^2000*x + 1 = 0", []),
        ("x^2 = 7^1001 + 2", []),
        ("x = 1", [f"9^{'9' * 999}"] * 100),
        ("x = 1", [f"1^{'9' * 999}"] * 100),
        ("x = 1", ["1" + "".join(f"+root(3, {n})-root(3, {8 * n})/2" for n in range(2, 30))]),
        ("+".join(f"sqrt(x + {n})" for n in range(100)) + " = 1", []),
        ("+".join(f"root(12, x + {n})" for n in range(3)) + " = 1", []),
        ("+".join(f"|x - {n}|" for n in range(150)) + " < 1", []),
        ("sqrt(x + " * 49 + "1" + ")" * 49 + " = 2", []),
        ("|x - " * 49 + "1" + "|" * 49 + " = 2", []),
        (f"sqrt(x)^{'9' * 999} = 2", []),
        (f"x < (sqrt(2) + sqrt(3))^{'9' * 999}", []),
        (" or ".join(f"x^5 - x < {n}" for n in range(100)), []),
        ("+".join(f"1/(sqrt(x + {n}) + x^2)" for n in range(40)) + " = 1", []),
    ],
    ids=lambda value: str(value)[:24],
)
def test_enormous_work_is_stopped_by_a_limit(statement, answers):
    verdict, detail = outcome(statement, answers)
    assert verdict == "undecidable"
    assert "past the limit" in detail


def test_a_budget_pays_for_its_last_step_and_no_other():
    budget = Budget()
    budget.spend(199_999, 0)
    budget.spend(1, 0)
    with pytest.raises(UndecidableError, match="200,000 steps"):
        budget.spend(1, 0)


def test_the_deepest_tree_does_not_exhaust_the_stack():
    expression = "1"
    for _ in range(50):
        expression = f"0-1*1({expression})^1/1"
    assert outcome(f"x = {expression}", [expression])[0] == "well-posed"
    assert typeset(expression).latex.count("frac") == 50
    assert outcome(f"x < {expression}", [f"(-inf, {expression})"], "inequality")[0] == "well-posed"


def test_deep_irrational_numbers_do_not_exhaust_the_stack():
    expression = "sqrt(2)" + "+sqrt(3)" * 70
    for _ in range(49):
        expression = f"0-1*1({expression})^1/1"
    assert outcome("x = 1", [expression])[0] in ("answer-mismatch", "undecidable")


def test_the_longest_product_does_not_exhaust_the_stack():
    assert outcome("x = 1" + "/1*1" * 498, ["1"])[0] == "well-posed"
