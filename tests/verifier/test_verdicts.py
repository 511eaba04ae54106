import pytest

from wellposed_verifier.kernel.verdicts import judge

ODDITIES = [
    ("2(x + 1) = 2x + 2", "linear", ["(-inf, inf)"], "identity"),
    ("3 = 3", "linear", ["(-inf, inf)"], "identity"),
    ("x/x = 1", "rational", ["(-inf, 0)", "(0, inf)"], "identity"),
    ("x^2/(x - 1) = 1/(x - 1)", "rational", ["-1"], "extraneous-root"),
    ("x^2 + 1 = 0", "quadratic", [], "no-real-roots"),
    ("x^2 + 1 = 0", "polynomial", [], "no-solution"),
    ("x + 1 = x", "linear", [], "no-solution"),
    ("1/(x - 1) = 2/(x - 1)", "rational", [], "no-solution"),
    ("4x^2 - 4x + 1 = 0", "quadratic", ["1/2"], "double-root"),
    ("x^2 - 2x - 1 = 0", "quadratic", ["1-sqrt(2)", "1+sqrt(2)"], "irrational-roots"),
    ("sqrt(x + 2) = x", "radical", ["2"], "extraneous-root"),
    ("sqrt(x)^2 = x", "radical", ["[0, inf)"], "identity"),
    ("|x| = -3", "absolute", [], "no-solution"),
    ("x^2 + 1 > 0", "inequality", ["(-inf, inf)"], "identity"),
    ("sqrt(x) < 0", "inequality", [], "no-solution"),
    ("x^2 + sqrt(2) = 0", "quadratic", [], "no-real-roots"),
    ("sqrt(3)x^2 - 2sqrt(3)x + sqrt(3) = 0", "quadratic", ["1"], "double-root"),
    ("x^2 = sqrt(2)x", "quadratic", ["0", "sqrt(2)"], "irrational-roots"),
]


@pytest.mark.parametrize(
    ("statement", "family", "answers", "verdict"),
    [
        ("x^2 - 5x + 6 = 0", "quadratic", ["2", "3"], "well-posed"),
        ("(1/2)x^2 - 2 = 0", "quadratic", ["-2", "2"], "well-posed"),
        ("x^2 + x = x^2 + 1", "linear", ["1"], "well-posed"),
        ("(x + 3)/x = -1/2", "rational", ["-2"], "well-posed"),
        ("x^2 = 2", "polynomial", ["-sqrt(2)", "sqrt(2)"], "well-posed"),
        ("(x - 1)^2 = 0", "polynomial", ["1"], "well-posed"),
        ("x^2 = 4", "linear", ["-2", "2"], "not-linear"),
        ("x^2 + x = x^2 + 1", "quadratic", ["1"], "not-quadratic"),
        ("sqrt(2)x = 4", "linear", ["2*sqrt(2)"], "well-posed"),
        ("|-3|*x = 6", "linear", ["2"], "well-posed"),
        ("(sqrt(2)sqrt(3) - sqrt(6))x^2 + x = 1", "quadratic", ["1"], "not-quadratic"),
        ("x = x", "quadratic", ["(-inf, inf)"], "not-quadratic"),
        ("x^3 = x", "quadratic", ["-1", "0", "1"], "not-quadratic"),
        ("6/x = 2", "linear", ["3"], "wrong-family"),
        ("x/6 = 2", "rational", ["12"], "wrong-family"),
        ("x = 2", "unspecified", ["2"], "wrong-family"),
        ("(x - 4)/(x - 4) = 2", "rational", [], "extraneous-root"),
        ("(x - 1)^2/(x - 1) = 0", "rational", [], "extraneous-root"),
        ("x + 3/(x - 5) = 5 + 3/(x - 5)", "rational", [], "extraneous-root"),
        ("1/(1/x) = 0", "rational", [], "extraneous-root"),
        ("1/(x - 1) + 1/(x^2 - 1) = 0", "rational", ["-2"], "well-posed"),
        *ODDITIES,
    ],
)
def test_a_decided_statement_gets_its_verdict_and_its_answers(statement, family, answers, verdict):
    judgement = judge(statement, ["x"], answers, family, [])
    assert (judgement.verdict, judgement.answers) == (verdict, answers)


@pytest.mark.parametrize(("statement", "family", "answers", "oddity"), ODDITIES)
def test_allowing_an_oddity_still_needs_the_right_answers(statement, family, answers, oddity):
    assert judge(statement, ["x"], answers, family, [oddity]).verdict == "well-posed"
    assert judge(statement, ["x"], ["77"], family, [oddity]).verdict == "answer-mismatch"


def test_waiving_one_oddity_uncovers_the_next():
    item = ("(x - 4)/(x - 4) = 2", ["x"], [], "rational")
    assert judge(*item, ["extraneous-root"]).verdict == "no-solution"
    assert judge(*item, ["extraneous-root", "no-solution"]).verdict == "well-posed"


@pytest.mark.parametrize(
    ("statement", "answers", "family", "verdict"),
    [
        ("x^3 = 2", ["two"], "quadratic", "malformed"),
        ("x^3 = 2", [], "quadratic", "not-quadratic"),
        ("sqrt(x) = 2", [], "quadratic", "wrong-family"),
        ("x^3 + x = 1", [], "polynomial", "undecidable"),
        ("x^13 = 1", [], "quadratic", "undecidable"),
        ("1/(x^3 + x - 1) > 0", [], "inequality", "undecidable"),
        ("x = 1", ["10^1000"], "linear", "undecidable"),
        ("x = 1", ["root(4, -1)"], "linear", "malformed"),
        ("root(2, x) = 1", [], "radical", "malformed"),
        ("root(13, x) = 1", [], "radical", "malformed"),
        ("x/(sqrt(8) - 2sqrt(2)) = 1", [], "linear", "malformed"),
        ("sqrt(x)/(x - x) < 1", [], "inequality", "malformed"),
        ("x = 1", ["10^1000", "1/0"], "linear", "malformed"),
        ("x = 1", ["sqrt(-1)"], "linear", "malformed"),
        ("x = 1", ["(2, 1)"], "linear", "malformed"),
        ("x/0 = 1", [], "linear", "malformed"),
        ("1/(x - x) = 1", [], "rational", "malformed"),
        ("x = 1", ["2"], "linear", "answer-mismatch"),
    ],
)
def test_the_earliest_verdict_wins_and_these_cannot_be_waived(statement, answers, family, verdict):
    assert judge(statement, ["x"], answers, family, [verdict]).verdict == verdict


@pytest.mark.parametrize(
    ("statement", "unknowns"),
    [
        ("x = 1", []),
        ("x = 1", ["y"]),
        ("x = 1", ["x", "y"]),
        ("x = 1", ["x", "x"]),
        ("x = 1; y = 1", ["y", "x"]),
        ("1 = 1", ["xy"]),
        ("1 = 1", []),
    ],
)
def test_the_unknowns_must_be_those_of_the_statement(statement, unknowns):
    assert judge(statement, unknowns, ["1"], "linear", []).verdict == "malformed"


@pytest.mark.parametrize(
    ("statement", "unknowns", "answers", "family"),
    [
        ("x + y = 10; x - y = 2", "xy", ["(6, 4)"], "system"),
        ("x = 1 and y = 2 and z = 3", "xyz", ["(1, 2, 3)"], "system"),
        ("sqrt(2x - 1) = 1/|x|", "x", ["1"], "radical"),
        ("||x| - 1| = 1/x", "x", ["(1 + sqrt(5))/2"], "absolute"),
        ("-1 < 2x <= 3", "x", ["(-1/2, 3/2]"], "inequality"),
        ("x < 1 or sqrt(x) >= 2", "x", ["[4, inf)", "(-inf, 1)"], "inequality"),
    ],
)
def test_a_family_is_told_from_how_the_statement_is_written(statement, unknowns, answers, family):
    judgement = judge(statement, list(unknowns), answers, family, [])
    assert (judgement.verdict, judgement.analysis.fingerprint[:2]) == ("well-posed", "s:")
    assert judge(statement, list(unknowns), answers, "polynomial", []).verdict == "wrong-family"


@pytest.mark.parametrize("text", ["x + y = 1", "x = 1 or x = 2", "x = 1 or y = 2", "x < y; y < 1"])
def test_some_statements_are_of_no_family(text):
    assert judge(text, sorted(set(text) & set("xy")), [], "system", []).analysis.kind is None


@pytest.mark.parametrize(
    ("statement", "answers", "right"),
    [
        ("2x^2 + 5x - 3 = 0", ["0.5", "-6/2", "1/2"], True),
        ("2x^2 + 5x - 3 = 0", ["1/2"], False),
        ("2x^2 + 5x - 3 = 0", ["-3", "1/2", "0"], False),
        ("2x^2 + 5x - 3 = 0", ["3", "-1/2"], False),
        ("2x^2 + 5x - 3 = 0", ["[-3, 1/2]"], False),
        ("3x = 1", ["0.33333333333333333333"], False),
        ("3x = 1", ["(1/3, 1/3, 1/3)"], False),
        ("x^2 = x + 1", ["(1 + sqrt(5))/2", "-2/(sqrt(5) + 1)"], True),
        ("x^2 = 6", ["sqrt(2)*sqrt(3)", "-sqrt(24)/|-2|"], True),
        ("x = sqrt(2) + sqrt(3)", ["sqrt(5 + sqrt(24))"], True),
        ("x = sqrt(2) + sqrt(3)", ["sqrt(5 + sqrt(24 + 1/10^40))"], False),
        ("x = 1", ["root(3, 2 + sqrt(5)) + root(3, 2 - sqrt(5))"], True),
        ("x^3 = 16", ["2root(3, 2)", "root(6, 256)"], True),
        ("x^3 = 2", ["1.259921049894873164767210607278"], False),
        ("x = 8", ["sqrt(2)^6"], True),
        ("x = x", ["(1, inf)", "(-inf, 1]"], True),
        ("x = x", ["(-inf, sqrt(3))", "(sqrt(2), inf)", "(-inf, 0)", "5"], True),
        ("x = x", ["(-inf, sqrt(2))", "(sqrt(3), inf)"], False),
        ("x = x", ["(-inf, 1)", "(1, inf)"], False),
        ("x = x", ["(-inf, 1)", "(1, inf)", "1"], True),
    ],
)
def test_answers_are_compared_by_value(statement, answers, right):
    verdict = judge(statement, ["x"], answers, "polynomial", ["identity"]).verdict
    assert verdict == ("well-posed" if right else "answer-mismatch")
