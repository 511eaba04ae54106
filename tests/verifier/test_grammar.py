import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wellposed_verifier.kernel.limits import MalformedError
from wellposed_verifier.kernel.parser import parse_answer, parse_statement
from wellposed_verifier.kernel.verdicts import judge


@pytest.mark.parametrize(
    ("statement", "answers"),
    [
        ("-x^2 = -4", ["-2", "2"]),
        ("x = -2^2", ["-4"]),
        ("x = (-2)^2", ["4"]),
        ("2x^2 = 8", ["-2", "2"]),
        ("1/2*x = 3", ["6"]),
        ("(1/2)x = 3", ["6"]),
        ("1/(2x) = 3", ["1/6"]),
        ("x^2/4 = 1", ["-2", "2"]),
        ("x = 8/2^2", ["2"]),
        ("x = 10 - 3 - 2", ["5"]),
        ("x = 2(1/2)", ["1"]),
        ("0.1x + 0.2 = 0.3", ["1"]),
        ("  2 x(x-1)=0 ", ["0", "1"]),
    ],
)
def test_operators_bind_as_in_a_textbook(statement, answers):
    assert judge(statement, ["x"], answers, "polynomial", []).answers == answers


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("1/2x = 3", "column 4: a form like 1/2x can be read in two ways: write (1/2)x or 1/(2x)"),
        ("6/2(x + 1) = 3", "(1/2)x"),
        ("1/2 |x| = 3", "(1/2)x"),
        ("x/2/3 = 1", "(a/b)/c"),
        ("x^2^3 = 1", "(a^b)^c"),
        ("2^3x = 1", "2^3*x"),
        ("x^-1 = 2", "exponent"),
        ("x^0 = 1", "exponent"),
        ("x^0.5 = 2", "exponent"),
        ("2^x = 8", "exponent"),
        ("x2 = 4", "operator"),
        ("x = 1 1/2", "operator"),
        ("x = 1e5", "operator"),
        ("x + -3 = 0", "2*(-3)"),
        ("sin(x) = 0", "one letter"),
        ("2xy = 0", "x*y"),
        ("x < inf", "one letter"),
        ("|2|x| - 1| = 3", "bars"),
        ("x = 07", "leading zeros"),
        ("x = y = 1", "chain"),
        ("1 < x > 0", "chain"),
        ("x < 1 or x > 2 and x < 5", "only one of"),
        ("x + 1", "expected one of = < <= > >=, found the end"),
        ("(x = 1", "expected ')'"),
        ("x = 1)", "expected the end"),
        ("sqrt x = 1", "expected '('"),
        ("x = 1;", "column 7"),
        ("x = .5", "'.'"),
        ("x = 1_0", "'_'"),
        ("x = ３", r"'\uff13'"),
        ("x² = 4", r"'\xb2'"),
        ("x = 1\n", r"'\n'"),
        ("", "column 1"),
    ],
)
def test_a_refusal_says_where_and_what_to_write(text, advice):
    with pytest.raises(MalformedError) as refusal:
        parse_statement(text)
    assert advice in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    ["", "x", "2, 3", "(2, 3", "[1, 2, 3]", "[-inf, 2)", "(2, inf]", "(inf, 2)", "(1, 2, inf)"],
)
def test_a_text_that_is_no_answer_is_refused(text):
    with pytest.raises(MalformedError):
        parse_answer(text)


_PIECES = [*"xy012+-*/^()|=<>;,[] .", "sqrt(", "and", "or", "inf", "x", "(", ")", "é"]
_SOUP = st.lists(st.sampled_from(_PIECES), max_size=8).map("".join)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(_SOUP, _SOUP)
def test_any_text_gets_a_verdict_with_a_reason(left, answer):
    judgement = judge(f"{left} = x", ["x"], [answer], "linear", [])
    assert (judgement.verdict == "well-posed") == (judgement.detail == "")
