"""A faulty schema is refused with its place, what was found and what was expected."""

import pickle
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wellposed_generator import bundled
from wellposed_generator.expansion import build, plan
from wellposed_generator.schema import SchemaError, load

GOOD = {
    "schema": 'schema "s"',
    "family": "family linear",
    "answer": "answer { root: int in [1, 3] }",
    "statement": 'statement "x = {root}"',
    "ask": 'ask "Solve {statement}"',
}


def refusal(line: str, without: str = "") -> SchemaError:
    """Loads a good schema whose second line is `line`."""
    others = [text for clause, text in GOOD.items() if clause not in without.split()]
    with pytest.raises(SchemaError) as caught:
        load("\n".join([others[0], line, *others[1:]]))
    return caught.value


# The fault is at the "@".
@pytest.mark.parametrize(
    ("marked", "without", "words"),
    [
        ("param { a: 1  @a: 2 }", "", "'a' is repeated"),
        ('@schema "t"', "", "'schema' is repeated; expected only the one on line 1"),
        ('title zh "a" @title zh "b"', "", "'title zh' is repeated"),
        ("require { @rot > 0 }", "", "did you mean 'root'?"),
        ("param { a: @b  b: 1 }", "", "'b' is used before it is defined"),
        ("param { a: int in @[3, 1] }", "", "domain of 'a' is empty"),
        ("param { a: in @{} }", "", "domain of 'a' is empty"),
        ("param { a: in {1/2, @0.5} }", "", "1/2 is repeated"),
        ("param { a: int in [@1/2, 3] }", "", "expected a whole number"),
        ("param { a: int in [1, 1@/0] }", "", "division by zero"),
        ("param { a: int in [1, @root] }", "", "expected a fixed number"),
        ("param { @_ac: 1 }", "", "starts with a letter"),
        ("param { a @= 1 }", "", "found '='; expected ':'"),
        ("param { a: 2@b }", "", "written with '*'"),
        ("require { root > 2@root < 3 }", "", "written with '*'"),
        ("param { a: @gdc(1, 2) }", "", "did you mean 'gcd'?"),
        ("param { a: @abs(1, 2) }", "", "has 2 arguments; expected 1"),
        ("param { a: 1 @< 2 }", "", "found a condition; expected a number"),
        ("require { (1 @< 2) + 1 > 0 }", "", "found a condition; expected a number"),
        ("require { @root }", "", "found a number; expected a condition"),
        ("require { root > 1 and @2 }", "", "found a number; expected a condition"),
        ("require { 0 < root @< 3 }", "", "second comparison"),
        ("require { root > 0  -root @< 3 }", "", "second comparison"),
        ("param { a: root@² }", "", "'²' (U+00B2 SUPERSCRIPT TWO)"),
        ("param { a: @\u200b1 }", "", "U+200B ZERO WIDTH SPACE"),
        ('title "a@\x00"', "", "U+0000"),
        ('title "a@\ud800"', "", "U+D800"),
        ('title @"open', "", "does not end"),
        ("@requires { }", "", "did you mean 'require'?"),
        ("family @quadratik", "family", "did you mean 'quadratic'?"),
        ("allow @answer-mismatch", "", "cannot be allowed"),
        ('ask @"Solve it"', "ask", "no placeholder"),
        ('ask "Solve {poly} for @{root}"', "ask", "found the placeholder {root}"),
        ("@family quadratic", "family statement", "missing param 'a', 'b', 'c'"),
        ("@family linear", "family statement", "no built-in statement"),
        ("family inequality @answer { root: 1 }", "family answer", "such as solution"),
        ("@family linear param { root: 1 }", "family answer", "no answer is declared"),
        ('statement "x = {@rot}"', "statement", "did you mean 'root'?"),
        ('statement "x = @{root"', "statement", "expected '}'"),
        ('statement "x + {root}@"', "statement", "expected an operator, '='"),
        ('statement "1/{root}@x = 1"', "statement", "(1/2)x or 1/(2x)"),
        ('statement "x@2 = 1"', "statement", "before the number"),
        ('statement "@sin(x) = 1"', "statement", "found 'sin'"),
        ('statement "|x @= 1"', "statement", "expected '|'"),
        ('statement "x @!= 1"', "statement", "'x < 1 or x > 1'"),
        ('statement "x = 1 @= x"', "statement", "make a chain"),
        ('statement "1 < x @> 0"', "statement", "one direction"),
        ('statement "x < 1 or x > 2 @and x < 5"', "statement", "do not mix"),
        ('statement "x = 1@, y = 2"', "statement", "';' between the equations"),
        ('statement "2^@x = 8"', "statement", "as the exponent"),
        ('statement "x^@(1/2) = 8"', "statement", "a root is 'sqrt(...)'"),
        ('statement "root(@x, 3) = 8"', "statement", "index first"),
        ('statement "x = {root as @money}"', "statement", "expected 'decimal'"),
        ('statement @"x = 1", "x = 2"', "statement", "expected 'when'"),
        ('statement @"x = 1" when root > 1', "statement", "all other cases"),
        ('statement @"y = 1" when root > 1, "x = 2"', "statement", "those of the last statement"),
        ('solution "1" when @rot > 1', "", "did you mean 'root'?"),
        ('solution "1 @± sqrt(2)"', "", "one solution with '+'"),
        ("grade @0", "", "from 1 to 13"),
        ('statement @"1 = 1"', "statement", "no unknown"),
        ('solution "@r"', "", "a hole such as {r}"),
        ('tags { "t": when root > 0  @"t": when root < 0 }', "", '"t" is repeated'),
        ('tags { "t": cap @-1 when root > 0 }', "", "a whole number"),
        ('difficulty { "r": +@1.5 when root > 0 }', "", "a whole number"),
    ],
)
def test_a_fault_is_named_at_its_place(marked: str, without: str, words: str) -> None:
    error = refusal(marked.replace("@", ""), without)
    assert words in error.message
    assert (error.line, error.column) == (2, marked.index("@") + 1)


@pytest.mark.parametrize("clause", ["schema", "family", "ask"])
def test_a_missing_clause_is_named(clause: str) -> None:
    assert f"'{clause}' is missing" in refusal("", clause).message


def test_a_system_needs_an_answer_for_each_unknown() -> None:
    error = refusal('family system statement "x + y = 1; x = 0"', "family statement")
    assert "one for each of the unknowns x, y" in error.message


@pytest.mark.parametrize("condition", ["root\n- 1 > 0", "root > 0\n- 1"])
def test_a_condition_broken_before_a_sign_is_refused(condition: str) -> None:
    assert "put the sign at the end" in refusal(f"require {{ {condition} }}").message


@pytest.mark.capped
@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("#" + "解" * 350_000, "1 MB"),
        ("param { a: " + "(" * 5000 + " }", "50 deep"),
        ("param { a: " + "abs(" * 5000 + " }", "50 deep"),
        ("param { a: " + "-" * 5000 + "1 }", "100 deep"),
        ("param { a: " + "1^" * 5000 + "1 }", "100 deep"),
        ("param { a: " + "1+" * 5000 + "1 }", "100 deep"),
        ("require { " + "not " * 5000 + " }", "100 deep"),
        ('solution "' + "(" * 1000 + '"', "50 deep"),
        ('solution "' + "2^" * 900 + '2"', "50 deep"),
        ("param { a: " + "9" * 5000 + " }", "1,000 digits"),
        ("param { a: int in [1, 9^9^9] }", "1,000 digits"),
        ("param { a: int in [1, 10^600]  b: int in [1, 10^600] }", "1,000 digits"),
        ("param { " + "a" * 5000 + ": 1 }", "100 characters"),
        ('title "' + "a" * 5000 + '"', "2,000 characters"),
        ("require { " + "root > 0 " * 200 + "}", "100 entries"),
        ("require { " + ("1+" * 90 + "1 > 0 ") * 90 + "}", "5,000 operations"),
    ],
    ids=lambda text: text[:16],
)
def test_far_past_a_limit_the_refusal_names_it(line: str, limit: str) -> None:
    assert f"limit of {limit}" in refusal(line).message


@pytest.mark.capped
def test_the_deepest_schema_allowed_is_built() -> None:
    hole = "{" + "abs(1+" * 49 + "root" + ")" * 49 + "}"
    deep = {**GOOD, "statement": 'statement "' + "1+2sqrt(" * 50 + hole + ")" * 50 + ' = x"'}
    schema = load("\n".join(deep.values()))
    assert "sqrt(50)" in build(schema, plan(schema, 0).indices)[0].statement


def test_an_error_survives_the_way_out_of_a_process() -> None:
    copy = pickle.loads(pickle.dumps(SchemaError(2, 3, "found x")))
    assert (copy.line, copy.column, str(copy)) == (2, 3, "line 2, column 3: found x")


SOURCES = [
    *map(bundled.source, bundled.names()),
    "\n".join(GOOD.values()) + '\nsolution "({root}, 1]" tags { "t": soft cap 1 when root > 1 }',
]


@settings(max_examples=200, deadline=None)
@given(st.sampled_from(SOURCES), st.floats(0, 1), st.integers(0, 9), st.text('{}()[]"“-^/,:0a \n'))
def test_no_damage_gives_another_error(source: str, place: float, cut: int, patch: str) -> None:
    start = int(place * len(source))
    with suppress(SchemaError):
        schema = load(source[:start] + patch[:3] + source[start + cut :])
        assert all(item.statement.isascii() for item in build(schema, plan(schema, 3).indices))


@pytest.mark.parametrize(
    "ask",
    ["{poly} = 5", "{poly} + 1 = 0", "{poly} >= 0", "2{poly} = 0", "0 = {poly}", "{poly}=0.5"],
)
def test_a_question_cannot_add_uncertified_mathematics_to_its_problem(ask):
    assert "no verifier would see" in refusal(f'ask "Solve {ask}"', without="ask").message


@pytest.mark.parametrize(
    "ask", ["1. {poly} = 0 (2 marks)", "<b>{poly}</b> - check it", "Q3 {poly}"]
)
def test_prose_beside_the_problem_may_hold_digits_and_signs(ask):
    assert "{statement}" in load("\n".join((GOOD | {"ask": f'ask "{ask}"'}).values())).prompt
