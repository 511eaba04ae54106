from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wellposed_verifier.algebra.grading.call import ask as ask_sympy
from wellposed_verifier.algebra.grading.grader import grade
from wellposed_verifier.algebra.grading.reasons import MEANINGS, BadRowError


def table():
    for line in Path(__file__).with_name("answers.txt").read_text("utf-8").splitlines():
        if line.startswith("== "):
            *written, key = line[3:].split(" == ")
            options = dict(option.split("=") for option in " ".join(written).split())
            if "unknowns" in options:
                options["unknowns"] = tuple(options["unknowns"].split(","))
        elif line and not line.startswith("#"):
            reason, responses = line.split(": ", 1)
            for response in responses.split(" ¦ "):
                yield key, response, options, reason


CASES = list(table())


def no_sympy(question, nodes):
    pytest.fail(f"SymPy was asked whether {nodes} are {question}")


@pytest.mark.parametrize(("key", "response", "options", "reason"), CASES)
def test_a_response_gets_its_reason(key, response, options, reason):
    algebraic = any(sign in key + response for sign in ("sqrt", "cbrt", "|"))
    ask = ask_sympy if algebraic or options.get("form") == "factored" else no_sympy
    found = grade(key, response, ask, **options)
    assert found.reason == reason, found


def test_every_reason_is_reached():
    assert {reason for *_, reason in CASES} == set(MEANINGS) - {"empty", "timeout", "busy"}
    assert grade("3", " $ $ ", no_sympy).reason == "empty"


@pytest.mark.parametrize("response", ["1,200", "2,5", "2 1/2", "1/2x", "1.200", "一百五", "-2^2"])
def test_the_reading_is_the_same_whichever_key_it_would_match(response):
    keys = ["1200", "{1, 200}", "5/2", "{2, 5}", "1", "x/2", "1/(2x)", "105", "150", "4", "-4"]
    readings = {grade(key, response, no_sympy).read for key in keys}
    assert len(readings - {""}) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"key": ""}, "empty"),
        ({"key": "3 +"}, "key cannot be read"),
        ({"key": "x/0"}, "divides by zero"),
        ({"key": "y = 3", "unknowns": ("x",)}, "names y"),
        ({"key": "3", "unknowns": ("12",)}, "not a letter"),
        ({"key": "3", "locale": "German"}, "language tag"),
        ({"key": "3", "tolerance": "-1"}, "not a size"),
    ],
)
def test_the_authors_fault_is_not_the_learners(options, cause):
    with pytest.raises(BadRowError, match=cause):
        grade(response="3", ask=no_sympy, **options)


PIECES = [*"xy0123-+/^()[]{},=<|.±√ 二分之负", " or ", " and ", "half", "inf", "\\frac", "π", "%"]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(
    st.sampled_from(["3", "{1, 2}", "(1, 2)", "x > 1", "x + y", "y = 2x", "x = 1, y = 2"]),
    st.lists(st.sampled_from(PIECES), max_size=8).map("".join),
    st.sampled_from(["", "solved", "lowest-terms", "factored", "expanded"]),
)
def test_any_typing_gets_a_grade_and_a_form_never_makes_it_right(key, response, form):
    loose = grade(key, response, lambda *_: False)
    strict = grade(key, response, lambda *_: False, form)
    assert loose.read == strict.read
    assert loose.correct or strict.reason == loose.reason


@given(
    st.from_regex(r"([xy] ?= ?)?-?[0-9]{1,4}([./][0-9]{1,4})?", fullmatch=True),
    st.sampled_from(["x = 1/3", "0", "X = 2"]),
    st.sampled_from(["", "solved", "lowest-terms"]),
    st.sampled_from(["en", "de"]),
)
def test_a_full_stop_which_keeps_a_number_off_the_short_cut_changes_nothing(
    text, key, form, locale
):
    short, long = (grade(key, t, no_sympy, form, locale=locale) for t in (text, f"{text} ."))
    assert (short.reason, short.read) == (long.reason, long.read)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(["x = 0", "y = 2", "x = y", "x = 6y", "y = x^2"]), max_size=3))
def test_cases_of_which_one_is_a_formula_are_right_in_any_order(others):
    cases = [*others, "x = -y"]
    for response in (cases, cases[::-1]):
        assert grade(" or ".join(cases), " or ".join(response), no_sympy).reason == "equal"


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.permutations(["R", "r_1", "r_2", "N", "a_n", "r"]), st.sampled_from([" = ", " - "]))
def test_names_that_differ_in_case_or_subscript_are_kept_apart(names, sign):
    formula = f"{names[0]}{sign}{names[1]} + 2{names[2]}"
    found = grade(formula, formula, no_sympy)
    assert (found.reason, found.read) == ("equal", formula)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.permutations(["o", "f", "x"]), st.integers(1, 99), st.sampled_from(["", " "]))
def test_of_after_a_percentage_multiplies_whatever_the_letters(letters, percent, space):
    first, second, third = letters
    typed = f"{first} + {second} + {percent}%{space}of {third}"
    for key in (typed, f"{first} + {second} + {percent}{third}/100"):
        assert grade(key, typed, no_sympy).reason == "equal"
