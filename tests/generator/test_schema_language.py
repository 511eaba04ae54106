"""What the clauses and expressions of a schema mean."""

import pytest

from wellposed.v1 import item_pb2, pool_pb2
from wellposed_generator import bundled
from wellposed_generator.expansion import build, describe, plan
from wellposed_generator.schema import SchemaError, load

HEAD = 'schema "s" family linear ask "Solve {statement}"\n'


def items_of(text: str) -> list[item_pb2.Item]:
    schema = load(text)
    return build(schema, plan(schema, 0).indices)


def roots_where(conditions: str) -> list[int]:
    body = 'answer { r: int in [-3, 3] } statement "x = {r}"'
    return [int(item.answers[0]) for item in items_of(f"{HEAD}{body} require {{ {conditions} }}")]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("-a^2", "-9"),
        ("-3^2", "-9"),
        ("(-a)^2", "9"),
        ("2^a^2", "512"),
        ("2^-a * 2", "1/4"),
        ("a - 1 - 1", "1"),
        ("12 / a / 2", "2"),
        ("1 + a * -2", "-5"),
        ("0.1 + 0.2 * a", "7/10"),
        ("(a / 2) ^ (a / 2 + 1 / 2)", "9/4"),
        ("abs(1 - a) + min(a, 5, 4) * max(a, 7)", "23"),
        ("gcd(-12, 2 * a, 9)", "3"),
        ("gcd(1, a)", "1"),
        ("gcd(1, a / 2)", "1/2"),
        ("1\n + a", "4"),
    ],
)
@pytest.mark.parametrize("a", ["3", "in {3}"], ids=["constant", "enumerated"])
def test_arithmetic_is_exact(expression: str, value: str, a: str) -> None:
    (item,) = items_of(f'{HEAD} param {{ a: {a} }} answer {{ r: {expression} }} statement "x = 1"')
    assert item.answers == [value]


@pytest.mark.parametrize(
    ("conditions", "roots"),
    [
        ("r = 1 or r == 2 and r > 5", [1]),
        ("not r < 2 and r != 3", [2]),
        ("is_integer(r / 2), r >= 0", [0, 2]),
        ("is_square(r + 1)", [-1, 0, 3]),
        ("6 / r > 2", [1, 2]),
        ("r^-1 > 0", [1, 2, 3]),
        ("r == 0 or 6 / r > 2", [0, 1, 2]),
        ("r > 0\n-r > -3", [1, 2]),
        ("r > 3 -\n1", [3]),
        ("r > (3\n- 1)", [3]),
        ("0 < r\n(r + 1) < 3", [1]),
        ("r > 0\nand r < 2", [1]),
        ("r ≥ 1; r ≤ 2; r ≠ 1", [2]),
    ],
)
def test_requirements_choose_the_candidates(conditions: str, roots: list[int]) -> None:
    assert roots_where(conditions) == roots


def test_the_last_variable_runs_fastest() -> None:
    body = 'param { a: in {3, 2} } answer { r: int in [1, 2] } statement "{a}x = {a * r}"'
    statements = [item.statement for item in items_of(HEAD + body)]
    assert statements == ["3x = 3", "3x = 6", "2x = 2", "2x = 4"]


@pytest.mark.parametrize(
    "changes",
    [
        {"\n": "\r\n"},
        {"\n": "\r"},
        {"\n": " \t\n\n"},
        {"  ": "\u3000\xa0"},
        {"-": "−", "9": "９", "[": "［", "]": "】", ",": "，", ": ": "：", "<": "＜", "#": "＃"},
        {' "': " “", '"': "”"},
        {' "': " “"},
        {'"\n': "”\n"},
    ],
)
def test_an_editor_does_not_change_the_meaning(changes: dict[str, str]) -> None:
    text = plain = bundled.source("quadratic")
    for old, new in changes.items():
        text = text.replace(old, new)
    assert items_of("\ufeff" + text) == items_of(plain)
    assert describe(load(text)) == describe(load(plain))


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ('"第１课：“移项” # −1"', "第１课：“移项” # −1"),
        ("“解“一元”方程”", "解“一元”方程"),
        (r'"a \"b\" \d"', r'a "b" \d'),
    ],
)
def test_prose_stays_as_it_is(written: str, title: str) -> None:
    assert load(f'{HEAD} title {written} statement "x = 1" solution "1"').title == title


@pytest.mark.parametrize(
    ("ask", "prompt"),
    [
        ("Solve {poly} = 0.", "Solve {statement}."),
        ("解方程：{poly}＝0", "解方程：{statement}"),
        ("Find {x | ...} for {statement}", "Find {x | ...} for {statement}"),
    ],
)
def test_the_prompt_has_one_spelling_of_the_placeholder(ask: str, prompt: str) -> None:
    (item,) = items_of(f'schema "s" family linear statement "x = 1" solution "1" ask "{ask}"')
    assert item.prompt == prompt


@pytest.mark.parametrize(
    ("clauses", "answers"),
    [
        ("answer { r: 3  s: -1/2  t: 6/2 }", ["-1/2", "3"]),
        ("solution none", []),
        ('solution "{a} - sqrt({b})" "{a} + sqrt({b})"', ["-2-sqrt(3)", "-2+sqrt(3)"]),
        ('solution "(1 + {a}sqrt(5))/{b}"', ["(1-2sqrt(5))/3"]),
        ('solution "{b}", "{1 - a}"', ["3"]),
        ('solution "(-inf,{a}]", "({a/b}, inf)"', ["(-inf, -2]", "(-2/3, inf)"]),
    ],
)
def test_answers_are_declared(clauses: str, answers: list[str]) -> None:
    (item,) = items_of(f'{HEAD} param {{ a: -2  b: 3 }} statement "x = 1" {clauses}')
    assert item.answers == answers


@pytest.mark.parametrize("variables", ["first: 6  second: 4", "y: 4  x: 6"])
def test_a_system_has_one_tuple_in_the_order_of_its_unknowns(variables: str) -> None:
    head = HEAD.replace("linear", "system")
    (item,) = items_of(f'{head} answer {{ {variables} }} statement "y + x = 10;x-y=2"')
    assert item.statement == "y + x = 10; x - y = 2"
    assert (item.unknowns, item.answers) == (["x", "y"], ["(6, 4)"])


GRADED = (
    HEAD
    + """
title zh "标题"  ask zh "解：{poly}"
answer { r: int in [0, 2] }
statement "x = {r}"
allow extraneous-root, identity
tags { "zero": cap 0 when r == 0  "small": soft cap 2 when r < 2  "any": when r >= 0 }
difficulty { "always": +1  "nought" zh "零": -3 when r == 0  "two": +9 when r == 2 }
"""
)


def test_reasons_add_up_to_a_level_from_one_to_five() -> None:
    assert [(item.level, item.reasons, item.tags) for item in items_of(GRADED)] == [
        (1, ["always", "nought"], ["any", "small", "zero"]),
        (2, ["always"], ["any", "small"]),
        (5, ["always", "two"], ["any"]),
    ]


def test_items_carry_what_is_allowed() -> None:
    assert items_of(GRADED)[0].allow == [
        item_pb2.VERDICT_IDENTITY,
        item_pb2.VERDICT_EXTRANEOUS_ROOT,
    ]


def test_the_description_has_caps_and_translations() -> None:
    assert describe(load(GRADED)) == pool_pb2.SchemaInfo(
        name="s",
        title="s",
        family=item_pb2.FAMILY_LINEAR,
        tags=[
            {"name": "any"},
            {"name": "small", "cap": 2, "soft": True},
            {"name": "zero", "cap": 0},
        ],
        translations={
            "zh": pool_pb2.Wording(title="标题", prompt="解：{statement}", reasons={"nought": "零"})
        },
    )


def test_the_first_statement_that_holds_is_printed_with_every_solution_that_holds() -> None:
    items = items_of(
        HEAD + "param { a: int in [0, 2] }"
        'statement "x = 0" when a < 1, "x = {1 / a}" when a < 2, "x = {1 / (a - 1)} + 1"'
        'solution "{2 / a}" when a > 0, "7" when a > 1'
    )
    assert [(item.statement, item.answers) for item in items] == [
        ("x = 0", []),
        ("x = 1", ["2"]),
        ("x = 1 + 1", ["1", "7"]),
    ]


@pytest.mark.parametrize(
    "clauses",
    [
        'statement "x = {1 / a}" when a < 1, "x = 1" solution none',
        'statement "x = 2" when 1 / a < 1, "x = 1" solution none',
        'statement "x = 1" solution "{1 / a}" when a < 1',
    ],
)
def test_a_division_by_zero_in_what_is_chosen_leaves_the_combination_out(clauses: str) -> None:
    assert len(items_of(f"{HEAD} param {{ a: int in [-1, 1] }} {clauses}")) == 2


def test_a_decimal_that_never_ends_is_refused_with_its_values() -> None:
    with pytest.raises(SchemaError, match=r"1/3 has no exact decimal.*where r = 3"):
        items_of(HEAD + 'answer { r: int in [1, 3] } statement "x = {1 / r as decimal}"')


def test_a_comma_in_a_root_makes_no_interval() -> None:
    (item,) = items_of(HEAD + 'statement "x = 1" solution "(1 + root(3, 5))/2", "(root(3, 5), 2]"')
    assert item.answers == ["(1+root(3, 5))/2", "(root(3, 5), 2]"]
